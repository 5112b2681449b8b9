//! Finds the cells that two explorers of one hour see from the same distance, and draws for them.

use super::{Claims, ScoreKeeper, Sighting};
use crate::bits::HAS_SIMD;
use crate::{Offset, Position};

impl Claims<'_> {
    /// Settles each cell that `first` would take but shares with one of the `later` sightings.
    /// Afterwards the cell is held from their distance, so that none of them takes it again.
    #[inline]
    pub(super) fn draw_ties<'s>(
        &mut self,
        first: &Sighting<'s>,
        later: impl Iterator<Item = Sighting<'s>> + Clone,
        scores: &mut (impl ScoreKeeper + ?Sized),
    ) {
        let radius = self.sight.window().radius();
        for other in later.clone() {
            let apart = other.from - first.from;
            // No cell is equally far from two cells of different colours on a chessboard.
            if apart.steps() > 2 * radius as u32 || (apart.x ^ apart.y) & 1 != 0 {
                continue;
            }
            // A seat cannot tie with itself. A `Game` never lists one twice, so a chip skips the
            // test.
            if HAS_SIMD && other.seat == first.seat {
                continue;
            }
            let mut draw = |offset| self.draw_if_taken(first, offset, later.clone(), scores);
            if apart == Offset::ZERO {
                return first.visible.cells().for_each(draw);
            }
            for_each_equidistant(apart, radius, |offset| {
                if first.visible.contains(offset) {
                    draw(offset);
                }
            });
        }
    }

    #[inline(never)]
    fn draw_if_taken<'s>(
        &mut self,
        first: &Sighting<'s>,
        offset: Offset,
        later: impl Iterator<Item = Sighting<'s>>,
        scores: &mut (impl ScoreKeeper + ?Sized),
    ) {
        let place = first.from + offset;
        let draw = self.draw;
        let winner = || {
            let rivals = later.filter(|other| sees_from(other, place, offset.length_squared()));
            draw.winner(place, rivals.map(|other| other.seat).chain([first.seat]).collect())
        };
        self.take_if_nearer(first.from, offset, winner, scores);
    }
}

fn sees_from(sighting: &Sighting<'_>, place: Position, squared_distance: u32) -> bool {
    let offset = place - sighting.from;
    offset.length_squared() == squared_distance && sighting.visible.contains(offset)
}

/// Visits the offsets that are as far from zero as from `apart`: `2 · offset · apart = |apart|²`.
/// It steps along the axis that the bisector is nearer to, from `-radius` to `radius`.
#[inline]
fn for_each_equidistant(apart: Offset, radius: i32, mut visit: impl FnMut(Offset)) {
    let is_wide = apart.x.abs() >= apart.y.abs();
    let (across, along) = if is_wide { (apart.x, apart.y) } else { (apart.y, apart.x) };
    let half = (apart.length_squared() / 2) as i32;
    for step in -radius..radius + 1 {
        let rest = half - step * along;
        if let Some(solved) = rest.checked_div(across).filter(|solved| solved * across == rest) {
            visit(if is_wide { Offset::new(solved, step) } else { Offset::new(step, solved) });
        }
    }
}
