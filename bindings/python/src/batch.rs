//! Many episodes that one call steps. Python has the first seat of each.

use explorandum_engine::{Action, Builtin};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::MOVES;
use crate::arguments::{self, Argument, invalid, no_move, whole};
use crate::arrays::{self, Dictionary};
use crate::crew::Crew;
use crate::dealer::{Dealer, fresh_seed, seed_after};
use crate::picture;
use crate::sight::{PLANES, side};
use crate::table::Table;

const MOST_EPISODES: usize = 1 << 20;
const MOST_THREADS: usize = 1024;
/// About what a built-in bot's memory takes for each cell of the map, and its least and most in all.
const BOT_BYTES_A_CELL: usize = 6;
const LEAST_BOT_BYTES: usize = 12 << 10;
const MOST_BOT_BYTES: usize = 1 << 20;

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// The observations, rewards, whether each is over, the hours that passed, and the scores.
type Results<'py> =
    (Dictionary<'py>, Column<'py, f64>, Column<'py, bool>, Column<'py, i64>, Column<'py, f64>);

struct Episode {
    table: Table,
    available: f64,
    /// The cells that rewards have been given for, and how many of them the last step gave.
    cells: u32,
    gain: f64,
    hours: u32,
}

impl Episode {
    fn new(table: Table) -> Self {
        Self { available: table.game.available().into(), table, cells: 0, gain: 0.0, hours: 0 }
    }

    fn reset(&mut self, dealer: &Dealer, seed: Option<u64>) {
        self.table.begin(dealer.game(seed.unwrap_or_else(|| seed_after(self.table.game.seed()))));
        self.available = self.table.game.available().into();
        (self.cells, self.gain, self.hours) = (0, 0.0, 0);
    }

    /// One that is over begins anew in place of moving.
    fn step(&mut self, dealer: &Dealer, action: Action) {
        let start = self.table.game.hour();
        if self.table.submit(action).is_err() {
            return self.reset(dealer, None);
        }
        while let Some(action) = self.table.ask() {
            self.table.submit(action).expect("it is that bot's turn");
        }
        let cells = self.table.game.scores()[0];
        self.gain = f64::from(cells) - f64::from(self.cells);
        (self.cells, self.hours) = (cells, self.table.game.hour().0 - start.0);
    }
}

#[pyclass(module = "explorandum._native")]
pub struct Batch {
    dealer: Py<Dealer>,
    episodes: Vec<Episode>,
    crew: Crew,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(py: Python<'_>, dealer: Py<Dealer>, num_envs: i128, threads: i128) -> PyResult<Self> {
        let count = whole("num_envs", num_envs, 1..=MOST_EPISODES)?;
        let threads = whole("threads", threads, 1..=MOST_THREADS)?;
        let rules = dealer.get();
        require_room(rules, count)?;
        let episodes = py.detach(|| {
            // They are only there to be reset, so they can share a map.
            let table = rules.table(0);
            Vec::from_iter((0..count).map(|_| Episode::new(table.clone())))
        });
        Ok(Self { dealer, episodes, crew: Crew::new(threads.min(count)) })
    }

    /// Starts the `chosen` anew. Without a seed, each follows its last one if it `has_begun`.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<Option<i128>>,
        chosen: Vec<bool>,
        has_begun: bool,
    ) -> PyResult<Results<'py>> {
        self.require_one_each("seeds", seeds.len())?;
        self.require_one_each("values in reset_mask", chosen.len())?;
        let order = |(seed, is_chosen): (Option<i128>, bool)| {
            let seed = seed.map(arguments::seed).transpose()?;
            Ok(is_chosen.then(|| seed.or_else(|| (!has_begun).then(fresh_seed))))
        };
        let orders: Vec<_> = seeds.into_iter().zip(chosen).map(order).collect::<PyResult<_>>()?;
        self.for_each(py, &orders, |episode, dealer, order| {
            order.into_iter().for_each(|seed| episode.reset(dealer, seed));
        })
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Results<'py>> {
        let numbers = actions.as_array();
        self.require_one_each("actions", numbers.len())?;
        if let Some(wrong) = numbers.iter().find(|&&number| number as u64 >= MOVES.len() as u64) {
            return Err(no_move(wrong));
        }
        let actions = Vec::from_iter(numbers.iter().map(|&number| MOVES[number as usize]));
        self.for_each(py, &actions, Episode::step)
    }

    fn render<'py>(&self, py: Python<'py>, mode: &str) -> PyResult<Vec<Argument<'py>>> {
        self.episodes.iter().map(|episode| picture::render(py, &episode.table.game, mode)).collect()
    }
}

impl Batch {
    fn require_one_each(&self, what: &str, count: usize) -> PyResult<()> {
        let wanted = self.episodes.len();
        let cause = || invalid(format!("{wanted} environments take {wanted} {what}, not {count}"));
        (count == wanted).then_some(()).ok_or_else(cause)
    }

    fn for_each<'py, T: Copy + Sync>(
        &mut self,
        py: Python<'py>,
        inputs: &[T],
        work: impl Fn(&mut Episode, &Dealer, T) + Sync,
    ) -> PyResult<Results<'py>> {
        let dealer = self.dealer.get();
        let share = self.episodes.len().div_ceil(self.crew.threads);
        let parts = self.episodes.chunks_mut(share).zip(inputs.chunks(share));
        let run = |(episodes, inputs): (&mut [Episode], &[T])| {
            for (episode, &input) in episodes.iter_mut().zip(inputs) {
                work(episode, dealer, input);
            }
        };
        py.detach(|| self.crew.run(parts, run))?;
        let senses = self.episodes.iter().filter_map(|episode| episode.table.senses(0));
        Ok((
            arrays::of_many(py, &Vec::from_iter(senses))?,
            self.column(py, |episode| episode.gain / episode.available),
            self.column(py, |episode| episode.table.game.is_over()),
            self.column(py, |episode| episode.hours.into()),
            self.column(py, |episode| f64::from(episode.cells) / episode.available),
        ))
    }

    fn column<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> T,
    ) -> Column<'py, T> {
        Vec::from_iter(self.episodes.iter().map(value)).into_pyarray(py)
    }
}

/// Rust ends the process when it is refused memory, so the system is asked for it all first.
fn require_room(dealer: &Dealer, count: usize) -> PyResult<()> {
    let has_a_memory = |bot: &&Builtin| !bot.settings().is_empty();
    let bots = dealer.bots.iter().flatten().filter(has_a_memory).count();
    let area = dealer.islands.largest_area() as usize;
    let bot = (BOT_BYTES_A_CELL * area).clamp(LEAST_BOT_BYTES, MOST_BOT_BYTES);
    let claims = 2 * area;
    let planes = side(dealer.range.radius()).pow(2) + size_of::<f32>() * side(dealer.memory).pow(2);
    let bytes = count.saturating_mul(bots * bot + claims + 2 * PLANES * planes);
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
