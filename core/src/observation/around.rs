use core::fmt;

use crate::{Direction, Map, Position, Terrain};

/// Each direction's bit in the tile whose corner is the north-west neighbour.
const BITS: [u8; 8] = [1, 2, 10, 18, 17, 16, 8, 0];
const NEIGHBOURS: u32 = 0x07_05_07;

/// The terrain of an explorer's eight neighbours. It prints as their symbols, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Around {
    land: u32,
    mountains: u32,
}

impl Around {
    /// Neighbours in the order of [`Direction::ALL`].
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
        Direction::ALL.into_iter().filter(move |&direction| self.is_open(direction))
    }
}

impl fmt::Display for Around {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = Direction::ALL.map(|direction| self.get(direction).symbol());
        f.write_str(core::str::from_utf8(&symbols).map_err(|_| fmt::Error)?)
    }
}
