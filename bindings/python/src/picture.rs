//! A game's claims and explorers, as pixels or as text for a terminal.

use std::fmt::Write;

use explorandum_engine::palette::{self, BLACK, Rgb, Spot, WHITE};
use explorandum_engine::{Game, Position};
use numpy::IntoPyArray;
use numpy::ndarray::Array3;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{Argument, invalid};

/// Any map gives a square of this side, so that one video can hold them all.
const PIXELS: usize = 512;
const MAX_COLUMNS: usize = 128;
const SMALLEST_PIN: f32 = 4.0;

pub fn render<'py>(py: Python<'py>, game: &Game, mode: &str) -> PyResult<Argument<'py>> {
    match mode {
        "rgb_array" => Ok(py.detach(|| pixels(game)).into_pyarray(py).into_any()),
        "ansi" => Ok(PyString::new(py, &text(game)).into_any()),
        _ => Err(invalid(format!("the render modes are 'rgb_array' and 'ansi', not {mode:?}"))),
    }
}

fn colour(game: &Game, cell: Position) -> Rgb {
    let owner = game.claim(cell).map(|claim| claim.owner.index());
    palette::spot(Spot { terrain: game.map().terrain(cell), owner })
}

fn pixels(game: &Game) -> Array3<u8> {
    let [width, height] =
        [game.map().size().width(), game.map().size().height()].map(|side| side as f32);
    let scale = PIXELS as f32 / (width.max(height) + 2.0 * game.range().radius() as f32);
    let pin = (scale / 2.0).max(SMALLEST_PIN) / scale;
    let pixel = |index: usize| {
        let along = |pixel: usize, side: f32| {
            (pixel as f32 + 0.5 - PIXELS as f32 / 2.0) / scale + side / 2.0
        };
        let (x, y) = (along(index % PIXELS, width), along(index / PIXELS, height));
        for (seat, explorer) in game.explorers().iter().enumerate() {
            let (east, south) =
                (explorer.position.x as f32 + 0.5 - x, explorer.position.y as f32 + 0.5 - y);
            match (east * east + south * south) / (pin * pin) {
                ..0.4 => return palette::seat(seat),
                ..1.0 => return WHITE,
                ..1.6 => return BLACK,
                _ => {}
            }
        }
        colour(game, Position::new(x.floor() as i32, y.floor() as i32))
    };
    let bytes = Vec::from_iter((0..PIXELS * PIXELS).flat_map(pixel));
    Array3::from_shape_vec((PIXELS, PIXELS, 3), bytes).expect("each pixel has three bytes")
}

/// Draws the game as text, which shows the terrain and the explorers even without its colours.
fn text(game: &Game) -> String {
    let (width, height) = (game.map().size().width() as i32, game.map().size().height() as i32);
    let step = (width.max(height) as usize).div_ceil(MAX_COLUMNS);
    let block = |cell: Position| (cell.x / step as i32, cell.y / step as i32);
    let mut text = String::new();
    for y in (0..height).step_by(step) {
        for cell in (0..width).step_by(step).map(|x| Position::new(x, y)) {
            let seat = game
                .explorers()
                .iter()
                .position(|explorer| block(explorer.position) == block(cell));
            let symbol = seat.map_or(game.map().terrain(cell).symbol().into(), palette::letter);
            let background = colour(game, cell);
            let [ink, background] =
                [palette::ink(background), background].map(|[r, g, b]| format!("2;{r};{g};{b}"));
            let _ = write!(text, "\x1b[38;{ink};48;{background}m{symbol} ");
        }
        text += "\x1b[0m\n";
    }
    let _ = write!(text, "Hour {} of {}:", game.hour(), game.hours());
    for (seat, &cells) in game.scores().iter().enumerate() {
        let percent = 100.0 * f64::from(cells) / f64::from(game.available());
        let _ = write!(text, "  {} {percent:.1}%", palette::letter(seat));
    }
    text + "\n"
}
