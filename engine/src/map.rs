//! An island with its name.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use explorandum_core::{MapBuilder, MapError, Position, Range, Size, Terrain};
use explorandum_maps::{Bundled, Island, ReadError, Recipe, RecipeError, Warning, bundled};

use crate::quoted::Quoted;
use crate::sight::Sight;

/// An island to play on. A clone is cheap, and shares the cells.
#[derive(Clone)]
pub struct Map {
    name: Arc<str>,
    island: Island,
    warnings: Arc<[Warning]>,
    /// A cache of the counts of available cells, keyed by the squared range, which decides what is
    /// visible.
    available: Arc<Mutex<BTreeMap<u32, Arc<OnceLock<u32>>>>>,
}

/// Why [`Map::load`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The source starts with `gen:`, but is not a valid recipe.
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    /// The file cannot be read as a map.
    #[error("cannot load the map {}: {}", Quoted(&.0.to_string_lossy()), .1)]
    File(PathBuf, ReadError),
    /// The path leads to a folder.
    #[error("{} is a folder; name one map file in it", Quoted(&.0.to_string_lossy()))]
    Folder(PathBuf),
    /// No file or bundled map has this name.
    #[error(
        "there is no map file {}, and the bundled maps are {}",
        Quoted(&.0.to_string_lossy()),
        Vec::from_iter(bundled().iter().map(Bundled::name)).join(", ")
    )]
    Unknown(PathBuf),
}

impl Map {
    /// Loads a map from a recipe, a file or a bundled map's name, tried in that order.
    ///
    /// ```
    /// # use explorandum_engine::Map;
    /// assert_eq!(Map::load("fjords")?.size().width(), 72);
    /// assert_eq!(Map::load("gen:lakes,seed=1")?.name(), "gen:lakes,size=64,seed=1");
    /// assert!(Map::load("no-such-island.txt").is_err());
    /// # Ok::<(), explorandum_engine::LoadError>(())
    /// ```
    pub fn load(source: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = source.as_ref();
        let text = path.to_str().unwrap_or_default();
        if text.to_ascii_lowercase().starts_with(Recipe::PREFIX) {
            return Ok(text.parse::<Recipe>()?.into());
        }
        if path.exists() && !path.is_dir() {
            let parsed =
                explorandum_maps::read(path).map_err(|why| LoadError::File(path.into(), why))?;
            let name = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy();
            return Ok(Self {
                warnings: parsed.warnings.into(),
                ..Self::new(&name, parsed.island)
            });
        }
        match Bundled::find(text) {
            Some(bundled) => Ok(Self::new(bundled.name(), bundled.island())),
            None if path.is_dir() => Err(LoadError::Folder(path.into())),
            None => Err(LoadError::Unknown(path.into())),
        }
    }

    /// Draws a map with no name. All its land serves as arrival points.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// let wall = |cell: Position| if cell.x == 4 { Terrain::Mountain } else { Terrain::Land };
    /// let map = Map::from_fn(Size::new(9, 3)?, wall)?;
    /// assert_eq!(map.terrain(Position::new(4, 1)), Terrain::Mountain);
    /// # Ok::<(), MapError>(())
    /// ```
    pub fn from_fn(
        size: Size,
        mut terrain: impl FnMut(Position) -> Terrain,
    ) -> Result<Self, MapError> {
        let mut bytes = vec![0; explorandum_core::Map::bytes_needed(size)];
        let mut builder = MapBuilder::new(size, &mut bytes)?;
        for cell in size.cells() {
            match terrain(cell) {
                Terrain::Land => builder.set_arrival_point(cell),
                other => builder.set(cell, other),
            }
        }
        Ok(Self::new("", builder.finish()?.into()))
    }

    /// Wraps an island from `explorandum-maps`. Replays record the `name`.
    pub fn new(name: &str, island: Island) -> Self {
        Self { name: name.into(), island, warnings: Arc::default(), available: Arc::default() }
    }

    /// Renames the map.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The map's name: its recipe, its bundled name, or its file name without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The warnings from parsing the map's file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The map's width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.packed().size()
    }

    /// The terrain of any cell. Beyond the edge it is water.
    #[inline]
    pub fn terrain(&self, cell: Position) -> Terrain {
        self.packed().terrain(cell)
    }

    /// How many cells could be claimed at `range`. The first call for a range counts them.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// let one_cell = Map::from_fn(Size::new(1, 1)?, |_| Terrain::Land)?;
    /// assert_eq!(one_cell.available("1".parse()?), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn available(&self, range: Range) -> u32 {
        let mut counts = self.available.lock().unwrap_or_else(PoisonError::into_inner);
        let count = counts.entry(range.squared()).or_default().clone();
        drop(counts);
        *count.get_or_init(|| Sight::shared(range).available(self.packed()))
    }

    /// The map as `explorandum-core` and `explorandum-maps` take it.
    #[inline]
    pub fn packed(&self) -> &explorandum_core::Map<'_> {
        self.island.as_map()
    }
}

impl From<Recipe> for Map {
    fn from(recipe: Recipe) -> Self {
        Self::new(&recipe.to_string(), recipe.generate())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Map");
        shown.field("name", &self.name).field("size", &self.size()).finish_non_exhaustive()
    }
}
