//! Resolves a `MAP` argument.

mod files;
mod findings;
mod recipes;

use std::path::{Path, PathBuf};

use anyhow::Result;
use explorandum_engine::Map;
use explorandum_maps::Bundled;

use crate::util::{text, warn};
pub(crate) use files::MAP;
pub(crate) use findings::findings;
pub(crate) use recipes::{print_drawn, require_seed, without_seed};

pub(crate) const DEFAULT: &str = "haven";

/// Returns a bundled map, ignoring any file of the same name.
pub(crate) fn bundled(name: &str) -> Map {
    Map::new(name, Bundled::find(name).expect("the default maps are bundled").island())
}

pub(crate) fn is_recipe(argument: &Path) -> bool {
    recipes::pattern(argument).is_some()
}

/// Loads a map and prints its warnings.
pub(crate) fn load(argument: &Path) -> Result<Map> {
    let map = load_quietly(argument)?;
    let warnings = map.warnings().iter().map(ToString::to_string);
    for warning in warnings.chain(findings::quick_findings(&map)) {
        warn(format_args!("{}: {warning}", text::path(argument)));
    }
    Ok(map)
}

pub(crate) fn load_quietly(argument: &Path) -> Result<Map> {
    if let Some(pattern) = recipes::pattern(argument) {
        return Ok(recipes::single(&pattern)?.into());
    }
    let map = Map::load(argument)?;
    let name = text::name(map.name());
    Ok(map.named(&name))
}

/// Loads maps, folders of maps and ranges of recipes, and gives them unique names. Each is returned
/// with a `MAP` argument that selects only that map.
pub(crate) fn load_all(arguments: &[PathBuf]) -> Result<Vec<(Map, PathBuf)>> {
    let expand =
        |argument: &PathBuf| recipes::pattern(argument).as_ref().map(recipes::all).transpose();
    let recipes: Vec<_> = arguments.iter().map(expand).collect::<Result<_, _>>()?;
    recipes::check_limits(recipes.iter().flatten().flatten())?;
    let mut maps = Vec::new();
    for (argument, recipes) in arguments.iter().zip(recipes) {
        match recipes {
            Some(recipes) => maps.extend(recipes.into_iter().map(|recipe| {
                let argument = recipe.to_string().into();
                (recipe.into(), argument)
            })),
            None if argument.is_dir() => maps.extend(files::load_folder(argument)?),
            None => maps.push((load(argument)?, argument.clone())),
        }
    }
    let names: Vec<_> = maps.iter().map(|(map, _): &(Map, _)| map.name().to_owned()).collect();
    Ok(maps
        .into_iter()
        .zip(text::make_unique(&names))
        .map(|((map, argument), name)| (map.named(&name), argument))
        .collect())
}

/// Returns the files that a `MAP` argument reads.
pub(crate) fn sources(argument: &Path) -> Vec<PathBuf> {
    let in_folder = files::entries(argument).unwrap_or_default();
    in_folder.into_iter().chain([argument.into()]).filter(|path| path.is_file()).collect()
}
