//! The island, packed at three bits a cell and read in place.

mod builder;
mod plane;
mod size;

pub use builder::MapBuilder;
pub(crate) use plane::{Patch, Plane, Tiling};
pub use size::Size;

use crate::bits::ones;
use crate::{Position, Terrain};

const MAGIC: [u8; 4] = *b"\x89XMP";
const VERSION: u8 = 1;
const HEADER_LEN: usize = 9;

/// Why a map cannot be built or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The width or height is zero or over the limit.
    #[error("the map is {width} x {height}; each side must be from 1 to {}", Size::MAX_SIDE)]
    Size {
        /// The columns asked for.
        width: u32,
        /// The rows asked for.
        height: u32,
    },
    /// The storage is too small.
    #[error("the map needs {needed} bytes of storage")]
    Storage {
        /// The length in bytes, from [`Map::bytes_needed`].
        needed: usize,
    },
    /// No cell is land.
    #[error("the map has no land")]
    NoLand,
    /// No cell is an arrival point.
    #[error("the map has no arrival point")]
    NoArrivalPoint,
    /// The bytes do not start with a packed map's magic number.
    #[error("this is not a packed map")]
    NotPacked,
    /// The bytes come from a later release.
    #[error("the packed map has format version {0}, which needs a newer Explorandum")]
    Newer(u8),
    /// The bytes are truncated or inconsistent.
    #[error("the packed map is truncated or damaged; convert it again from its source")]
    Damaged,
}

/// An island: terrain and arrival points, borrowed from its packed bytes, which may be in flash.
///
/// ```
/// use explorandum_core::{Map, MapBuilder, Position, Size, Terrain};
///
/// let size = Size::new(3, 1)?;
/// let mut bytes = vec![0; Map::bytes_needed(size)];
/// let mut builder = MapBuilder::new(size, &mut bytes)?;
/// builder.set_arrival_point(Position::new(0, 0));
/// builder.set(Position::new(1, 0), Terrain::Mountain);
/// let map = builder.finish()?;
///
/// assert_eq!(map.terrain(Position::new(1, 0)), Terrain::Mountain);
/// assert_eq!(map.terrain(Position::new(-5, 9)), Terrain::Water);
/// assert_eq!(Map::from_bytes(map.as_bytes())?, map);
/// # Ok::<(), explorandum_core::MapError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Map<'a> {
    size: Size,
    bytes: &'a [u8],
    pub(crate) land: Plane<'a>,
    pub(crate) mountains: Plane<'a>,
    /// The arrival points, as one bit a cell in reading order: a list could be as long as the whole
    /// shore.
    arrival_points: &'a [u8],
}

impl<'a> Map<'a> {
    /// The length of a packed map of this size.
    pub const fn bytes_needed(size: Size) -> usize {
        HEADER_LEN + 2 * Plane::len(size) + size.area().div_ceil(8) as usize
    }

    /// Validates a packed map, in linear time, and borrows it.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, MapError> {
        let rest = bytes.strip_prefix(&MAGIC).ok_or(MapError::NotPacked)?;
        let (&[version, w0, w1, h0, h1], planes) =
            rest.split_first_chunk().ok_or(MapError::Damaged)?;
        if version > VERSION {
            return Err(MapError::Newer(version));
        }
        let size =
            Size::new(u16::from_le_bytes([w0, w1]).into(), u16::from_le_bytes([h0, h1]).into())?;
        if version != VERSION || bytes.len() != Self::bytes_needed(size) {
            return Err(MapError::Damaged);
        }
        let (land, rest) = planes.split_at_checked(Plane::len(size)).ok_or(MapError::Damaged)?;
        let (mountains, arrival_points) =
            rest.split_at_checked(Plane::len(size)).ok_or(MapError::Damaged)?;
        let land = Plane::new(size, land);
        let mountains = Plane::new(size, mountains);
        let map = Self { size, bytes, land, mountains, arrival_points };
        map.check().map(|()| map)
    }

    fn check(&self) -> Result<(), MapError> {
        if !self.land.has_clean_margins(self.size)
            || !self.mountains.has_clean_margins(self.size)
            || self.land.overlaps(self.mountains)
            || !self.arrival_points().all(|point| self.is_land(point))
        {
            Err(MapError::Damaged)
        } else if self.arrival_points().next().is_some() {
            Ok(())
        } else if self.land_cells() == 0 {
            Err(MapError::NoLand)
        } else {
            Err(MapError::NoArrivalPoint)
        }
    }

    /// The packed form, which [`from_bytes`](Self::from_bytes) reads. Equal maps have equal bytes.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The map's width and height.
    #[inline]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The terrain of any cell. Beyond the edge it is water.
    #[inline]
    pub fn terrain(&self, cell: Position) -> Terrain {
        if !self.size.contains(cell) {
            return Terrain::Water;
        }
        Terrain::from_planes(self.land.has(self.size, cell), self.mountains.has(self.size, cell))
    }

    /// Whether an explorer can stand on `cell`.
    #[inline]
    pub fn is_land(&self, cell: Position) -> bool {
        self.size.contains(cell) && self.land.has(self.size, cell)
    }

    /// How many cells are land.
    pub fn land_cells(&self) -> u32 {
        self.land.count()
    }

    /// Whether explorers may be dealt `cell` to start on.
    pub fn is_arrival_point(&self, cell: Position) -> bool {
        let marked = |order: usize| Some(self.arrival_points.get(order / 8)? >> (order % 8) & 1);
        self.size.index(cell).and_then(marked) == Some(1)
    }

    /// The arrival points in reading order. There is at least one.
    pub fn arrival_points(&self) -> impl Iterator<Item = Position> + use<'a> {
        let size = self.size;
        let bytes = (0..).step_by(8).zip(self.arrival_points);
        bytes
            .flat_map(move |(first, &byte)| ones(byte.into()).map(move |bit| at(size, first + bit)))
    }

    pub(crate) fn arrival_point_count(&self) -> u32 {
        self.arrival_points.iter().map(|byte| byte.count_ones()).sum()
    }

    /// Equals `arrival_points().nth(skip)`, but skips eight cells at a time.
    pub(crate) fn arrival_point(&self, mut skip: u32) -> Option<Position> {
        for (first, &byte) in (0..).step_by(8).zip(self.arrival_points) {
            match skip.checked_sub(byte.count_ones()) {
                Some(left) => skip = left,
                None => return Some(at(self.size, first + ones(byte.into()).nth(skip as usize)?)),
            }
        }
        None
    }
}

/// The cell that is `order`-th in reading order.
fn at(size: Size, order: u32) -> Position {
    let y = order.checked_div(size.width()).unwrap_or(0);
    Position::new((order - y * size.width()) as i32, y as i32)
}
