use core::fmt;

use crate::{Direction, Map, Position, Terrain};

/// Each direction's bit in the tile whose corner is the north-west neighbour.
const BITS: [u8; 8] = [1, 2, 10, 18, 17, 16, 8, 0];
const NEIGHBOURS: u32 = 0x07_05_07;

/// The terrain of an explorer's eight neighbours. It prints as their symbols, clockwise from north.
///
/// ```
/// # use explorandum_core::*;
/// let around = Around::new(b"~~..^~~~".map(|symbol| Terrain::from_symbol(symbol).unwrap()));
/// assert_eq!(around.get(Direction::S), Terrain::Mountain);
/// assert!(around.open().eq([Direction::E, Direction::SE]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Around {
    land: u32,
    mountains: u32,
}

impl Around {
    /// Takes the neighbours in the order of [`Direction::ALL`].
    pub fn new(neighbours: [Terrain; 8]) -> Self {
        let plane = |terrain| {
            let bits = neighbours.iter().zip(BITS).filter(|&(&neighbour, _)| neighbour == terrain);
            bits.fold(0, |plane, (_, bit)| plane | 1 << bit)
        };
        Self { land: plane(Terrain::Land), mountains: plane(Terrain::Mountain) }
    }

    #[inline]
    pub(crate) fn on(map: &Map<'_>, cell: Position) -> Self {
        let place = map.land.place(cell + Direction::NW.offset());
        Self {
            land: map.land.patch_at(place).corner() & NEIGHBOURS,
            mountains: map.mountains.patch_at(place).corner() & NEIGHBOURS,
        }
    }

    /// The terrain one step away.
    #[inline]
    pub const fn get(self, direction: Direction) -> Terrain {
        let is_mountain = self.mountains >> BITS[direction as usize] & 1 != 0;
        Terrain::from_planes(self.is_open(direction), is_mountain)
    }

    /// Whether a step that way leads onto land.
    #[inline]
    pub const fn is_open(self, direction: Direction) -> bool {
        self.land >> BITS[direction as usize] & 1 != 0
    }

    /// The directions that lead onto land, clockwise from north.
    #[inline]
    pub fn open(self) -> impl Iterator<Item = Direction> + Clone {
        // Permutes the tile's bits into the order of the directions, as `BITS` gives it.
        let land = self.land;
        let ways = (land >> 1 & 3)
            | (land >> 8 & 4)
            | (land >> 15 & 8)
            | (land >> 13 & 16)
            | (land >> 11 & 32)
            | (land >> 2 & 64)
            | (land << 7 & 128);
        DirectionSet(ways as u8)
    }
}

/// A set of directions, one bit each. `count` and `nth` have no unpredictable branch.
#[derive(Clone)]
struct DirectionSet(u8);

impl Iterator for DirectionSet {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Direction> {
        for passed in 0..Direction::ALL.len() {
            self.0 &= self.0.wrapping_sub(u8::from(passed < skipped));
        }
        self.next()
    }
}

impl fmt::Display for Around {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = Direction::ALL.map(|direction| self.get(direction).symbol());
        f.write_str(core::str::from_utf8(&symbols).map_err(|_| fmt::Error)?)
    }
}
