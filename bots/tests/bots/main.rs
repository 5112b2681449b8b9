//! The crate's integration tests, in one program because each program takes seconds to build.

mod memory;
mod navigator;
mod pioneer;
mod search;
mod server;
mod space;
