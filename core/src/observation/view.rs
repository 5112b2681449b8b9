use core::fmt;

use crate::bits::ones;
use crate::sight::Window;
use crate::{Map, Offset, Position, Range, Terrain, Visible};

const HIDDEN: u8 = b'?';
const ROW_END: u8 = b'/';
const MAX_SIDE: usize = 2 * Range::MAX.radius() as usize + 1;

/// The terrain that an explorer sees, by offset from its position.
///
/// Its text form is the square of side `2 · radius + 1`: rows from north to south joined by `/`,
/// with `?` for a cell that is not visible.
///
/// ```
/// use explorandum_core::{Offset, Terrain, View};
///
/// let view = View::from_text(b"?~?/..^/?.?").unwrap();
/// assert_eq!(view.get(Offset::new(1, 0)), Some(Terrain::Mountain));
/// assert_eq!(view.get(Offset::new(1, 1)), None);
/// assert_eq!(view.cells().count(), 5);
/// ```
#[derive(Clone, Copy)]
pub struct View<'a>(Source<'a>);

#[derive(Clone, Copy)]
enum Source<'a> {
    Game { map: &'a Map<'a>, from: Position, visible: Visible<'a> },
    Text { window: Window, rows: &'a [u8] },
}

/// One tile's visible cells, and which of its cells are land and mountain.
#[derive(Clone, Copy, Default)]
struct Planes {
    visible: u64,
    land: u64,
    mountains: u64,
}

impl Planes {
    #[inline]
    fn terrain(self, bit: u32) -> Terrain {
        Terrain::from_planes(self.land >> bit & 1 != 0, self.mountains >> bit & 1 != 0)
    }

    /// The symbols of the eight cells from `first_bit` on, computed in one word.
    #[inline]
    fn symbols(self, first_bit: u32) -> [u8; 8] {
        const ONES: u64 = u64::from_ne_bytes([1; 8]);
        let where_visible = |plane: u64, change: u8| {
            let bits = ((plane & self.visible) >> first_bit & 0xff) * ONES;
            let flags = ((bits & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES;
            flags * u64::from(change)
        };
        let water = Terrain::Water.symbol();
        let symbols = (ONES * u64::from(HIDDEN))
            ^ where_visible(u64::MAX, HIDDEN ^ water)
            ^ where_visible(self.land, water ^ Terrain::Land.symbol())
            ^ where_visible(self.mountains, water ^ Terrain::Mountain.symbol());
        symbols.to_le_bytes()
    }
}

impl<'a> View<'a> {
    /// Borrows the text form, or returns `None` if `rows` is malformed.
    pub fn from_text(rows: &'a [u8]) -> Option<Self> {
        let side = rows.iter().take_while(|&&symbol| symbol != ROW_END).count();
        if side % 2 == 0 || side > MAX_SIDE || rows.len() != side * (side + 1) - 1 {
            return None;
        }
        let is_symbol = |&symbol: &u8| symbol == HIDDEN || Terrain::from_symbol(symbol).is_some();
        let is_row = |row: &[u8]| row.len() == side && row.iter().all(is_symbol);
        let window = Window::with_radius(side as u32 / 2);
        rows.split(|&symbol| symbol == ROW_END)
            .all(is_row)
            .then_some(Self(Source::Text { window, rows }))
    }

    #[inline]
    pub(crate) const fn on(map: &'a Map<'a>, from: Position, visible: Visible<'a>) -> Self {
        Self(Source::Game { map, from, visible })
    }

    /// How many cells the view reaches north, east, south and west.
    #[inline]
    pub const fn radius(&self) -> u32 {
        self.window().radius() as u32
    }

    /// The terrain at `offset` from the explorer, if it is visible.
    #[inline]
    pub fn get(&self, offset: Offset) -> Option<Terrain> {
        match self.0 {
            Source::Game { map, from, visible } => {
                visible.contains(offset).then(|| map.terrain(from + offset))
            }
            Source::Text { .. } if offset.steps() > self.radius() => None,
            Source::Text { window, rows } => {
                let radius = window.radius();
                let index = (offset.y + radius) * (2 * radius + 2) + offset.x + radius;
                Terrain::from_symbol(*rows.get(index as usize)?)
            }
        }
    }

    /// Every visible cell. The order is unspecified, but the same for equal views.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = (Offset, Terrain)> + use<'a> {
        let view = *self;
        self.window().corners().enumerate().flat_map(move |(slot, corner)| {
            let planes = view.planes(slot, corner);
            ones(planes.visible).map(move |bit| (Window::cell(corner, bit), planes.terrain(bit)))
        })
    }

    /// Calls `visit` with each 8 × 8 tile of the square that covers the view, in reading order. It
    /// is the fast way to copy a view into bit planes. A tile is the bit masks of its visible land,
    /// water and mountains, in which column `x` of row `y` is bit `8 * y + x`. The explorer is at
    /// column 3 and row 3 of the middle tile.
    #[inline]
    pub fn for_each_tile(&self, mut visit: impl FnMut([u64; 3])) {
        let window = self.window();
        for slot in 0..window.tiles() {
            let Planes { visible, land, mountains } = self.planes(slot, window.corner_of(slot));
            visit([land, !(land | mountains), mountains].map(|plane| plane & visible));
        }
    }

    #[inline]
    const fn window(&self) -> Window {
        match self.0 {
            Source::Game { visible, .. } => visible.window,
            Source::Text { window, .. } => window,
        }
    }

    #[inline]
    fn planes(&self, slot: usize, corner: Offset) -> Planes {
        match self.0 {
            Source::Game { visible, .. } if visible.tile(slot) == 0 => Planes::default(),
            Source::Game { map, from, visible } => Planes {
                visible: visible.tile(slot),
                land: map.land.tile(from + corner),
                mountains: map.mountains.tile(from + corner),
            },
            Source::Text { .. } => (0..64).fold(Planes::default(), |planes, bit| {
                let terrain = self.get(Window::cell(corner, bit));
                Planes {
                    visible: planes.visible | u64::from(terrain.is_some()) << bit,
                    land: planes.land | u64::from(terrain == Some(Terrain::Land)) << bit,
                    mountains: planes.mountains
                        | u64::from(terrain == Some(Terrain::Mountain)) << bit,
                }
            }),
        }
    }
}

impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let window = match self.0 {
            Source::Game { visible, .. } => visible.window,
            Source::Text { rows, .. } => return write_ascii(f, rows),
        };
        let radius = window.radius();
        let rings = window.rings();
        let west = (-radius - Window::corner(-rings, 0).x) as usize;
        let east = west + 2 * radius as usize + 1;
        // Whole tiles are written, and the row is cut out of them.
        let mut row = [[0; 8]; MAX_SIDE.div_ceil(8)];
        let mut band = [Planes::default(); MAX_SIDE.div_ceil(8)];
        for y in -radius..radius + 1 {
            for ((symbols, planes), column) in row.iter_mut().zip(&mut band).zip(-rings..rings + 1)
            {
                let start = Offset::new(Window::corner(column, 0).x, y);
                let (slot, bit) = window.locate(start).ok_or(fmt::Error)?;
                if bit == 0 || y == -radius {
                    *planes = self.planes(slot, Offset::new(start.x, y - bit as i32 / 8));
                }
                *symbols = planes.symbols(bit);
            }
            let row = row.as_flattened_mut();
            if let Some(after) = row.get_mut(east) {
                *after = ROW_END;
            }
            let text = row.get(west..east + usize::from(y < radius)).ok_or(fmt::Error)?;
            write_ascii(f, text)?;
        }
        Ok(())
    }
}

fn write_ascii(f: &mut fmt::Formatter<'_>, text: &[u8]) -> fmt::Result {
    f.write_str(core::str::from_utf8(text).map_err(|_| fmt::Error)?)
}

// Not derived, since that would show a bot the whole map.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "View({self})")
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.radius() == other.radius() && self.cells().eq(other.cells())
    }
}

impl Eq for View<'_> {}
