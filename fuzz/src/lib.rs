//! The inputs and checks that several targets share.

mod landscape;
mod maps;
mod memory;
mod record;
mod sight;
mod slip;

pub use landscape::Landscape;
pub use maps::check_map_format;
pub use memory::within_bytes;
pub use record::record;
pub use sight::{Sight, table_for};
pub use slip::{Slip, with_slips};
