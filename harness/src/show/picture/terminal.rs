//! Draws a scene as characters, scaled to fit the screen.

use std::collections::HashMap;
use std::io::{self, Write};

use anstyle::Style;
use explorandum_engine::{Offset, Seat, Terrain};

use super::screen::Colours;
use super::{Pin, Scene, Screen, Spot, palette};

/// How many cells across a block a sampled scene reads.
const BLOCK_SAMPLES: usize = 4;

/// How many cells a place on the screen stands for, and how many characters wide it is.
#[derive(Clone, Copy)]
struct Scale {
    across: usize,
    down: usize,
    is_double: bool,
}

impl Scene<'_> {
    /// Draws the scene and its legend.
    pub(crate) fn write(&self, out: &mut impl Write, screen: &Screen) -> io::Result<()> {
        self.write_picture(out, screen)?;
        writeln!(out, "{}", self.legend(self.fit(screen), screen))
    }

    /// Draws the scene alone.
    pub(crate) fn write_picture(&self, out: &mut impl Write, screen: &Screen) -> io::Result<()> {
        let scale = self.fit(screen);
        let (width, height) = self.size();
        let place_of = |pin: &Pin| {
            let offset = pin.cell - self.bounds.0;
            (offset.x as usize / scale.across, offset.y as usize / scale.down)
        };
        let pins: HashMap<_, _> = self.pins.iter().map(|pin| (place_of(pin), pin)).collect();
        for row in 0..height.div_ceil(scale.down) {
            let mut line = String::new();
            let mut current = Style::new();
            for column in 0..width.div_ceil(scale.across) {
                let corner = (column * scale.across, row * scale.down);
                let (style, symbols) =
                    self.place(corner, scale, pins.get(&(column, row)).copied(), screen);
                if std::mem::replace(&mut current, style) != style {
                    line += &style.to_string();
                }
                line.extend(&symbols[..1 + usize::from(scale.is_double)]);
            }
            writeln!(out, "{}", format!("{line}{current:#}").trim_end())?;
        }
        Ok(())
    }

    /// Returns the largest scale that fits. A character is about twice as tall as it is wide.
    fn fit(&self, screen: &Screen) -> Scale {
        let (width, height) = self.size();
        if 2 * width <= screen.columns && height <= screen.rows {
            return Scale { across: 1, down: 1, is_double: true };
        }
        // In colour a character holds two cells. Without colour, a tall picture is better than losing rows.
        if screen.colours == Colours::None && width <= screen.columns && height <= screen.rows {
            return Scale { across: 1, down: 1, is_double: false };
        }
        let across = width.div_ceil(screen.columns).max(height.div_ceil(2 * screen.rows));
        Scale { across, down: 2 * across, is_double: false }
    }

    fn place(
        &self,
        (x, y): (usize, usize),
        scale: Scale,
        pin: Option<&Pin>,
        screen: &Screen,
    ) -> (Style, [char; 2]) {
        let whole = || self.most_common((x, y), (scale.across, scale.down));
        if screen.colours == Colours::None {
            return (Style::new(), pin.map_or_else(|| self.plain(whole(), scale), |pin| pin.plain));
        }
        if let Some(pin) = pin {
            return (screen.style(palette::BLACK, palette::WHITE), [pin.symbol, ' ']);
        }
        if scale.is_double {
            let (spot, background) = (whole(), palette::spot(whole()));
            let symbols = if spot.terrain == Terrain::Mountain { ['/', '\\'] } else { [' '; 2] };
            return (
                screen.style(palette::blend(background, palette::WHITE, 55), background),
                symbols,
            );
        }
        let half = |y| palette::spot(self.most_common((x, y), (scale.across, scale.across)));
        (screen.style(half(y), half(y + scale.across)), ['▀'; 2])
    }

    fn plain(&self, spot: Spot, scale: Scale) -> [char; 2] {
        let capital = spot.owner.map(palette::letter);
        let small = capital.and_then(|letter| letter.to_lowercase().next());
        match spot.terrain {
            Terrain::Land => [capital.unwrap_or('.'); 2],
            Terrain::Mountain => ['^', small.unwrap_or('^')],
            Terrain::Water if self.game.is_none() && !scale.is_double => ['~'; 2],
            Terrain::Water => [small.unwrap_or(if self.game.is_none() { '~' } else { ' ' }), ' '],
        }
    }

    /// Returns the most common terrain in a block of cells, and that terrain's most common owner.
    fn most_common(&self, (x, y): (usize, usize), (across, down): (usize, usize)) -> Spot {
        const TERRAINS: [Terrain; 3] = [Terrain::Water, Terrain::Mountain, Terrain::Land];
        let mut counts = [[0u32; Seat::COUNT + 1]; 3];
        let stride = if self.is_sampled { across.div_ceil(BLOCK_SAMPLES) } else { 1 };
        let along = |start, length| (start..start + length).step_by(stride);
        for (x, y) in along(y, down).flat_map(|y| along(x, across).map(move |x| (x, y))) {
            let spot = self.spot(self.bounds.0 + Offset::new(x as i32, y as i32));
            counts[spot.terrain as usize][spot.owner.map_or(0, |seat| seat + 1)] += 1;
        }
        let total = |terrain: &Terrain| counts[*terrain as usize].iter().sum::<u32>();
        let terrain = TERRAINS.into_iter().max_by_key(total).unwrap_or(Terrain::Water);
        let owners = counts[terrain as usize].iter().enumerate();
        let owner =
            owners.max_by_key(|&(_, count)| count).and_then(|(index, _)| index.checked_sub(1));
        Spot { terrain, owner }
    }

    fn legend(&self, scale: Scale, screen: &Screen) -> String {
        let symbols = match (self.game.is_some(), screen.colours) {
            (true, Colours::None) => {
                "[A] A's land  [a] A's sea  [.] unclaimed land  [^] mountain  [@] explorer"
            }
            (true, _) => {
                "Bright is claimed land, dark is claimed sea or mountain, letters are explorers"
            }
            (false, Colours::None) => "[.] land  [~] water  [^] mountain  [S] arrival point",
            (false, _) => "S is an arrival point",
        };
        match scale.down {
            1 => symbols.into(),
            2 if screen.colours != Colours::None => symbols.into(),
            down => format!("{symbols}\nEach character covers {} x {down} cells", scale.across),
        }
    }
}
