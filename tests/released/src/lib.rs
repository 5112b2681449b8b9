//! Programs that use the Rust items that the manual of release 0.1 shows.
//!
//! They are frozen: when one stops building or passing, fix the crate and not the program.

#![cfg(test)]

mod engine;
mod toolkit;
