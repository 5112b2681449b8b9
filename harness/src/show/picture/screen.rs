//! The size and colour support of standard output.

use std::env;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Color, RgbColor, Style};

use super::palette::{self, Rgb};
use crate::os;

/// A picture may scroll, rather than shrink below this many rows.
const MIN_ROWS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colours {
    None,
    Indexed,
    Full,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Screen {
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) colours: Colours,
}

impl Screen {
    /// Returns the screen of standard output, less `text_rows` for the text beside the picture.
    pub(crate) fn of_stdout(text_rows: usize) -> Self {
        let variable =
            |name| env::var(name).ok()?.parse().ok().filter(|&number: &usize| number > 0);
        let (columns, rows) = os::terminal_size().unwrap_or_else(|| {
            (variable("COLUMNS").unwrap_or(80), variable("LINES").unwrap_or(200))
        });
        let colours = if AutoStream::choice(&std::io::stdout()) == ColorChoice::Never {
            Colours::None
        } else if env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit") {
            Colours::Full
        } else {
            Colours::Indexed
        };
        Self { columns, rows: rows.saturating_sub(text_rows).max(MIN_ROWS), colours }
    }

    /// Returns the same screen with a smaller size.
    pub(crate) fn part(self, columns: usize, rows: usize) -> Self {
        Self { columns: columns.max(1), rows: rows.max(1), ..self }
    }

    pub(crate) fn has_colour(&self) -> bool {
        self.colours != Colours::None
    }

    /// Returns a seat's letter on its colour.
    pub(crate) fn key(&self, seat: usize) -> String {
        let letter = palette::letter(seat);
        let colour = palette::seat(seat);
        let style = self.style(palette::ink(colour), colour);
        match self.colours {
            Colours::None => letter.into(),
            _ => format!("{style} {letter} {style:#}"),
        }
    }

    pub(crate) fn style(&self, foreground: Rgb, background: Rgb) -> Style {
        let colour = |[red, green, blue]: Rgb| match self.colours {
            Colours::None => None,
            Colours::Indexed => {
                Some(Color::Ansi256(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue))))
            }
            Colours::Full => Some(Color::Rgb(RgbColor(red, green, blue))),
        };
        Style::new().fg_color(colour(foreground)).bg_color(colour(background))
    }
}
