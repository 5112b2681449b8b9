//! `explorandum map embed`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use explorandum_engine::Range;

use super::common::{self, Force, new_path};
use crate::game::maps;
use crate::util::OutputKind;

const EXAMPLES: &str = "Examples:
  explorandum map embed atoll atoll.h --range 3";

const C_HEADER: OutputKind = OutputKind { name: "C header", is_text: true };

/// Write a map and its sight table as C arrays, to keep in flash
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Embed {
    /// A map file, a bundled map, or a recipe such as gen:lakes,size=64,seed=1
    map: PathBuf,
    /// The header to write, which the arrays are named after, or - for standard output
    #[arg(value_parser = new_path())]
    out: PathBuf,
    /// How far explorers see
    #[arg(long, value_name = "D", value_parser = common::parse_range)]
    range: Range,
    #[command(flatten)]
    force: Force,
}

impl Embed {
    pub(super) fn run(self) -> Result<()> {
        let file = self.force.outputs(maps::sources(&self.map)).create(&self.out, C_HEADER)?;
        let map = maps::load(&self.map)?;
        let name = match self.out.file_stem() {
            Some(stem) if self.out != Path::new("-") => stem.to_string_lossy(),
            _ => map.name().into(),
        };
        file.fill(|file| explorandum_maps::write_c_header(*map.packed(), self.range, &name, file))
    }
}
