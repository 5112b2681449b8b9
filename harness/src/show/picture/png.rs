//! A map or a game as an image.

use explorandum_engine::{Hour, Map, Offset, Position, Replay, Terrain};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::Scene;
pub(crate) use super::canvas::Canvas;
use super::canvas::{Point, mix};
use super::ground::{DETAILED, Ground};
use super::palette::{self, BLACK, Rgb, WHITE};
use super::trails::Trails;
use crate::util::OutputKind;

/// The width in cells of the sea around the scene.
const MARGIN: usize = 2;
/// The longest side in pixels. The largest map fits, with the 64 cells of claimable sea around it.
const MAX_SIDE: usize = 4400;
const CROWDED_POINTS: usize = 256;
const DEFAULT_SIDE: usize = 1400;
const MAX_DEFAULT_SCALE: usize = 48;

pub(crate) const PICTURE: OutputKind = OutputKind { name: "picture", is_text: false };

#[derive(Debug, thiserror::Error)]
#[error("a picture is at most {MAX_SIDE} pixels a side; give --scale {largest} or less")]
pub(crate) struct TooLarge {
    largest: usize,
}

/// Draws a map with its arrival points. `scale` is in pixels per cell.
pub(crate) fn of_map(map: &Map, scale: Option<usize>) -> Result<Canvas, TooLarge> {
    let mut drawing = Drawing::new(&Scene::of_map(map), scale, 0.0)?;
    // With many arrival points, such as the whole shore, large markers would hide the map.
    let min_radius =
        if map.packed().arrival_points().nth(CROWDED_POINTS).is_some() { 0.5 } else { 4.0 };
    for point in map.packed().arrival_points() {
        drawing.token(point, (0.46 * drawing.scale).max(min_radius), palette::seat(0));
    }
    Ok(drawing.canvas)
}

/// Draws a game's claims, trails and explorers.
pub(crate) fn of_game(
    replay: &Replay,
    hour: Hour,
    scale: Option<usize>,
) -> Result<Canvas, TooLarge> {
    let (game, trails) = Trails::until(replay, hour);
    let range = (game.range().squared() as f32).sqrt();
    let mut drawing = Drawing::new(&Scene::of_game(&game), scale, range)?;
    let pen = (0.075 * drawing.scale).max(0.3);
    let ink = |seat| mix(palette::seat(seat), BLACK, 0.55);
    for (from, to, seat) in trails.steps() {
        drawing.canvas.line(drawing.centre(from), drawing.centre(to), pen, ink(seat));
    }
    for (seat, explorer) in game.explorers().iter().enumerate() {
        drawing.canvas.disc(drawing.centre(explorer.start), 3.6 * pen, ink(seat));
        drawing.canvas.disc(drawing.centre(explorer.start), 1.8 * pen, WHITE);
    }
    for (seat, explorer) in game.explorers().iter().enumerate() {
        drawing.token(explorer.position, (0.62 * drawing.scale).max(5.0), palette::seat(seat));
    }
    Ok(drawing.canvas)
}

/// A canvas with the ground on it, and the place of each cell.
struct Drawing {
    canvas: Canvas,
    origin: Position,
    scale: f32,
}

impl Drawing {
    fn new(scene: &Scene<'_>, scale: Option<usize>, range: f32) -> Result<Self, TooLarge> {
        let columns = scene.size().0 + 2 * MARGIN;
        let rows = scene.size().1 + 2 * MARGIN;
        let side = columns.max(rows);
        let scale = scale.unwrap_or((DEFAULT_SIDE / side).clamp(1, MAX_DEFAULT_SCALE));
        if scale > MAX_SIDE / side {
            return Err(TooLarge { largest: MAX_SIDE / side });
        }
        let origin = scene.bounds.0 + Offset::new(-(MARGIN as i32), -(MARGIN as i32));
        let mut canvas = Canvas::new(columns * scale, rows * scale);
        Ground { scene, origin, scale, range }.paint(&mut canvas);
        let mut drawing = Self { canvas, origin, scale: scale as f32 };
        if scale >= DETAILED {
            drawing.draw_peaks(scene);
        }
        Ok(drawing)
    }

    fn centre(&self, cell: Position) -> Point {
        let offset = cell - self.origin;
        [offset.x, offset.y].map(|cells| (cells as f32 + 0.5) * self.scale)
    }

    fn draw_peaks(&mut self, scene: &Scene<'_>) {
        let is_mountain = |cell: &Position| scene.map.terrain(*cell) == Terrain::Mountain;
        for cell in scene.map.size().cells().filter(is_mountain) {
            // Peaks inside a mountain range are taller than those at its edge.
            let around = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| cell + Offset::new(x, y));
            let height = around.into_iter().filter(is_mountain).count() as f32 / 4.0;
            let rock = palette::spot(scene.spot(cell));
            let faces = [mix(rock, WHITE, 0.3 + 0.35 * height), mix(rock, BLACK, 0.35)];
            let ([x, y], [east, south, growth]) = (self.centre(cell), jitter(cell));
            let stray = 0.3 * height * height * self.scale;
            let radius = (0.42 + (0.3 + 0.16 * growth) * height) * self.scale;
            self.canvas.peak([x + east * stray, y + 0.6 * south * stray], radius, faces);
        }
    }

    /// Draws a disc with two rings, which is visible on any background.
    fn token(&mut self, cell: Position, radius: f32, colour: Rgb) {
        for (share, colour) in [(1.0, mix(colour, BLACK, 0.8)), (0.85, WHITE), (0.58, colour)] {
            self.canvas.disc(self.centre(cell), share * radius, colour);
        }
    }
}

/// Returns three numbers from -1 to 1 that depend only on the cell, so that peaks do not line up.
fn jitter(cell: Position) -> [f32; 3] {
    let seed = (cell.x as u64) << 32 | cell.y as u64;
    let [first, second, third, ..] = SplitMix64::seed_from_u64(seed).next_u64().to_le_bytes();
    [first, second, third].map(|byte| f32::from(byte) / 127.5 - 1.0)
}
