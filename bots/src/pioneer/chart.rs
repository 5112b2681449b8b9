//! What each cell around the explorer is, or is guessed to be.

use core::ops::Add;

use explorandum_core::{Direction, Offset, Terrain};

use super::frame::{Frame, sixteenths};
use super::transform;
use crate::memory::{Memory, Pool};

/// A cell's ground is one of these, plus `GUESS` for each hour's walk from the nearest known cell.
const IS_LAND: u8 = 0;
const IS_WATER: u8 = 1;
const IS_MOUNTAIN: u8 = 2;
const GUESS: u8 = 4;

#[inline]
fn may_be_land(ground: u8) -> bool {
    ground % GUESS != IS_WATER && ground != IS_MOUNTAIN
}

/// How many cells are of each kind, up to 255.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts(u32);

impl Counts {
    /// Returns the counts of known land, known water, known mountain and guessed water.
    #[inline]
    pub(super) fn to_array(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }
}

impl Add for Counts {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

pub(super) struct Chart<'a> {
    pub(super) frame: Frame,
    ground: &'a [u8],
    /// The distance of the explorer's nearest sighting.
    pub(super) nearest: &'a [u8],
    /// How many guessed land cells lie right beside known land.
    pub(super) frontier: u32,
}

impl<'a> Chart<'a> {
    pub(super) const LAYERS: usize = 2;

    /// Charts the frame. `memory` must know nothing outside the rectangle with the corners
    /// `explored`.
    pub(super) fn new(
        frame: Frame,
        memory: &Memory<impl Pool>,
        explored: [Offset; 2],
        storage: &mut &'a mut [u8],
    ) -> Self {
        let [ground, nearest] = frame.layers::<{ Chart::LAYERS }>(storage);
        ground.fill(u8::MAX);
        nearest.fill(u8::MAX);
        let [columns, rows] = frame.covering(explored);
        for y in rows {
            let first = y as usize * frame.side + columns.start as usize;
            let cells = ground[first..].iter_mut().zip(&mut nearest[first..]);
            for (x, (ground, nearest)) in columns.clone().zip(cells) {
                let known = memory.get(frame.cell(Offset::new(x, y)));
                *ground = match known.terrain() {
                    Some(Terrain::Land) => IS_LAND,
                    Some(Terrain::Water) => IS_WATER,
                    Some(Terrain::Mountain) => IS_MOUNTAIN,
                    None => continue,
                };
                *nearest =
                    known.nearest_squared().map_or(u8::MAX, |far| sixteenths(far, frame.stride));
            }
        }
        let ground = &mut ground[..frame.area()];
        // An unknown cell is guessed to be like the nearest known one, which extends a coastline.
        transform::spread_least(ground, frame.side, GUESS);
        let in_row =
            |row: &[u8]| row.iter().map(|&it| u8::from(it == IS_LAND + 2 * GUESS)).sum::<u8>();
        let frontier = ground.chunks(128).map(|row| u32::from(in_row(row))).sum();
        Self { frame, ground, nearest, frontier }
    }

    /// Whether each cell [may be land](Self::may_be_land), in the order of the indices.
    #[inline]
    pub(super) fn land(&self) -> impl Iterator<Item = bool> {
        self.ground.iter().map(|&ground| may_be_land(ground))
    }

    /// Counts the kinds of ground in a run of up to 255 cells.
    #[inline]
    pub(super) fn count(&self, first: usize, cells: usize) -> Counts {
        /// A byte for each kind, so that one addition counts a cell.
        static KINDS: [u32; 256] = {
            let (mut kinds, mut ground) = ([0; 256], 0);
            while ground < 256 {
                kinds[ground] = match ground as u8 {
                    IS_LAND => 1,
                    IS_WATER => 1 << 8,
                    IS_MOUNTAIN => 1 << 16,
                    guess if guess % GUESS == IS_WATER => 1 << 24,
                    _ => 0,
                };
                ground += 1;
            }
            kinds
        };
        Counts(self.ground[first..first + cells].iter().map(|&it| KINDS[usize::from(it)]).sum())
    }

    /// Counts the kinds of ground in the 3 x 3 cells around a place.
    #[inline]
    pub(super) fn count_around(&self, place: Offset) -> Counts {
        let (side, x, y) = (self.frame.side, place.x as usize, place.y as usize);
        if x.wrapping_sub(1) < side - 2 && y.wrapping_sub(1) < side - 2 {
            let west = y * side + x - 1;
            return self.count(west - side, 3) + self.count(west, 3) + self.count(west + side, 3);
        }
        self.count_around_edge(x, y)
    }

    #[cold]
    fn count_around_edge(&self, x: usize, y: usize) -> Counts {
        let side = self.frame.side;
        let [columns, rows] = [x, y].map(|along| along.saturating_sub(1)..side.min(along + 2));
        let counts = rows.map(|row| self.count(row * side + columns.start, columns.len()));
        counts.fold(Counts::default(), Add::add)
    }

    /// What the cell is, or else the nearest known cell.
    #[inline]
    pub(super) fn terrain(&self, at: usize) -> Terrain {
        match self.ground[at] % GUESS {
            IS_WATER => Terrain::Water,
            IS_MOUNTAIN => Terrain::Mountain,
            _ => Terrain::Land,
        }
    }

    /// The hours from the nearest known cell, up to 63.
    #[inline]
    pub(super) fn depth(&self, at: usize) -> u8 {
        self.ground[at] / GUESS
    }

    /// Whether a cell is land or is guessed to be. Ridges are thin, so there is land behind one.
    #[inline]
    pub(super) fn may_be_land(&self, at: usize) -> bool {
        may_be_land(self.ground[at])
    }

    /// Whether a cell has water beside it, known or guessed.
    pub(super) fn is_on_shore(&self, place: Offset) -> bool {
        let mut beside =
            Direction::ALL.iter().filter_map(|to| self.frame.index(place + to.offset()));
        beside.any(|at| self.terrain(at) == Terrain::Water)
    }
}
