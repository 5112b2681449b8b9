//! The square around the explorer that one plan covers.

use explorandum_core::{Offset, Range};

/// A chart cell stands for several once the radius is above this, to bound the work.
pub(super) const MAX_RADIUS: i32 = 15;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// Every `stride`-th cell in each direction is charted.
    pub(super) stride: i32,
    /// The range in chart cells, rounded up where they are coarse.
    pub(super) radius: i32,
    pub(super) side: usize,
    /// The north-west chart cell, in chart cells from the arrival point.
    corner: Offset,
    /// How many hours of walking stay inside with all that they see.
    pub(super) hours: u32,
}

impl Frame {
    pub(super) fn stride_for(range: Range) -> i32 {
        (range.radius() as i32 + MAX_RADIUS - 1).max(MAX_RADIUS) / MAX_RADIUS
    }

    /// For `hours` of walking from `here`, or as many as fit in `max_side`.
    pub(super) fn new(here: Offset, range: Range, hours: u32, max_side: usize) -> Self {
        let stride = Self::stride_for(range);
        let radius = (range.radius() as i32 + stride - 1) / stride;
        let reach = ((hours as i32 / 2 + stride - 1) / stride)
            .min((max_side as i32 - 1) / 2 - radius)
            .max(1);
        let mut frame = Self {
            stride,
            radius,
            side: 2 * (reach + radius) as usize + 1,
            corner: Offset::ZERO,
            hours: hours.min((2 * reach * stride + 1) as u32),
        };
        frame.corner = frame.locate(here) + Offset::new(-reach - radius, -reach - radius);
        frame
    }

    pub(super) fn area(&self) -> usize {
        self.side * self.side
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

/// A distance in quarters of a chart cell, from its square in cells.
#[inline]
pub(super) fn quarters(squared: u32, stride: i32) -> u8 {
    static ROOTS: [u16; 4097] = {
        let mut roots = [0; _];
        let mut squared = 0;
        while squared < roots.len() {
            roots[squared] = (16 * squared).isqrt() as u16;
            squared += 1;
        }
        roots
    };
    let root = ROOTS.get(squared as usize).map_or(u16::MAX, |&root| root);
    (if stride == 1 { root } else { root / stride as u16 }).min(255) as u8
}
