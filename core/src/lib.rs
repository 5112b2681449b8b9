//! The rules of Explorandum.
#![no_std]
#![allow(dead_code, unused_imports)]
mod bits;
mod geometry;
mod map;
mod terrain;
pub use geometry::{Direction, Offset, Position};
pub use map::{Map, MapBuilder, MapError, Size};
pub use terrain::Terrain;
