//! Reads a replay that is all in memory.

use super::body::{Entries, Header, take_event};
use super::envelope::Frame;
use super::verify::Playback;
use super::{Event, Outcome, ReplayError, Replayable};
use crate::{Action, Setup};

/// A replay, checked and read in place. [`Reader`](super::Reader) is for one that does not fit in memory.
///
/// ```
/// # use explorandum_core::*;
/// # let size = Size::new(5, 1)?;
/// # let mut bytes = vec![0; Map::bytes_needed(size)];
/// # let mut builder = MapBuilder::new(size, &mut bytes)?;
/// # size.cells().for_each(|cell| builder.set_arrival_point(cell));
/// # let map = builder.finish()?;
/// # const RANGE: Range = Range::whole(1).unwrap();
/// # let setup = Setup::new(map, RANGE, Hour(2), 7, Starts::Given(&[Position::new(0, 0)]))?;
/// # let (sight, mut storage) = (sight_table!(RANGE), [0; 16]);
/// # let mut game = Game::new(&setup, sight, &mut storage)?;
/// # let mut bytes = [0; 256];
/// # let mut writer = replay::Writer::new(&mut bytes[..], &setup, "strip", ["ada"])?;
/// # game.submit(Action::Retire)?;
/// # writer.event(replay::Event::Action(Action::Retire))?;
/// # let unused = writer.finish_game(&mut game)?.len();
/// # let file = &bytes[..bytes.len() - unused];
/// let replay = replay::Replay::from_bytes(file)?;
/// assert!(replay.names().eq(["ada"]));
/// assert!(replay.actions().eq([Action::Retire]));
/// replay.verify(&mut Game::new(replay.setup(), sight, &mut storage)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    header: Header<'a>,
    events: &'a [u8],
    outcome: Outcome,
}

impl<'a> Replay<'a> {
    /// Validates the checksum and every record, in linear time. It does not play the game;
    /// [`verify`](Self::verify) does.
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

    /// Iterates over the actions, one for each turn, without notes and marks.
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
