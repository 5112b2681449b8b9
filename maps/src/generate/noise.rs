//! Fractal noise: a coarse random grid, smoothed to twice its resolution and roughened, again and
//! again. The grids shrink geometrically, so the cost is linear in the area at any wavelength.

use super::canvas::Canvas;
use super::point::{CELL, Point};
use super::rng::SeededRng;

/// The mean distance of a noise from zero.
pub(super) const UNIT: i64 = 1024;

/// Finer detail would show as specks.
const FINEST_SPACING: i64 = 5 * CELL / 4;

/// A random height for every point.
pub(super) struct Noise {
    side: usize,
    spacing: i64,
    heights: Vec<i32>,
}

impl Noise {
    /// Makes noise whose largest features are about `wavelength` wide. Those of half the size have
    /// `roughness` percent of their height, and so on.
    pub(super) fn new(
        canvas: &Canvas,
        rng: &mut SeededRng,
        wavelength: i64,
        roughness: i64,
    ) -> Self {
        Self::fractal(canvas, rng, wavelength, roughness).finished(canvas, 1)
    }

    fn fractal(canvas: &Canvas, rng: &mut SeededRng, wavelength: i64, roughness: i64) -> Self {
        let spacing = wavelength.max(FINEST_SPACING);
        let side = Self::side_to_cover(canvas, spacing);
        let mut amplitude = 1 << 20;
        let mut noise = Self { side, spacing, heights: vec![0; side * side] };
        loop {
            noise.heights.iter_mut().for_each(|height| *height += rng.within(amplitude) as i32);
            if noise.spacing < 2 * FINEST_SPACING {
                return noise;
            }
            noise = noise.refined(Self::side_to_cover(canvas, noise.spacing / 2));
            amplitude = amplitude * roughness / 100;
        }
    }

    /// Returns an even side, so that the grid's middle is the map's at every resolution.
    fn side_to_cover(canvas: &Canvas, spacing: i64) -> usize {
        2 * (canvas.radius() / spacing) as usize + 4
    }

    /// Chaikin's subdivision, cropped to at most `side`.
    fn refined(&self, side: usize) -> Self {
        let side = side.min(2 * self.side);
        let parents = |line: usize| {
            let line = line + self.side - side / 2;
            let other =
                if line.is_multiple_of(2) { (line / 2).saturating_sub(1) } else { line / 2 + 1 };
            [line / 2, other].map(|parent| parent.min(self.side - 1))
        };
        let mut heights = Vec::with_capacity(side * side);
        for rows in (0..side).map(parents) {
            let [near, far] = rows.map(|row| &self.heights[row * self.side..]);
            let blend = |[a, b]: [usize; 2]| (9 * near[a] + 3 * (near[b] + far[a]) + far[b]) / 16;
            heights.extend((0..side).map(parents).map(blend));
        }
        Self { side, spacing: self.spacing / 2, heights }
    }

    /// On a symmetric canvas, a point's twin gets `parity` times its height, which leaves no seam.
    fn finished(mut self, canvas: &Canvas, parity: i32) -> Self {
        if canvas.is_symmetric() {
            let (first, second) = self.heights.split_at_mut(self.side * self.side / 2);
            for (height, twin) in first.iter_mut().zip(second.iter_mut().rev()) {
                *height += parity * *twin;
                *twin = parity * *height;
            }
        }
        let mean = self.mean_of(|height| height);
        let deviation = self.mean_of(|height| (height - mean).abs()).max(1);
        for height in &mut self.heights {
            *height = ((i64::from(*height) - mean) * UNIT / deviation) as i32;
        }
        self
    }

    fn mean_of(&self, measure: impl Fn(i64) -> i64) -> i64 {
        let sum: i64 = self.heights.iter().map(|&height| measure(height.into())).sum();
        sum / self.heights.len() as i64
    }

    pub(super) fn at(&self, point: Point) -> i64 {
        let last = (self.side as i64 - 1) * 256;
        let locate = |coordinate: i64| {
            let place = (coordinate * 256 / self.spacing + last / 2).clamp(0, last - 1);
            ((place / 256) as usize, place % 256)
        };
        let ((column, east), (row, south)) = (locate(point.x), locate(point.y));
        let along = |row: usize| {
            let pair = &self.heights[row * self.side + column..];
            i64::from(pair[0]) * (256 - east) + i64::from(pair[1]) * east
        };
        (along(row) * (256 - south) + along(row + 1) * south) / (256 * 256)
    }
}

/// Shifts every point by noise, which makes straight lines wander.
pub(super) struct Warp {
    shifts: [Noise; 2],
    reach: i64,
}

impl Warp {
    /// Points move by about `reach` along each axis.
    pub(super) fn new(canvas: &Canvas, rng: &mut SeededRng, wavelength: i64, reach: i64) -> Self {
        let mut shift = || Noise::fractal(canvas, rng, wavelength, 42).finished(canvas, -1);
        Self { shifts: [shift(), shift()], reach }
    }

    pub(super) fn of(&self, point: Point) -> Point {
        let [x, y] = &self.shifts;
        point + Point::new(x.at(point), y.at(point)).scaled(self.reach, UNIT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spacing_that_rounds_down_still_reaches_near_the_rim() {
        let canvas = Canvas::new(4096, false);
        let noise = Noise::new(&canvas, &mut SeededRng::new(0, 0), 2 * FINEST_SPACING + 1, 50);
        assert!((noise.side as i64 - 1) * noise.spacing >= 2 * (canvas.radius() - 2 * CELL));
    }
}
