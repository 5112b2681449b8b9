//! Prints the results of `check`'s probes.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::scoreboard;
use crate::bot::probe::Verdict;

pub(crate) fn write_result(out: &mut impl Write, verdict: &Verdict) -> io::Result<()> {
    let (colour, word) =
        if verdict.passed { (AnsiColor::Green, "ok  ") } else { (AnsiColor::Red, "FAIL") };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let when = verdict.failure.as_ref().map(|failure| format!(", at hour {}", failure.hour));
    writeln!(out, "{style}{word}{style:#}  {}{}", verdict.name, when.unwrap_or_default())?;
    verdict.failure.iter().try_for_each(|failure| scoreboard::write_failure(out, failure))
}

/// Writes a probe's advice, except for what an `earlier` probe gave.
pub(crate) fn write_advice(
    out: &mut impl Write,
    verdict: &Verdict,
    earlier: &[Verdict],
) -> io::Result<()> {
    let is_new = |advice: &&String| !earlier.iter().any(|verdict| verdict.advice.contains(advice));
    verdict.advice.iter().filter(is_new).try_for_each(|advice| writeln!(out, "  Advice: {advice}."))
}
