//! What each cell around the explorer is, or is guessed to be.

use explorandum_core::{Direction, Offset, Terrain};

use super::frame::{Frame, sixteenths};
use super::transform;
use crate::memory::{Memory, Pool};

/// A cell's ground is one of these, plus `GUESS` for each hour's walk from the nearest known cell.
const IS_LAND: u8 = 0;
const IS_WATER: u8 = 1;
const IS_MOUNTAIN: u8 = 2;
const GUESS: u8 = 4;

pub(super) struct Chart<'a> {
    pub(super) frame: Frame,
    ground: &'a [u8],
    /// The distance of her nearest sighting.
    pub(super) nearest: &'a [u8],
}

impl<'a> Chart<'a> {
    pub(super) const LAYERS: usize = 2;

    pub(super) fn new(
        frame: Frame,
        memory: &Memory<impl Pool>,
        storage: &mut &'a mut [u8],
    ) -> Self {
        let [ground, nearest] = frame.layers::<{ Chart::LAYERS }>(storage);
        frame.places().enumerate().for_each(|(at, place)| {
            let known = memory.get(frame.cell(place));
            ground[at] = match known.terrain() {
                Some(Terrain::Land) => IS_LAND,
                Some(Terrain::Water) => IS_WATER,
                Some(Terrain::Mountain) => IS_MOUNTAIN,
                None => u8::MAX,
            };
            nearest[at] =
                known.nearest_squared().map_or(u8::MAX, |far| sixteenths(far, frame.stride));
        });
        let ground = &mut ground[..frame.area()];
        // An unknown cell is guessed to be like the nearest known one, which carries a coast on.
        transform::spread_least(ground, frame.side, GUESS);
        Self { frame, ground, nearest }
    }

    /// How many guessed land cells lie right beside known land.
    pub(super) fn frontier(&self) -> u32 {
        self.ground.iter().filter(|&&ground| ground == IS_LAND + 2 * GUESS).count() as u32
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

    #[inline]
    pub(super) fn is_mountain(&self, at: usize) -> bool {
        self.ground[at] == IS_MOUNTAIN
    }

    /// Whether a cell is land or is guessed to be. Ridges are thin, so there is land behind one.
    #[inline]
    pub(super) fn may_be_land(&self, at: usize) -> bool {
        self.ground[at] % GUESS != IS_WATER && !self.is_mountain(at)
    }

    /// Whether a cell has water beside it, known or guessed.
    pub(super) fn is_on_shore(&self, place: Offset) -> bool {
        let mut beside =
            Direction::ALL.iter().filter_map(|to| self.frame.index(place + to.offset()));
        beside.any(|at| self.terrain(at) == Terrain::Water)
    }
}
