//! The owned game, held against the plain model and against itself.

mod builtin;
mod game;
mod guess;
mod replay;
mod review;
mod support;
mod weaknesses;
