//! Finds out whether a program is a bot at all.

use anyhow::Result;
use explorandum_engine::NoNotes;
use explorandum_protocol::{Hello, TurnLine};

use crate::bot::{Entrant, FailureReport, Limit, RunConfig};

pub(crate) enum HelloOutcome {
    /// The program answered `hello`, and also a turn if it was sent one.
    Plays,
    OnlyAnswersHello,
    Silent(FailureReport),
}

/// Sends `hello`, and optionally one turn. An error is never the program's fault.
pub(crate) fn say_hello(
    entrant: &Entrant,
    config: &RunConfig,
    with_turn: bool,
) -> Result<HelloOutcome> {
    let mut bot = super::start_session(entrant, config)?;
    let (game, time) = (super::ordinary_game().game()?, config.time);
    let (seat, observation) = game.turn().expect("a new game has a turn");
    let hello = Hello::new(game.briefings()[seat.index()], time.turn_ms, time.game_ms);
    let greeting = match bot.greet(hello, Limit::Ready(time.ready_ms), &mut NoNotes) {
        Ok(greeting) => greeting,
        Err(failure) => return Ok(HelloOutcome::Silent(failure.report)),
    };
    let mut moves =
        || bot.ask(TurnLine(&observation), observation.hour, time, &mut NoNotes).is_ok();
    Ok(if !with_turn || greeting.retires || moves() {
        HelloOutcome::Plays
    } else {
        HelloOutcome::OnlyAnswersHello
    })
}
