use super::Tile;

/// A pool of tiles, such as `Vec<Tile>`, `[Tile; 48]` or `&mut [Tile]`. Up to 65,535 are used.
///
/// Implement it for a pool that starts small and grows with use. A [`Memory`](super::Memory) knows
/// the same with such a pool as with one that has its final size from the start.
pub trait Pool {
    /// Returns the pool's current tiles.
    fn tiles(&self) -> &[Tile];

    /// Returns the pool's current tiles, mutably.
    fn tiles_mut(&mut self) -> &mut [Tile];

    /// Appends some [`Tile::EMPTY`], or returns `false` if the pool has its final size.
    fn grow(&mut self) -> bool {
        false
    }
}

impl<P: AsRef<[Tile]> + AsMut<[Tile]>> Pool for P {
    #[inline]
    fn tiles(&self) -> &[Tile] {
        self.as_ref()
    }

    #[inline]
    fn tiles_mut(&mut self) -> &mut [Tile] {
        self.as_mut()
    }
}
