//! Builds a sight table, at compile time or at run time.

use super::far::{self, FanRecord, IndexRecord, NEAR_TILES};
use super::records::{BlockerRecord, ShadowRecord, StrengthRecord, Tile, TileRecord};
use super::rule::{Between, sectors_blocked_by, sectors_holding};
use super::{HostTables, SightTable, Window};
use crate::bits::HAS_SIMD;
use crate::claims::Strength;
use crate::{Offset, Range, StorageError};

const MAX_SQUARED: usize = Range::MAX.squared() as usize;

/// Further out, a mountain is too narrow to block a sector.
const BLOCKER_RINGS: i32 = 2;

/// The sizes and order of the sections of one range's table.
pub(super) struct TableLayout {
    range: Range,
    window: Window,
    /// The corners of the tiles in range, ordered so that no tile shades an earlier one.
    outward: [[i8; 2]; Window::LARGEST.tiles()],
    tiles: usize,
    shadows: usize,
    blockers: usize,
    fans: usize,
    /// For each slot, how many far tiles it can shade.
    far_targets: [u8; Window::LARGEST.tiles()],
    /// A bit for each `x² + y²` in range that some cell has.
    squares: [u64; MAX_SQUARED / 64 + 1],
}

impl TableLayout {
    pub(super) const fn new(range: Range) -> Self {
        let window = Window::new(range);
        let mut layout = Self {
            range,
            window,
            outward: [[0; 2]; _],
            tiles: 0,
            shadows: 0,
            blockers: 0,
            fans: 0,
            far_targets: [0; _],
            squares: [0; _],
        };
        each!(ring in 0, window.rings() + 1 => {
            each!(off_axis in 0, ring + 1 => {
                each!(row in -ring, ring + 1 => {
                    each!(column in -ring, ring + 1 => {
                        let in_ring = Offset::new(column, row).steps() as i32 == ring;
                        if in_ring && column.abs() + row.abs() == ring + off_axis {
                            layout.add_tile(Window::corner(column, row), ring);
                        }
                    });
                });
            });
        });
        layout
    }

    const fn add_tile(&mut self, corner: Offset, ring: i32) {
        let disc = self.disc(corner);
        if disc == 0 {
            return;
        }
        self.outward[self.tiles] = [corner.x as i8, corner.y as i8];
        self.tiles += 1;
        self.blockers += (ring < BLOCKER_RINGS && ring < self.window.rings()) as usize;
        let sources = self.sources(corner);
        each!(slot in 0, self.window.tiles() => {
            self.shadows += sources[slot] as usize;
            if HAS_SIMD && sources[slot] && ring > 1 && self.window.is_near(slot) {
                self.fans += (self.far_targets[slot] as usize).is_multiple_of(far::WIDTH) as usize;
                self.far_targets[slot] += 1;
            }
        });
        each!(bit in 0, 64 => {
            if disc >> bit & 1 != 0 {
                let squared = Window::cell(corner, bit).length_squared() as usize;
                self.squares[squared / 64] |= 1 << (squared % 64);
            }
        });
    }

    const fn corner(&self, index: usize) -> Offset {
        let [x, y] = self.outward[index];
        Offset::new(x as i32, y as i32)
    }

    const fn locate(&self, cell: Offset) -> (usize, u32) {
        self.window.locate(cell).expect("the window holds every cell in range")
    }

    const fn disc(&self, corner: Offset) -> u64 {
        let mut disc = 0;
        each!(bit in 0, 64 => {
            disc |= (self.range.contains(Window::cell(corner, bit)) as u64) << bit;
        });
        disc
    }

    /// Returns, for each slot, whether its tile can shade the one at `corner`.
    const fn sources(&self, corner: Offset) -> [bool; Window::LARGEST.tiles()] {
        let mut sources = [false; _];
        each!(bit in 0, 64 => {
            let target = Window::cell(corner, bit);
            if self.range.contains(target) {
                let mut between = Between::new(target);
                while let Some(cell) = between.next() {
                    sources[self.locate(cell).0] = true;
                }
            }
        });
        sources
    }

    /// How many different distances in range are shorter than the root of `squared`.
    const fn rank(&self, squared: usize) -> usize {
        let mut rank = (self.squares[squared / 64] & ((1 << (squared % 64)) - 1)).count_ones();
        each!(word in 0, squared / 64 => { rank += self.squares[word].count_ones(); });
        rank as usize
    }

    /// The words of each section, in the order of [`SightTable`]'s fields.
    const fn sections(&self) -> [usize; 7] {
        let far_tiles = if self.fans > 0 { self.tiles - NEAR_TILES } else { 0 };
        [
            self.tiles * size_of::<TileRecord>() / 8,
            self.shadows * size_of::<ShadowRecord>() / 8,
            self.blockers * size_of::<BlockerRecord>() / 8,
            self.window.tiles() * size_of::<StrengthRecord>() / 8,
            self.rank(self.range.squared() as usize + 1),
            self.fans * size_of::<FanRecord>() / 8,
            (far_tiles.div_ceil(64) + self.fans.div_ceil(64)) * size_of::<IndexRecord>() / 8,
        ]
    }

    pub(super) const fn words(&self) -> usize {
        let [.., fans, index] = self.sections();
        self.words_without_simd() + fans + index
    }

    pub(super) const fn words_without_simd(&self) -> usize {
        let [tiles, shadows, blockers, strengths, squares, ..] = self.sections();
        tiles + shadows + blockers + strengths + squares
    }

    pub(super) const fn write(&self, storage: &mut [u64]) -> Result<(), StorageError> {
        if storage.len() < self.words() {
            return Err(StorageError { needed: self.words() });
        }
        each!(index in 0, self.words() => { storage[index] = 0; });
        let lengths = self.sections();
        let (tiles, rest) = storage.split_at_mut(lengths[0]);
        let (shadows, rest) = rest.split_at_mut(lengths[1]);
        let (blockers, rest) = rest.split_at_mut(lengths[2]);
        let (strengths, rest) = rest.split_at_mut(lengths[3]);
        let (squares, rest) = rest.split_at_mut(lengths[4]);
        let (fans, index) = rest.split_at_mut(lengths[5]);
        self.write_tiles(tiles.as_chunks_mut().0, shadows.as_chunks_mut().0);
        self.write_blockers(blockers.as_chunks_mut().0);
        self.write_strengths(strengths.as_chunks_mut().0, squares);
        far::write(
            tiles.as_chunks().0,
            shadows.as_chunks().0,
            fans.as_chunks_mut().0,
            index.as_chunks_mut().0,
        );
        Ok(())
    }

    /// The table in `words`, which [`write`](Self::write) has filled.
    pub(super) const fn read<'a>(&self, words: &'a [u64]) -> SightTable<'a> {
        let lengths = self.sections();
        let (tiles, rest) = words.split_at(lengths[0]);
        let (shadows, rest) = rest.split_at(lengths[1]);
        let (blockers, rest) = rest.split_at(lengths[2]);
        let (strengths, rest) = rest.split_at(lengths[3]);
        let (squares, rest) = rest.split_at(lengths[4]);
        let (fans, rest) = rest.split_at(lengths[5]);
        SightTable {
            range: self.range,
            window: self.window,
            tiles: tiles.as_chunks().0,
            shadows: shadows.as_chunks().0,
            blockers: blockers.as_chunks().0,
            strengths: strengths.as_chunks().0,
            squares,
            host: [HostTables {
                near_discs: self.near_discs(),
                fans: fans.as_chunks().0,
                index: rest.split_at(lengths[6]).0.as_chunks().0,
            }; _],
        }
    }

    const fn near_discs(&self) -> [u64; NEAR_TILES] {
        let mut discs = [0; _];
        each!(slot in 0, NEAR_TILES as i32 => {
            discs[slot as usize] = self.disc(Window::corner(slot % 3 - 1, slot / 3 - 1));
        });
        discs
    }

    const fn write_tiles(&self, tiles: &mut [TileRecord], shadows: &mut [ShadowRecord]) {
        let mut first_shadow = 0;
        let mut ring = 0;
        each!(index in 0, self.tiles => {
            let corner = self.corner(index);
            let disc = self.disc(corner);
            let mut sectors = 0;
            each!(bit in 0, 64 => {
                if disc >> bit & 1 != 0 {
                    sectors |= sectors_holding(Window::cell(corner, bit));
                }
            });
            let middle = Window::corner(0, 0);
            let own_ring = Offset::new(corner.x - middle.x, corner.y - middle.y).steps() / 8;
            let starts_ring = core::mem::replace(&mut ring, own_ring) != own_ring;
            let shadow_count = self.write_shadows(corner, shadows.split_at_mut(first_shadow).1);
            let mut near_shadows = 0;
            each!(shadow in first_shadow, first_shadow + shadow_count => {
                near_shadows += self.window.is_near(shadows[shadow][0] as usize) as usize;
            });
            let slot = self.locate(corner).0;
            let tile = Tile { slot, corner, starts_ring, first_shadow, shadow_count, near_shadows, disc, sectors };
            tiles[index] = tile.pack();
            first_shadow += shadow_count;
        });
    }

    /// Writes the shadows on the tile at `corner`, and says how many records that took.
    const fn write_shadows(&self, corner: Offset, records: &mut [ShadowRecord]) -> usize {
        let sources = self.sources(corner);
        let mut record_of = [0u8; Window::LARGEST.tiles()];
        let mut count = 0;
        each!(index in 0, self.tiles => {
            let slot = self.locate(self.corner(index)).0;
            if sources[slot] {
                records[count][0] = slot as u64;
                record_of[slot] = count as u8;
                count += 1;
            }
        });
        each!(target_bit in 0, 64 => {
            let target = Window::cell(corner, target_bit);
            if self.range.contains(target) {
                let mut between = Between::new(target);
                while let Some(cell) = between.next() {
                    let (slot, bit) = self.locate(cell);
                    let [_, casters, hidden @ ..] = &mut records[record_of[slot] as usize];
                    *casters |= 1 << bit;
                    hidden[bit as usize] |= 1 << target_bit;
                }
            }
        });
        count
    }

    const fn write_blockers(&self, records: &mut [BlockerRecord]) {
        each!(index in 0, self.blockers => {
            each!(bit in 0, 64 => {
                records[index][bit as usize] = sectors_blocked_by(Window::cell(self.corner(index), bit));
            });
        });
    }

    const fn write_strengths(&self, records: &mut [StrengthRecord], squares: &mut [u64]) {
        each!(index in 0, self.tiles => {
            let corner = self.corner(index);
            let mut strengths = [Strength::NONE; 64];
            each!(bit in 0, 64 => {
                let cell = Window::cell(corner, bit);
                if self.range.contains(cell) {
                    let rank = self.rank(cell.length_squared() as usize);
                    strengths[bit as usize] = Strength::of_rank(rank);
                    squares[rank] = cell.length_squared() as u64;
                }
            });
            records[self.locate(corner).0] = bytemuck::must_cast(strengths);
        });
    }
}
