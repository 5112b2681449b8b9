//! Finds the map that a `MAP` argument means.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use explorandum_maps::{Bundled, Island, bundled};

use crate::text;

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
