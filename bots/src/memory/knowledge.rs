use explorandum_core::{Offset, Terrain};
use wide::u16x8;

const TERRAIN_BITS: u16 = 2;
const NEVER: u16 = u16::MAX >> TERRAIN_BITS;
const TERRAINS: [Option<Terrain>; 4] =
    [None, Some(Terrain::Water), Some(Terrain::Land), Some(Terrain::Mountain)];

/// What a bot knows of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knowledge(
    /// The squared distance in the high bits and the terrain in the low, so that nearer is smaller.
    pub(super) u16,
);

impl Knowledge {
    pub(crate) const NONE: Self = Self(NEVER << TERRAIN_BITS);

    #[inline]
    pub(super) const fn seen(terrain: Terrain, offset: Offset) -> Self {
        // Not `length_squared`, whose saturation is a call on a small chip. No view reaches so far.
        Self::new(terrain, (offset.x * offset.x + offset.y * offset.y) as u16)
    }

    #[inline]
    pub(super) const fn adjacent(terrain: Terrain) -> Self {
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

    /// Computes [`seen`](Self::seen) for a row of cells, which are mountains unless a mask says
    /// otherwise.
    #[inline]
    pub(super) fn seen_row(squared: u16x8, is_land: u16x8, is_water: u16x8) -> u16x8 {
        // A lane of ones is minus one.
        (squared << TERRAIN_BITS | u16x8::splat(3)) + is_land + is_water + is_water
    }

    /// The greatest value that [`is_within`](Self::is_within) accepts.
    #[inline]
    pub(super) fn worst_within(squared: u32) -> Self {
        Self::new(Terrain::Mountain, squared.min(u32::from(NEVER) - 1) as u16)
    }

    #[inline]
    pub(super) fn merged(self, update: Self) -> Self {
        if update.0 < self.0 || self == Self::NONE { update } else { self }
    }

    /// Whether it has been seen from this `x² + y²` or nearer.
    #[inline]
    pub(crate) fn is_within(self, squared: u32) -> bool {
        self.0 <= Self::worst_within(squared).0
    }

    /// The cell's terrain, if the cell has been seen or has been a neighbour.
    #[inline]
    pub const fn terrain(self) -> Option<Terrain> {
        TERRAINS[self.0 as usize % TERRAINS.len()]
    }

    /// The squared distance of the nearest sighting, if there was one.
    #[inline]
    pub const fn nearest_squared(self) -> Option<u32> {
        if self.is_seen() { Some((self.0 >> TERRAIN_BITS) as u32) } else { None }
    }

    /// Whether the cell has been seen, which is what claims it.
    #[inline]
    pub const fn is_seen(self) -> bool {
        self.0 >> TERRAIN_BITS != NEVER
    }

    /// Whether the cell is known to be land.
    #[inline]
    pub const fn is_land(self) -> bool {
        matches!(self.terrain(), Some(Terrain::Land))
    }

    /// Whether the explorer has stood on the cell.
    #[inline]
    pub const fn is_walked(self) -> bool {
        self.0 >> TERRAIN_BITS == 0
    }
}
