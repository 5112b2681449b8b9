//! Hands a recorded seat to a bot at some hour, while the rivals repeat their moves.

use std::io::Write;

use anyhow::{Result, ensure};
use explorandum_engine::{Action, Event, Game, Hour, NoNotes, Notes, Recorder, Replay, Seat};
use explorandum_protocol::End;
use serde::Serialize;

use crate::bot::{self, Entrant, FailureReport, RunConfig};
use crate::game::SeatedBot;
use crate::util::{Usage, text};

pub(crate) struct Takeover<'a> {
    pub(crate) replay: &'a Replay,
    pub(crate) seat: Seat,
    pub(crate) from: Hour,
}

/// The object that `replay rerun --from --json` prints. Its texts are safe to print.
#[derive(Serialize)]
pub(crate) struct TakeoverReport {
    pub(crate) name: String,
    pub(crate) seat: usize,
    pub(crate) from: u32,
    pub(crate) available: u32,
    /// In seat order. It is empty if the bot failed before it had the seat.
    pub(crate) players: Vec<Cells>,
    /// The hour at which the bot answered `retire`, which may be before it had the seat.
    pub(crate) retired: Option<u32>,
    pub(crate) failure: Option<FailureReport>,
}

#[derive(Serialize)]
pub(crate) struct Cells {
    pub(crate) name: String,
    pub(crate) recorded: u32,
    pub(crate) cells: u32,
}

type Recording<'w> = Recorder<&'w mut dyn Write>;

impl Takeover<'_> {
    /// Refuses an hour at which there is no seat to hand over.
    pub(crate) fn check(&self) -> Result<()> {
        let mut last = self.replay.end().hours();
        self.replay.follow(self.from, |game, seat, event| {
            if seat == self.seat && matches!(event, Event::Action(Action::Retire)) {
                last = game.hour();
            }
        });
        let stops = format!("seat {} plays until hour {last}", self.seat.index());
        ensure!(self.from <= last, Usage(format!("{stops}; give --from 0 to {last}")));
        Ok(())
    }

    /// Plays the new game, and records it in `out`.
    pub(crate) fn run(
        &self,
        entrant: &Entrant,
        config: &RunConfig,
        out: &mut dyn Write,
    ) -> Result<TakeoverReport> {
        let (seat, recorded) = (self.seat.index(), self.replay.outcome());
        let mut game = self.replay.start();
        let player = entrant.start(&config.containment)?;
        let mut bot = SeatedBot::greet(entrant, player, game.briefings()[seat], config, true)?;
        let mut names = Vec::from_iter(self.replay.names().map(text::name));
        names[seat] = format!("{} from hour {}", bot.name, self.from);
        let mut recorder = Recorder::new(out, &game, names.iter().map(String::as_str))?;

        let mut players = Vec::new();
        if self.play(&mut game, &mut bot, &mut recorder)? {
            let mut outcome = game.outcome();
            for (new, old) in outcome.seats_mut().iter_mut().zip(recorded.seats()) {
                (new.failure, new.dropped_notes) = (old.failure, old.dropped_notes);
            }
            let own = &mut outcome.seats_mut()[seat];
            own.failure =
                bot.failure.as_ref().map(|failure| (failure.fault, Hour(failure.report.hour)));
            own.dropped_notes = bot.notes.dropped;
            bot.send_end(End::new(own.cells, recorded.available()))?;
            recorder.finish_with(&game, &outcome)?;
            let seats = self.replay.names().zip(recorded.seats()).zip(game.scores());
            players.extend(seats.map(|((name, old), &cells)| Cells {
                name: text::name(name),
                recorded: old.cells,
                cells,
            }));
        }
        bot::shut_down([&mut bot.player].into_iter());
        bot.close_logs()?;
        let (from, available) = (self.from.0, recorded.available());
        let retired = bot.stopped_at.filter(|_| bot.failure.is_none()).map(|hour| hour.0);
        let failure = bot.failure.map(|failure| failure.report);
        Ok(TakeoverReport { name: bot.name, seat, from, available, players, retired, failure })
    }

    /// Returns `false` if the bot fails while it is shown the earlier turns.
    ///
    /// Explorers never block each other, so the rivals' turns keep their hours and their order.
    fn play(&self, game: &mut Game, bot: &mut SeatedBot, recorder: &mut Recording) -> Result<bool> {
        let mut old = self.replay.start();
        for event in self.replay.events() {
            let Some((seat, observation)) = old.turn() else { break };
            let is_replaced = seat == self.seat && observation.hour >= self.from;
            if seat == self.seat && !is_replaced && matches!(event, Event::Action(_)) {
                bot.ask(&observation)?;
                bot.notes.flush_to(&mut NoNotes);
                if bot.failure.is_some() {
                    return Ok(false);
                }
            }
            if !is_replaced {
                self.let_the_bot_move(game, bot, recorder)?;
                match event {
                    Event::Note(text) => recorder.note(format_args!("{text}")),
                    Event::Mark(mark) => recorder.mark(mark),
                    Event::Action(action) => recorder.submit(game, action)?,
                    _ => {}
                }
            }
            if let Event::Action(action) = event {
                old.submit(action)?;
            }
        }
        self.let_the_bot_move(game, bot, recorder)?;
        Ok(true)
    }

    fn let_the_bot_move(
        &self,
        game: &mut Game,
        bot: &mut SeatedBot,
        recorder: &mut Recording,
    ) -> Result<()> {
        while let Some((seat, observation)) = game.turn()
            && seat == self.seat
            && observation.hour >= self.from
        {
            let action = bot.ask(&observation)?;
            bot.notes.flush_to(recorder);
            recorder.submit(game, action)?;
        }
        Ok(())
    }
}
