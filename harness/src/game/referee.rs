//! Plays one game between bots.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use explorandum_engine::{Briefing, Fault, Game, Hour, Outcome, Recorder};
use explorandum_protocol::End;

use crate::bot::{self, Entrant, Player, RunConfig, serial};
use crate::game::{BotPool, GameReport, SeatedBot};
use crate::util::text;

/// Plays a game between some of the `entrants`.
pub(crate) struct Referee<'a> {
    pub(crate) entrants: &'a [Entrant],
    /// The index of the entrant in each seat.
    pub(crate) lineup: &'a [usize],
    pub(crate) config: &'a RunConfig,
}

/// A callback before each turn. No bot's clock is running, so it may block.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(&Game, &[SeatedBot]);

impl Referee<'_> {
    /// Plays a new `game` to its end. An error is never a bot's fault.
    pub(crate) fn play(
        &self,
        game: &mut Game,
        pool: &mut BotPool,
        replay: Option<&mut dyn Write>,
        mut observer: Option<Observer<'_>>,
    ) -> Result<GameReport> {
        let mut bots = self.seat_bots(game, pool, replay.is_some())?;
        let names = text::make_unique(&Vec::from_iter(bots.iter().map(|bot| bot.name.clone())));
        for (bot, name) in bots.iter_mut().zip(&names) {
            bot.name.clone_from(name);
            bot.notes.latest = observer.is_some().then(String::new);
        }
        let names = || names.iter().map(String::as_str);
        let mut recorder = replay.map(|out| Recorder::new(out, game, names())).transpose()?;

        while let Some((seat, observation)) = game.turn() {
            if let Some(observer) = &mut observer {
                observer(game, &bots);
            }
            let bot = &mut bots[seat.index()];
            let action = bot.ask(&observation)?;
            if let Some(recorder) = &mut recorder {
                bot.notes.flush_to(recorder);
                recorder.submit(game, action)?;
            } else {
                game.submit(action)?;
            }
        }

        let outcome = close(game, &mut bots, pool)?;
        recorder.map(|recorder| recorder.finish_with(game, &outcome)).transpose()?;
        let mut report = GameReport::new(game, names(), &outcome);
        for ((line, bot), &entrant) in report.players.iter_mut().zip(bots).zip(self.lineup) {
            let is_kept = bot.is_reusable(pool);
            line.add_live_details(&bot.player, bot.failure);
            if is_kept {
                pool.put(entrant, bot.player);
            }
        }
        Ok(report)
    }

    /// Starts the bots one at a time, so that they do not compete for the processor during start-up.
    fn seat_bots(
        &self,
        game: &Game,
        pool: &mut BotPool,
        keeps_notes: bool,
    ) -> Result<Vec<SeatedBot>> {
        let mut devices = self.await_devices()?;
        let seat = |(&briefing, &index): (&Briefing, &usize)| {
            let entrant = &self.entrants[index];
            let greet =
                |player| SeatedBot::greet(entrant, player, briefing, self.config, keeps_notes);
            if let Some(device) = devices.remove(&index) {
                return greet(device);
            }
            // A reused bot may exit after each game, and then gets a new process.
            let has_exited = |bot: &SeatedBot| {
                bot.failure.as_ref().is_some_and(|failure| failure.fault == Fault::Crashed)
            };
            match pool.take(index).map(greet).transpose()? {
                Some(bot) if !has_exited(&bot) => Ok(bot),
                _ => greet(entrant.start(&self.config.containment)?),
            }
        };
        game.briefings().iter().zip(self.lineup).map(seat).collect()
    }

    /// Locks the game's devices, by entrant. All games lock them in the same order, to avoid deadlock.
    fn await_devices(&self) -> Result<BTreeMap<usize, Player>> {
        serial::require_separate_devices(self.lineup.iter().map(|&index| &self.entrants[index]))?;
        let port = |&index: &usize| Some((self.entrants[index].device()?.id, index));
        let mut ports: Vec<_> = self.lineup.iter().filter_map(port).collect();
        ports.sort_unstable();
        let start = |index: usize| self.entrants[index].start(&self.config.containment);
        ports.into_iter().map(|(_, index)| Ok((index, start(index)?))).collect()
    }
}

fn close(game: &Game, bots: &mut [SeatedBot], pool: &BotPool) -> Result<Outcome> {
    let mut outcome = game.outcome();
    let available = outcome.available();
    for (bot, seat) in bots.iter_mut().zip(outcome.seats_mut()) {
        seat.failure =
            bot.failure.as_ref().map(|failure| (failure.fault, Hour(failure.report.hour)));
        seat.dropped_notes = bot.notes.dropped;
        bot.send_end(End::new(seat.cells, available))?;
    }
    bot::shut_down(bots.iter_mut().filter(|bot| !bot.is_reusable(pool)).map(|bot| &mut bot.player));
    bots.iter_mut().try_for_each(SeatedBot::close_logs)?;
    Ok(outcome)
}
