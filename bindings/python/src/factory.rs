//! Starts an environment's episodes. One seed decides a whole episode, and the seed of the next.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use explorandum_engine::{self as engine, Hour, Range, Starts};
use pyo3::prelude::*;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::arguments::{self, Argument, invalid, one_or_more, range_number, wrong_type};
use crate::arrays::Dictionary;
use crate::game::Game;
use crate::map_pool::{MapPool, draw_from};
use crate::matches::{Lineup, Match};

/// The arguments of [`EpisodeFactory::new`].
type Arguments<'py> =
    (Vec<Argument<'py>>, Vec<Option<String>>, Vec<f64>, Vec<u32>, bool, u32, Option<String>);

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// Derives the next episode's seed, and a generator for the map, the range and the hours.
fn split_seed(seed: u64) -> (u64, Xoshiro256PlusPlus) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    // The game draws from the start of this seed's stream.
    rng.long_jump();
    (rng.next_u64(), rng)
}

pub fn seed_after(seed: u64) -> u64 {
    split_seed(seed).0
}

#[pyclass(frozen, module = "explorandum._native")]
#[derive(Clone)]
pub struct EpisodeFactory {
    maps: Arc<MapPool>,
    ranges: Vec<Range>,
    hours: Vec<Hour>,
    shared_start: bool,
    pub lineup: Arc<Lineup>,
}

#[pymethods]
impl EpisodeFactory {
    #[new]
    fn new(
        map: &Argument<'_>,
        players: &Argument<'_>,
        range: &Argument<'_>,
        hours: &Argument<'_>,
        shared_start: bool,
        memory: i128,
        teacher: Option<&str>,
    ) -> PyResult<Self> {
        let ranges = read_ranges(range)?;
        let lineup = Lineup {
            bots: arguments::players(Some(players))?,
            teacher: arguments::teacher(teacher)?,
            radius: widest_radius(&ranges),
            memory: arguments::memory(memory)?,
        };
        if lineup.python_seats().next().is_none() {
            return Err(invalid("players has no seat for you; put None in one"));
        }
        let (hours, maps) = (read_hours(hours)?, MapPool::new(map)?.into());
        Ok(Self { maps, ranges, hours, shared_start, lineup: lineup.into() })
    }

    #[getter]
    fn radius(&self) -> u32 {
        self.lineup.radius
    }

    #[getter]
    fn memory(&self) -> u32 {
        self.lineup.memory
    }

    #[getter]
    fn players(&self) -> Vec<Option<String>> {
        self.lineup.bot_names()
    }

    #[getter]
    fn has_teacher(&self) -> bool {
        self.lineup.teacher.is_some()
    }

    /// The most rows and the most columns of any map.
    #[getter]
    pub fn largest_shape(&self) -> (u32, u32) {
        self.maps.largest_shape()
    }

    /// Starts the game with this `seed`. Without one, the seed derives from the `previous` game or
    /// is random.
    fn start(
        &self,
        py: Python<'_>,
        seed: Option<i128>,
        previous: Option<&Game>,
        options: &Dictionary<'_>,
    ) -> PyResult<Game> {
        let following = || previous.map_or_else(fresh_seed, |game| seed_after(game.seed()));
        let seed = seed.map(arguments::seed).transpose()?.unwrap_or_else(following);
        let factory = self.with_options(options)?;
        Game::from(py.detach(|| factory.new_match(seed))).started(py)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Arguments<'py>> {
        Ok((
            self.maps.to_list(py)?,
            self.players(),
            self.ranges.iter().copied().map(range_number).collect(),
            self.hours.iter().map(|hours| hours.0).collect(),
            self.shared_start,
            self.memory(),
            self.lineup.teacher_name(),
        ))
    }

    fn __deepcopy__(&self, _memo: &Argument<'_>) -> Self {
        self.clone()
    }
}

impl EpisodeFactory {
    /// The factory for one `reset`. Its observations have the same shapes.
    pub fn with_options(&self, options: &Dictionary<'_>) -> PyResult<Self> {
        let mut changed = self.clone();
        for (key, value) in options {
            match &*key.to_string() {
                "map" => changed.maps = MapPool::new(&value)?.into(),
                "range" => changed.ranges = read_ranges(&value)?,
                "hours" => changed.hours = read_hours(&value)?,
                "shared_start" => {
                    let cause = |_| wrong_type("shared_start", "True or False", &value);
                    changed.shared_start = value.extract().map_err(cause)?;
                }
                _ => {
                    return Err(invalid(format!(
                        "there is no option {key:?}; there are map, range, hours and shared_start"
                    )));
                }
            }
        }
        if widest_radius(&changed.ranges) > self.radius() {
            return Err(invalid(format!(
                "that range does not fit in a view of radius {}; make the environment with it",
                self.radius()
            )));
        }
        Ok(changed)
    }

    pub fn game(&self, seed: u64) -> engine::Game {
        let rng = &mut split_seed(seed).1;
        let map = self.maps.draw(rng);
        let (range, hours) = (*draw_from(rng, &self.ranges), *draw_from(rng, &self.hours));
        let starts = drawn_starts(self.lineup.bots.len(), self.shared_start);
        engine::Game::new(&map, range, hours, seed, starts).expect("the settings have been checked")
    }

    pub fn new_match(&self, seed: u64) -> Match {
        Match::new(self.game(seed), self.lineup.clone())
    }
}

pub fn drawn_starts(players: usize, is_shared: bool) -> Starts<'static> {
    if is_shared { Starts::Shared(players) } else { Starts::Dealt(players) }
}

fn read_ranges(value: &Argument<'_>) -> PyResult<Vec<Range>> {
    one_or_more("range", value, |one| arguments::range(Some(one)))
}

fn read_hours(value: &Argument<'_>) -> PyResult<Vec<Hour>> {
    one_or_more("hours", value, |one| {
        arguments::hours(one.extract().map_err(|_| wrong_type("hours", "a whole number", one))?)
    })
}

fn widest_radius(ranges: &[Range]) -> u32 {
    ranges.iter().map(|range| range.radius()).max().unwrap_or(0)
}
