//! The rules, read literally and with no thought for speed.
//!
//! It takes only plain types from the engine and shares no logic with it, so that tests and fuzzers
//! can compare one with the other.

mod claim_grid;
mod game;
mod ledger;
mod review;
mod world;

pub use claim_grid::{ClaimGrid, Stencil};
pub use game::{Game, Turn, Walker};
pub use ledger::{Ledger, Sighting, digest, mix};
pub use review::Figures;
pub use world::World;
