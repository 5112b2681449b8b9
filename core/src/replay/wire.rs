//! The postcard records of format version 1. The order of their fields and variants is the format,
//! which is why they are apart from the public types.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::{Event, Fault, Outcome, SeatOutcome};
use crate::{Action, Colour, Direction, Hour, Mark, Offset, Seat};

#[derive(Serialize, Deserialize)]
pub(super) struct Header<'a> {
    pub(super) map_name: &'a str,
    pub(super) map: &'a [u8],
    pub(super) range_bits: u32,
    pub(super) hours: u32,
    pub(super) seed: u64,
    pub(super) players: u8,
}

/// One for each seat follows the header.
#[derive(Serialize, Deserialize)]
pub(super) struct Player<'a> {
    pub(super) name: &'a str,
    pub(super) start: (i32, i32),
}

/// Postcard writes a variant as its index, so an action is one byte.
#[derive(Serialize, Deserialize)]
pub(super) enum Entry<'a> {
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
    Note(&'a str),
    Mark { x: i32, y: i32, colour: Option<[u8; 3]> },
}

impl<'a> From<Event<'a>> for Entry<'a> {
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

impl<'a> From<Entry<'a>> for Event<'a> {
    #[inline]
    fn from(entry: Entry<'a>) -> Self {
        let step = |direction| Self::Action(Action::Step(direction));
        match entry {
            Entry::N => step(Direction::N),
            Entry::NE => step(Direction::NE),
            Entry::E => step(Direction::E),
            Entry::SE => step(Direction::SE),
            Entry::S => step(Direction::S),
            Entry::SW => step(Direction::SW),
            Entry::W => step(Direction::W),
            Entry::NW => step(Direction::NW),
            Entry::Wait => Self::Action(Action::Wait),
            Entry::Retire => Self::Action(Action::Retire),
            Entry::Note(text) => Self::Note(text),
            Entry::Mark { x, y, colour } => {
                Self::Mark(Mark::new(Offset::new(x, y), colour.map(Colour)))
            }
        }
    }
}

#[derive(Serialize)]
pub(super) struct Trailer {
    digest: u64,
    available: u32,
    seats: Vec<SeatTrailer, { Seat::COUNT }>,
}

/// A trailer is read as this and then seat by seat, which spares a chip's stack two lists.
#[derive(Deserialize)]
pub(super) struct TrailerHead {
    pub(super) digest: u64,
    pub(super) available: u32,
    pub(super) seats: usize,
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

impl From<&Outcome> for Trailer {
    fn from(outcome: &Outcome) -> Self {
        let seats = outcome.seats.iter().map(|seat| SeatTrailer {
            cells: seat.cells,
            status: match seat.failure {
                None => Status::Ok,
                Some((Fault::Timeout, hour)) => Status::Timeout(hour.0),
                Some((Fault::Crashed, hour)) => Status::Crashed(hour.0),
                Some((Fault::Invalid, hour)) => Status::Invalid(hour.0),
            },
            dropped_notes: seat.dropped_notes,
        });
        Self { digest: outcome.digest.0, available: outcome.available, seats: seats.collect() }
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
