//! Compares the owned game with the plain model and with itself.

mod builtin;
mod game;
mod guess;
mod replay;
mod review;
mod sentences;
mod support;
mod weaknesses;
