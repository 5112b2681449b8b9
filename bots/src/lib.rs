//! Bots for Explorandum, and the tools to write one in Rust.
//!
//! Nothing here uses `std`, an allocator or floating point, and a bot plays the same game for the
//! same seed on every platform. Storage is lent by the caller, as a `Vec`, an array or a slice.
//!
//! | To | Use |
//! | --- | --- |
//! | Write a bot | [`Bot`] |
//! | Seat it in a game through a UART or a pipe | [`Server`] |
//! | Remember what it saw | [`memory`] |
//! | Find the cheapest path in any graph | [`search`] |
//! | Walk to the nearest place worth going to | [`Navigator`] |
//! | Estimate the free space that a move leads to | [`space`] |
//! | Have opponents | [`Random`], [`Script`], [`Frontier`], [`Coast`], [`Pioneer`], [`space::Cyclist`] |
//!
//! A bot that visits every cell:
//!
//! ```
//! use explorandum_bots::{Bot, Navigator, Notes, Sought, memory::Tile, search::Slot};
//! use explorandum_core::{Action, Briefing, Observation};
//!
//! struct Rambler(Navigator<Vec<Tile>, Vec<Slot>>);
//!
//! impl Bot for Rambler {
//!     fn begin(&mut self, briefing: &Briefing) {
//!         self.0.begin(briefing);
//!     }
//!
//!     fn turn(&mut self, observation: &Observation, _: &mut dyn Notes) -> Action {
//!         self.0.observe(observation);
//!         match self.0.seek(u32::MAX, |memory, cell| u32::from(!memory.get(cell).is_walked())) {
//!             Sought::Nowhere => Action::Retire,
//!             _ => self.0.step(observation),
//!         }
//!     }
//! }
//!
//! let bot = Rambler(Navigator::new(vec![Tile::EMPTY; 1000], vec![Slot::EMPTY; 10_000]));
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod bot;
mod coast;
mod frontier;
pub mod memory;
mod navigator;
mod pioneer;
mod random;
mod rng;
mod script;
pub mod search;
mod server;
mod simd;
pub mod space;

pub use bot::{Bot, NoNotes, Notes};
pub use coast::Coast;
pub use frontier::Frontier;
pub use navigator::{Navigator, Sought};
pub use pioneer::{Effort, Pioneer, WorkspaceError, training};
pub use random::Random;
pub use script::Script;
pub use server::Server;
