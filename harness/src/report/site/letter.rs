//! What only one entrant may see: her bot's own words when it failed.

use std::fmt::Write;

use crate::report::coaching::{Failures, Season};
use crate::util::{OutputKind, text};

const OPENING: &str = "Explorandum: a private report for ";

pub(super) const LETTER: OutputKind = OutputKind { name: "letter", is_text: true };

pub(super) fn to(season: &Season, entrant: usize) -> String {
    let results = &season.results[entrant];
    let failed: u64 = results.failures.iter().map(|failures| failures.count).sum();
    let mut letter = format!(
        "{OPENING}{}\n\nYour bot played {}, and failed in {failed}.\n",
        season.names[entrant],
        text::count(results.overall.count, "game"),
    );
    for Failures { first, count, .. } in &results.failures {
        let games = text::count(*count, "game");
        let _ = writeln!(letter, "\nIn {games}, as at hour {} of game {}:", first.hour, first.game);
        let _ = writeln!(letter, "  It {}.", first.reason);
        letter.extend(first.stderr.iter().map(|line| format!("    | {line}\n")));
        let _ = writeln!(letter, "  Fix: {}.", first.fix);
    }
    letter
}
