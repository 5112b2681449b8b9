//! A game's inputs and result, from which it can be played again without its bots or map file.
//!
//! [`Writer`] records a game as it goes, into a slice or any other [`embedded_io::Write`].
//! [`Replay`] reads a replay in place, and [`Reader`] verifies one as it arrives. They share a
//! decoder, so they always agree. `docs/replay-format.md` gives the bytes.
//!
//! ```
//! use explorandum_core::replay::{Event, Reader, Replay, Writer};
//! # use explorandum_core::*;
//! # let size = Size::new(5, 1)?;
//! # let mut bytes = vec![0; Map::bytes_needed(size)];
//! # let mut builder = MapBuilder::new(size, &mut bytes)?;
//! # size.cells().for_each(|cell| builder.set(cell, Terrain::Land));
//! # builder.set_arrival_point(Position::new(0, 0));
//! # const RANGE: Range = Range::whole(1).unwrap();
//! # let setup = Setup::new(builder.finish()?, RANGE, Hour(4), 7, Starts::Dealt(1))?;
//! # let (sight, mut storage) = (sight_table!(RANGE), [0; 16]);
//!
//! let mut game = Game::new(&setup, sight, &mut storage)?;
//! let mut file = [0; 256];
//! let mut writer = Writer::new(&mut file[..], &setup, "strip", ["east"])?;
//! while game.turn().is_some() {
//!     let action = Action::Step(Direction::E);
//!     game.submit(action)?;
//!     writer.event(Event::Action(action))?;
//! }
//! let unused = writer.finish_game(&mut game)?.len();
//! let file = &file[..file.len() - unused];
//!
//! let replay = Replay::from_bytes(file)?;
//! replay.verify(&mut Game::new(replay.setup(), sight, &mut storage)?)?;
//!
//! let mut buffer = [0; 256];
//! let reader = Reader::new(file, &mut buffer)?;
//! let mut game = Game::new(reader.setup(), sight, &mut storage)?;
//! assert_eq!(reader.verify(&mut game)?.seats()[0].cells, 11);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod body;
mod envelope;
mod read;
mod stream;
mod verify;
mod wire;
mod write;

pub use envelope::{END_MARK, START_MARK};
pub use read::Replay;
pub use stream::{ReadError, Reader, buffer_needed};
pub use verify::Replayable;
pub use write::{Sink, Writer};

use crate::{Action, Digest, Hour, Mark, Seat, Tally};

/// The format version that this release writes. It reads this one and all before.
pub const VERSION: u16 = 1;

/// One entry of the stream. It belongs to the explorer whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The explorer's move, which ends the turn. A bot that fails is recorded as retiring.
    Action(Action),
    /// Untrusted text from the bot.
    Note(&'a str),
    /// A cell that the bot pointed out.
    Mark(Mark),
}

/// How a bot failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The bot did not answer in time.
    Timeout,
    /// The bot exited or closed its output while an answer was due.
    Crashed,
    /// The bot broke the protocol.
    Invalid,
}

impl Fault {
    /// The status in reports: `timeout`, `crashed` or `invalid`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Crashed => "crashed",
            Self::Invalid => "invalid",
        }
    }
}

/// How the game went for one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatOutcome {
    /// The number of cells that the explorer owned at the end.
    pub cells: u32,
    /// How and when the bot failed, if it did.
    pub failure: Option<(Fault, Hour)>,
    /// How many of the bot's notes and marks were dropped for being over the limits.
    pub dropped_notes: u32,
}

/// The result that a replay records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    digest: Digest,
    available: u32,
    seats: heapless::Vec<SeatOutcome, { Seat::COUNT }>,
}

impl Outcome {
    /// The result of a game of `players`, in which no bot failed.
    pub fn new(tally: &Tally, players: usize, available: u32) -> Self {
        let outcome = |seat| SeatOutcome { cells: tally.cells(seat), ..SeatOutcome::default() };
        let seats = Seat::all().take(players).map(outcome).collect();
        Self { digest: tally.digest(), available, seats }
    }

    /// The hash of the final claims.
    pub const fn digest(&self) -> Digest {
        self.digest
    }

    /// The number of cells that could be claimed.
    pub const fn available(&self) -> u32 {
        self.available
    }

    /// Each seat's result, in seat order.
    pub fn seats(&self) -> &[SeatOutcome] {
        &self.seats
    }

    /// Each seat's result, for recording failures.
    pub fn seats_mut(&mut self) -> &mut [SeatOutcome] {
        &mut self.seats
    }
}

/// Why a replay is invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes do not start with a replay's magic number.
    #[error("this is not an Explorandum replay; `explorandum play --replay FILE` records one")]
    NotAReplay,
    /// The end is missing.
    #[error("the replay is truncated: its end is missing; copy it again, or play the game again")]
    Truncated,
    /// The bytes differ from those that were written.
    #[error("the replay is damaged: its checksum does not match; copy it again, in binary mode")]
    Damaged,
    /// The replay is intact, but from a later release.
    #[error(
        "the replay is newer than this release: it has format version {0}, and this one reads up \
         to {VERSION}; upgrade Explorandum"
    )]
    Newer(u16),
    /// The checksum matches, but whatever wrote the replay broke the format.
    #[error("the replay is damaged: {0}")]
    Malformed(&'static str),
    /// Replaying the moves gives a different result from the recorded one.
    #[error("the replay does not verify: {0}")]
    Mismatch(&'static str),
}
