//! Many episodes that one call steps. Each gives one row of the results.

use explorandum_engine::Builtin;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::arguments::{self, Argument, int_in_range, invalid, invalid_move};
use crate::arrays::{self, Dictionary};
use crate::episode::{Episode, Progress};
use crate::factory::{EpisodeFactory, fresh_seed};
use crate::game::Game;
use crate::sight::{PLANES, side};
use crate::worker_pool::WorkerPool;
use crate::{MOVES, number, picture};

const MAX_EPISODES: usize = 1 << 20;
const MAX_THREADS: usize = 1024;
/// A built-in bot's approximate memory for each cell of the map, and the bounds on its total.
const BOT_BYTES_PER_CELL: usize = 6;
const MIN_BOT_BYTES: usize = 12 << 10;
const MAX_BOT_BYTES: usize = 1 << 20;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// The fields of Python's `Turns`, and whether each episode is truncated.
type Results<'py> = (
    (
        Dictionary<'py>,
        Column<'py, i64>,
        Column<'py, f64>,
        Column<'py, bool>,
        Column<'py, i64>,
        Column<'py, f64>,
        Option<Column<'py, i64>>,
    ),
    Column<'py, bool>,
);

#[pyclass(module = "explorandum._native")]
pub struct Batch {
    factory: EpisodeFactory,
    count: usize,
    max_steps: u64,
    /// The list is empty until the first reset.
    episodes: Vec<Episode>,
    workers: WorkerPool,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        factory: &EpisodeFactory,
        num_envs: i128,
        threads: i128,
        max_episode_steps: Option<i128>,
    ) -> PyResult<Self> {
        let count = int_in_range("num_envs", num_envs, 1..=MAX_EPISODES)?;
        let workers =
            WorkerPool::new(int_in_range("threads", threads, 1..=MAX_THREADS)?.min(count));
        let max_steps = max_episode_steps
            .map_or(Ok(u64::MAX), |steps| int_in_range("max_episode_steps", steps, 1..=u64::MAX))?;
        check_memory(factory, count)?;
        Ok(Self { factory: factory.clone(), count, max_steps, episodes: Vec::new(), workers })
    }

    /// Resets the `chosen` episodes, or all of them the first time. A missing seed derives from the
    /// episode's previous one.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<Option<i128>>,
        chosen: Vec<bool>,
        options: &Dictionary<'py>,
    ) -> PyResult<Results<'py>> {
        self.require_one_each("seeds", seeds.len())?;
        self.require_one_each("values in reset_mask", chosen.len())?;
        let is_first = self.episodes.is_empty();
        let order = |(seed, is_chosen): (Option<i128>, bool)| {
            let seed = seed.map(arguments::seed).transpose()?;
            Ok((is_chosen || is_first).then(|| seed.or_else(|| is_first.then(fresh_seed))))
        };
        let orders: Vec<_> = seeds.into_iter().zip(chosen).map(order).collect::<PyResult<_>>()?;
        let (factory, max_steps) = (self.factory.with_options(options)?, self.max_steps);
        if !options.is_empty() {
            check_memory(&factory, self.count)?;
        }
        if is_first {
            self.episodes = py.detach(|| vec![Episode::new(factory.new_match(0)); self.count]);
        }
        let reset = |episode: &mut Episode, order: Option<Option<u64>>| {
            order.into_iter().for_each(|seed| episode.reset(&factory, seed, max_steps));
        };
        for_each(py, &mut self.workers, &mut self.episodes, &orders, reset)?;
        self.results(py)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Results<'py>> {
        self.require_reset()?;
        let numbers = actions.as_array();
        self.require_one_each("actions", numbers.len())?;
        if let Some(wrong) = numbers.iter().find(|&&number| number as u64 >= MOVES.len() as u64) {
            return Err(invalid_move(wrong));
        }
        let actions = Vec::from_iter(numbers.iter().map(|&number| MOVES[number as usize]));
        for_each(py, &mut self.workers, &mut self.episodes, &actions, |episode, action| {
            episode.step(&self.factory, action, self.max_steps);
        })?;
        self.results(py)
    }

    /// A copy of one episode's game.
    fn game(&self, py: Python<'_>, index: i128) -> PyResult<Game> {
        self.require_reset()?;
        let episode = &self.episodes[int_in_range("index", index, 0..=self.count - 1)?];
        Game::from(episode.current.clone()).started(py)
    }

    fn render<'py>(&self, py: Python<'py>, mode: &str) -> PyResult<Vec<Argument<'py>>> {
        self.require_reset()?;
        self.episodes.iter().map(|one| picture::render(py, &one.current.game, mode)).collect()
    }

    fn __deepcopy__(&self, _memo: &Argument<'_>) -> Self {
        let (factory, episodes) = (self.factory.clone(), self.episodes.clone());
        Self { factory, episodes, workers: WorkerPool::new(self.workers.threads), ..*self }
    }

    fn __getnewargs__(&self) -> (EpisodeFactory, usize, usize, u64) {
        (self.factory.clone(), self.count, self.workers.threads, self.max_steps)
    }

    fn __getstate__(&self) -> Vec<(Game, Progress)> {
        self.episodes.iter().map(|one| (one.current.clone().into(), one.progress())).collect()
    }

    fn __setstate__(&mut self, state: Vec<(PyRef<'_, Game>, Progress)>) -> PyResult<()> {
        let episodes = state.into_iter().map(|(game, progress)| Episode::restore(&game, progress));
        self.episodes = episodes.collect::<PyResult<_>>()?;
        Ok(())
    }
}

impl Batch {
    fn require_reset(&self) -> PyResult<()> {
        if self.episodes.is_empty() { Err(invalid("call reset() first")) } else { Ok(()) }
    }

    fn require_one_each(&self, what: &str, count: usize) -> PyResult<()> {
        let wanted = self.count;
        let cause = || invalid(format!("{wanted} environments take {wanted} {what}, not {count}"));
        (count == wanted).then_some(()).ok_or_else(cause)
    }

    fn results<'py>(&self, py: Python<'py>) -> PyResult<Results<'py>> {
        let buffers = Vec::from_iter(self.episodes.iter().map(|episode| &episode.shown().buffers));
        let advice = || self.column(py, |episode| number(episode.shown().advice()).into());
        let turns = (
            arrays::of_many(py, &buffers)?,
            self.column(py, |episode| episode.seat as i64),
            self.column(py, Episode::reward),
            self.column(py, |episode| episode.current.game.is_over()),
            self.column(py, |episode| episode.hours.into()),
            self.column(py, Episode::score),
            self.factory.lineup.teacher.is_some().then(advice),
        );
        Ok((turns, self.column(py, Episode::is_truncated)))
    }

    fn column<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> T,
    ) -> Column<'py, T> {
        Vec::from_iter(self.episodes.iter().map(value)).into_pyarray(py)
    }
}

/// Gives each episode its input, with the GIL released.
fn for_each<T: Copy + Sync>(
    py: Python<'_>,
    workers: &mut WorkerPool,
    episodes: &mut [Episode],
    inputs: &[T],
    work: impl Fn(&mut Episode, T) + Sync,
) -> PyResult<()> {
    let share = episodes.len().div_ceil(workers.threads);
    let parts = episodes.chunks_mut(share).zip(inputs.chunks(share));
    let run = |(episodes, inputs): (&mut [Episode], &[T])| {
        episodes.iter_mut().zip(inputs).for_each(|(episode, &input)| work(episode, input));
    };
    Ok(py.detach(|| workers.run(parts, run))?)
}

/// Rust aborts when an allocation fails, so this first tries to reserve the whole amount.
fn check_memory(factory: &EpisodeFactory, count: usize) -> PyResult<()> {
    let lineup = &factory.lineup;
    let has_a_memory = |bot: &&Builtin| !bot.settings().is_empty();
    let bots_and_teachers =
        lineup.bots.iter().flat_map(|bot| bot.as_ref().or(lineup.teacher.as_ref()));
    let bots = bots_and_teachers.filter(has_a_memory).count();
    let (rows, columns) = factory.largest_shape();
    let area = rows as usize * columns as usize;
    let bot = (BOT_BYTES_PER_CELL * area).clamp(MIN_BOT_BYTES, MAX_BOT_BYTES);
    let claims = 2 * area;
    let plane = side(lineup.radius).pow(2) + size_of::<f32>() * side(lineup.memory).pow(2);
    // Each of Python's seats has an observation, and the results hold one more.
    let observations = (lineup.python_seats().count() + 1) * PLANES * plane;
    let bytes = count.saturating_mul(bots * bot + claims + observations);
    let mut trial = Vec::<u8>::new();
    let granted = trial.try_reserve_exact(bytes);
    std::hint::black_box(&trial);
    granted.map_err(|_| {
        let gib = bytes >> 30;
        PyMemoryError::new_err(format!(
            "{count} environments would take over {gib} GiB; lower num_envs"
        ))
    })
}
