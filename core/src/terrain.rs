//! What a cell is made of.

/// The ground of one cell.
///
/// ```
/// # use explorandum_core::*;
/// assert_eq!(Terrain::from_symbol(b'^'), Some(Terrain::Mountain));
/// assert_eq!(Terrain::Water.symbol(), b'~');
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    /// Water blocks movement, but not sight. Everything beyond a map's edge is water.
    Water,
    /// Land is the only terrain that can be walked on.
    Land,
    /// A mountain blocks movement and sight.
    Mountain,
}

impl Terrain {
    /// The ASCII symbol in maps and in the protocol: `~`, `.` or `^`.
    #[inline]
    pub const fn symbol(self) -> u8 {
        match self {
            Self::Water => b'~',
            Self::Land => b'.',
            Self::Mountain => b'^',
        }
    }

    /// The terrain that [`symbol`](Self::symbol) writes as `symbol`.
    #[inline]
    pub const fn from_symbol(symbol: u8) -> Option<Self> {
        match symbol {
            b'~' => Some(Self::Water),
            b'.' => Some(Self::Land),
            b'^' => Some(Self::Mountain),
            _ => None,
        }
    }

    #[inline]
    pub(crate) const fn from_planes(land: bool, mountain: bool) -> Self {
        match (land, mountain) {
            (true, _) => Self::Land,
            (_, true) => Self::Mountain,
            _ => Self::Water,
        }
    }
}
