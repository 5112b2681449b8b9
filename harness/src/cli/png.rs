//! `--png`, for `map show` and `replay show`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use explorandum_engine::Hour;

use super::Out;
use super::common::{Force, hour_within, new_path};
use crate::game::{maps, playback};
use crate::show::picture::png;
use crate::util::{Usage, text};

#[derive(Args)]
pub(super) struct PngOptions {
    /// Draw into this PNG file, or - for standard output, instead of the terminal
    #[arg(long, value_name = "FILE", value_parser = new_path())]
    png: Option<PathBuf>,
    /// Pixels per cell of the PNG [default: what makes it about 1400 pixels a side]
    #[arg(long, value_name = "N", requires = "png", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
    scale: Option<usize>,
    #[command(flatten)]
    force: Force,
}

impl PngOptions {
    pub(super) fn is_wanted(&self) -> bool {
        self.png.is_some()
    }

    pub(super) fn draw_map(&self, out: &mut Out, map: &Path) -> Result<()> {
        self.save(out, maps::sources(map), || Ok(png::of_map(&maps::load(map)?, self.scale)))
    }

    pub(super) fn draw_game(&self, out: &mut Out, file: &Path, hour: Option<Hour>) -> Result<()> {
        self.save(out, vec![file.into()], || {
            let replay = playback::open(file)?;
            Ok(png::of_game(&replay, hour_within(&replay, hour)?, self.scale))
        })
    }

    fn save(
        &self,
        out: &mut Out,
        inputs: Vec<PathBuf>,
        draw: impl FnOnce() -> Result<Result<png::Canvas, png::TooLarge>>,
    ) -> Result<()> {
        let path = self.png.as_deref().context("give --png FILE")?;
        let file = self.force.outputs(inputs).create(path, png::PICTURE)?;
        let is_stdout = file.is_stdout();
        let canvas = draw()?.map_err(|error| Usage(error.to_string()))?;
        file.fill(|file| canvas.write_png(file))?;
        // A device may be standard output itself.
        if path.is_file() && !is_stdout {
            writeln!(
                out,
                "Wrote {}, {} x {} pixels.",
                text::path(path),
                canvas.width,
                canvas.height
            )?;
        }
        Ok(())
    }
}
