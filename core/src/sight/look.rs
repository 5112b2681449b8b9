//! Fills a window with what is visible, in the way that suits the range and the machine.

use core::ops::ControlFlow;

use super::records::{union, union_of_row};
use super::{HostTables, SightTable, Tile, Window, near};
use crate::bits::HAS_SIMD;
use crate::map::Patch;
use crate::{Map, Position};

impl SightTable<'_> {
    /// Fills `view`, and returns whether anything may be visible beyond the nine middle tiles.
    #[inline(always)]
    pub(crate) fn fill(
        &self,
        map: &Map,
        from: Position,
        view: &mut [u64],
        scratch: &mut [u64],
    ) -> bool {
        let ([only], [tile]) = (&mut *view, self.tiles) else {
            if let Some(host) = self.host.first() {
                return self.fill_with_simd(host, map, from, view, scratch);
            }
            self.fill_tile_by_tile(map, from, view, scratch);
            return true;
        };
        let mountains = map.mountains.patch(from + Window::corner(0, 0));
        let hidden = if HAS_SIMD {
            near::hidden_within_three(mountains.all_at_once())
        } else {
            self.hidden_by_each(mountains)
        };
        *only = Tile::unpack(tile).disc & !hidden;
        false
    }

    /// What the mountains hide in a window of one tile, whose outer cells cast no shadow.
    #[inline]
    pub(super) fn hidden_by_each(&self, mountains: Patch<'_>) -> u64 {
        let [[_, _, shadows @ ..]] = self.shadows else { return 0 };
        let mut hidden = 0;
        unrolled!(row in [1, 2, 3, 4, 5] => {
            let cells = mountains.row(row) & 0b11_1110;
            if cells != 0 {
                hidden |= union_of_row(&shadows[8 * row..], cells);
            }
        });
        hidden
    }

    #[inline(always)]
    fn fill_with_simd(
        &self,
        host: &HostTables<'_>,
        map: &Map,
        from: Position,
        view: &mut [u64],
        scratch: &mut [u64],
    ) -> bool {
        if self.window.rings() > 1 {
            view.fill(0);
        }
        let tiling = map.mountains.tiling(from + Window::corner(0, 0));
        let mut mountains = [0; 9];
        unrolled!(slot in [0, 1, 2, 3, 4, 5, 6, 7, 8] => {
            mountains[slot] = tiling.tile(slot as i32 % 3 - 1, slot as i32 / 3 - 1);
        });
        let (mut lit, blocked) = near::look(&mountains);
        lit.iter_mut().zip(host.near_discs).for_each(|(hidden, disc)| *hidden = disc & !*hidden);
        self.window.set_middle(view, &lit);
        if host.fans.is_empty() || blocked == u64::MAX {
            return false;
        }
        self.window.set_middle(scratch, &mountains);
        self.fill_far(host, tiling, !blocked, view, scratch)
    }

    #[inline(never)]
    pub(super) fn fill_tile_by_tile(
        &self,
        map: &Map,
        from: Position,
        view: &mut [u64],
        scratch: &mut [u64],
    ) {
        view.fill(0);
        let report = |tile: &Tile, lit| {
            if let Some(word) = view.get_mut(tile.slot) {
                *word = lit;
            }
            ControlFlow::Continue(())
        };
        let _ = self.scan(map, from, scratch, |tile| tile.disc, report);
    }

    /// Goes outward and reports which of each tile's `wanted` cells are visible. Tiles that lie
    /// wholly in blocked sectors are skipped.
    #[inline]
    pub(super) fn scan(
        &self,
        map: &Map<'_>,
        from: Position,
        mountains_by_slot: &mut [u64],
        wanted: impl Fn(&Tile) -> u64,
        mut report: impl FnMut(&Tile, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Only a nearer ring is sure to stand in front of a tile, so blocking lags by a ring.
        let mut blocked = 0;
        let mut blocking = 0;
        let mut any_mountain = false;
        for (index, tile) in self.tiles().enumerate() {
            if tile.starts_ring {
                blocked = blocking;
                if blocked == u64::MAX {
                    break;
                }
            }
            let Some(mountains) = mountains_by_slot.get_mut(tile.slot) else { continue };
            if tile.sectors & !blocked == 0 {
                *mountains = 0;
                continue;
            }
            *mountains = map.mountains.tile(from + tile.corner) & tile.disc;
            any_mountain |= *mountains != 0;
            if let Some(blockers) = self.blockers.get(index) {
                blocking |= union(blockers, *mountains);
            }
            let lit = wanted(&tile);
            report(
                &tile,
                if any_mountain { self.shade(&tile, 0, lit, mountains_by_slot) } else { lit },
            )?;
        }
        ControlFlow::Continue(())
    }

    /// Removes from a tile's `lit` cells those that mountains hide, ignoring the `skipped` nearest
    /// tiles.
    #[inline(always)]
    pub(super) fn shade(
        &self,
        tile: &Tile,
        skipped: usize,
        mut lit: u64,
        mountains_by_slot: &[u64],
    ) -> u64 {
        let shadows =
            self.shadows.get(tile.first_shadow + skipped..tile.first_shadow + tile.shadow_count);
        for [source, casters, hidden @ ..] in shadows.unwrap_or_default() {
            if lit == 0 {
                break;
            }
            let mountains = mountains_by_slot.get(*source as usize).copied().unwrap_or(0);
            lit &= !union(hidden, mountains & casters);
        }
        lit
    }
}
