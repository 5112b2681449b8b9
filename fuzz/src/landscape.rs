use arbitrary::Arbitrary;
use explorandum_core::Position;
use explorandum_model::{World, mix};

/// An island: scattered water and mountains, with blocks painted over them.
#[derive(Arbitrary, Debug)]
pub struct Landscape {
    size: (u8, u8),
    arrival: (u8, u8),
    salt: u8,
    /// The density of mountains in 256ths, after squaring, so that thin scatters are common.
    mountains: u8,
    water: u8,
    blocks: Vec<Block>,
}

#[derive(Arbitrary, Debug)]
struct Block {
    corner: (u8, u8),
    /// The block's width and height, four bits each.
    size: u8,
    symbol: u8,
}

impl Landscape {
    /// The island, no wider or taller than `side`, and one of its arrival points.
    pub fn draw(&self, side: u8) -> (World, Position) {
        let [width, height] = [self.size.0, self.size.1].map(|byte| usize::from(byte % side) + 1);
        let place = |(x, y): (u8, u8)| (usize::from(x) % width, usize::from(y) % height);
        let scattered = |x: usize, y: usize| {
            let [first, second, ..] =
                mix((x << 16 | y << 8) as u64 | u64::from(self.salt)).to_le_bytes();
            let is_under = |roll: u8, part: u8| u16::from(roll) < u16::from(part).pow(2) / 256;
            match (is_under(first, self.mountains), is_under(second, self.water)) {
                (true, _) => '^',
                (_, true) => '~',
                _ => '.',
            }
        };
        let mut rows: Vec<Vec<_>> =
            (0..height).map(|y| (0..width).map(|x| scattered(x, y)).collect()).collect();
        for block in self.blocks.iter().take(32) {
            let ((x, y), size) = (place(block.corner), usize::from(block.size));
            for row in rows.iter_mut().skip(y).take(size / 16 + 1) {
                let symbol = ['^', '.', '~', 'S'][usize::from(block.symbol % 4)];
                row[x..width.min(x + size % 16 + 1)].fill(symbol);
            }
        }
        let (x, y) = place(self.arrival);
        rows[y][x] = 'S';
        let rows: Vec<_> = rows.into_iter().map(String::from_iter).collect();
        (World::drawn(&rows.join("\n")), Position::new(x as i32, y as i32))
    }
}
