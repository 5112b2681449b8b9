//! A pixel buffer, with anti-aliased shapes.

use std::io::{self, Write};

use super::palette::Rgb;

/// A place on the canvas, in pixels from its top left corner.
pub(super) type Point = [f32; 2];

pub(crate) struct Canvas {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pixels: Vec<Rgb>,
}

/// Interpolates between two colours. `share` is clamped to the range 0 to 1.
pub(super) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    let channel = |from: u8, to: u8| f32::from(from) * (1.0 - share) + f32::from(to) * share + 0.5;
    [channel(from[0], to[0]) as u8, channel(from[1], to[1]) as u8, channel(from[2], to[2]) as u8]
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![Rgb::default(); width * height] }
    }

    pub(super) fn rows(&mut self) -> impl Iterator<Item = &mut [Rgb]> {
        self.pixels.chunks_mut(self.width)
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f32, colour: Rgb) {
        self.line(centre, centre, radius, colour);
    }

    /// Draws a line with round ends.
    pub(super) fn line(&mut self, from: Point, to: Point, radius: f32, colour: Rgb) {
        let run = to[0] - from[0];
        let rise = to[1] - from[1];
        let length_squared = (run * run + rise * rise).max(f32::EPSILON);
        let middle = [from[0] + run / 2.0, from[1] + rise / 2.0];
        self.shade(middle, run.abs().max(rise.abs()) / 2.0 + radius, |[x, y]| {
            let along = ((x * run + y * rise) / length_squared).clamp(-0.5, 0.5);
            (colour, radius - (x - along * run).hypot(y - along * rise))
        });
    }

    /// Draws a triangle that points north, with one colour for its west face and one for its east.
    pub(super) fn peak(&mut self, centre: Point, radius: f32, [west, east]: [Rgb; 2]) {
        self.shade(centre, radius, |[x, y]| {
            let under_slope = ((y + radius) * 0.55 - x.abs()) * 0.88;
            (mix(west, east, x - 0.12 * (y + radius) + 0.5), under_slope.min(0.7 * radius - y))
        });
    }

    /// Draws a shape. For a point relative to `centre`, `shape` returns a colour and the distance
    /// inside the edge.
    fn shade(&mut self, centre: Point, reach: f32, shape: impl Fn(Point) -> (Rgb, f32)) {
        let span = |middle: f32, end: usize| {
            (middle - reach - 0.5) as usize..((middle + reach + 1.5) as usize).min(end)
        };
        for y in span(centre[1], self.height) {
            for x in span(centre[0], self.width) {
                let (colour, depth) =
                    shape([x as f32 + 0.5 - centre[0], y as f32 + 0.5 - centre[1]]);
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = mix(*pixel, colour, depth + 0.5);
            }
        }
    }

    pub(crate) fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut file = encoder.write_header()?;
        let mut stream = file.stream_writer()?;
        stream.write_all(self.pixels.as_flattened())?;
        stream.finish()?;
        Ok(file.finish()?)
    }
}
