//! Shortens entrants' names, and looks up a name that the user typed.

use crate::util::{Usage, text};

const LISTED: usize = 30;
const HEAD_CHARS: usize = 20;
const TAIL_CHARS: usize = 19;

/// Truncates names for reports. Names that would collide lose their middle instead of their end.
pub(crate) fn shortened(names: &[&str]) -> Vec<String> {
    let cut = Vec::from_iter(names.iter().map(|name| text::name(name)));
    let is_shared = |short: &String| cut.iter().filter(|&other| other == short).count() > 1;
    let shorten = |(name, short): (&&str, &String)| {
        if is_shared(short) { elide_middle(name) } else { short.clone() }
    };
    names.iter().zip(&cut).map(shorten).collect()
}

fn elide_middle(name: &str) -> String {
    let chars = Vec::from_iter(name.trim().chars());
    if chars.len() <= HEAD_CHARS + 1 + TAIL_CHARS {
        return text::name(name);
    }
    let ends = [&chars[..HEAD_CHARS], &['…'], &chars[chars.len() - TAIL_CHARS..]];
    text::name(&String::from_iter(ends.concat()))
}

/// Finds an entrant by its full or shortened name, ignoring case if that is unambiguous.
pub(crate) fn find(known: &[String], name: Option<&str>, option: &str) -> Result<usize, Usage> {
    let wanted = name.unwrap_or_default().trim();
    let forms = [wanted.into(), text::name(wanted), elide_middle(wanted)];
    let is_alike = |&entrant: &usize| {
        forms.iter().any(|form| form.to_lowercase() == known[entrant].to_lowercase())
    };
    let alike = Vec::from_iter((0..known.len()).filter(is_alike));
    let exact = known.iter().position(|known| known == wanted);
    if let Some(entrant) = exact.or((alike.len() == 1).then(|| alike[0])) {
        return Ok(entrant);
    }
    let problem = match name {
        Some(name) => format!("no entrant is named {}", text::quoted(name)),
        None => "a tournament is reviewed for one entrant".into(),
    };
    let listed = known[..known.len().min(LISTED)].join(", ");
    let more = if known.len() > LISTED { ", or another in the standings" } else { "" };
    Err(Usage(format!("{problem}; give {option} one of {listed}{more}")))
}
