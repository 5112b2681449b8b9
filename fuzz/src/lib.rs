//! The inputs and checks that several targets share.

mod landscape;
mod maps;
mod memory;
mod mutation;
mod record;
mod sight;

pub use landscape::Landscape;
pub use maps::check_map_format;
pub use memory::within_bytes;
pub use mutation::{Mutation, mutate};
pub use record::record;
pub use sight::{Sight, table_for};
