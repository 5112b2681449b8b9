//! Expands and checks the recipes of generated maps.

use std::path::Path;

use anyhow::Result;
use explorandum_maps::{Recipe, RecipeError, RecipePattern};

use crate::util::{self, Usage, inform};

/// Limits on the generated maps of one command, which are all made before its first game.
const MAX_GENERATED_MAPS: usize = 1000;
const MAX_GENERATED_CELLS: u64 = 300_000_000;

/// Refuses a recipe that would give another map each time.
pub(crate) fn require_seed(argument: &Path) -> Result<(), Usage> {
    let Some(recipe) = pattern(argument).filter(|recipe| recipe.seed().is_none()) else {
        return Ok(());
    };
    let example = recipe.with_seed(1).map_err(usage)?;
    Err(Usage(format!(
        "a tournament needs the same maps to resume or shard; add a seed to the recipe, as in {example}, or a range such as seed=1..20"
    )))
}

pub(super) fn check_limits<'a>(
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

pub(super) fn pattern(argument: &Path) -> Option<RecipePattern> {
    RecipePattern::of(argument.to_str()?)
}

/// Expands a range of seeds. It stops just past the limit, so that a huge range is refused at once.
pub(super) fn all(pattern: &RecipePattern) -> Result<Vec<Recipe>> {
    let Some(seeds) = pattern.seed_range().map_err(usage)? else {
        return Ok(vec![single(pattern)?]);
    };
    let recipes = seeds.take(MAX_GENERATED_MAPS + 1).map(|seed| pattern.with_seed(seed));
    Ok(recipes.collect::<Result<_, _>>().map_err(usage)?)
}

pub(super) fn single(pattern: &RecipePattern) -> Result<Recipe> {
    let recipe = match pattern.seed() {
        // The map has a seed of its own, so that the game's seed does not reveal it.
        None => pattern.with_seed(util::random_seed()?).inspect(|&new| print_drawn(new)),
        Some(seed) if seed.contains("..") => Err(Usage(
            "only `tournament` and `compare` take a range of seeds; give one seed".into(),
        ))?,
        Some(_) => pattern.as_written(),
    };
    Ok(recipe.map_err(usage)?)
}

/// Removes the seed from a map's name, for a page that may be published.
pub(crate) fn without_seed(name: &str) -> String {
    match name.split_once(",seed=").filter(|_| name.starts_with(Recipe::PREFIX)) {
        Some((before, seed)) => {
            before.to_owned() + seed.trim_start_matches(|digit: char| digit.is_ascii_digit())
        }
        None => name.into(),
    }
}

fn usage(error: RecipeError) -> Usage {
    Usage(error.to_string())
}

/// Prints a recipe whose seed was random, since some results do not name their map.
pub(crate) fn print_drawn(recipe: Recipe) {
    inform(format_args!("the map is {recipe}"));
}
