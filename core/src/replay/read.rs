//! Reads a replay that is all in memory.

use super::body::{Entries, Header, take_event};
use super::envelope::Frame;
use super::verdict::Playback;
use super::{Event, Outcome, ReplayError, Replayable};
use crate::{Action, Setup};

/// A replay, checked and read in place. [`Reader`](super::Reader) is for one that does not fit in memory.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    header: Header<'a>,
    events: &'a [u8],
    outcome: Outcome,
}

impl<'a> Replay<'a> {
    /// Checks the checksum and every record, in time that grows with the length of `bytes`.
    /// It does not play the game; [`verify`](Self::verify) does.
    pub fn from_bytes(mut bytes: &'a [u8]) -> Result<Self, ReplayError> {
        let mut frame = Frame::new();
        frame.update(bytes);
        frame.check()?;
        let header = Header::take(&mut bytes).map_err(|(_, error)| error)?;
        let (events, outcome) = Entries::default().finish(bytes, header.seats(), &mut |_| {})?;
        Ok(Self { header, events, outcome })
    }

    /// The map, rules and starts, from which to make the [`Game`](crate::Game).
    pub const fn setup(&self) -> &Setup<'a> {
        &self.header.setup
    }

    /// The map's name. Like the players' names, it is not trusted.
    pub const fn map_name(&self) -> &'a str {
        self.header.map_name
    }

    /// The players' names in seat order.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.header.names()
    }

    /// The recorded result.
    pub const fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Every note, mark and action, in the order of the turns.
    pub fn events(&self) -> impl Iterator<Item = Event<'a>> + use<'a> {
        let mut rest = self.events;
        core::iter::from_fn(move || take_event(&mut rest))
    }

    /// The actions alone: one for each turn.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<'a> {
        self.events().filter_map(|event| match event {
            Event::Action(action) => Some(action),
            _ => None,
        })
    }

    /// Plays the recorded moves in `game`, which is new from [`setup`](Self::setup), and checks
    /// that they end it with the recorded digest, scores and number of available cells.
    pub fn verify(&self, game: &mut impl Replayable) -> Result<(), ReplayError> {
        let mut playback = Playback::new(game);
        Entries::default().read(self.events, &mut |action| playback.play(action));
        playback.compare(&self.outcome)
    }
}
