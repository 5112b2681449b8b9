//! The bot trait and the built-in bots.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod bot;
mod dice;
mod random;
mod script;

pub use bot::{Bot, NoNotes, Notes};
pub use random::Random;
pub use script::Script;
