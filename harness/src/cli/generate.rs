//! `explorandum map generate`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use explorandum_engine::Map;
use explorandum_maps::{Format, Recipe, Style};

use super::map::{self, FormatName};
use crate::floor::{Usage, atomic};
use crate::game::maps;

const EXAMPLES: &str = "Examples:
  explorandum map generate lakes --size 40
  explorandum map generate ranges --size 200 --seed 7 --symmetric -o final.txt

Every MAP may also be a recipe, with no file in between:
  explorandum play --map gen:ranges,size=200,seed=7,symmetric";

/// Make a new island from a seed
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Generate {
    /// The kind of island
    #[arg(value_parser = style_parser())]
    style: Style,
    /// The width and the height, from 12 to 4096
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT_SIZE)]
    size: u32,
    /// Decides the island [default: drawn at random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make terrain and arrival points the same after a half turn
    #[arg(long)]
    symmetric: bool,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// The format [default: xml for .xml, packed for .bin, and otherwise text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<FormatName>,
}

fn style_parser() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.iter().map(|style| style.name()))
        .try_map(|name| name.parse::<Style>())
}

impl Generate {
    pub(super) fn run(self) -> Result<()> {
        let recipe = self.recipe()?;
        let map = Map::from(recipe);
        if !self.writes_text() {
            map::save(&map, &self.out, self.to)?;
            if self.seed.is_none() {
                maps::tell_drawn(recipe);
            }
            Ok(())
        } else if self.out == Path::new("-") {
            Ok(write_text(recipe, &map, io::stdout().lock())?)
        } else {
            atomic::write(&self.out, |out| write_text(recipe, &map, out))
        }
    }

    fn recipe(&self) -> Result<Recipe> {
        let recipe =
            Recipe::new(self.style, self.size, self.seed.map_or_else(maps::draw_seed, Ok)?);
        let recipe = recipe.map_err(|error| Usage(error.to_string()))?;
        Ok(if self.symmetric { recipe.symmetric() } else { recipe })
    }

    fn writes_text(&self) -> bool {
        let extension = self.out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        matches!(
            (self.to, extension.as_str()),
            (Some(FormatName::Text), _) | (None, "" | "txt" | "map")
        )
    }
}

fn write_text(recipe: Recipe, map: &Map, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "// {recipe}")?;
    explorandum_maps::write(*map.packed(), Format::Text, out)
}
