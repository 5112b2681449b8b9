//! The rules of Explorandum, without `std`, allocation, floating point or `unsafe`.
//!
//! Explorers land on an island and claim cells by seeing them from closest. This crate does no
//! I/O and keeps no clock: the caller lends storage, asks whose turn it is, reads that explorer's
//! [`Observation`] and submits an [`Action`]. Every platform plays the same game bit for bit.
//!
//! ```
//! use explorandum_core::*;
//!
//! // A strip of land, five cells long.
//! let size = Size::new(5, 1)?;
//! let mut bytes = vec![0; Map::bytes_needed(size)];
//! let mut builder = MapBuilder::new(size, &mut bytes)?;
//! size.cells().for_each(|cell| builder.set(cell, Terrain::Land));
//! builder.set_arrival_point(Position::new(0, 0));
//! let map = builder.finish()?;
//!
//! const RANGE: Range = Range::whole(1).unwrap();
//! let sight = sight_table!(RANGE);
//! let setup = Setup::new(map, RANGE, Hour(4), 7, Starts::Dealt(1))?;
//! let mut storage = vec![0; setup.words_needed()];
//! let mut game = Game::new(&setup, sight, &mut storage)?;
//!
//! while let Some((_seat, observation)) = game.turn() {
//!     assert!(observation.around.is_open(Direction::E));
//!     game.submit(Action::Step(Direction::E))?;
//! }
//! // Three cells walked, the sea on both sides of them, and one more at each end.
//! assert_eq!(game.claims().tally().cells(Seat::FIRST), 11);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! From the bottom up: a [`Map`] holds terrain as bit planes; a [`SightTable`] turns its mountains
//! into what is [`Visible`]; [`Claims`] settles each hour's sightings; a [`Game`] adds explorers
//! and the clock; and [`replay`] records a game's inputs and plays them again.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

#[cfg(target_pointer_width = "16")]
compile_error!(
    "Explorandum's engine needs a 32-bit or 64-bit target. A 16-bit chip such as an AVR or MSP430 \
     can still be a bot over a serial line: see docs/boards.md"
);

#[macro_use]
mod bits;

mod action;
mod annotation;
mod claims;
mod clock;
pub mod detached;
mod game;
mod geometry;
mod map;
mod observation;
mod progress;
mod random;
mod range;
pub mod replay;
mod seat;
mod setup;
mod sight;
mod terrain;

pub use action::Action;
pub use annotation::{Colour, Mark};
pub use claims::{Claim, Claims, Digest, Sighting, SightingError, Tally};
pub use clock::Hour;
pub use game::Game;
pub use geometry::{Direction, Offset, Position};
pub use map::{Map, MapBuilder, MapError, Size};
pub use observation::{Around, Observation, Others, Rival, View};
pub use progress::{Explorer, GameOver};
pub use range::{Distance, Range, RangeError};
pub use seat::Seat;
pub use setup::{Briefing, Setup, SetupError, Starts};
pub use sight::{SightTable, StoredTableError, Visible};
pub use terrain::Terrain;

/// The storage that the caller provided is too small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the storage is too small; provide at least {needed} words")]
#[non_exhaustive]
pub struct StorageError {
    /// The number of words that are needed.
    pub needed: usize,
}
