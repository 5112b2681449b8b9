//! `--png`, for `map show` and `replay show`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use explorandum_core::Hour;
use explorandum_core::replay::Replay;

use super::{Out, Usage};
use crate::picture::png::{self, Canvas, TooLarge};
use crate::picture::trails::Trails;
use crate::{atomic, maps, playback, text};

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
        self.save(out, map, png::of_map(maps::load(map)?.island.map(), self.scale))
    }

    pub(super) fn draw_game(
        &self,
        out: &mut Out,
        file: &Path,
        replay: &Replay<'_>,
        hour: Option<Hour>,
    ) -> Result<()> {
        let (setup, hour) = (replay.setup(), super::replay::hour_within(replay, hour)?);
        let (mut trails, mut storage) = (Trails::new(setup), Vec::new());
        let game = playback::until(replay, hour, &mut storage, |game, seat, _| {
            trails.follow(game, seat.index());
        });
        (0..setup.starts().len()).for_each(|seat| trails.follow(&game, seat));
        self.save(out, file, png::of_game(setup, &game, &trails, self.scale))
    }

    fn save(&self, out: &mut Out, source: &Path, drawn: Result<Canvas, TooLarge>) -> Result<()> {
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
