//! Helpers for JSON output.

use std::io::{self, Write};

use explorandum_engine::Range;
use serde::Serialize;

/// Converts a range to a JSON number, such as `5` or `2.5`.
pub(crate) fn range(range: Range) -> serde_json::Number {
    range.to_string().parse().expect("a range prints as a decimal")
}

pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

pub(crate) fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
