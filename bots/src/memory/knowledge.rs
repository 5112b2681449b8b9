use explorandum_core::{Offset, Terrain};

const TERRAIN_BITS: u16 = 2;
const NEVER: u16 = u16::MAX >> TERRAIN_BITS;
const TERRAINS: [Option<Terrain>; 4] =
    [None, Some(Terrain::Water), Some(Terrain::Land), Some(Terrain::Mountain)];

/// What a bot knows of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knowledge(
    /// The squared distance above the terrain, so that better knowledge is a smaller number.
    u16,
);

impl Knowledge {
    pub(crate) const NONE: Self = Self(NEVER << TERRAIN_BITS);

    #[inline]
    pub(super) const fn seen(terrain: Terrain, offset: Offset) -> Self {
        Self::new(terrain, offset.length_squared() as u16)
    }

    #[inline]
    pub(super) const fn felt(terrain: Terrain) -> Self {
        Self::new(terrain, NEVER)
    }

    #[inline]
    const fn new(terrain: Terrain, squared: u16) -> Self {
        let code = match terrain {
            Terrain::Water => 1,
            Terrain::Land => 2,
            Terrain::Mountain => 3,
        };
        Self(squared << TERRAIN_BITS | code)
    }

    #[inline]
    pub(super) fn merge(&mut self, news: Self) {
        if news.0 < self.0 || *self == Self::NONE {
            *self = news;
        }
    }

    /// Its terrain, if it has been seen or has been a neighbour.
    #[inline]
    pub const fn terrain(self) -> Option<Terrain> {
        TERRAINS[self.0 as usize % TERRAINS.len()]
    }

    /// `x² + y²` of the nearest sighting, if there was one.
    #[inline]
    pub const fn nearest_squared(self) -> Option<u32> {
        if self.is_seen() { Some((self.0 >> TERRAIN_BITS) as u32) } else { None }
    }

    /// Whether it has been seen, which is what claims a cell.
    #[inline]
    pub const fn is_seen(self) -> bool {
        self.0 >> TERRAIN_BITS != NEVER
    }

    /// Whether it is known to be land.
    #[inline]
    pub const fn is_land(self) -> bool {
        matches!(self.terrain(), Some(Terrain::Land))
    }

    /// Whether the explorer has stood on it.
    #[inline]
    pub const fn is_walked(self) -> bool {
        self.0 >> TERRAIN_BITS == 0
    }
}
