//! Compares the engine with the plain model, and with cases worked out from the rules.

mod claims;
mod game;
mod map;
mod moves;
mod observation;
mod random;
mod range;
mod replay;
mod sight;
mod support;
