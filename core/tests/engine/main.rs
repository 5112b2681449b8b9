//! Compares the engine with the plain model, and with cases worked out from the rules.

mod chance;
mod claims;
mod game;
mod map;
mod moves;
mod observation;
mod range;
mod replay;
mod sight;
mod support;
