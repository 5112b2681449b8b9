//! Writes an entrant's private letter, which has the bot's own output from its failures.

use std::fmt::Write;

use crate::report::Results;
use crate::report::failures::Example;
use crate::util::{OutputKind, text};

pub(super) const LETTER: OutputKind = OutputKind { name: "letter", is_text: true };

pub(super) fn to(results: &Results, entrant: usize) -> String {
    let row = results.standings.row(entrant);
    let mut letter = format!(
        "Explorandum: a private report for {}\n\nYour bot played {}, and failed in {}.\n",
        row.name,
        text::count(row.games, "game"),
        row.failures,
    );
    letter.extend(results.standings.caveats(true).iter().map(|caveat| format!("{caveat}\n")));
    for kind in &results.entrants[entrant].failures.kinds {
        let _ = writeln!(letter, "\nIn {}:", text::count(kind.count, "game"));
        for (index, Example { first, count, .. }) in kind.examples.iter().enumerate() {
            let others = match count - 1 {
                0 => String::new(),
                others => format!(", and likewise in {}", text::count(others, "other game")),
            };
            let _ = writeln!(
                letter,
                "  It {}, at hour {} of game {}{others}.",
                first.reason, first.hour, first.game
            );
            letter.extend(first.stderr.iter().map(|line| format!("    | {line}\n")));
            if kind.examples.get(index + 1).is_none_or(|next| next.first.fix != first.fix) {
                let _ = writeln!(letter, "  Fix: {}.", first.fix);
            }
        }
        let unlisted = kind.count - kind.examples.iter().map(|example| example.count).sum::<u64>();
        if unlisted > 0 {
            let _ = writeln!(
                letter,
                "  Its output was different again in {}.",
                text::count(unlisted, "game")
            );
        }
    }
    letter
}
