//! The crate's integration tests, in one program because each program takes seconds to build.

mod bundled;
mod files;
mod generate;
mod other_games;
mod rewrite;
mod sheets;
mod support;
mod survey;
mod typed;
mod xml;
