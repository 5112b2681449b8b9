use super::{HEADER_LEN, MAGIC, Map, MapError, Plane, Size, VERSION};
use crate::{Position, Terrain};

/// Draws a [`Map`] into bytes that the caller lends. It starts as open sea.
///
/// ```
/// # use explorandum_core::*;
/// // S.^
/// // ~~~
/// let size = Size::new(3, 2)?;
/// let mut bytes = vec![0; Map::bytes_needed(size)];
/// let mut builder = MapBuilder::new(size, &mut bytes)?;
/// builder.set_arrival_point(Position::new(0, 0));
/// builder.set(Position::new(1, 0), Terrain::Land);
/// builder.set(Position::new(2, 0), Terrain::Mountain);
/// assert_eq!(builder.finish()?.land_cells(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct MapBuilder<'a> {
    size: Size,
    bytes: &'a mut [u8],
}

impl<'a> MapBuilder<'a> {
    /// Starts a map in the first [`Map::bytes_needed`] bytes of `storage`.
    pub fn new(size: Size, storage: &'a mut [u8]) -> Result<Self, MapError> {
        let needed = Map::bytes_needed(size);
        let bytes = storage.get_mut(..needed).ok_or(MapError::Storage { needed })?;
        bytes.fill(0);
        let sides = [size.width() as u16, size.height() as u16].map(u16::to_le_bytes);
        let header = MAGIC.iter().chain(&[VERSION]).chain(sides.as_flattened());
        bytes.iter_mut().zip(header).for_each(|(byte, value)| *byte = *value);
        Ok(Self { size, bytes })
    }

    /// Gives a cell its terrain, and clears any arrival point there. Cells off the map stay water.
    #[inline]
    pub fn set(&mut self, cell: Position, terrain: Terrain) {
        self.write(cell, terrain, false);
    }

    /// Makes a cell land and an arrival point. Cells off the map stay water.
    #[inline]
    pub fn set_arrival_point(&mut self, cell: Position) {
        self.write(cell, Terrain::Land, true);
    }

    /// Returns the map, or an error if it has no land or no arrival point.
    pub fn finish(self) -> Result<Map<'a>, MapError> {
        Map::from_bytes(self.bytes)
    }

    #[inline]
    fn write(&mut self, cell: Position, terrain: Terrain, arrival_point: bool) {
        let Some(order) = self.size.index(cell) else { return };
        let (index, bit) = Plane::locate(self.size, cell);
        let plane = Plane::len(self.size);
        self.write_bit(index, bit, terrain == Terrain::Land);
        self.write_bit(plane + index, bit, terrain == Terrain::Mountain);
        self.write_bit(2 * plane + order / 8, 1 << (order % 8), arrival_point);
    }

    #[inline]
    fn write_bit(&mut self, index: usize, bit: u8, on: bool) {
        if let Some(byte) = self.bytes.get_mut(HEADER_LEN + index) {
            *byte = if on { *byte | bit } else { *byte & !bit };
        }
    }
}
