//! Finds the map that a `MAP` argument means.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use explorandum_maps::{Bundled, Island, bundled};

use crate::{entrant, text};

pub(crate) const DEFAULT: &str = "haven";

pub(crate) struct NamedMap {
    pub(crate) name: String,
    pub(crate) island: Island,
    pub(crate) warnings: Vec<String>,
}

/// Loads a map and prints its warnings.
pub(crate) fn load(argument: &Path) -> Result<NamedMap> {
    let map = load_quietly(argument)?;
    for warning in &map.warnings {
        crate::cli::warn(format_args!("{}: {warning}", text::path(argument)));
    }
    Ok(map)
}

/// Loads maps and folders of maps, and gives them names that differ.
pub(crate) fn load_all(arguments: &[PathBuf]) -> Result<Vec<NamedMap>> {
    let mut maps = Vec::new();
    for argument in arguments {
        let files = if argument.is_dir() { files_in(argument)? } else { vec![argument.clone()] };
        for file in files {
            maps.push(load(&file)?);
        }
    }
    let names: Vec<_> = maps.iter().map(|map| map.name.clone()).collect();
    maps.iter_mut().zip(entrant::distinguish(&names)).for_each(|(map, name)| map.name = name);
    Ok(maps)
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

pub(crate) fn load_quietly(argument: &Path) -> Result<NamedMap> {
    let shown = text::path(argument);
    if argument.exists() && !argument.is_dir() {
        let parsed = explorandum_maps::read(argument)
            .with_context(|| format!("cannot load the map {shown}"))?;
        let warnings = parsed.warnings.iter().map(ToString::to_string).collect();
        return Ok(NamedMap { name: text::stem(argument), island: parsed.island, warnings });
    }
    if let Some(map) = argument.to_str().and_then(Bundled::find) {
        return Ok(NamedMap {
            name: map.name().into(),
            island: map.island(),
            warnings: Vec::new(),
        });
    }
    ensure!(!argument.is_dir(), "{shown} is a folder; name one map file in it");
    let names: Vec<_> = bundled().iter().map(Bundled::name).collect();
    bail!("there is no map file `{shown}`, and the bundled maps are {}", names.join(", "))
}
