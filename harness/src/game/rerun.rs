//! Feeds one seat's recorded observations to a bot.

use anyhow::Result;
use explorandum_engine::{Action, Replay, Seat};
use explorandum_protocol::{End, TurnLine};
use serde::Serialize;

use crate::bot;
use crate::bot::{Entrant, FailureReport, RunConfig};
use crate::game::SeatedBot;

#[derive(Default, Serialize)]
pub(crate) struct Comparison {
    pub(crate) same: bool,
    /// The turns up to the first that went otherwise.
    pub(crate) same_turns: u32,
    pub(crate) difference: Option<Difference>,
    pub(crate) failure: Option<FailureReport>,
}

#[derive(Serialize)]
pub(crate) struct Difference {
    pub(crate) hour: u32,
    pub(crate) position: [i32; 2],
    /// A move, `retire`, or the status of a failure.
    pub(crate) recorded: &'static str,
    pub(crate) played: &'static str,
    pub(crate) turn: String,
}

/// The bot's name, and how far it plays as `seat` did.
pub(crate) fn run(
    replay: &Replay,
    seat: Seat,
    entrant: &Entrant,
    config: &RunConfig,
) -> Result<(String, Comparison)> {
    let player = entrant.start(&config.containment)?;
    let briefing = replay.end().briefings()[seat.index()];
    let mut bot = SeatedBot::greet(entrant, player, briefing, config, false)?;
    let comparison = compare(replay, seat, &mut bot)?;
    if comparison.same {
        bot.send_end(End::new(replay.end().scores()[seat.index()], replay.outcome().available()))?;
    }
    bot::shut_down([&mut bot.player].into_iter());
    bot.close_logs()?;
    Ok((bot.name, Comparison { failure: bot.failure.map(|it| it.report), ..comparison }))
}

fn compare(replay: &Replay, own_seat: Seat, bot: &mut SeatedBot) -> Result<Comparison> {
    let mut game = replay.start();
    let recorded_failure = replay.outcome().seats()[own_seat.index()].failure;
    let mut comparison = Comparison::default();
    for action in replay.actions() {
        if let Some((_, observation)) = game.turn().filter(|&(seat, _)| seat == own_seat) {
            let failed_now = recorded_failure.filter(|_| action == Action::Retire);
            let recorded = failed_now.map_or(action.name(), |(fault, _)| fault.name());
            let answer = bot.ask(&observation)?;
            let played = bot.failure.as_ref().map_or(answer.name(), |failure| failure.fault.name());
            if played != recorded {
                let here = game.explorers()[own_seat.index()].position;
                let hour = observation.hour.0;
                let turn = TurnLine(&observation).to_string();
                comparison.difference =
                    Some(Difference { hour, position: [here.x, here.y], recorded, played, turn });
                return Ok(comparison);
            }
            comparison.same_turns += 1;
        }
        game.submit(action)?;
    }
    Ok(Comparison { same: true, ..comparison })
}
