//! The postcard records of format version 1. The order of their fields and variants is the format,
//! which is why they are apart from the public types.

use serde::{Deserialize, Serialize};

use super::{Event, Fault, SeatOutcome};
use crate::{Action, Colour, Direction, Hour, Mark, Offset};

/// The game's settings. They follow the map's name and the map, and precede each seat's name and
/// start.
#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    pub(super) range_bits: u32,
    pub(super) hours: u32,
    pub(super) seed: u64,
    pub(super) players: u8,
}

/// Postcard writes a variant as its index, so an action is one byte. A note is written with its
/// text, and read with only the text's length, since the text may not fit in a reader's buffer.
#[derive(Serialize, Deserialize)]
pub(super) enum Entry<Text> {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
    Wait,
    Retire,
    Note(Text),
    Mark { x: i32, y: i32, colour: Option<[u8; 3]> },
}

impl<'a> From<Event<'a>> for Entry<&'a str> {
    #[inline]
    fn from(event: Event<'a>) -> Self {
        match event {
            Event::Action(Action::Step(direction)) => match direction {
                Direction::N => Self::N,
                Direction::NE => Self::NE,
                Direction::E => Self::E,
                Direction::SE => Self::SE,
                Direction::S => Self::S,
                Direction::SW => Self::SW,
                Direction::W => Self::W,
                Direction::NW => Self::NW,
            },
            Event::Action(Action::Wait) => Self::Wait,
            Event::Action(Action::Retire) => Self::Retire,
            Event::Note(text) => Self::Note(text),
            Event::Mark(Mark { cell, colour }) => {
                Self::Mark { x: cell.x, y: cell.y, colour: colour.map(|colour| colour.0) }
            }
        }
    }
}

impl Entry<u64> {
    /// The event, or for a note the length of the text that follows.
    #[inline]
    pub(super) fn into_event(self) -> Result<Event<'static>, u64> {
        let step = |direction| Event::Action(Action::Step(direction));
        Ok(match self {
            Self::N => step(Direction::N),
            Self::NE => step(Direction::NE),
            Self::E => step(Direction::E),
            Self::SE => step(Direction::SE),
            Self::S => step(Direction::S),
            Self::SW => step(Direction::SW),
            Self::W => step(Direction::W),
            Self::NW => step(Direction::NW),
            Self::Wait => Event::Action(Action::Wait),
            Self::Retire => Event::Action(Action::Retire),
            Self::Note(length) => return Err(length),
            Self::Mark { x, y, colour } => {
                Event::Mark(Mark::new(Offset::new(x, y), colour.map(Colour)))
            }
        })
    }
}

/// The start of the result. A record for each seat follows, so that no list is built on the stack.
#[derive(Serialize, Deserialize)]
pub(super) struct TrailerHead {
    pub(super) digest: u64,
    pub(super) available: u32,
    pub(super) seats: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SeatTrailer {
    cells: u32,
    status: Status,
    dropped_notes: u32,
}

/// A failure carries its hour.
#[derive(Serialize, Deserialize)]
enum Status {
    Ok,
    Timeout(u32),
    Crashed(u32),
    Invalid(u32),
}

impl From<SeatOutcome> for SeatTrailer {
    fn from(seat: SeatOutcome) -> Self {
        let status = match seat.failure {
            None => Status::Ok,
            Some((Fault::Timeout, hour)) => Status::Timeout(hour.0),
            Some((Fault::Crashed, hour)) => Status::Crashed(hour.0),
            Some((Fault::Invalid, hour)) => Status::Invalid(hour.0),
        };
        Self { cells: seat.cells, status, dropped_notes: seat.dropped_notes }
    }
}

impl From<SeatTrailer> for SeatOutcome {
    fn from(seat: SeatTrailer) -> Self {
        let failure = match seat.status {
            Status::Ok => None,
            Status::Timeout(hour) => Some((Fault::Timeout, Hour(hour))),
            Status::Crashed(hour) => Some((Fault::Crashed, Hour(hour))),
            Status::Invalid(hour) => Some((Fault::Invalid, Hour(hour))),
        };
        Self { cells: seat.cells, failure, dropped_notes: seat.dropped_notes }
    }
}
