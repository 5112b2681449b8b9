//! A finished table as a list of words, for a program that cannot build it at compile time.
//!
//! The words are a magic number, the range, the sections that every machine has, and a checksum.

use super::SightTable;
use super::build::TableLayout;
use crate::bits::HAS_SIMD;
use crate::random::mix;
use crate::{Range, StorageError};

/// Raise this when the words of any table change.
const VERSION: u16 = 1;
const MAGIC: [u16; 3] = [0x5889, 0x4953, 0x5447];

/// Why stored words are not a valid sight table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoredTableError {
    /// The words are truncated, corrupt or not a table.
    #[error("the sight table is truncated or damaged; write it again")]
    Damaged,
    /// The table has the layout of another release.
    #[error("the sight table is from another release; write it again with this one")]
    Version,
    /// The table was written on a machine with the other byte order.
    #[error("the sight table is for the other byte order; build it on this machine")]
    ByteOrder,
    /// The table was built for a different range from the one given.
    #[error("the sight table was built for another range")]
    Range,
    /// The storage is too small.
    #[error(transparent)]
    Storage(#[from] StorageError),
}

impl<'a> SightTable<'a> {
    /// The table as words that [`from_stored`](Self::from_stored) reads in place. They are the same
    /// for a host and a chip with one byte order.
    pub fn to_stored(&self) -> impl Iterator<Item = u64> + use<'a> {
        // The magic number is packed as the strengths are, so it shows their byte order.
        let magic = bytemuck::must_cast([MAGIC[0], MAGIC[1], MAGIC[2], VERSION]);
        let sections = [
            self.tiles.as_flattened(),
            self.shadows.as_flattened(),
            self.blockers.as_flattened(),
            self.strengths.as_flattened(),
            self.squares,
        ];
        let words = [magic, self.range.to_bits().into()].into_iter();
        let words = words.chain(sections.into_iter().flatten().copied());
        words.clone().chain([checksum(words)])
    }

    /// Returns how many words of storage [`from_stored`](Self::from_stored) needs. It is 0 on a
    /// chip. From range 12 on, a host needs a larger table than the stored one, and builds it
    /// there.
    pub const fn words_needed_beside_stored(range: Range) -> usize {
        let layout = TableLayout::new(range);
        if is_larger_than_stored(&layout) { layout.words() } else { 0 }
    }

    /// Checks words from [`to_stored`](Self::to_stored), which may be in flash, and borrows them.
    /// A program whose range is a constant can use [`sight_table!`](crate::sight_table) instead.
    ///
    /// ```
    /// use explorandum_core::{Range, SightTable, sight_table};
    ///
    /// const RANGE: Range = Range::whole(3).unwrap();
    /// let stored: Vec<u64> = sight_table!(RANGE).to_stored().collect();
    /// let sight = SightTable::from_stored(RANGE, &stored, &mut [])?;
    /// assert_eq!(sight.range(), RANGE);
    /// # Ok::<(), explorandum_core::StoredTableError>(())
    /// ```
    pub fn from_stored(
        range: Range,
        stored: &'a [u64],
        storage: &'a mut [u64],
    ) -> Result<Self, StoredTableError> {
        let Some((&sum, checked @ [magic, range_bits, sections @ ..])) = stored.split_last() else {
            return Err(StoredTableError::Damaged);
        };
        match bytemuck::must_cast::<u64, [u16; 4]>(*magic) {
            [a, b, c, VERSION] if [a, b, c] == MAGIC => {}
            [a, b, c, _] if [a, b, c] == MAGIC => return Err(StoredTableError::Version),
            [_, c, b, a] if [a, b, c] == MAGIC => return Err(StoredTableError::ByteOrder),
            _ => return Err(StoredTableError::Damaged),
        }
        if checksum(checked.iter().copied()) != sum {
            return Err(StoredTableError::Damaged);
        }
        if *range_bits != u64::from(range.to_bits()) {
            return Err(StoredTableError::Range);
        }
        let layout = TableLayout::new(range);
        if sections.len() != layout.words_without_simd() {
            return Err(StoredTableError::Damaged);
        }
        if is_larger_than_stored(&layout) {
            layout.write(storage)?;
            return Ok(layout.read(storage));
        }
        Ok(layout.read(sections))
    }
}

/// `HAS_SIMD` keeps the code that builds a table out of a chip's flash.
const fn is_larger_than_stored(layout: &TableLayout) -> bool {
    HAS_SIMD && layout.words() > layout.words_without_simd()
}

/// Each step is a bijection, so a change to any one word changes the sum.
fn checksum(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |sum, word| mix(sum ^ word))
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec;
    use std::vec::Vec;

    use super::*;
    use crate::{MapBuilder, Position, Size, Terrain, Visible};

    fn built(range: Range) -> SightTable<'static> {
        SightTable::build(range, vec![0; SightTable::words_needed(range)].leak()).unwrap()
    }

    fn rejection(range: Range, stored: &[u64]) -> StoredTableError {
        SightTable::from_stored(range, stored, &mut []).unwrap_err()
    }

    #[test]
    fn a_stored_table_sees_what_a_built_one_does() {
        let size = Size::new(50, 50).unwrap();
        let mut bytes = vec![0; crate::Map::bytes_needed(size)];
        let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
        let is_mountain = |cell: &Position| mix((cell.x + 50 * cell.y) as u64).is_multiple_of(30);
        size.cells().filter(is_mountain).for_each(|cell| builder.set(cell, Terrain::Mountain));
        builder.set_arrival_point(Position::new(25, 25));
        let map = builder.finish().unwrap();
        for range in ["0", "2.5", "3", "10", "11.9", "12", "30"].map(|d| d.parse().unwrap()) {
            let built = built(range);
            let stored: Vec<u64> = built.to_stored().collect();
            let mut storage = vec![0; SightTable::words_needed_beside_stored(range)];
            assert_eq!(storage.is_empty(), !HAS_SIMD || range.radius() < 12);
            let borrowed = SightTable::from_stored(range, &stored, &mut storage).unwrap();
            assert!(borrowed.to_stored().eq(stored.iter().copied()));
            let [expected, seen] = [built, borrowed].map(|sight| {
                let mut view = vec![0; Visible::words_needed(range)];
                Vec::from_iter(sight.look(&map, Position::new(25, 25), &mut view).unwrap().cells())
            });
            assert_eq!(seen, expected, "at range {range}");
        }
    }

    #[test]
    fn a_wrong_table_is_refused() {
        let [range, other] = [4, 12].map(|cells| Range::whole(cells).unwrap());
        let mut stored: Vec<u64> = built(range).to_stored().collect();
        assert_eq!(rejection(other, &stored), StoredTableError::Range);
        for index in 0..stored.len() {
            assert_eq!(rejection(range, &stored[..index]), StoredTableError::Damaged);
            stored[index] ^= 1 << 20;
            assert_eq!(rejection(range, &stored), StoredTableError::Damaged);
            stored[index] ^= 1 << 20;
        }

        let mut short = stored[..10].to_vec();
        short.push(checksum(short.iter().copied()));
        assert_eq!(rejection(range, &short), StoredTableError::Damaged);

        let [a, b, c] = MAGIC;
        stored[0] = bytemuck::must_cast([a, b, c, VERSION + 1]);
        assert_eq!(rejection(range, &stored), StoredTableError::Version);
        stored[0] = bytemuck::must_cast([VERSION, c, b, a]);
        assert_eq!(rejection(range, &stored), StoredTableError::ByteOrder);

        if HAS_SIMD {
            let stored: Vec<u64> = built(other).to_stored().collect();
            let needed = SightTable::words_needed(other);
            assert_eq!(rejection(other, &stored), StorageError { needed }.into());
        }
    }

    #[test]
    #[cfg(target_endian = "little")]
    fn the_version_rises_when_the_words_change() {
        let sums = [3, 10, 30].map(|d| built(Range::whole(d).unwrap()).to_stored().last().unwrap());
        assert_eq!((VERSION, checksum(sums.into_iter())), (1, 640_872_300_841_005_416));
    }
}
