//! What the view from a cell would add, cell by cell. It is computed once for each plan and cached.

use core::ops::Range;

use bytemuck::must_cast;
use explorandum_core::{Direction, Offset};
use wide::{i16x8, u8x16, u16x8};

use super::chart::Chart;
use super::evaluator::Evaluator;
use super::frame::{self, Frame, LANES, MAX_RADIUS, Piece, sixteenths};
use super::values::{Curve, Values};
use crate::memory::{Memory, Pool};
use crate::simd::HAS_SIMD;

/// The most pieces in one view.
const MAX_PIECES: usize = 2 * (2 * MAX_RADIUS as usize + 1);

/// No entry of the cache takes more than this.
pub(super) const MAX_BYTES: usize = (MAX_PIECES + 1) * LANES;

/// More entries than this would take longer to clear than they save.
const MAX_ENTRIES: usize = 1024;

/// A cell within 63 steps of the explorer, as a byte for its row and one for its column.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spot(pub(super) u16);

impl Spot {
    /// The number of columns and rows.
    pub(super) const SIDE: usize = 128;
    /// The explorer's own cell.
    pub(super) const HERE: Self = Self(0x4040);

    #[inline]
    pub(super) fn after(self, step: Direction) -> Self {
        const STEPS: [i16; 8] = [-256, -255, 1, 257, 256, 255, -1, -257];
        Self(self.0.wrapping_add_signed(STEPS[step as usize]))
    }

    #[inline]
    pub(super) fn column_and_row(self) -> [usize; 2] {
        self.0.to_le_bytes().map(|along| usize::from(along) % Self::SIDE)
    }

    /// The cell's offset from the explorer.
    fn offset(self) -> Offset {
        Offset::new(i32::from(self.0 % 256) - 0x40, i32::from(self.0 / 256) - 0x40)
    }
}

/// An entry's tag is its [`Spot`], and the index on the chart where its view starts, with these flags.
const BLOCKED: u16 = 1 << 15;
const WALKED: u16 = 1 << 14;

/// A view is stored in rows of `PITCH` cells: 8, 16 or 32. With 8 it is a square, and otherwise it has
/// as many rows as it needs.
pub(super) struct Views<'a, P, const PITCH: usize> {
    chart: &'a Chart<'a>,
    memory: &'a Memory<P>,
    here: Offset,
    values: Values<'a>,
    /// The lazy evaluator, or `None` if every cell already has its value.
    evaluator: Option<Evaluator<'a>>,
    side: u8,
    /// The distance to each cell of a view, or `u8::MAX` if it is out of range.
    distances: [Piece; MAX_PIECES],
    /// The `distances` are for a cell at this offset from its chart cell.
    off_centre: Option<Offset>,
    /// A direct-mapped cache: a tag and a view for each entry.
    tags: &'a mut [[u8; 4]],
    pieces: &'a mut [Piece],
}

/// What each cell around a place would add.
#[derive(Clone, Copy)]
pub(super) struct View<'a, const PITCH: usize> {
    pieces: &'a [Piece],
    /// The index on the chart of its north-west cell.
    start: usize,
    side: usize,
    /// The explorer has seen all that there is to see from here, whatever the chart says.
    pub(super) is_walked: bool,
}

impl<'a, P: Pool, const PITCH: usize> Views<'a, P, PITCH> {
    /// `cache` has [`MAX_BYTES`] or more. More is only faster.
    pub(super) fn new(
        chart: &'a Chart<'a>,
        memory: &'a Memory<P>,
        here: Offset,
        values: Values<'a>,
        evaluator: Option<Evaluator<'a>>,
        mut cache: &'a mut [u8],
    ) -> Self {
        let pieces_per_view = Self::pieces_per_view(chart);
        let entries = (cache.len() / (4 + pieces_per_view * LANES)).min(MAX_ENTRIES);
        let pieces = frame::take(&mut cache, entries * pieces_per_view);
        let tags = frame::take(&mut cache, entries);
        tags.fill([0; 4]);
        let (distances, off_centre) = ([[u8::MAX; _]; _], None);
        Self {
            chart,
            memory,
            here,
            values,
            evaluator,
            side: chart.frame.side as u8,
            distances,
            off_centre,
            tags,
            pieces,
        }
    }

    #[inline(always)]
    fn pieces_per_view(chart: &Chart<'_>) -> usize {
        let rows = if PITCH == 8 { 8 } else { 2 * usize::from(chart.frame.radius as u8) + 1 };
        rows * PITCH / LANES
    }

    /// The view from a cell within the frame's hours, unless that cell is thought to be blocked.
    #[inline(always)]
    pub(super) fn from(&mut self, spot: Spot) -> Option<View<'_, PITCH>> {
        // This multiplier spreads a patch of cells evenly in both directions.
        let hash = u32::from(spot.0).wrapping_mul(0xc191_e10d);
        let entry = ((u64::from(hash) * u64::from(self.tags.len() as u16)) >> 32) as usize;
        let [owner, mut start]: [u16; 2] = must_cast(self.tags[entry]);
        if owner != spot.0 {
            start = self.fill(entry, spot);
        }
        let count = Self::pieces_per_view(self.chart);
        (start & BLOCKED == 0).then(|| View {
            pieces: &self.pieces[entry * count..][..count],
            start: usize::from(start & !WALKED),
            side: self.side.into(),
            is_walked: start & WALKED != 0,
        })
    }

    /// Fills an entry, and returns the second half of its tag.
    #[inline(never)]
    fn fill(&mut self, entry: usize, spot: Spot) -> u16 {
        let frame = &self.chart.frame;
        let cell = self.here + spot.offset();
        let centre = frame.locate(cell);
        let known = self.memory.get(cell);
        let is_open = match known.terrain() {
            Some(_) => known.is_land(),
            None => frame.index(centre).is_some_and(|at| self.chart.may_be_land(at)),
        };
        let mut tag = BLOCKED;
        if is_open {
            let corner = centre + Offset::new(-frame.radius, -frame.radius);
            let start = corner.y as usize * frame.side + corner.x as usize;
            tag = start as u16 | if known.is_walked() { WALKED } else { 0 };
            let off_centre = frame.cell(centre) - cell;
            if self.off_centre != Some(off_centre) {
                self.measure(off_centre);
            }
            self.compute_view(entry, corner, start as u16);
        }
        self.tags[entry] = must_cast([spot.0, tag]);
        tag
    }

    #[inline(always)]
    fn compute_view(&mut self, entry: usize, corner: Offset, start: u16) {
        let (count, side) = (Self::pieces_per_view(self.chart), u16::from(self.side));
        let pieces = &mut self.pieces[entry * count..][..count];
        for (index, (piece, distances)) in pieces.iter_mut().zip(&self.distances).enumerate() {
            let locate =
                move |lane: usize| ((index * LANES + lane) % PITCH, (index * LANES + lane) / PITCH);
            let halves = [locate(0), locate(8)].map(|(x, y)| start + y as u16 * side + x as u16);
            let evaluator = &mut self.evaluator;
            *piece = self.values.worths(halves, distances, move |lane, at| {
                let (x, y) = locate(lane);
                let place = corner + Offset::new(x as i32, y as i32);
                evaluator.as_mut().map_or(Curve::default(), |it| it.curve(place, at))
            });
        }
    }

    #[inline(never)]
    fn measure(&mut self, off_centre: Offset) {
        let Frame { radius, stride, range, .. } = self.chart.frame;
        self.off_centre = Some(off_centre);
        for (y, row) in
            (-radius..radius + 1).zip(self.distances.as_flattened_mut().chunks_mut(PITCH))
        {
            for (x, distance) in (-radius..radius + 1).zip(row) {
                let way = Offset::new(x * stride, y * stride) + off_centre;
                let squared = (way.x * way.x + way.y * way.y) as u32;
                *distance =
                    if squared <= range.squared() { sixteenths(squared, stride) } else { u8::MAX };
            }
        }
    }
}

impl<const PITCH: usize> View<'_, PITCH> {
    /// Returns how much the view adds to a layer of what is `covered` already.
    #[inline(always)]
    pub(super) fn gain(self, covered: &[u8]) -> u32 {
        let covered = &covered[self.start..][..self.span_len()];
        if HAS_SIMD { self.gain_simd(covered) } else { self.gain_scalar(covered) }
    }

    #[inline(always)]
    fn gain_simd(self, covered: &[u8]) -> u32 {
        // Each lane adds up two bytes as one number, and the higher of them alone.
        let (mut both, mut high) = (u16x8::ZERO, u16x8::ZERO);
        let mut add = |piece: &Piece, held: u8x16| {
            let gains: u16x8 = must_cast(u8x16::from_array(*piece).saturating_sub(held));
            (both, high) = (both + gains, high + (gains >> 8_u32));
        };
        if PITCH == 8 {
            for (index, piece) in self.pieces.iter().enumerate() {
                let halves = [2 * index, 2 * index + 1].map(|y| y * self.side);
                add(piece, frame::load_halves(covered, halves));
            }
        } else {
            for (y, row) in self.rows().iter().enumerate() {
                let covered = covered[y * self.side..][..PITCH].as_chunks().0;
                for (piece, held) in row.as_chunks().0.iter().zip(covered) {
                    add(piece, u8x16::from_array(*held));
                }
            }
        }
        let sums: i16x8 = must_cast(both - high * u16x8::splat(255));
        sums.dot(i16x8::ONE).reduce_add() as u32
    }

    fn gain_scalar(self, covered: &[u8]) -> u32 {
        let mut sum = 0;
        for (y, row) in self.rows().iter().enumerate() {
            for (&worth, &held) in row.iter().zip(&covered[y * self.side..][..PITCH]) {
                sum += u32::from(worth.saturating_sub(held));
            }
        }
        sum
    }

    /// Raises each cell of `covered` to the view's value.
    #[inline(always)]
    pub(super) fn add_to(self, covered: &mut [u8]) {
        let covered = &mut covered[self.start..][..self.span_len()];
        for (y, row) in self.rows().iter().enumerate() {
            let row = *row;
            for (held, worth) in covered[y * self.side..][..PITCH].iter_mut().zip(row) {
                *held = worth.max(*held);
            }
        }
    }

    /// The range of a layer's indices that the view lies within.
    #[inline(always)]
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.span_len()
    }

    #[inline(always)]
    fn span_len(self) -> usize {
        (self.rows().len() - 1) * self.side + PITCH
    }

    #[inline(always)]
    fn rows(&self) -> &[[u8; PITCH]] {
        self.pieces.as_flattened().as_chunks().0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::SeededRng;

    fn check_gains<const PITCH: usize>(rows: usize) {
        let mut rng = SeededRng::new(1);
        for round in 0..100 {
            // The first round has the largest sum that there can be.
            let mut byte = |extreme| if round == 0 { extreme } else { rng.below(256) as u8 };
            let pieces: [Piece; MAX_PIECES] =
                core::array::from_fn(|_| [0; LANES].map(|_| byte(255)));
            let covered: [u8; 40 * 32] = core::array::from_fn(|_| byte(0));
            let pieces = &pieces[..rows * PITCH / LANES];
            let view = View::<PITCH> { pieces, start: 0, side: 33 + round % 7, is_walked: false };
            assert_eq!(view.gain_simd(&covered), view.gain_scalar(&covered));
        }
    }

    #[test]
    fn both_paths_give_the_same_gain() {
        check_gains::<8>(8);
        check_gains::<16>(15);
        check_gains::<32>(31);
    }
}
