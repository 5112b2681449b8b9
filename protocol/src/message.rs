//! Lines to the bot.

use core::fmt;

use explorandum_core::{Briefing, Hour, Range, Seat};

use crate::fields::Fields;
use crate::{Turn, VERSION};

/// A line from the harness.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box a turn with")]
pub enum Message<'a> {
    /// A game begins. Answer `ready`.
    Hello(Hello),
    /// It is the bot's turn. Answer with a move.
    Turn(Turn<'a>),
    /// The game is over. It needs no answer.
    End(End),
}

/// Why a line with a known keyword cannot be parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MessageError {
    /// A field is absent or out of order.
    #[error("the field `{0}=` is missing or out of order")]
    Missing(&'static str),
    /// A field has an invalid value.
    #[error("the field `{0}=` has a value that is not allowed")]
    Malformed(&'static str),
}

impl<'a> Message<'a> {
    /// Reads one line, with or without its newline. A line that a bot should skip, being blank or
    /// having a keyword from a later release, gives `None`.
    pub fn parse(line: &'a [u8]) -> Result<Option<Self>, MessageError> {
        let text = line.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let mut fields = Fields(text.split_ascii_whitespace());
        Ok(match fields.0.next() {
            Some("hello") => Some(Self::Hello(Hello::read(fields)?)),
            Some("turn") => Some(Self::Turn(Turn::read(fields)?)),
            Some("end") => Some(Self::End(End::read(fields)?)),
            _ => None,
        })
    }
}

impl fmt::Display for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello(hello) => hello.fmt(f),
            Self::Turn(turn) => crate::TurnLine(&turn.observation()).fmt(f),
            Self::End(end) => end.fmt(f),
        }
    }
}

/// The line that begins a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hello {
    /// The game's rules, and the bot's seat and seed.
    pub briefing: Briefing,
    /// The time limit for one answer, or 0 for none.
    pub turn_ms: u32,
    /// The time limit for all answers together, or 0 for none.
    pub game_ms: u32,
}

impl Hello {
    /// A `hello` line with these time limits, in milliseconds.
    pub const fn new(briefing: Briefing, turn_ms: u32, game_ms: u32) -> Self {
        Self { briefing, turn_ms, game_ms }
    }

    fn read(mut fields: Fields<'_>) -> Result<Self, MessageError> {
        fields.parse::<u32>("protocol")?;
        let seat = fields.read("seat", |seat| Seat::new(seat.parse().ok()?))?;
        let has_room = |players: &usize| (seat.index() + 1..=Seat::COUNT).contains(players);
        let players = fields.read("players", |players| players.parse().ok().filter(has_room))?;
        let range: Range = fields.parse("range")?;
        fields.read("radius", |radius| (radius.parse() == Ok(range.radius())).then_some(()))?;
        let hours = Hour(fields.parse("hours")?);
        let briefing = Briefing::new(seat, players, range, hours, fields.parse("seed")?);
        Ok(Self::new(briefing, fields.parse("turn_ms")?, fields.parse("game_ms")?))
    }
}

impl fmt::Display for Hello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { briefing: Briefing { seat, players, range, hours, seed, .. }, turn_ms, game_ms } =
            self;
        let radius = range.radius();
        write!(
            f,
            "hello protocol={VERSION} seat={seat} players={players} range={range} radius={radius} \
             hours={hours} seed={seed} turn_ms={turn_ms} game_ms={game_ms}"
        )
    }
}

/// The line that ends a game, with the bot's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct End {
    /// The cells that the bot owns.
    pub cells: u32,
    /// The cells that could be claimed.
    pub available: u32,
}

impl End {
    /// A result of `cells` out of `available`.
    pub const fn new(cells: u32, available: u32) -> Self {
        Self { cells, available }
    }

    fn read(mut fields: Fields<'_>) -> Result<Self, MessageError> {
        Ok(Self::new(fields.parse("cells")?, fields.parse("available")?))
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "end cells={} available={}", self.cells, self.available)
    }
}
