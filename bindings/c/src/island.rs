//! A map at a range.

use core::ffi::c_void;

use explorandum_core::{Map, Range, SightTable, Visible};

use crate::pointers::{self, Handle, Out, Span};
use crate::status::{self, *};

/// The range of one cell, in fixed point: write `3 * EXPLORANDUM_CELL`, or
/// `5 * EXPLORANDUM_CELL / 2`.
pub const EXPLORANDUM_CELL: u32 = 65536;

const _: () = assert!(Range::whole(1).unwrap().to_bits() == EXPLORANDUM_CELL);

/// A map and what can be seen on it at one range. It serves any number of games.
pub struct ExplorandumIsland {
    pub(crate) map: Map<'static>,
    pub(crate) sight: SightTable<'static>,
    pub(crate) available: u32,
    /// The table that `sight` borrows, if it is not in the island's storage.
    pub(crate) stored_sight: Span,
}

impl Handle for ExplorandumIsland {
    const MAGIC: u64 = u64::from_le_bytes(*b"anisland");
}

fn words_needed(range: Range) -> usize {
    SightTable::words_needed(range) + Visible::words_needed(range)
}

/// Gives the bytes of storage that `explorandum_island_load` needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_island_size(
    range: u32,
    size: *mut usize,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let size = unsafe { Out::new(size)? };
        let range = Range::from_bits(range).ok_or(EXPLORANDUM_BAD_RANGE)?;
        size.set(pointers::size_for::<ExplorandumIsland>(words_needed(range)))
    })
}

/// Reads a file from `explorandum map convert MAP FILE.bin` in place, so it may be in flash.
/// This costs far more than starting a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_island_load(
    packed_map: *const u8,
    packed_map_size: usize,
    range: u32,
    storage: *mut c_void,
    storage_size: usize,
    island: *mut *const ExplorandumIsland,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (packed, island) =
            unsafe { (pointers::bytes(packed_map, packed_map_size)?, Out::new(island)?) };
        let range = Range::from_bits(range).ok_or(EXPLORANDUM_BAD_RANGE)?;
        let map = Map::from_bytes(packed).map_err(status::from_map_error)?;
        let make = |words: &'static mut [u64]| {
            let (table, scratch) = words.split_at_mut(SightTable::words_needed(range));
            let sight = SightTable::build(range, table).map_err(|_| EXPLORANDUM_TOO_SMALL)?;
            let available = sight.available(&map, scratch).map_err(|_| EXPLORANDUM_TOO_SMALL)?;
            Ok(ExplorandumIsland { map, sight, available, stored_sight: Span::default() })
        };
        let in_use = [pointers::span_of(packed)];
        // SAFETY: the header's contract.
        island.set(unsafe {
            pointers::init_in_place(storage, storage_size, words_needed(range), &in_use, make)?
        })
    })
}

fn words_needed_to_borrow(range: Range) -> usize {
    SightTable::words_needed_beside_stored(range) + Visible::words_needed(range)
}

/// Gives the bytes of storage that `explorandum_island_borrow` needs. From range 12 on, a machine
/// with SSE2 or NEON builds a larger table than the stored one there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_island_borrow_size(
    range: u32,
    size: *mut usize,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let size = unsafe { Out::new(size)? };
        let range = Range::from_bits(range).ok_or(EXPLORANDUM_BAD_RANGE)?;
        size.set(pointers::size_for::<ExplorandumIsland>(words_needed_to_borrow(range)))
    })
}

/// Works like `explorandum_island_load`, but reads the sight table in place too. The map, the table
/// and the range are those that `explorandum map embed MAP FILE.h --range D` writes. Sizes are in
/// bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn explorandum_island_borrow(
    packed_map: *const u8,
    packed_map_size: usize,
    sight_table: *const u64,
    sight_table_size: usize,
    range: u32,
    storage: *mut c_void,
    storage_size: usize,
    island: *mut *const ExplorandumIsland,
) -> ExplorandumStatus {
    status(|| {
        // SAFETY: the header's contract.
        let (packed, stored, island) = unsafe {
            let packed = pointers::bytes(packed_map, packed_map_size)?;
            (packed, pointers::bytes(sight_table, sight_table_size)?, Out::new(island)?)
        };
        let range = Range::from_bits(range).ok_or(EXPLORANDUM_BAD_RANGE)?;
        let map = Map::from_bytes(packed).map_err(status::from_map_error)?;
        let make = |words: &'static mut [u64]| {
            let (scratch, table) = words.split_at_mut(Visible::words_needed(range));
            let sight =
                SightTable::from_stored(range, stored, table).map_err(status::from_table_error)?;
            let available = sight.available(&map, scratch).map_err(|_| EXPLORANDUM_TOO_SMALL)?;
            Ok(ExplorandumIsland { map, sight, available, stored_sight: pointers::span_of(stored) })
        };
        let in_use = [pointers::span_of(packed), pointers::span_of(stored)];
        let words = words_needed_to_borrow(range);
        // SAFETY: the header's contract.
        island.set(unsafe { pointers::init_in_place(storage, storage_size, words, &in_use, make)? })
    })
}
