//! Recipes as commands take them.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use explorandum_maps::Recipe;

use crate::floor;
use crate::floor::{Usage, inform, text};

/// Limits on the generated maps of one command, which are all made before its first game.
const MAX_GENERATED_MAPS: usize = 1000;
const MAX_GENERATED_CELLS: u64 = 300_000_000;

/// Refuses a recipe that would give another map each time.
pub(crate) fn require_seed(argument: &Path) -> Result<(), Usage> {
    let Some(recipe) = RecipeArgument::of(argument).filter(|recipe| recipe.seed().is_none()) else {
        return Ok(());
    };
    let example = recipe.with_seed(1)?;
    Err(Usage(format!(
        "a tournament needs the same maps to resume or shard; add a seed to the recipe, as in {example}, or a range such as seed=1..20"
    )))
}

pub(super) fn check_amount<'a>(
    recipes: impl Iterator<Item = &'a Recipe> + Clone,
) -> Result<(), Usage> {
    let cells: u64 = recipes.clone().map(|recipe| u64::from(recipe.size()).pow(2)).sum();
    if recipes.count() > MAX_GENERATED_MAPS {
        Err(Usage(format!("at most {MAX_GENERATED_MAPS} maps can be generated; give fewer seeds")))
    } else if cells > MAX_GENERATED_CELLS {
        Err(Usage(format!(
            "the generated maps would have {cells} cells, and the limit is {MAX_GENERATED_CELLS}; give fewer seeds or a smaller size"
        )))
    } else {
        Ok(())
    }
}

/// A recipe as a command takes it: its seed may be missing, or be a range.
pub(super) struct RecipeArgument(String);

impl RecipeArgument {
    pub(super) fn of(argument: &Path) -> Option<Self> {
        let text: String =
            argument.to_str()?.to_lowercase().split(',').map(tidy).collect::<Vec<_>>().join(",");
        text.starts_with(Recipe::PREFIX).then_some(Self(text))
    }

    fn seed(&self) -> Option<&str> {
        self.0.split(',').find_map(|part| part.strip_prefix("seed="))
    }

    fn seed_range(&self) -> Result<Option<RangeInclusive<u64>>, Usage> {
        let Some((first, last)) = self.seed().and_then(|seed| seed.split_once("..")) else {
            return Ok(None);
        };
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Some(first..=last)),
            _ => Err(Usage(format!(
                "{} has no range of seeds; give the first and the last, as in seed=1..20",
                text::quoted(&self.0)
            ))),
        }
    }

    /// Stops just past the limit, so that an endless range is refused at once.
    pub(super) fn recipes(&self) -> Result<Vec<Recipe>> {
        let Some(seeds) = self.seed_range()? else { return Ok(vec![self.single()?]) };
        seeds.take(MAX_GENERATED_MAPS + 1).map(|seed| Ok(self.with_seed(seed)?)).collect()
    }

    pub(super) fn single(&self) -> Result<Recipe> {
        match self.seed() {
            None => Ok(self.with_seed(draw_seed()?).inspect(|&new| tell_drawn(new))?),
            Some(seed) if seed.contains("..") => Err(Usage(
                "only `tournament` and `compare` take a range of seeds; give one seed".into(),
            ))?,
            Some(_) => Ok(parse_recipe(&self.0)?),
        }
    }

    fn with_seed(&self, seed: u64) -> Result<Recipe, Usage> {
        parse_recipe(&match self.seed() {
            Some(old) => self.0.replacen(&format!("seed={old}"), &format!("seed={seed}"), 1),
            None => format!("{},seed={seed}", self.0),
        })
    }
}

/// Without the spaces around its `=` and `..`.
fn tidy(setting: &str) -> String {
    let trimmed = |text: &str, joint| Vec::from_iter(text.split(joint).map(str::trim)).join(joint);
    trimmed(&trimmed(setting, "="), "..")
}

/// A map's name for a page, which may be passed on.
pub(crate) fn without_seed(name: &str) -> String {
    match name.split_once(",seed=").filter(|_| name.starts_with(Recipe::PREFIX)) {
        Some((before, seed)) => {
            before.to_owned() + seed.trim_start_matches(|digit: char| digit.is_ascii_digit())
        }
        None => name.into(),
    }
}

fn parse_recipe(text: &str) -> Result<Recipe, Usage> {
    text.parse::<Recipe>().map_err(|error| Usage(error.to_string()))
}

/// A draw of its own, so that nothing a bot is told gives the map away.
pub(crate) fn draw_seed() -> Result<u64> {
    floor::fresh_seed()
}

/// For results that do not name their map.
pub(crate) fn tell_drawn(recipe: Recipe) {
    inform(format_args!("the map is {recipe}"));
}
