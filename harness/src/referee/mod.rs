//! Plays one game between bots.

mod notebook;
mod observer;
mod place;
mod stable;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use explorandum_core::replay::{Event, Fault, Outcome, Sink, Writer};
use explorandum_core::{Game, Seat, Setup};
use explorandum_protocol::End;

use crate::entrant::{self, Entrant};
use crate::os::Containment;
use crate::player::{self, Player, TimeLimits};
use crate::report::GameReport;
pub(crate) use observer::Observer;
pub(crate) use place::Place;
pub(crate) use stable::Stable;

const CANNOT_RECORD: &str = "cannot write the replay";

/// What the bots of a game are held to, and where their logs go.
#[derive(Clone, Debug)]
pub(crate) struct Conditions {
    pub(crate) time: TimeLimits,
    pub(crate) containment: Containment,
    pub(crate) logs: Option<PathBuf>,
}

/// A game that is ready to be played.
pub(crate) struct Fixture<'a> {
    pub(crate) setup: &'a Setup<'a>,
    pub(crate) map_name: &'a str,
    pub(crate) available: u32,
    pub(crate) entrants: &'a [Entrant],
    /// The index of the entrant in each seat.
    pub(crate) lineup: &'a [usize],
    pub(crate) conditions: &'a Conditions,
}

struct Stream<'a>(&'a mut dyn Write);

impl Sink for Stream<'_> {
    type Error = io::Error;

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }
}

impl Fixture<'_> {
    /// Plays `game`, which is new from the setup, to its end. An error is never a bot's fault.
    pub(crate) fn play(
        &self,
        game: &mut Game<'_>,
        stable: &mut Stable,
        replay: Option<&mut dyn Write>,
    ) -> Result<GameReport> {
        self.play_before(None::<observer::Nobody>, game, stable, replay)
    }

    /// As [`play`](Self::play), with someone looking on.
    pub(crate) fn play_before(
        &self,
        mut observer: Option<impl Observer>,
        game: &mut Game<'_>,
        stable: &mut Stable,
        replay: Option<&mut dyn Write>,
    ) -> Result<GameReport> {
        let mut places = self.seat_bots(stable, replay.is_some())?;
        if observer.is_some() {
            places.iter_mut().for_each(|place| place.notebook.keep_latest());
        }
        let names: Vec<_> = places.iter().map(|place| place.name.clone()).collect();
        let names = entrant::distinguish(&names);
        let begin = |out| {
            Writer::new(Stream(out), self.setup, self.map_name, names.iter().map(String::as_str))
        };
        let mut writer = replay.map(begin).transpose().context(CANNOT_RECORD)?;

        while let Some((seat, observation)) = game.turn() {
            if let Some(observer) = &mut observer {
                observer.before_turn(game, &names, &places);
            }
            let place = &mut places[seat.index()];
            let action = place.ask(&observation)?;
            if let Some(writer) = &mut writer {
                let mut events = place.notebook.events().chain([Event::Action(action)]);
                events.try_for_each(|event| writer.event(event)).context(CANNOT_RECORD)?;
                drop(events);
                place.notebook.turn_page();
            }
            game.submit(action)?;
        }

        let outcome = self.close(game, &mut places, stable)?;
        writer.map(|writer| writer.finish(&outcome)).transpose().context(CANNOT_RECORD)?;
        let mut report = GameReport::new(self.setup, self.map_name, names, game, &outcome);
        for ((line, place), &entrant) in report.players.iter_mut().zip(places).zip(self.lineup) {
            let is_kept = place.is_kept_by(stable);
            line.add_live_details(&place.player, place.failure);
            if is_kept {
                stable.put(entrant, place.player);
            }
        }
        Ok(report)
    }

    /// Starts the bots one at a time, so that none has to share the processor to get ready.
    fn seat_bots(&self, stable: &mut Stable, keeps_notes: bool) -> Result<Vec<Place>> {
        let mut devices = self.await_devices()?;
        let take = |(seat, &index): (Seat, &usize)| {
            let entrant = &self.entrants[index];
            let greet = |player| {
                Place::take(
                    entrant,
                    player,
                    self.setup.briefing(seat),
                    self.conditions,
                    keeps_notes,
                )
            };
            if let Some(device) = devices.remove(&index) {
                return greet(device);
            }
            // One that exits after each game has done nothing wrong, and gets a new process.
            let has_exited = |place: &Place| {
                place.failure.as_ref().is_some_and(|failure| failure.fault == Fault::Crashed)
            };
            match stable.take(index).map(greet).transpose()? {
                Some(place) if !has_exited(&place) => Ok(place),
                _ => greet(entrant.start(&self.conditions.containment)?),
            }
        };
        Seat::all().zip(self.lineup).map(take).collect()
    }

    /// The game's devices, by entrant. All games take them in the same order, so none deadlock.
    fn await_devices(&self) -> Result<BTreeMap<usize, Player>> {
        entrant::require_separate_devices(self.lineup.iter().map(|&index| &self.entrants[index]))?;
        let port = |&index: &usize| Some((self.entrants[index].device()?.id, index));
        let mut ports: Vec<_> = self.lineup.iter().filter_map(port).collect();
        ports.sort_unstable();
        let start = |index: usize| self.entrants[index].start(&self.conditions.containment);
        ports.into_iter().map(|(_, index)| Ok((index, start(index)?))).collect()
    }

    fn close(&self, game: &Game<'_>, places: &mut [Place], stable: &Stable) -> Result<Outcome> {
        let mut outcome = Outcome::new(&game.claims().tally(), places.len(), self.available);
        for (place, seat) in places.iter_mut().zip(outcome.seats_mut()) {
            seat.failure = place.failure.as_ref().map(|failure| (failure.fault, failure.hour));
            seat.dropped_notes = place.notebook.dropped;
            place.tell_end(End::new(seat.cells, self.available))?;
        }
        player::dismiss(
            places
                .iter_mut()
                .filter(|place| !place.is_kept_by(stable))
                .map(|place| &mut place.player),
        );
        places.iter_mut().try_for_each(Place::close_logs)?;
        Ok(outcome)
    }
}
