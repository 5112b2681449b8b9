//! Explorandum as an ordinary Rust value, for a tree search, a trainer or a referee of your own.
//!
//! ```
//! use explorandum_engine::{Action, Direction, Game, Hour, Map, Starts};
//!
//! let map = Map::load("haven")?;
//! let mut game = Game::new(&map, "5".parse()?, Hour(500), 7, Starts::Dealt(2))?;
//!
//! let mut what_if = game.clone();
//! while let Some((_seat, observation)) = what_if.turn() {
//!     what_if.submit(observation.around.open().next().map_or(Action::Wait, Action::Step))?;
//! }
//! assert!(what_if.scores()[0] > game.scores()[0]);
//!
//! game.submit(Action::Step(Direction::E))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Load, generate or draw an island | [`Map`] |
//! | Play, copy and score | [`Game`] |
//! | Have opponents, or write one | [`Builtin`], [`Bot`] |
//! | Search under fog, from a guessed position | [`Guess`] |
//! | Save a game, and go back to any hour of one | [`Recorder`], [`Replay`] |
//! | Learn why an explorer lost | [`Review`] |
//! | Find the cheapest path in a position | [`Planner`] |
//!
//! The rules are those of `explorandum-core`, whose plain types this crate re-exports.

#![forbid(unsafe_code)]

mod builtin;
#[cfg(feature = "files")]
pub mod files;
mod game;
mod growing;
mod guess;
mod map;
pub mod palette;
mod plan;
mod quoted;
mod recorder;
mod replay;
mod review;
mod sight;
mod verify;

pub use builtin::{Builtin, BuiltinError, CloneableBot, Setting};
pub use explorandum_bots::{Bot, NoNotes, Notes, Random, Script};
pub use explorandum_core::replay::{
    END_MARK, Event, Fault, Outcome, ReplayError, START_MARK, SeatOutcome,
};
pub use explorandum_core::{
    Action, Around, Briefing, Claim, Colour, Digest, Direction, Distance, Explorer, GameOver, Hour,
    MapError, Mark, Observation, Offset, Others, Position, Range, RangeError, Rival, Seat,
    SetupError, Size, Starts, Terrain, View,
};
pub use game::Game;
pub use guess::{Activity, Guess, GuessError};
pub use map::{LoadError, Map};
pub use plan::{Cost, PlanError, Planner, Source};
pub use recorder::{RecordError, Recorder};
pub use replay::Replay;
pub use review::{Finding, FindingKind, HoursSpent, Kept, Margins, PlayerReview, Review};
pub use verify::VerifyError;
