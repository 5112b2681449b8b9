//! The tiles beyond the nine in the middle, on a host.
//!
//! A fan holds the shadows of a near tile on up to eight far ones, so that a mountain is visited
//! once for them all. Tiles and fans are indexed by sector, so that only those in open sectors are
//! visited.

use wide::u64x2;

use super::records::{MASKS, ShadowRecord, Tile, TileRecord, union};
use super::{HostTables, SightTable, Window};
use crate::bits::ones;
use crate::map::Tiling;

/// The number of target tiles in a fan.
pub(super) const WIDTH: usize = 8;
/// The number of near tiles, which come before the far ones.
pub(super) const NEAR_TILES: usize = 9;

/// A fan holds, for each cell of the source and for "no cell", the mask that it hides in each
/// target. Then come the source's slot, its cells that hide anything, and the targets' slots as
/// four `u16`s a word.
pub(super) type FanRecord = [u64; WIDTH * (MASKS + 1)];
const SOURCE: usize = WIDTH * MASKS;
const CASTERS: usize = SOURCE + 1;
const TARGETS: usize = SOURCE + 2;

/// For each sector, which of 64 tiles or fans have any part in it.
pub(super) type IndexRecord = [u64; MASKS];

impl SightTable<'_> {
    /// Fills the far tiles of `view`, which must be empty, and returns whether any far cell may be
    /// visible. `mountains` holds those of the nine tiles in the middle.
    #[inline(always)]
    pub(super) fn fill_far(
        &self,
        host: &HostTables<'_>,
        tiling: Tiling<'_>,
        open: u64,
        view: &mut [u64],
        mountains: &mut [u64],
    ) -> bool {
        let far = self.tiles.get(NEAR_TILES..).unwrap_or_default();
        let (tile_index, fan_index) =
            host.index.split_at_checked(far.len().div_ceil(64)).unwrap_or_default();
        let mut open_tiles = [0; Window::LARGEST.tiles().div_ceil(64)];
        let mut far_mountains = 0;
        for ((tiles, index), chosen) in far.chunks(64).zip(tile_index).zip(&mut open_tiles) {
            *chosen = in_open_sectors(tiles.len(), index, open);
            for tile in chosen_from(tiles, *chosen).map(Tile::unpack) {
                if let Some((lit, held)) = view.get_mut(tile.slot).zip(mountains.get_mut(tile.slot))
                {
                    *lit = tile.disc;
                    *held = tiling.tile((tile.corner.x >> 3) + 1, (tile.corner.y >> 3) + 1);
                    far_mountains |= *held;
                }
            }
        }
        for (fans, index) in host.fans.chunks(64).zip(fan_index) {
            for fan in chosen_from(fans, in_open_sectors(fans.len(), index, open)) {
                cast(fan, mountains, view);
            }
        }
        if far_mountains == 0 {
            return true;
        }
        let mut any_lit = 0;
        // A tile in blocked sectors may hold any mountains, since all that they could hide is
        // hidden anyway.
        for (tiles, chosen) in far.chunks(64).zip(open_tiles) {
            for tile in chosen_from(tiles, chosen).map(Tile::unpack) {
                if let Some(lit) = view.get_mut(tile.slot) {
                    *lit = self.shade(&tile, tile.near_shadows, *lit, mountains);
                    any_lit |= *lit;
                }
            }
        }
        any_lit != 0
    }
}

#[inline(always)]
fn in_open_sectors(count: usize, index: &IndexRecord, open: u64) -> u64 {
    if open == u64::MAX { u64::MAX >> (64 - count) } else { union(index, open) }
}

#[inline(always)]
fn chosen_from<T>(items: &[T], chosen: u64) -> impl Iterator<Item = &T> {
    ones(chosen).filter_map(|at| items.get(at as usize))
}

#[inline(always)]
fn cast(fan: &FanRecord, mountains: &[u64], view: &mut [u64]) {
    let mut casters = mountains.get(fan[SOURCE] as usize).unwrap_or(&0) & fan[CASTERS];
    if casters == 0 {
        return;
    }
    let mut hidden = [u64x2::ZERO; WIDTH / 2];
    loop {
        for _ in 0..3 {
            let (shadows, _) =
                fan[WIDTH * casters.trailing_zeros() as usize..][..WIDTH].as_chunks();
            hidden.iter_mut().zip(shadows).for_each(|(all, &more)| *all |= u64x2::from_array(more));
            casters &= casters.wrapping_sub(1);
        }
        if casters == 0 {
            break;
        }
    }
    let targets: &[u16] = bytemuck::must_cast_slice(&fan[TARGETS..][..2]);
    for (&target, hidden) in targets.iter().zip(bytemuck::must_cast::<_, [u64; WIDTH]>(hidden)) {
        if let Some(lit) = view.get_mut(usize::from(target)) {
            *lit &= !hidden;
        }
    }
}

/// Makes the fans and the index from the tiles' own shadow records.
pub(super) const fn write(
    tiles: &[TileRecord],
    shadows: &[ShadowRecord],
    fans: &mut [FanRecord],
    index: &mut [IndexRecord],
) {
    if fans.is_empty() {
        return;
    }
    let (tile_index, fan_index) = index.split_at_mut((tiles.len() - NEAR_TILES).div_ceil(64));
    // For each source slot: the fan that is being filled, and the number of targets so far.
    let mut filling = [(0, 0); Window::LARGEST.tiles()];
    let mut fans_begun = 0;
    // Going round the circle gives each fan targets that lie in few sectors.
    each!(first_sector in 0, 64 => {
        each!(far in 0, tiles.len() - NEAR_TILES => {
            let tile = Tile::unpack(&tiles[NEAR_TILES + far]);
            if (tile.sectors & !tile.sectors.rotate_left(1)).trailing_zeros() != first_sector {
                continue;
            }
            enter(tile_index, far, tile.sectors);
            each!(shadow in tile.first_shadow, tile.first_shadow + tile.near_shadows => {
                let (fan, targets) = &mut filling[shadows[shadow][0] as usize];
                if *targets % WIDTH == 0 {
                    *fan = fans_begun;
                    fans_begun += 1;
                    // An unused lane hides nothing. A slot of its own avoids a data dependency on
                    // the other lanes.
                    [fans[*fan][TARGETS], fans[*fan][TARGETS + 1]] = bytemuck::must_cast([0_u16, 1, 2, 3, 4, 5, 6, 7]);
                }
                add_target(&mut fans[*fan], *targets % WIDTH, tile.slot, &shadows[shadow]);
                enter(fan_index, *fan, tile.sectors);
                *targets += 1;
            });
        });
    });
}

const fn add_target(
    fan: &mut FanRecord,
    lane: usize,
    slot: usize,
    [source, casters, hidden @ ..]: &ShadowRecord,
) {
    fan[SOURCE] = *source;
    fan[CASTERS] |= *casters;
    let mut targets: [u16; 4] = bytemuck::must_cast(fan[TARGETS + lane / 4]);
    targets[lane % 4] = slot as u16;
    fan[TARGETS + lane / 4] = bytemuck::must_cast(targets);
    each!(bit in 0, 64 => { fan[WIDTH * bit + lane] = hidden[bit]; });
}

const fn enter(index: &mut [IndexRecord], item: usize, sectors: u64) {
    each!(sector in 0, 64 => { index[item / 64][sector] |= (sectors >> sector & 1) << (item % 64); });
}
