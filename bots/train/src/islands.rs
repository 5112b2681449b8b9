//! Maps to train and judge on: natural ones, and ones with the straight lines that people draw.

use explorandum_core::*;
use explorandum_maps::{Island, Recipe, Style};

use crate::rng::{Rng, mix};

const SIZES: [u32; 8] = [26, 32, 40, 48, 48, 56, 70, 100];

pub(crate) fn island(rng: &mut Rng) -> Island {
    let style = rng.pick(Style::ALL);
    let side = rng.pick(&SIZES);
    let seed = rng.fork().0;
    let natural = |side| Recipe::new(style, side, seed).unwrap().generate();
    let artificial = match rng.below(8) {
        0 => {
            let whole = natural(side * 3 / 2);
            let margin = Offset::new(side as i32 * 3 / 10, side as i32 * 3 / 10);
            build_island(side * 9 / 10, rng, |cell| whole.map().terrain(cell + margin))
        }
        1 | 2 => drawn(side * 9 / 10, rng),
        3 | 4 => obstructed(side, rng.pick(&Obstacles::ALL), rng),
        _ => None,
    };
    artificial.unwrap_or_else(|| natural(side))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacles {
    Boulders,
    /// Rooms that are joined by doors.
    Rooms,
    /// Two long walls with four gaps.
    Partitions,
}

impl Obstacles {
    pub(crate) const ALL: [Self; 3] = [Self::Boulders, Self::Rooms, Self::Partitions];
}

pub(crate) fn obstructed(side: u32, kind: Obstacles, rng: &mut Rng) -> Option<Island> {
    let plain = Recipe::new(Style::Plain, side, rng.fork().0).unwrap().generate();
    let (salt, percent) = (rng.fork().0, rng.pick(&[4, 8, 14]));
    let room = if kind == Obstacles::Rooms { rng.pick(&[7, 10, 14]) } else { side as i32 / 2 };
    let roll = |x: i32, y: i32| mix(salt ^ mix((x as u64) << 32 | y as u64));
    let is_wall = |along: i32, across: i32| {
        let door = 1 + (roll(along / room, across) % (room as u64 - 2)) as i32;
        across % room == 0 && !(door..door + 2).contains(&(along % room))
    };
    let is_mountain = |Position { x, y }| match kind {
        Obstacles::Boulders => roll(x, y) % 100 < percent,
        _ => is_wall(x, y) || is_wall(y, x),
    };
    build_island(side, rng, |cell| match plain.map().terrain(cell) {
        Terrain::Land if is_mountain(cell) => Terrain::Mountain,
        terrain => terrain,
    })
}

/// A square, a disc or a ring, with blocks and lines of water and mountain on it.
fn drawn(side: u32, rng: &mut Rng) -> Option<Island> {
    let half = side as i32 / 2;
    let outer = rng.pick(&[half, 2 * half]);
    let inner = rng.pick(&[0, 0, half / 3, half * 2 / 3]);
    let blocks: Vec<_> = (0..rng.below(side / 2))
        .map(|_| {
            let long = 2 + rng.below(side / 2) as i32;
            let thick = rng.pick(&[1, 1, 2, 4]);
            let (width, height) = rng.pick(&[(long, thick), (thick, long)]);
            let (x, y) = (rng.below(side) as i32, rng.below(side) as i32);
            (x..x + width, y..y + height, rng.pick(&[Terrain::Water, Terrain::Mountain]))
        })
        .collect();
    build_island(side, rng, |cell| {
        let squared = (cell - Position::new(half, half)).length_squared() as i32;
        let block = blocks.iter().find(|(xs, ys, _)| xs.contains(&cell.x) && ys.contains(&cell.y));
        match (inner * inner..outer * outer).contains(&squared) {
            true => block.map_or(Terrain::Land, |block| block.2),
            false => Terrain::Water,
        }
    })
}

/// Builds an island. Its arrival points are on the shore and scattered inland, sometimes in one
/// part only.
fn build_island(side: u32, rng: &mut Rng, terrain: impl Fn(Position) -> Terrain) -> Option<Island> {
    let size = Size::new(side, side).unwrap();
    let mut bytes = vec![0; Map::bytes_needed(size)];
    let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
    let bunch = rng.pick(&[side, side, side, side * 2 / 5]) as i32;
    let is_water = |cell| !size.contains(cell) || terrain(cell) == Terrain::Water;
    for cell in size.cells() {
        builder.set(cell, terrain(cell));
        let is_on_shore = Direction::ORTHOGONAL.iter().any(|to| is_water(cell + to.offset()));
        let is_chosen = cell.x < bunch && (is_on_shore || (cell.x + 5 * cell.y) % 64 == 0);
        if terrain(cell) == Terrain::Land && is_chosen {
            builder.set_arrival_point(cell);
        }
    }
    builder.finish().ok().map(Island::from)
}
