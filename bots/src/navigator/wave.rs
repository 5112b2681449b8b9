//! The search for a near goal, a whole band of cells at a time.
//!
//! Steps take two hours or three, so the cells first reached at hour `t` are the straight
//! neighbours of those reached at `t - 2` and the diagonal ones of those reached at `t - 3`. The
//! search runs in a small window, and starts again in a larger one if it gets to the edge. Its
//! answer is exactly that of the plain search, down to ties and the count of cells discovered.

use bytemuck::Zeroable;
use explorandum_core::{Direction, Offset};
use wide::{u16x8, u32x8};

use super::band::{Band, Counts};
use super::goal::{Candidate, Goal, MAX_REACH, SHORT_REACH, SLACK_HOURS, merit};
use super::window::Window;
use super::{FREE_CELLS, Route, Sought};
use crate::memory::{Memory, Pool};
use crate::search::Node;

/// Up to this hour, more worth always gives more [`merit`], and a path fits in a route.
const MAX_HOURS: u32 = 60;
/// Blank rows above the first band of a [`Wave`].
const TOP: usize = 8;
const LAND: usize = 0;

/// One search for a destination.
pub(super) struct Query<'a, P, G> {
    pub(super) memory: &'a Memory<P>,
    pub(super) goal: &'a G,
    pub(super) here: Offset,
    pub(super) heading: Direction,
    pub(super) max_hours: u32,
    /// How many cells the plain search could discover before it ran out of slots.
    pub(super) capacity: usize,
    /// No cell within this many hours is worth anything, as far as searches have found.
    pub(super) empty_hours: u32,
}

/// How a search ended, and how many cells it discovered. A count of up to [`FREE_CELLS`] may be
/// left at 0.
pub(super) type Answer = (Sought, usize);

enum Failure {
    LeftTheWindow,
    TooManyCells,
}

impl<P: Pool, G> Query<'_, P, G> {
    /// Writes the `route` if a cell is found. `None` leaves the answer to a search that goes further.
    #[inline]
    pub(super) fn answer<const PLANES: usize>(&mut self, route: &mut Route) -> Option<Answer>
    where
        G: Goal<P, PLANES>,
    {
        assert!(self.goal.reach() <= MAX_REACH);
        if self.goal.reach() > SHORT_REACH {
            return self.search::<u32x8, 40, 1, PLANES>(route).ok();
        }
        match self.search::<u16x8, 24, 1, PLANES>(route) {
            Err(Failure::LeftTheWindow) => self.search::<u32x8, 40, 3, PLANES>(route).ok(),
            result => result.ok(),
        }
    }

    /// Searches the square of `BANDS` bands in the middle of a window. The margin around it is
    /// there for the goal to look at.
    #[inline(never)]
    fn search<B: Band, const ROWS: usize, const BANDS: usize, const PLANES: usize>(
        &mut self,
        route: &mut Route,
    ) -> Result<Answer, Failure>
    where
        G: Goal<P, PLANES>,
    {
        let (margin, middle) = (Wave::<B, ROWS, BANDS>::MARGIN, Wave::<B, ROWS, BANDS>::MIDDLE);
        let corner = self.here - Offset::new(middle as i32, middle as i32);
        let mut window = Window::<B, ROWS, PLANES>::new();
        window.fill(self.memory, corner, |tile| self.goal.planes(tile));
        let mut wave = Wave::<B, ROWS, BANDS>::new(&window);
        let mut worths = [None::<Option<(B, Counts<B>)>>; BANDS];

        let mut best = None::<Candidate>;
        let mut horizon = self.max_hours;
        // Past this hour, a cell outside the square might be reached.
        let mut limit = MAX_HOURS;
        let (mut hour, mut last_arrival) = (2, 0);
        while hour <= horizon && hour <= last_arrival + 3 {
            if hour > limit {
                let is_too_many = wave.cells_discovered(&window).1 > self.capacity;
                return Err(if is_too_many {
                    Failure::TooManyCells
                } else {
                    Failure::LeftTheWindow
                });
            }
            for band in Wave::<B, ROWS, BANDS>::bands_within(hour) {
                let front = wave.advance(band, hour);
                if front.is_empty() {
                    continue;
                }
                last_arrival = hour;
                if !(front & Wave::<B, ROWS, BANDS>::edge(band)).is_empty() {
                    limit = limit.min(hour + 1);
                }
                if hour <= self.empty_hours {
                    continue;
                }
                let row = margin + 8 * band;
                let worths = worths[band].get_or_insert_with(|| {
                    self.goal.worths(&window, row).map(|worths| (worths.above_zero(), worths))
                });
                let cells = worths.as_ref().map_or(front, |&(wanted, _)| front & wanted);
                if cells.is_empty() {
                    continue;
                }
                let highest = worths.as_ref().map(|(_, worths)| worths.highest(cells));
                let cells = highest.map_or(cells, |(_, cells)| cells);
                for (word, mut bits) in cells.words().iter().copied().enumerate() {
                    while bits != 0 {
                        let bit = bits.trailing_zeros();
                        bits &= bits - 1;
                        let index = 64 * word + bit as usize;
                        let (x, y) = (index % B::WIDTH, row + index / B::WIDTH);
                        let cell = corner + Offset::new(x as i32, y as i32);
                        let worth = match highest {
                            Some((worth, _)) => worth,
                            None => self.goal.worth(self.memory, cell),
                        };
                        if worth > 0 {
                            let merit = merit(worth, hour, cell - self.here, self.heading);
                            best = best.max(Some(Candidate::new(merit, hour, cell)));
                        }
                    }
                }
            }
            match best {
                Some(_) => horizon = horizon.min(hour + SLACK_HOURS),
                None => self.empty_hours = self.empty_hours.max(hour),
            }
            hour += 1;
        }

        // The discovered cells lie at most one step beyond those reached.
        let most_cells = (2 * (last_arrival as usize / 2 + 1) + 1).pow(2);
        let is_count_needed = best.is_none() || most_cells > FREE_CELLS.min(self.capacity);
        let (reached, discovered) =
            if is_count_needed { wave.cells_discovered(&window) } else { (0, 0) };
        if discovered > self.capacity {
            return Err(Failure::TooManyCells);
        }
        let Some(best) = best else {
            return Ok((Sought::new(None, discovered > reached), discovered));
        };
        wave.trace(corner, best.cell(), best.hours(), route);
        Ok((Sought::Found(best.cell()), discovered))
    }
}

/// The cells that have been reached, and when.
struct Wave<B: Band, const ROWS: usize, const BANDS: usize> {
    /// The cells by their hour modulo 8. That tells neighbours apart, which differ by at most 3.
    /// The neighbours of older cells have all been reached, so a plane needs no clearing.
    by_hour: [[B::Row; ROWS]; 8],
    /// The land in the square that has not been reached.
    open: [B; BANDS],
}

impl<B: Band, const ROWS: usize, const BANDS: usize> Wave<B, ROWS, BANDS> {
    /// The window's first row and column in the square.
    const MARGIN: usize = (B::WIDTH - 8 * BANDS) / 2;
    /// The explorer's row and column in the window.
    const MIDDLE: usize = B::WIDTH / 2 - 1;

    #[inline(always)]
    fn new<const PLANES: usize>(window: &Window<B, ROWS, PLANES>) -> Self {
        let land =
            |band| window.band(LAND, Self::MARGIN + 8 * band, Offset::ZERO) & Self::columns();
        let mut wave =
            Self { by_hour: [[Zeroable::zeroed(); ROWS]; 8], open: core::array::from_fn(land) };
        let source = Self::one_row(3, B::Row::from(true) << Self::MIDDLE);
        source.store(&mut wave.by_hour[0], TOP + 8 * (BANDS / 2));
        wave.open[BANDS / 2] = wave.open[BANDS / 2] & !source;
        wave
    }

    #[inline(always)]
    fn one_row(index: usize, row: B::Row) -> B {
        let mut rows = [Zeroable::zeroed(); 8];
        rows[index] = row;
        B::from(rows)
    }

    #[inline(always)]
    fn columns() -> B {
        let (all, margin) = (!B::zeroed(), Self::MARGIN as u32);
        all << margin & all >> margin
    }

    /// The outermost cells of the square.
    #[inline(always)]
    fn edge(band: usize) -> B {
        let [whole_row, ..] = Self::columns().into();
        let row_if =
            |is_edge, index| if is_edge { Self::one_row(index, whole_row) } else { B::zeroed() };
        let sides = !(Self::columns() << 1 & Self::columns() >> 1);
        sides | row_if(band == 0, 0) | row_if(band == BANDS - 1, 7)
    }

    /// The bands that a walk of so many hours can get to.
    #[inline(always)]
    fn bands_within(hours: u32) -> core::ops::Range<usize> {
        let (start, steps) = (Self::MIDDLE - Self::MARGIN, hours as usize / 2);
        if BANDS == 1 {
            0..1
        } else {
            start.saturating_sub(steps) / 8..BANDS.min((start + steps) / 8 + 1)
        }
    }

    /// Reaches and returns the cells of a band that are `hour` hours away.
    #[inline(always)]
    fn advance(&mut self, band: usize, hour: u32) -> B {
        let row = TOP + 8 * band;
        let earlier = |hours: u32| &self.by_hour[hour.wrapping_sub(hours) as usize % 8];
        let above_or_below = |rows| B::load(rows, row - 1) | B::load(rows, row + 1);
        let beside = (B::load(earlier(2), row) | above_or_below(earlier(3))).sideways();
        let front = (beside | above_or_below(earlier(2))) & self.open[band];
        self.open[band] = self.open[band] ^ front;
        let rows = &mut self.by_hour[hour as usize % 8];
        (B::load(rows, row) | front).store(rows, row);
        front
    }

    /// How many cells have been reached, and how many are those or land next to them.
    fn cells_discovered<const PLANES: usize>(
        &self,
        window: &Window<B, ROWS, PLANES>,
    ) -> (usize, usize) {
        let mut reached = [Zeroable::zeroed(); ROWS];
        let mut count = 0;
        for row in (0..BANDS).map(|band| TOP + 8 * band) {
            let band = self.by_hour.iter().fold(B::zeroed(), |any, rows| any | B::load(rows, row));
            band.store(&mut reached, row);
            count += band.count();
        }
        // These bands are half a band higher, and one more, so that they hold the square's surround.
        let discovered = (0..=BANDS).map(|band| {
            let [above, own, below] =
                [3, 4, 5].map(|row| B::load(&reached, TOP - 8 + row + 8 * band));
            let column = above | own | below;
            let land = window.band(LAND, Self::MARGIN - 4 + 8 * band, Offset::ZERO);
            ((column | column.sideways()) & land | own).count()
        });
        (count, discovered.sum())
    }

    /// Writes the path to a `cell` that is `hours` away, its first step last. Of the cells that a
    /// step could come from, the plain search takes the earliest, and then the lowest key.
    #[inline(always)]
    fn trace(&self, corner: Offset, mut cell: Offset, mut hours: u32, route: &mut Route) {
        route.clear();
        while hours > 0 {
            let Offset { x, y } = cell - corner;
            let three_cells = |hours_before: u32, row: usize| {
                let rows = &self.by_hour[hours.wrapping_sub(hours_before) as usize % 8];
                (rows[y as usize + TOP - Self::MARGIN + row - 1].into() >> (x - 1)) as u32
            };
            let diagonal = three_cells(3, 0) & 0b101 | (three_cells(3, 2) & 0b101) << 6;
            let straight = three_cells(2, 0) & 0b010
                | (three_cells(2, 1) & 0b101) << 3
                | (three_cells(2, 2) & 0b010) << 6;
            let step = step_from_lowest_key(cell, if diagonal != 0 { diagonal } else { straight });
            let _ = route.push(step);
            (cell, hours) = (cell - step.offset(), hours - step.hours());
        }
    }
}

/// The step to `cell` from the one of its `neighbours` that has the lowest key. They are the bits of
/// a square of three by three, in reading order.
#[inline(always)]
fn step_from_lowest_key(cell: Offset, mut neighbours: u32) -> Direction {
    use Direction::{E, N, NE, NW, S, SE, SW, W};
    const STEPS: [Direction; 9] = [SE, S, SW, E, N, W, NE, N, NW];
    let mut take_first = || {
        let step = STEPS.get(neighbours.trailing_zeros() as usize).copied();
        neighbours &= neighbours.wrapping_sub(1);
        step
    };
    // Keys run in reading order, except that negative coordinates come after the others.
    let step = match matches!(cell.x, -1 | 0) || matches!(cell.y, -1 | 0) {
        true => core::iter::from_fn(take_first).min_by_key(|step| (cell - step.offset()).key()),
        false => take_first(),
    };
    step.unwrap_or(N)
}
