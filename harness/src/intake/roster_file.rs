//! Writes a roster for a person to read and edit.

use super::{Program, RosterEntry};
use crate::entrant::discovery::Found;
use crate::util::{OutputKind, text};

const HEADER: &str = "\
# Each entrant's `command` runs in its `folder`, after any `build` has run there once.
# One with a `problem` does not play. To let it play, replace that line with a `command`.
";

pub(crate) const ROSTER: OutputKind = OutputKind { name: "roster", is_text: true };

pub(crate) fn write_roster(entries: &[RosterEntry]) -> String {
    String::from_iter([HEADER.into()].into_iter().chain(entries.iter().map(entry)))
}

fn entry(RosterEntry { name, id, late, origin, folder, program }: &RosterEntry) -> String {
    let line = |key, value: &str| format!("{key} = {}\n", toml::Value::from(value));
    let bot = match program {
        Program::Found(Found { recipe, language, .. }) => {
            let build =
                recipe.build.as_deref().map(|build| line("build", build)).unwrap_or_default();
            line("language", language) + &build + &line("command", &recipe.command)
        }
        Program::Problem(problem) => line("problem", &text::printable_lines(problem)),
        Program::Untried(why) => format!("# Not yet tried: {}\n", text::printable(why, 600)),
    };
    let id = id.as_ref().map(|id| line("id", &text::printable(id, 300))).unwrap_or_default();
    let late = if *late { "late = true\n" } else { "" };
    format!(
        "\n# From {}\n[[entrant]]\n{}{id}{late}{}{bot}",
        text::printable(&origin.join(", "), 300),
        line("name", &text::printable(name, 300)),
        line("folder", folder),
    )
}
