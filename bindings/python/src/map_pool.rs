//! The maps that episodes are drawn from.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use explorandum_engine::Map;
use explorandum_maps::{Recipe, RecipePattern};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rand_core::Rng;

use crate::arguments::{Argument, invalid, one_or_more};
use crate::map;

/// Generating a map takes longer than playing on it, so this many cells of them are cached.
const CACHED_CELLS: u32 = 1 << 26;

enum Source {
    One(Map),
    Generated { text: String, pattern: RecipePattern, seeds: RangeInclusive<u64> },
}

#[derive(Default)]
struct Cache {
    maps: HashMap<Recipe, Map>,
    cells: u32,
}

pub struct MapPool {
    sources: Vec<Source>,
    cache: Mutex<Cache>,
}

/// A number from `first` to `last`, each as likely as any other.
pub fn draw_between(rng: &mut impl Rng, first: u64, last: u64) -> u64 {
    first + ((u128::from(rng.next_u64()) * (u128::from(last - first) + 1)) >> 64) as u64
}

pub fn draw_from<'a, T>(rng: &mut impl Rng, choices: &'a [T]) -> &'a T {
    &choices[draw_between(rng, 0, choices.len() as u64 - 1) as usize]
}

impl MapPool {
    pub fn new(maps: &Argument<'_>) -> PyResult<Self> {
        Ok(Self { sources: one_or_more("map", maps, Source::new)?, cache: Mutex::default() })
    }

    /// A list from which [`new`](Self::new) makes the same pool, without reading any file.
    pub fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Vec<Argument<'py>>> {
        let entry = |source: &Source| match source {
            Source::One(one) => map::Map(one.clone()).into_bound_py_any(py),
            Source::Generated { text, .. } => text.into_bound_py_any(py),
        };
        self.sources.iter().map(entry).collect()
    }

    /// The most rows and the most columns of any map.
    pub fn largest_shape(&self) -> (u32, u32) {
        let shapes = self.sources.iter().map(|source| match source {
            Source::One(map) => (map.size().height(), map.size().width()),
            Source::Generated { pattern, .. } => [recipe(pattern, 0).size(); 2].into(),
        });
        shapes.fold((0, 0), |most, shape| (most.0.max(shape.0), most.1.max(shape.1)))
    }

    /// Each source is as likely as any other, and then each of its seeds.
    pub fn draw(&self, rng: &mut impl Rng) -> Map {
        match draw_from(rng, &self.sources) {
            Source::One(map) => map.clone(),
            Source::Generated { pattern, seeds, .. } => {
                self.generate(recipe(pattern, draw_between(rng, *seeds.start(), *seeds.end())))
            }
        }
    }

    fn generate(&self, recipe: Recipe) -> Map {
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(map) = cache().maps.get(&recipe) {
            return map.clone();
        }
        let map = Map::from(recipe);
        let mut cache = cache();
        if cache.cells < CACHED_CELLS {
            cache.cells += map.size().area();
            cache.maps.insert(recipe, map.clone());
        }
        map
    }
}

impl Source {
    fn new(value: &Argument<'_>) -> PyResult<Self> {
        let one = || map::read(value).map(Self::One);
        let path = value.extract::<PathBuf>().unwrap_or_default();
        let text = path.to_str().unwrap_or_default();
        let Some(pattern) = RecipePattern::of(text) else { return one() };
        let seeds = match pattern.seed() {
            None => Some(0..=u64::MAX),
            Some(_) => pattern.seed_range().map_err(invalid)?,
        };
        let Some(seeds) = seeds else { return one() };
        pattern.with_seed(0).map_err(invalid)?;
        Ok(Self::Generated { text: text.into(), pattern, seeds })
    }
}

fn recipe(pattern: &RecipePattern, seed: u64) -> Recipe {
    pattern.with_seed(seed).expect("it has been tried with another seed")
}
