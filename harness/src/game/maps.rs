//! Finds the map that a `MAP` argument means.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use explorandum_engine::Map;
use explorandum_maps::Recipe;

use crate::floor;
use crate::floor::{Usage, inform, text, warn};

pub(crate) const DEFAULT: &str = "haven";

/// Limits on the generated maps of one command, which are all made before its first game.
const MAX_GENERATED_MAPS: usize = 1000;
const MAX_GENERATED_CELLS: u64 = 300_000_000;

/// Loads a map and prints its warnings.
pub(crate) fn load(argument: &Path) -> Result<Map> {
    let map = load_quietly(argument)?;
    for warning in map.warnings() {
        warn(format_args!("{}: {warning}", text::path(argument)));
    }
    Ok(map)
}

/// Loads maps, folders of maps and ranges of recipes, and gives them names that differ.
pub(crate) fn load_all(arguments: &[PathBuf]) -> Result<Vec<Map>> {
    let expand =
        |argument: &PathBuf| RecipeArgument::of(argument).map(RecipeArgument::recipes).transpose();
    let recipes: Vec<_> = arguments.iter().map(expand).collect::<Result<_, _>>()?;
    check_amount(recipes.iter().flatten().flatten())?;
    let mut maps = Vec::new();
    for (argument, recipes) in arguments.iter().zip(recipes) {
        if let Some(recipes) = recipes {
            maps.extend(recipes.into_iter().map(Map::from));
            continue;
        }
        let files = if argument.is_dir() { files_in(argument)? } else { vec![argument.clone()] };
        for file in files {
            maps.push(load(&file)?);
        }
    }
    let names: Vec<_> = maps.iter().map(|map| map.name().to_owned()).collect();
    Ok(maps
        .into_iter()
        .zip(text::distinguish(&names))
        .map(|(map, name)| map.named(&name))
        .collect())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", text::path(folder)))?;
    let shown =
        entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    ensure!(!files.is_empty(), "the folder {} has no map files", text::path(folder));
    files.sort();
    Ok(files)
}

pub(crate) fn load_quietly(argument: &Path) -> Result<Map> {
    if let Some(recipe) = RecipeArgument::of(argument) {
        return Ok(recipe.single()?.into());
    }
    let map = Map::load(argument)?;
    let name = text::name(map.name());
    Ok(map.named(&name))
}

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

fn check_amount<'a>(recipes: impl Iterator<Item = &'a Recipe> + Clone) -> Result<(), Usage> {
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
#[derive(Clone, Copy)]
struct RecipeArgument<'a>(&'a str);

impl<'a> RecipeArgument<'a> {
    fn of(argument: &'a Path) -> Option<Self> {
        argument.to_str().filter(|text| text.starts_with(Recipe::PREFIX)).map(Self)
    }

    fn seed(self) -> Option<&'a str> {
        self.0.split(',').find_map(|part| part.trim().strip_prefix("seed="))
    }

    fn seed_range(self) -> Result<Option<RangeInclusive<u64>>, Usage> {
        let Some((first, last)) = self.seed().and_then(|seed| seed.split_once("..")) else {
            return Ok(None);
        };
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Some(first..=last)),
            _ => Err(Usage(format!(
                "{} has no range of seeds; give the first and the last, as in seed=1..20",
                text::quoted(self.0)
            ))),
        }
    }

    /// Stops just past the limit, so that an endless range is refused at once.
    fn recipes(self) -> Result<Vec<Recipe>> {
        let Some(seeds) = self.seed_range()? else { return Ok(vec![self.single()?]) };
        seeds.take(MAX_GENERATED_MAPS + 1).map(|seed| Ok(self.with_seed(seed)?)).collect()
    }

    fn single(self) -> Result<Recipe> {
        match self.seed() {
            None => Ok(self.with_seed(draw_seed()?).inspect(|&new| tell_drawn(new))?),
            Some(seed) if seed.contains("..") => Err(Usage(
                "only `tournament` and `compare` take a range of seeds; give one seed".into(),
            ))?,
            Some(_) => Ok(parse_recipe(self.0)?),
        }
    }

    fn with_seed(self, seed: u64) -> Result<Recipe, Usage> {
        parse_recipe(&match self.seed() {
            Some(old) => self.0.replacen(&format!("seed={old}"), &format!("seed={seed}"), 1),
            None => format!("{},seed={seed}", self.0),
        })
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
