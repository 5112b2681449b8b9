//! What each cell of the chart is worth, by the distance that it is seen from.

use wide::{i16x8, u8x16, u16x8};

use super::frame::{self, Frame, Halves, LANES, Piece};
use crate::simd::HAS_SIMD;

/// A curve reaches its floor where its slope times the excess distance equals this.
pub const FADED: u16 = 4095;

/// What seeing one cell is worth. It never rises with the distance, which is in sixteenths of a
/// chart cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Curve {
    /// Nobody can see the cell from nearer than this.
    pub(super) least: u8,
    /// The worth from there, where only an earlier rival does better.
    pub(super) best: u8,
    /// From any greater distance, the cell is worth the floor plus a part that fades with the
    /// slope.
    pub(super) floor: u8,
    pub(super) fading: u8,
    pub(super) slope: u8,
    /// A sighting counts only from nearer than this.
    pub(super) limit: u8,
}

impl Curve {
    #[inline]
    pub(super) fn worth(self, distance: u8) -> u8 {
        if distance >= self.limit {
            return 0;
        }
        let times = |one: u16, other: u16| ((u32::from(one) * u32::from(other)) >> 16) as u16;
        let excess = distance.saturating_sub(self.least);
        let left = FADED.saturating_sub(u16::from(self.slope) * u16::from(excess)) << 4;
        let squared = times(left, left);
        let fading = times(times(squared, squared), u16::from(self.fading) << 8) + 128;
        if excess == 0 { self.best } else { self.floor.wrapping_add((fading >> 8) as u8) }
    }

    /// What a sighting adds to an earlier one from `nearest`. The floor may wrap below zero, and
    /// wraps back in [`Self::worth`].
    #[inline]
    pub(super) fn gain_over(self, nearest: u8) -> Self {
        let held = self.worth(nearest);
        let (best, floor) = (self.best - held, self.floor.wrapping_sub(held));
        Self { best, floor, limit: self.limit.min(nearest), ..self }
    }

    #[inline]
    fn from_bytes([least, best, floor, fading, slope, limit]: [u8; Values::LAYERS]) -> Self {
        Self { least, best, floor, fading, slope, limit }
    }

    #[inline]
    fn to_bytes(self) -> [u8; Values::LAYERS] {
        [self.least, self.best, self.floor, self.fading, self.slope, self.limit]
    }
}

/// In the layer of least distances, this marks a cell that has no curve yet.
const UNSET: u8 = u8::MAX;
const LEAST: usize = 0;
const LIMIT: usize = 5;

/// A [`Curve`] for each cell, in a layer for each of its numbers.
pub(super) struct Values<'a> {
    layers: [&'a mut [u8]; Values::LAYERS],
}

impl<'a> Values<'a> {
    pub(super) const LAYERS: usize = 6;

    /// No cell has a curve at first. `nearest` is the layer of the explorer's nearest sightings.
    pub(super) fn new(frame: &Frame, nearest: &[u8], storage: &mut &'a mut [u8]) -> Self {
        let layers: [_; Values::LAYERS] = frame.layers(storage);
        layers[LEAST].fill(UNSET);
        layers[LIMIT].copy_from_slice(nearest);
        Self { layers }
    }

    #[inline]
    pub(super) fn set(&mut self, at: usize, curve: Curve) {
        let length = self.layers[LEAST].len();
        for (layer, byte) in self.layers.iter_mut().zip(curve.to_bytes()) {
            layer[..length][at] = byte;
        }
    }

    /// What the cells of a piece are worth from these distances. `evaluate(lane, at)` is called for
    /// the curve of each cell that may count and has none yet.
    #[inline(always)]
    pub(super) fn worths(
        &mut self,
        halves: Halves,
        distances: &Piece,
        evaluate: impl FnMut(usize, usize) -> Curve,
    ) -> Piece {
        match HAS_SIMD {
            true => self.worths_simd(halves, distances, evaluate),
            false => self.worths_scalar(halves, distances, evaluate),
        }
    }

    fn worths_scalar(
        &mut self,
        halves: Halves,
        distances: &Piece,
        mut evaluate: impl FnMut(usize, usize) -> Curve,
    ) -> Piece {
        let mut worths = [0; LANES];
        for (lane, &distance) in distances.iter().enumerate() {
            let at = usize::from(halves[lane / 8]) + lane % 8;
            if distance < self.layers[LIMIT][at] {
                if self.layers[LEAST][at] == UNSET {
                    self.set(at, evaluate(lane, at));
                }
                let bytes = core::array::from_fn(|layer| self.layers[layer][at]);
                worths[lane] = Curve::from_bytes(bytes).worth(distance);
            }
        }
        worths
    }

    #[inline(always)]
    fn worths_simd(
        &mut self,
        halves: Halves,
        distances: &Piece,
        evaluate: impl FnMut(usize, usize) -> Curve,
    ) -> Piece {
        let distances = u8x16::from_array(*distances);
        let too_far = distances.simd_ge(self.load(LIMIT, halves));
        let unset = self.load(LEAST, halves).simd_eq(u8x16::splat(UNSET)) & !too_far;
        if unset.any() {
            self.evaluate_lanes(halves, unset.to_bitmask(), evaluate);
        } else if too_far.all() {
            return [0; LANES];
        }

        let [least, best, floor, fading, slope, limit] =
            core::array::from_fn(|layer| self.load(layer, halves));
        let excess = distances.saturating_sub(least);
        let faded = |widen: fn(u8x16) -> u16x8| -> i16x8 {
            let left = u16x8::splat(FADED).saturating_sub(widen(slope) * widen(excess)) << 4_u32;
            let squared = left.mul_keep_high(left);
            let fading = squared.mul_keep_high(squared).mul_keep_high(widen(fading) << 8_u32);
            bytemuck::must_cast((fading + u16x8::splat(128)) >> 8_u32)
        };
        let faded =
            u8x16::narrow_i16x8(faded(u16x8::from_u8x16_low), faded(u16x8::from_u8x16_high));
        let worths = excess.simd_eq(u8x16::ZERO).select(best, floor + faded);
        (worths & !distances.simd_ge(limit)).to_array()
    }

    /// `lanes` has a bit for each cell to evaluate.
    #[inline(never)]
    fn evaluate_lanes(
        &mut self,
        halves: Halves,
        mut lanes: u32,
        mut evaluate: impl FnMut(usize, usize) -> Curve,
    ) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            let at = usize::from(halves[lane / 8]) + lane % 8;
            self.set(at, evaluate(lane, at));
            lanes &= lanes - 1;
        }
    }

    #[inline(always)]
    fn load(&self, layer: usize, halves: Halves) -> u8x16 {
        // With one length for all layers, the compiler checks each index only once.
        let layer = &self.layers[layer][..self.layers[LEAST].len()];
        frame::load_halves(layer, halves.map(usize::from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::SeededRng;

    fn any_curve(rng: &mut SeededRng) -> Curve {
        let mut below = |count: u32| rng.below(count) as u8;
        let best = below(256);
        let floor = below(u32::from(best) + 1);
        let fading = below(u32::from(best - floor) + 1);
        Curve { least: below(60), best, floor, fading, slope: below(256), limit: below(256) }
    }

    #[test]
    fn a_gain_is_the_difference_of_two_worths() {
        let mut rng = SeededRng::new(1);
        for _ in 0..1000 {
            let (curve, nearest) = (any_curve(&mut rng), rng.below(256) as u8);
            for distance in 0..=u8::MAX {
                let plain = curve.worth(distance).saturating_sub(curve.worth(nearest));
                assert_eq!(curve.gain_over(nearest).worth(distance), plain, "{curve:?}");
            }
        }
    }

    #[test]
    fn both_paths_give_each_cell_of_a_piece_its_worth() {
        let mut rng = SeededRng::new(2);
        for _ in 0..2000 {
            let nearest: [u8; 32] = core::array::from_fn(|_| rng.below(256) as u8);
            let curves = nearest.map(|nearest| any_curve(&mut rng).gain_over(nearest));
            let mut storage = [[[UNSET; 32], [7; 32], [7; 32], [7; 32], [7; 32], nearest]; 2];
            let [mut one, mut other] = storage
                .each_mut()
                .map(|layers| Values { layers: layers.each_mut().map(|layer| &mut layer[..]) });
            for _ in 0..3 {
                let halves = [rng.below(9) as u16, 16 + rng.below(9) as u16];
                let distances = core::array::from_fn(|_| rng.below(256) as u8);
                let plain: Piece = core::array::from_fn(|lane| {
                    curves[usize::from(halves[lane / 8]) + lane % 8].worth(distances[lane])
                });
                assert_eq!(one.worths_simd(halves, &distances, |_, at| curves[at]), plain);
                assert_eq!(other.worths_scalar(halves, &distances, |_, at| curves[at]), plain);
            }
        }
    }
}
