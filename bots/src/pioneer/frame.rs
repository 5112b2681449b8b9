//! The square around the explorer that one plan covers.

use explorandum_core::{Offset, Range};
use wide::{u8x16, u64x2};

/// Layers are handled in pieces of this many cells, which fill a vector.
pub(super) const LANES: usize = 16;
pub(super) type Piece = [u8; LANES];

/// Where a piece lies in a layer: the indices at which its two halves start.
pub(super) type Halves = [u16; 2];

/// The last piece of a layer's last row may hang over by this much.
pub(super) const OVERHANG: usize = 2 * LANES;

/// Up to this radius a view fits in a square of 8 x 8 cells, which is four pieces.
pub(super) const SMALL_RADIUS: i32 = 3;

/// A chart cell stands for several once the radius is above this, to bound the work.
pub(super) const MAX_RADIUS: i32 = 15;

/// What changes slowly from cell to cell is computed for blocks of this side. They are fixed to the
/// ground, so that a step does not shift them.
pub(super) const BLOCK: i32 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) range: Range,
    /// Every `stride`-th cell in each direction is charted.
    pub(super) stride: i32,
    /// The range in chart cells, rounded up where they are coarse.
    pub(super) radius: i32,
    /// The range in sixteenths of a chart cell.
    pub(super) farthest: u8,
    pub(super) side: usize,
    /// The north-west chart cell, in chart cells from the arrival point.
    corner: Offset,
    /// How many hours of walking stay inside with all that they see.
    pub(super) hours: u32,
    /// No plan sees a chart cell that is more hours than this from the middle.
    hours_in_sight: u32,
}

impl Frame {
    fn stride_for(range: Range) -> i32 {
        (range.radius() as i32 + MAX_RADIUS - 1).max(MAX_RADIUS) / MAX_RADIUS
    }

    /// A frame for `hours` of walking from `here`, or for as many as fit in `max_side`.
    pub(super) fn new(here: Offset, range: Range, hours: u32, max_side: usize) -> Self {
        let stride = Self::stride_for(range);
        let radius = (range.radius() as i32 + stride - 1) / stride;
        let reach = ((hours as i32 / 2 + stride - 1) / stride)
            .min((max_side as i32 - 1) / 2 - radius)
            .max(1);
        let hours = hours.min((2 * reach * stride + 1) as u32);
        let mut frame = Self {
            range,
            stride,
            radius,
            farthest: sixteenths(range.squared(), stride),
            side: 2 * (reach + radius) as usize + 1,
            corner: Offset::ZERO,
            hours,
            hours_in_sight: hours / stride as u32 + radius as u32 * 9 / 4 + 3,
        };
        frame.corner = frame.locate(here) + Offset::new(-reach - radius, -reach - radius);
        frame
    }

    pub(super) fn area(&self) -> usize {
        self.side * self.side
    }

    /// The bytes of a layer. A small view's square may hang below the chart.
    pub(super) fn layer_len(&self) -> usize {
        let extra_rows = if self.radius <= SMALL_RADIUS { 7 - 2 * self.radius } else { 0 };
        self.area() + extra_rows as usize * self.side + OVERHANG
    }

    /// The column and row of the chart cell that is nearest to a cell.
    #[inline]
    pub(super) fn locate(&self, cell: Offset) -> Offset {
        if self.stride == 1 {
            return cell - self.corner;
        }
        let nearest = |along: i32| (along + self.stride / 2).div_euclid(self.stride);
        Offset::new(nearest(cell.x), nearest(cell.y)) - self.corner
    }

    /// The cell that a column and row stand for.
    #[inline]
    pub(super) fn cell(&self, place: Offset) -> Offset {
        let charted = self.corner + place;
        Offset::new(charted.x * self.stride, charted.y * self.stride)
    }

    /// The columns and rows of a rectangle of chart cells that covers this one of cells.
    pub(super) fn covering(&self, corners: [Offset; 2]) -> [core::ops::Range<i32>; 2] {
        let [low, high] = corners.map(|corner| self.locate(corner));
        let clip = |along: i32| along.clamp(0, self.side as i32);
        [clip(low.x)..clip(high.x.saturating_add(1)), clip(low.y)..clip(high.y.saturating_add(1))]
    }

    /// False for the corners that no plan sees, since a diagonal step takes longer.
    #[inline]
    pub(super) fn is_in_reach(&self, place: Offset) -> bool {
        let half = (self.side / 2) as i32;
        let (x, y) = ((place.x - half).unsigned_abs(), (place.y - half).unsigned_abs());
        2 * x.max(y) + x.min(y) <= self.hours_in_sight
    }

    pub(super) fn blocks_across(&self) -> usize {
        (self.side + 2 * BLOCK as usize - 2) / BLOCK as usize
    }

    pub(super) fn blocks(&self) -> usize {
        self.blocks_across().pow(2)
    }

    /// The offset from the corner of the first block to that of the chart.
    #[inline]
    pub(super) fn phase(&self) -> Offset {
        Offset::new(self.corner.x.rem_euclid(BLOCK), self.corner.y.rem_euclid(BLOCK))
    }

    /// The index of the block that a column and row are in.
    #[inline]
    pub(super) fn block(&self, place: Offset) -> usize {
        let Offset { x, y } = place + self.phase();
        y as usize / BLOCK as usize * self.blocks_across() + x as usize / BLOCK as usize
    }

    pub(super) fn block_middle(&self, block: usize) -> Offset {
        let [x, y] = [block % self.blocks_across(), block / self.blocks_across()]
            .map(|along| along as i32 * BLOCK + BLOCK / 2);
        Offset::new(x, y) - self.phase()
    }

    /// Takes layers of a byte for each cell off the front of `storage`.
    pub(super) fn layers<'a, const N: usize>(
        &self,
        storage: &mut &'a mut [u8],
    ) -> [&'a mut [u8]; N] {
        [(); N].map(|()| take::<1>(storage, self.layer_len()).as_flattened_mut())
    }

    #[inline]
    pub(super) fn index(&self, place: Offset) -> Option<usize> {
        let (x, y) = (place.x as usize, place.y as usize);
        (x < self.side && y < self.side).then(|| y * self.side + x)
    }

    /// Every column and row, in the order of their indices.
    pub(super) fn places(&self) -> impl Iterator<Item = Offset> + use<> {
        let side = self.side as i32;
        (0..side).flat_map(move |y| (0..side).map(move |x| Offset::new(x, y)))
    }
}

/// The piece whose two halves start at these indices.
#[inline(always)]
pub(super) fn load_halves(layer: &[u8], [low, high]: [usize; 2]) -> u8x16 {
    let half = |at: usize| u64::from_ne_bytes(layer[at..at + 8].try_into().unwrap_or([0; 8]));
    bytemuck::must_cast(u64x2::from_array([half(low), half(high)]))
}

/// Takes `count` items off the front of `storage`, which the effort has made large enough.
pub(super) fn take<'a, const BYTES: usize>(
    storage: &mut &'a mut [u8],
    count: usize,
) -> &'a mut [[u8; BYTES]] {
    storage.split_off_mut(..count * BYTES).expect("the workspace has room").as_chunks_mut().0
}

/// A distance in sixteenths of a chart cell, rounded up, from its square in cells. `u8::MAX` is kept
/// for no distance at all.
#[inline]
pub(super) fn sixteenths(squared: u32, stride: i32) -> u8 {
    static ROOTS: [u16; 4097] = {
        let (mut roots, mut squared) = ([0; _], 1);
        while squared < roots.len() {
            roots[squared] = (256 * squared - 1).isqrt() as u16 + 1;
            squared += 1;
        }
        roots
    };
    let root = ROOTS.get(squared as usize).map_or(u16::MAX, |&root| root);
    (if stride == 1 { root } else { root.div_ceil(stride as u16) }).min(254) as u8
}
