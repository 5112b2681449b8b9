//! The map as `human` has seen it, drawn around the explorer.

use std::collections::{HashMap, HashSet};

use anstyle::Style;
use explorandum_engine::{Direction, Observation, Offset, Terrain};

use crate::show::picture::Screen;
use crate::show::picture::palette::{self, BLACK, WHITE};

/// How much a remembered cell that is out of sight is darkened, in percent.
const FADED: u32 = 55;
/// The palette's sea is too dark against unknown cells.
const SEA: palette::Rgb = [0x24, 0x52, 0x8c];

/// The known cells, as offsets from the explorer's start.
#[derive(Default)]
pub(super) struct KnownMap {
    seen: HashMap<Offset, Terrain>,
    /// The cells from `around`, which are known even if they are out of sight.
    adjacent: HashMap<Offset, Terrain>,
    stood_on: HashSet<Offset>,
}

impl KnownMap {
    pub(super) fn add(&mut self, observation: &Observation<'_>) {
        let here = observation.position;
        self.stood_on.insert(here);
        self.seen.extend(observation.view.cells().map(|(cell, terrain)| (here + cell, terrain)));
        self.adjacent
            .extend(Direction::ALL.map(|way| (here + way.offset(), observation.around.get(way))));
    }

    pub(super) fn cells_seen(&self) -> usize {
        self.seen.len()
    }

    /// Returns the lines of the picture, in which a cell is two characters wide.
    pub(super) fn draw(
        &self,
        observation: &Observation<'_>,
        screen: &Screen,
        columns: usize,
        rows: usize,
    ) -> Vec<String> {
        let centred = |length: usize| (0..length as i32).map(move |at| at - length as i32 / 2);
        let line = |y| {
            let mut line = String::new();
            let mut current = Style::new();
            for x in centred(columns / 2) {
                let (style, symbols) = self.cell(Offset::new(x, y), observation, screen);
                if std::mem::replace(&mut current, style) != style {
                    line += &style.to_string();
                }
                line.extend(symbols);
            }
            format!("{line}{current:#}")
        };
        centred(rows).map(line).collect()
    }

    fn cell(
        &self,
        offset: Offset,
        observation: &Observation<'_>,
        screen: &Screen,
    ) -> (Style, [char; 2]) {
        let cell = observation.position + offset;
        let rival = observation.others.iter().find(|rival| rival.position == cell);
        let letter = rival.map(|rival| palette::letter(rival.seat.index()));
        if offset == Offset::ZERO {
            return (screen.style(BLACK, WHITE), ['@', letter.unwrap_or(' ')]);
        }
        if let Some((rival, letter)) = rival.zip(letter) {
            let colour = palette::seat(rival.seat.index());
            return (screen.style(palette::ink(colour), colour), [letter, ' ']);
        }
        let Some(&terrain) = self.seen.get(&cell).or(self.adjacent.get(&cell)) else {
            return (screen.style(BLACK, BLACK), [' '; 2]);
        };
        let is_in_sight = observation.view.get(offset).is_some();
        let symbol = if self.stood_on.contains(&cell) { 'o' } else { terrain.symbol().into() };
        let ground = if terrain == Terrain::Water { SEA } else { palette::terrain(terrain) };
        let ground = palette::blend(ground, BLACK, if is_in_sight { 0 } else { FADED });
        // Without colour, a cell in sight has its symbol twice.
        let second = if is_in_sight && !screen.has_colour() { symbol } else { ' ' };
        (screen.style(palette::blend(ground, WHITE, 50), ground), [symbol, second])
    }
}
