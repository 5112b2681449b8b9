//! Holds the engine against the plain model, and against cases worked out from the rules.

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
