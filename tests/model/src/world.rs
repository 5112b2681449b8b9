use std::collections::HashSet;

use explorandum_core::{Map, MapBuilder, Offset, Position, Range, Size, Terrain};

/// Terrain as rows of symbols.
#[derive(Clone, Debug)]
pub struct World {
    rows: Vec<String>,
}

impl World {
    /// Rows of `.`, `~`, `^` and `S`, separated by white space.
    pub fn drawn(drawing: &str) -> Self {
        Self { rows: drawing.split_whitespace().map(String::from).collect() }
    }

    /// The island's width and height.
    pub fn size(&self) -> Size {
        Size::new(self.rows[0].len() as u32, self.rows.len() as u32).expect("a size within limits")
    }

    /// The engine's packed form of the same island.
    pub fn packed(&self) -> Vec<u8> {
        let mut bytes = vec![0; Map::bytes_needed(self.size())];
        let mut builder = MapBuilder::new(self.size(), &mut bytes).expect("enough storage");
        for cell in self.size().cells() {
            match self.symbol(cell) {
                b'S' => builder.set_arrival_point(cell),
                _ => builder.set(cell, self.terrain(cell)),
            }
        }
        builder.finish().expect("a drawing with an arrival point");
        bytes
    }

    fn symbol(&self, cell: Position) -> u8 {
        let row = usize::try_from(cell.y).ok().and_then(|y| self.rows.get(y));
        let symbol = row.and_then(|row| row.as_bytes().get(usize::try_from(cell.x).ok()?));
        symbol.copied().unwrap_or(b'~')
    }

    /// The terrain of any cell.
    pub fn terrain(&self, cell: Position) -> Terrain {
        match self.symbol(cell) {
            b'.' | b'S' => Terrain::Land,
            b'^' => Terrain::Mountain,
            _ => Terrain::Water,
        }
    }

    /// Every land cell.
    pub fn land(&self) -> Vec<Position> {
        self.size().cells().filter(|&cell| self.terrain(cell) == Terrain::Land).collect()
    }

    /// Whether the cell at `target` from `from` is in range and behind no mountain.
    pub fn sees(&self, from: Position, target: Offset, range: Range) -> bool {
        let (a, b) = (target.x.abs(), target.y.abs());
        if ((a * a + b * b) as u64) << 32 > u64::from(range.to_bits()).pow(2) {
            return false;
        }
        let cells = (0..=a).flat_map(|i| (0..=b).map(move |j| (i, j)));
        !cells.filter(|&(i, j)| 2 * (i * b - j * a).abs() <= a + b && (i, j) != (a, b)).any(
            |(i, j)| {
                let touched = from + Offset::new(i * target.x.signum(), j * target.y.signum());
                self.terrain(touched) == Terrain::Mountain
            },
        )
    }

    /// The offsets of all cells visible from a land cell, in reading order.
    pub fn visible(&self, from: Position, range: Range) -> Vec<Offset> {
        let reach = (range.to_bits() / 65536) as i32 + 1;
        let square =
            (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Offset::new(x, y)));
        square.filter(|&target| self.sees(from, target, range)).collect()
    }

    /// How many cells are visible from some land cell.
    pub fn available(&self, range: Range) -> usize {
        let from = |land| self.visible(land, range).into_iter().map(move |offset| land + offset);
        self.land().into_iter().flat_map(from).collect::<HashSet<_>>().len()
    }
}
