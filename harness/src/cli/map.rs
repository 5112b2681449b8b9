//! `explorandum map`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Subcommand;
use explorandum_engine::{Range, Size};
use explorandum_maps::bundled;

use super::Out;
use super::common::{self, new_path};
use super::saving::SaveFlags;
use crate::game::maps;
use crate::show::map_check::MapCheck;
use crate::show::picture::{Scene, Screen};
use crate::show::table::{self, Column};
use crate::util::json;

const EXAMPLES: &str = "Examples:
  explorandum map show fjords
  explorandum map check my-island.txt
  explorandum map convert haven my-island.txt";

#[derive(Subcommand)]
#[command(after_help = EXAMPLES)]
pub(super) enum MapCommand {
    /// List the bundled maps
    List,
    /// Draw a map
    Show {
        /// A map file, a bundled map, or a recipe such as gen:lakes,size=64,seed=1
        map: PathBuf,
        #[command(flatten)]
        png: super::png::PngOptions,
    },
    Edit(super::edit::Edit),
    /// Load a map, measure it and report likely mistakes
    Check {
        /// A map file, a bundled map, or a recipe such as gen:lakes,size=64,seed=1
        map: PathBuf,
        /// The range at which to count the available cells
        #[arg(long, value_name = "D", default_value = "5", value_parser = common::parse_range)]
        range: Range,
        /// Exit with 1 if there is anything to report
        #[arg(long)]
        strict: bool,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Save a map in another format
    Convert {
        /// A map file, a bundled map, or a recipe such as gen:lakes,size=64,seed=1
        map: PathBuf,
        /// The file to write, or - for standard output
        #[arg(default_value = "-", value_parser = new_path())]
        out: PathBuf,
        #[command(flatten)]
        saving: SaveFlags,
    },
    Embed(super::embed::Embed),
    Generate(super::generate::Generate),
}

impl MapCommand {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        match self {
            Self::List => list(out),
            Self::Edit(command) => command.run(out),
            Self::Show { map, png } if png.is_wanted() => png.draw_map(out, &map),
            Self::Show { map, .. } => {
                let map = maps::load(&map)?;
                writeln!(out, "{}, {}", map.name(), size(map.size()))?;
                Ok(Scene::of_map(&map).write(out, &Screen::of_stdout(4))?)
            }
            Self::Check { map, range, strict, json } => {
                let check = MapCheck::new(&maps::load_quietly(&map)?, range);
                if json { json::write_line(out, &check) } else { check.write(out) }?;
                ensure!(
                    !strict || check.findings.is_empty(),
                    "the map has findings, and --strict allows none"
                );
                Ok(())
            }
            Self::Convert { map, out, saving } => {
                let (file, format) = saving.create(&out, maps::sources(&map))?;
                let map = maps::load(&map)?;
                file.fill(|file| explorandum_maps::write(*map.packed(), format, file))
            }
            Self::Embed(command) => command.run(),
            Self::Generate(command) => command.run(),
        }
    }
}

fn size(size: Size) -> String {
    format!("{} x {}", size.width(), size.height())
}

fn list(out: &mut Out) -> Result<()> {
    let rows = bundled()
        .iter()
        .map(|map| vec![map.name().into(), size(map.island().map().size()), map.about().into()]);
    let columns = [Column::Left("Name"), Column::Right("Size"), Column::Left("Play")];
    Ok(table::write(out, &columns, &rows.collect::<Vec<_>>())?)
}
