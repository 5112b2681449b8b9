//! Parses comma-separated lists of values.

use explorandum_engine::{Hour, Range};

use super::common;
use crate::util::warn;

/// A number up to this, followed by three digits, must have a thousands separator, as in `1,500`.
const SURELY_THOUSANDS: u32 = 5;
const PERHAPS_THOUSANDS: u32 = 19;

#[derive(Clone)]
pub(super) struct List<T>(Vec<T>);

/// Returns the values of all the lists, without duplicates.
pub(super) fn distinct<T: Copy + PartialEq>(lists: &[List<T>]) -> Vec<T> {
    let mut values = Vec::new();
    for &value in lists.iter().flat_map(|list| &list.0) {
        if !values.contains(&value) {
            values.push(value);
        }
    }
    values
}

fn parse<T, E: ToString>(text: &str, item: fn(&str) -> Result<T, E>) -> Result<List<T>, String> {
    if text.trim_end().ends_with(',') {
        return Err(
            "the list ends in a comma; put no space after its commas, or put it in quotes".into()
        );
    }
    text.split(',')
        .map(|part| item(part).map_err(|error| error.to_string()))
        .collect::<Result<_, _>>()
        .map(List)
}

pub(super) fn ranges(text: &str) -> Result<List<Range>, String> {
    parse(text, common::parse_range)
}

pub(super) fn hours(text: &str) -> Result<List<Hour>, String> {
    let list = parse(text, common::parse_hour)?;
    let parts = Vec::from_iter(text.split(','));
    for (pair, before) in parts.windows(2).zip(&list.0) {
        let [first, second] = [pair[0].trim(), pair[1]];
        if second.len() != 3 || second.starts_with(' ') || before.0 == 0 {
            continue;
        }
        let joined = format!("{first}{second}");
        if second.starts_with('0') || before.0 <= SURELY_THOUSANDS {
            return Err(format!(
                "commas separate the values of --hours; write {joined} for one value, or give --hours once for each"
            ));
        } else if before.0 <= PERHAPS_THOUSANDS {
            warn(format_args!("{first},{second} is two lengths of game; write {joined} for one"));
        }
    }
    Ok(list)
}
