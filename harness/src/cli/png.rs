//! `--png`, for `map show` and `replay show`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use explorandum_engine::{Hour, Replay};

use super::Out;
use crate::floor::{Usage, atomic, text};
use crate::game::maps;
use crate::show::picture::png;

#[derive(Args)]
pub(super) struct PngOptions {
    /// Draw into this PNG file, and not in the terminal
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Pixels for each cell of the PNG [default: what makes it about 1400 a side]
    #[arg(long, value_name = "N", requires = "png", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    scale: Option<usize>,
}

impl PngOptions {
    pub(super) fn is_wanted(&self) -> bool {
        self.png.is_some()
    }

    pub(super) fn draw_map(&self, out: &mut Out, map: &Path) -> Result<()> {
        self.save(out, map, png::of_map(&maps::load(map)?, self.scale))
    }

    pub(super) fn draw_game(
        &self,
        out: &mut Out,
        file: &Path,
        replay: &Replay,
        hour: Option<Hour>,
    ) -> Result<()> {
        let hour = super::replay::hour_within(replay, hour)?;
        self.save(out, file, png::of_game(replay, hour, self.scale))
    }

    fn save(
        &self,
        out: &mut Out,
        source: &Path,
        drawn: Result<png::Canvas, png::TooLarge>,
    ) -> Result<()> {
        let canvas = drawn.map_err(|error| Usage(error.to_string()))?;
        let file = self.png.as_deref().context("give --png FILE")?;
        let shown = text::path(file);
        ensure!(
            !atomic::would_replace(file, source),
            Usage(format!("the picture would replace {shown}; give --png another name"))
        );
        atomic::write(file, |file| canvas.write_png(file))?;
        // A device may be standard output itself.
        if file.is_file() {
            writeln!(out, "Wrote {shown}, {} x {} pixels.", canvas.width, canvas.height)?;
        }
        Ok(())
    }
}
