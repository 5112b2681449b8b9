//! Lines from the bot.

use core::fmt::{self, Write};

use explorandum_core::{Action, Hour, Mark, Offset};

use crate::colour;

/// A line from a bot. Its text is not trusted, and may hold any characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply<'a> {
    /// A `ready` line, with the bot's name, which may be empty.
    Ready(&'a str),
    /// A `move` or `retire` line.
    Act {
        /// What the explorer does.
        action: Action,
        /// The hour of the turn that this answers, if the bot echoes it.
        hour: Option<Hour>,
    },
    /// A `note` line, with its text.
    Note(&'a str),
    /// A `mark` line.
    Mark(Mark),
}

/// Why a `move` line is invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplyError {
    /// The word after `move` is not a direction.
    #[error("a direction is one of N, NE, E, SE, S, SW, W, NW and WAIT")]
    Direction,
    /// The value of `hour=` is not an hour.
    #[error("`hour=` takes the whole number that the turn had")]
    Hour,
}

impl<'a> Reply<'a> {
    /// Reads one line, with or without its newline. Case, extra spaces and a byte-order mark do
    /// not matter. A blank line or a stray debug print gives `None`.
    pub fn parse(line: &'a str) -> Result<Option<Self>, ReplyError> {
        let line = line.trim_start_matches('\u{feff}').trim_ascii();
        let is_space = |symbol: char| symbol.is_ascii_whitespace();
        let (keyword, rest) = line.split_once(is_space).unwrap_or((line, ""));
        let is = |known: &str| keyword.eq_ignore_ascii_case(known);
        let rest = rest.trim_ascii();
        let mut words = rest.split_ascii_whitespace();
        Ok(if is("move") {
            return read_move(words);
        } else if is("retire") {
            words.all(is_field).then_some(Self::Act { action: Action::Retire, hour: None })
        } else if is("ready") {
            Some(Self::Ready(rest))
        } else if is("note") {
            Some(Self::Note(rest))
        } else if is("mark") {
            read_mark(words).map(Self::Mark)
        } else {
            None
        })
    }
}

fn is_field(word: &str) -> bool {
    word.split_once('=').is_some_and(|(key, _)| !key.is_empty())
}

fn read_move<'a>(
    mut words: impl Iterator<Item = &'a str> + Clone,
) -> Result<Option<Reply<'a>>, ReplyError> {
    let Some(name) = words.next().filter(|_| words.clone().all(is_field)) else { return Ok(None) };
    let action = Action::from_move_name(name.as_bytes()).ok_or(ReplyError::Direction)?;
    let mut fields = words.filter_map(|field| field.split_once('='));
    let hour = match fields.find(|(key, _)| key.eq_ignore_ascii_case("hour")) {
        Some((_, value)) => Some(Hour(value.parse().map_err(|_| ReplyError::Hour)?)),
        None => None,
    };
    Ok(Some(Reply::Act { action, hour }))
}

fn read_mark<'a>(words: impl Iterator<Item = &'a str>) -> Option<Mark> {
    let mut words = words.peekable();
    let cell = Offset::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let colour = match words.next_if(|word| !is_field(word)) {
        Some(word) => Some(colour::parse(word)?),
        None => None,
    };
    words.all(is_field).then_some(Mark::new(cell, colour))
}

impl fmt::Display for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ready(name) => write_text(f, "ready", name),
            Self::Act { action: Action::Retire, .. } => f.write_str("retire"),
            Self::Act { action, hour: None } => write!(f, "move {action}"),
            Self::Act { action, hour: Some(hour) } => write!(f, "move {action} hour={hour}"),
            Self::Note(text) => write_text(f, "note", text),
            Self::Mark(Mark { cell, colour, .. }) => {
                write!(f, "mark {} {}", cell.x, cell.y)?;
                colour.map_or(Ok(()), |colour| write!(f, " {colour}"))
            }
        }
    }
}

/// A line break in the text becomes a space, or what follows it would be taken for another reply.
fn write_text(f: &mut fmt::Formatter<'_>, keyword: &str, text: &str) -> fmt::Result {
    f.write_str(keyword)?;
    text.lines().try_for_each(|line| f.write_char(' ').and_then(|()| f.write_str(line)))
}
