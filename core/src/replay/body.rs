//! Decodes the records inside the frame: the header, the entries and the result.

use serde::Deserialize;

use super::ReplayError::{self, Malformed};
use super::envelope::{AFTER_BODY, BEFORE_BODY};
use super::wire::{Entry, SeatTrailer, Settings, TrailerHead};
use super::{Event, Outcome};
use crate::{Action, Digest, Hour, Map, Position, Range, Seat, Setup, Starts};

/// The maximum encoded lengths of a `u32` and of a `u64`, which may be padded.
const U32: usize = 5;
const U64: usize = 10;
/// The longest entry is a mark with a colour. A note's text is read in pieces.
pub(super) const LONGEST_ENTRY: usize = 3 * U32 + 4;

/// The maximum length up to the first entry, without the map and the names.
pub(super) const fn longest_header(players: usize) -> usize {
    BEFORE_BODY + 3 * U64 + 2 * U32 + 1 + players * (U64 + 2 * U32)
}

/// The maximum length after the last entry.
pub(super) const fn longest_tail(players: usize) -> usize {
    2 * U64 + U32 + players * 4 * U32 + size_of::<u16>() + AFTER_BODY
}

/// Why a record cannot be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DecodeError {
    /// More bytes may complete it.
    Incomplete,
    Invalid,
}

#[derive(Clone, Debug)]
pub(super) struct Header<'a> {
    pub(super) setup: Setup<'a>,
    pub(super) map_name: &'a str,
    players: &'a [u8],
}

impl<'a> Header<'a> {
    /// Takes the header from the start of a replay, and leaves `rest` at the first entry.
    pub(super) fn take(rest: &mut &'a [u8]) -> Result<Self, (DecodeError, ReplayError)> {
        let unreadable = |error| (error, Malformed("its header cannot be read"));
        let beyond_limits =
            (DecodeError::Invalid, Malformed("its settings are beyond the game's limits"));
        *rest = rest.get(BEFORE_BODY..).unwrap_or_default();
        let map_name = take_text(rest).map_err(unreadable)?;
        let map = Map::from_bytes(take_bytes(rest).map_err(unreadable)?)
            .map_err(|_| (DecodeError::Invalid, Malformed("its map cannot be read")))?;
        let Settings { range_bits, hours, seed, players: count } =
            take(rest).map_err(unreadable)?;
        let range = Range::from_bits(range_bits).ok_or(beyond_limits)?;
        let players = *rest;
        let mut starts = heapless::Vec::<_, { Seat::COUNT }>::new();
        for _ in 0..count {
            let (_, start) = take_player(rest)
                .map_err(|error| (error, Malformed("its players cannot be read")))?;
            starts.push(start).map_err(|_| beyond_limits)?;
        }
        match Setup::new(map, range, Hour(hours), seed, Starts::Given(&starts)) {
            Ok(setup) => Ok(Self { setup, map_name, players }),
            Err(_) => Err(beyond_limits),
        }
    }

    pub(super) fn seats(&self) -> usize {
        self.setup.starts().len()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut rest = self.players;
        (0..self.seats()).map_while(move |_| Some(take_player(&mut rest).ok()?.0))
    }
}

/// Checks entries that arrive in pieces.
#[derive(Default)]
pub(super) struct Entries {
    /// The bytes of the current note that are still to come.
    note_left: u64,
    is_invalid: bool,
}

impl Entries {
    /// Gives `play` the actions in `bytes`. It returns how many bytes at the end are an incomplete
    /// entry, which the next call must bring again.
    #[inline]
    pub(super) fn read(&mut self, mut bytes: &[u8], play: &mut impl FnMut(Action)) -> usize {
        while !bytes.is_empty() && !self.is_invalid {
            let step = match self.note_left {
                0 => take::<Entry<u64>>(&mut bytes).map(|entry| match entry.into_event() {
                    Ok(Event::Action(action)) => play(action),
                    Ok(_) => {}
                    Err(length) => self.note_left = length,
                }),
                _ => self.skip_text(&mut bytes),
            };
            match step {
                Ok(()) => {}
                Err(DecodeError::Incomplete) => return bytes.len(),
                Err(DecodeError::Invalid) => self.is_invalid = true,
            }
        }
        0
    }

    /// Reads the `rest` of a replay, which must include everything after the last entry. It returns
    /// the entries in `rest`, and the result.
    #[inline]
    pub(super) fn finish<'a>(
        mut self,
        rest: &'a [u8],
        seats: usize,
        play: &mut impl FnMut(Action),
    ) -> Result<(&'a [u8], Outcome), ReplayError> {
        let (entries, outcome) =
            split_outcome(rest, seats).ok_or(Malformed("its result cannot be read"))?;
        if outcome.seats().len() != seats {
            return Err(Malformed("its result is for another number of players"));
        }
        if self.read(entries, play) > 0 || self.note_left > 0 || self.is_invalid {
            return Err(Malformed("its moves cannot be read"));
        }
        Ok((entries, outcome))
    }

    fn skip_text(&mut self, bytes: &mut &[u8]) -> Result<(), DecodeError> {
        let here = self.note_left.min(bytes.len() as u64) as usize;
        let (length, step) = match str::from_utf8(&bytes[..here]) {
            Ok(_) => (here, Ok(())),
            Err(cut) if cut.error_len().is_none() && self.note_left > here as u64 => {
                (cut.valid_up_to(), Err(DecodeError::Incomplete))
            }
            Err(_) => return Err(DecodeError::Invalid),
        };
        *bytes = &bytes[length..];
        self.note_left -= length as u64;
        step
    }
}

/// Takes an event from entries that have been checked.
#[inline]
pub(super) fn take_event<'a>(bytes: &mut &'a [u8]) -> Option<Event<'a>> {
    let event = take::<Entry<u64>>(bytes).ok()?.into_event();
    event.or_else(|length| text(take_exactly(bytes, length)?).map(Event::Note)).ok()
}

/// The result comes last, followed by its length, so that it can be found without the moves.
fn split_outcome(rest: &[u8], seats: usize) -> Option<(&[u8], Outcome)> {
    let (body, length) = rest.get(..rest.len().checked_sub(AFTER_BODY)?)?.split_last_chunk()?;
    let start = body.len().checked_sub(u16::from_le_bytes(*length).into())?;
    if rest.len() - start > longest_tail(seats) {
        return None;
    }
    let (entries, mut trailer) = body.split_at_checked(start)?;
    let TrailerHead { digest, available, seats } = take(&mut trailer).ok()?;
    let mut outcome = Outcome { digest: Digest(digest), available, seats: heapless::Vec::new() };
    for _ in 0..seats {
        outcome.seats.push(take::<SeatTrailer>(&mut trailer).ok()?.into()).ok()?;
    }
    trailer.is_empty().then_some((entries, outcome))
}

fn take_player<'a>(rest: &mut &'a [u8]) -> Result<(&'a str, Position), DecodeError> {
    let name = take_text(rest)?;
    take(rest).map(|(x, y)| (name, Position::new(x, y)))
}

fn take_text<'a>(rest: &mut &'a [u8]) -> Result<&'a str, DecodeError> {
    text(take_bytes(rest)?)
}

/// Postcard would read the length as a `usize`, and so refuse on a chip what a host accepts.
fn take_bytes<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], DecodeError> {
    let length = take(rest)?;
    take_exactly(rest, length)
}

fn take_exactly<'a>(rest: &mut &'a [u8], length: u64) -> Result<&'a [u8], DecodeError> {
    usize::try_from(length)
        .ok()
        .and_then(|length| rest.split_off(..length))
        .ok_or(DecodeError::Incomplete)
}

fn text(bytes: &[u8]) -> Result<&str, DecodeError> {
    str::from_utf8(bytes).map_err(|_| DecodeError::Invalid)
}

#[inline]
fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, DecodeError> {
    let (record, rest) = postcard::take_from_bytes(bytes).map_err(|error| match error {
        postcard::Error::DeserializeUnexpectedEnd => DecodeError::Incomplete,
        _ => DecodeError::Invalid,
    })?;
    *bytes = rest;
    Ok(record)
}
