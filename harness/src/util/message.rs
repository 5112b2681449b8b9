//! Prints errors, warnings and notes on standard error.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};

/// A usage error, such as conflicting arguments. It gives exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

pub(crate) fn print_error(message: impl Display) {
    say(AnsiColor::Red, "error", message);
}

pub(crate) fn warn(message: impl Display) {
    say(AnsiColor::Yellow, "warning", message);
}

pub(crate) fn inform(message: impl Display) {
    say(AnsiColor::Cyan, "note", message);
}

fn say(colour: AnsiColor, label: &str, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}
