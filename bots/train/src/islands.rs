//! Maps to tune on: natural ones, and ones with the straight lines that people draw.

use explorandum_core::*;
use explorandum_maps::{Island, Recipe, Style};

use crate::picker::Picker;

const SIZES: [u32; 8] = [20, 26, 32, 40, 48, 56, 70, 110];

pub(crate) fn island(picker: &mut Picker) -> Island {
    let style = picker.among(Style::ALL);
    let side = picker.among(&SIZES);
    let seed = picker.fork().0;
    let natural = |side| Recipe::new(style, side, seed).unwrap().generate();
    let artificial = match picker.below(4) {
        0 => {
            let whole = natural(side * 3 / 2);
            let margin = Offset::new(side as i32 * 3 / 10, side as i32 * 3 / 10);
            typed(side * 9 / 10, |cell| whole.map().terrain(cell + margin))
        }
        1 => drawn(side * 9 / 10, picker),
        _ => None,
    };
    artificial.unwrap_or_else(|| natural(side))
}

/// A square, a disc or a ring, with blocks and lines of water and mountain on it.
fn drawn(side: u32, picker: &mut Picker) -> Option<Island> {
    let half = side as i32 / 2;
    let outer = picker.among(&[half, 2 * half]);
    let inner = picker.among(&[0, 0, half / 3, half * 2 / 3]);
    let blocks: Vec<_> = (0..picker.below(side / 2))
        .map(|_| {
            let long = 2 + picker.below(side / 2) as i32;
            let thick = picker.among(&[1, 1, 2, 4]);
            let (width, height) = picker.among(&[(long, thick), (thick, long)]);
            let (x, y) = (picker.below(side) as i32, picker.below(side) as i32);
            (x..x + width, y..y + height, picker.among(&[Terrain::Water, Terrain::Mountain]))
        })
        .collect();
    typed(side, |cell| {
        let squared = (cell - Position::new(half, half)).length_squared() as i32;
        let block = blocks.iter().find(|(xs, ys, _)| xs.contains(&cell.x) && ys.contains(&cell.y));
        match (inner * inner..outer * outer).contains(&squared) {
            true => block.map_or(Terrain::Land, |block| block.2),
            false => Terrain::Water,
        }
    })
}

/// Arrival points are all along the shore, and here and there inland.
fn typed(side: u32, terrain: impl Fn(Position) -> Terrain) -> Option<Island> {
    let size = Size::new(side, side).unwrap();
    let mut bytes = vec![0; Map::bytes_needed(size)];
    let mut builder = MapBuilder::new(size, &mut bytes).unwrap();
    let is_water = |cell| !size.contains(cell) || terrain(cell) == Terrain::Water;
    for cell in size.cells() {
        builder.set(cell, terrain(cell));
        let is_on_shore = Direction::ORTHOGONAL.iter().any(|to| is_water(cell + to.offset()));
        if terrain(cell) == Terrain::Land && (is_on_shore || (cell.x + 5 * cell.y) % 32 == 0) {
            builder.set_arrival_point(cell);
        }
    }
    builder.finish().ok().map(Island::from)
}
