//! Parses the names that course systems give to uploads. It is fuzzed, and uses only `regex_lite`.

use std::sync::LazyLock;

use regex_lite::Regex;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(LATE_)?(anon_[^_]+)|([^ .]+?)(_LATE|_late)?_(\d+))_(?:(\d+)_(.+)|((?:text|link)\.html))$",
    )
});
/// A group's name may end in a number, which comes before the two ids.
static CANVAS_GROUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([^ .]+?_(\d{1,3}))_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$"));
static CANVAS_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(.+)-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.[^.]+)?$")
});
static DATED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\D+_20\d\d_[01]\d_[0-3]\d(\D|$)"));
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)_+(?:(\d+)_)?assignsubmission_[a-z]+_?(.*)$"));
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))?$"));
static BRIGHTSPACE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(\d+)-\d+ - (.+?) ?- ([^-]*\b20\d\d\b[^-]*?)(?: - (.+))?$"));
static BRIGHTSPACE_TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:([a-z]+)\.? (\d\d?)|(\d\d?) ([a-z]+)\.?),? (\d{4}),? (\d\d?)[:_.]?(\d\d)\W*(?:([ap])\.?m\.?)?$",
    )
});

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// The fields parsed from an upload's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) author: String,
    pub(super) id: Option<String>,
    pub(super) late: bool,
    pub(super) attempt: Attempt,
    /// The author's name for the file. It is empty for a folder and for a receipt.
    pub(super) file: String,
}

/// Orders a student's attempts: a later one is greater, unless its date is unreadable.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Attempt {
    #[default]
    Only,
    At(u64),
    Unreadable(String),
}

/// Parses `lovelaceada_LATE_4711_99_bot-1.py`, or a text entry's `lovelaceada_4711_text.html`.
pub(super) fn canvas(name: &str) -> Option<Label> {
    let found = CANVAS.captures(name).filter(|_| !DATED.is_match(name))?;
    let late = found.get(1).or(found.get(4)).is_some();
    // In `ada_104_9006_2_bot.py` the third number is the author's own. Ids are longer than that.
    let group = CANVAS_GROUP.captures(name).filter(|group| {
        let (number, id) = (group[2].len(), group[3].len());
        let is_short = id > number + usize::from(number == 3);
        !late
            && is_short
            && group.get(4).is_none_or(|file_id| file_id.len() >= id)
            && found.get(5).is_some_and(|first| first.end() == group[1].len())
    });
    let [author, id, file_id, file] = match &group {
        Some(group) => [group.get(1), group.get(3), group.get(4), group.get(5).or(group.get(6))],
        None => [
            found.get(2).or(found.get(3)),
            found.get(5),
            found.get(6),
            found.get(7).or(found.get(8)),
        ],
    };
    Some(Label {
        author: author?.as_str().into(),
        id: id.map(|id| id.as_str().into()),
        late,
        attempt: file_id.and_then(|id| id.as_str().parse().ok()).map_or(Attempt::Only, Attempt::At),
        file: file?.as_str().into(),
    })
}

/// Removes the `-1` or `-UUID` that Canvas adds to a name that it has had before.
pub(super) fn without_canvas_suffix(file: &str) -> String {
    CANVAS_SUFFIX.replace(file, "$1$2").into()
}

/// Parses `Ada Lovelace_4711_assignsubmission_file_`, as a folder or before a file's own name.
pub(super) fn moodle(name: &str) -> Option<Label> {
    let found = MOODLE.captures(name)?;
    let id = found.get(2).map(|id| id.as_str().into());
    Some(Label { author: found[1].trim().into(), id, file: found[3].into(), ..Label::default() })
}

/// Parses `HW_3_ada_attempt_2026-03-04-10-15-00_bot.py`. Its author is `HW_3_ada`, since one name
/// does not show where the assignment's ends.
pub(super) fn blackboard(name: &str) -> Option<Label> {
    let found = BLACKBOARD.captures(name)?;
    let attempt = Attempt::At(found[2].replace('-', "").parse().ok()?);
    let file = found.get(3).map_or("", |file| file.as_str()).into();
    Some(Label { author: found[1].into(), attempt, file, ..Label::default() })
}

/// Parses `101-55 - Ada Lovelace - Oct 5, 2026 222 PM`, as a folder or before ` - bot.py`.
pub(super) fn brightspace(name: &str) -> Option<Label> {
    let found = BRIGHTSPACE.captures(name)?;
    let date = found[3].trim();
    Some(Label {
        author: found[2].trim().into(),
        id: Some(found[1].into()),
        late: false,
        attempt: sortable_time(date).map_or_else(|| Attempt::Unreadable(date.into()), Attempt::At),
        file: found.get(4).map_or("", |file| file.as_str()).into(),
    })
}

/// Turns `Oct 5, 2026 222 PM` or `5 October, 2026 1422` into 202610051422.
fn sortable_time(date: &str) -> Option<u64> {
    let date = date.to_lowercase();
    let found = BRIGHTSPACE_TIME.captures(&date)?;
    let number = |group| found.get(group)?.as_str().parse::<u64>().ok();
    let month = found.get(1).or(found.get(4))?.as_str();
    let month = MONTHS.iter().position(|start| month.starts_with(start))? as u64 + 1;
    let hour = match found.get(8) {
        Some(half) => number(6)? % 12 + if half.as_str() == "p" { 12 } else { 0 },
        None => number(6)?,
    };
    let fields = [number(5)?, month, number(2).or(number(3))?, hour, number(7)?];
    Some(fields.iter().fold(0, |time, field| time * 100 + field))
}

/// Returns the longest common prefix of `names` that ends in `separator` and is followed by a name in each.
pub(super) fn shared_prefix<'a>(names: &[&'a str], separator: char) -> &'a str {
    let first = names.first().copied().unwrap_or_default();
    let leaves_names = |prefix: &&str| {
        let rest = |name: &&'a str| name.strip_prefix(prefix).unwrap_or_default();
        names.iter().map(rest).all(|rest| rest.starts_with(char::is_alphanumeric))
    };
    let mut prefixes = first.rmatch_indices(separator).map(|(at, end)| &first[..at + end.len()]);
    prefixes.find(leaves_names).unwrap_or_default()
}
