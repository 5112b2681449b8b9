//! Programs that use the Rust items that the manual of release 0.1 shows.
//!
//! They are frozen: when one stops building or passing, fix the crate and not the program.

#![cfg(any(test, doctest))]

mod engine;
mod toolkit;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/engine.md")]
struct Manual;
