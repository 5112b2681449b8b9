//! The lines that are not rows: comments, a title, and Excel's `sep=` hint.

use super::token::{Token, is_padding};
use crate::Warning;
use crate::excerpt::Excerpt;
use crate::place::{Line, lines};
use crate::warning::WarningKind;

/// Returns the lines of the grid, and adds a warning if it skips a title.
pub(super) fn grid_lines<'a>(
    text: &'a str,
    warnings: &mut Vec<Warning>,
) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
    let lines = lines(text).filter(|&line| !is_comment(line) && !is_separator_hint(line));
    let title =
        lines.clone().find(|&line| !content(line).is_empty()).filter(|&line| is_title(line));
    if let Some(line) = title {
        warnings.push(
            WarningKind::Title { line: line.number, title: Excerpt::new(content(line)) }.into(),
        );
    }
    let title_line = title.map_or(0, |line| line.number);
    lines.filter(move |line| line.number > title_line)
}

/// Returns the lines without comments and a title. A row in unknown symbols looks like a title, so
/// a first line as long as the second is kept.
pub(super) fn lines_without_heading(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut lines = lines(text).filter(|&line| !is_comment(line) && !content(line).is_empty());
    let first = lines.next();
    let length = |line: Line<'_>| line.text.chars().count();
    let is_row = |&line: &Line<'_>| {
        !is_title(line) || lines.clone().next().map(length) == Some(length(line))
    };
    first.filter(is_row).into_iter().chain(lines)
}

fn content(line: Line<'_>) -> &str {
    line.text.trim_matches(is_padding)
}

fn is_comment(line: Line<'_>) -> bool {
    line.text.trim_start_matches(is_padding).starts_with("//")
}

fn is_separator_hint(line: Line<'_>) -> bool {
    line.number == 1 && content(line).eq_ignore_ascii_case("sep=")
}

fn is_title(line: Line<'_>) -> bool {
    let vote = |symbol| match Token::of(symbol) {
        Token::Unknown => 1,
        Token::Cells(..) => -1,
        _ => 0,
    };
    line.text.chars().map(vote).sum::<i64>() > 0
}
