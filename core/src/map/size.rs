use super::MapError;
use crate::Position;

/// The width and height of a map, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// # use explorandum_core::*;
/// let size = Size::new(3, 2)?;
/// assert_eq!(size.index(Position::new(1, 1)), Some(4));
/// assert_eq!(size.cells().last(), Some(Position::new(2, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u16,
    height: u16,
}

impl Size {
    /// The most columns, and the most rows, that a map can have.
    pub const MAX_SIDE: u32 = 4096;

    /// Returns the size, or an error if a side is zero or over [`Size::MAX_SIDE`].
    pub const fn new(width: u32, height: u32) -> Result<Self, MapError> {
        if width == 0 || height == 0 || width > Self::MAX_SIDE || height > Self::MAX_SIDE {
            return Err(MapError::Size { width, height });
        }
        Ok(Self { width: width as u16, height: height as u16 })
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u32 {
        self.width as u32
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u32 {
        self.height as u32
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> u32 {
        self.width() * self.height()
    }

    /// Whether `cell` lies within the map's edges.
    #[inline]
    pub const fn contains(self, cell: Position) -> bool {
        (cell.x as u32) < self.width() && (cell.y as u32) < self.height()
    }

    /// Every cell within the edges, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Position> + Clone {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        (0..height).flat_map(move |y| (0..width).map(move |x| Position::new(x, y)))
    }

    /// Returns a cell's index in reading order, or `None` if it is off the map.
    #[inline]
    pub const fn index(self, cell: Position) -> Option<usize> {
        if self.contains(cell) {
            Some(cell.y as usize * self.width as usize + cell.x as usize)
        } else {
            None
        }
    }
}
