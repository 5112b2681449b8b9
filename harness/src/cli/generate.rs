//! `explorandum map generate`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use explorandum_maps::{Format, Recipe, Style};

use super::common::new_path;
use super::saving::SaveFlags;
use crate::game::maps;
use crate::util::{Usage, random_seed};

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
    #[arg(value_parser = style_parser(), ignore_case = true)]
    style: Style,
    /// The width and the height, from 12 to 4096
    #[arg(long, value_name = "N", default_value_t = Recipe::DEFAULT_SIZE)]
    size: u32,
    /// The seed of the island [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make terrain and arrival points symmetric under a 180-degree rotation
    #[arg(long)]
    symmetric: bool,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-", value_parser = new_path())]
    out: PathBuf,
    #[command(flatten)]
    saving: SaveFlags,
}

fn style_parser() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.iter().map(|style| style.name()))
        .try_map(|name| name.parse::<Style>())
}

impl Generate {
    pub(super) fn run(self) -> Result<()> {
        let recipe = self.recipe()?;
        let (file, format) = self.saving.create(&self.out, Vec::new())?;
        file.fill(|file| {
            if format == Format::Text {
                writeln!(file, "// {recipe}")?;
            } else if self.seed.is_none() {
                maps::print_drawn(recipe);
            }
            explorandum_maps::write(recipe.generate().map(), format, file)
        })
    }

    fn recipe(&self) -> Result<Recipe> {
        let recipe = Recipe::new(self.style, self.size, self.seed.map_or_else(random_seed, Ok)?);
        let recipe = recipe.map_err(|error| Usage(error.to_string()))?;
        Ok(if self.symmetric { recipe.symmetric() } else { recipe })
    }
}
