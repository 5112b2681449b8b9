//! Writes a replay as a game goes.

use postcard::ser_flavors::Flavor;
use serde::Serialize;

use super::envelope::{CRC, Checksum, END_MARK, START_MARK};
use super::wire::{Entry, SeatTrailer, Settings, TrailerHead};
use super::{Event, Outcome, SeatOutcome, VERSION};
use crate::{Game, Seat, Setup};

/// Where a replay's bytes go. Every [`embedded_io::Write`] is one, such as a `&mut [u8]` or a UART;
/// implement it for anything else. Most calls bring one byte.
pub trait Sink {
    /// What can go wrong in writing.
    type Error;

    /// Appends all of `bytes`.
    fn put(&mut self, bytes: &[u8]) -> Result<(), Self::Error>;

    /// Flushes any buffered bytes. It is called once, after the last byte.
    fn close(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl<W: embedded_io::Write> Sink for W {
    type Error = W::Error;

    #[inline]
    fn put(&mut self, bytes: &[u8]) -> Result<(), W::Error> {
        self.write_all(bytes)
    }

    fn close(&mut self) -> Result<(), W::Error> {
        self.flush()
    }
}

/// A recorder that writes a replay as the game goes, and holds none of it in memory.
///
/// ```
/// # use explorandum_core::*;
/// # let size = Size::new(5, 1)?;
/// # let mut bytes = vec![0; Map::bytes_needed(size)];
/// # let mut builder = MapBuilder::new(size, &mut bytes)?;
/// # size.cells().for_each(|cell| builder.set_arrival_point(cell));
/// # let map = builder.finish()?;
/// # const RANGE: Range = Range::whole(1).unwrap();
/// # let setup = Setup::new(map, RANGE, Hour(2), 7, Starts::Given(&[Position::new(0, 0)]))?;
/// # let (sight, mut storage) = (sight_table!(RANGE), [0; 16]);
/// let mut game = Game::new(&setup, sight, &mut storage)?;
/// let mut file = [0; 256];
/// let mut writer = replay::Writer::new(&mut file[..], &setup, "strip", ["ada"])?;
///
/// writer.event(replay::Event::Note("giving up"))?;
/// writer.event(replay::Event::Action(Action::Retire))?;
/// game.submit(Action::Retire)?;
///
/// let unused = writer.finish_game(&mut game)?.len();
/// assert!(file[..file.len() - unused].ends_with(&replay::END_MARK));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<S> {
    sink: S,
    checksum: Checksum,
}

impl<S: Sink> Writer<S> {
    /// Writes the header. `names` are the players' names in seat order; a missing one is empty.
    pub fn new<'n>(
        sink: S,
        setup: &Setup<'_>,
        map_name: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<Self, S::Error> {
        let mut writer = Self { sink, checksum: CRC.digest() };
        writer.put(&START_MARK)?;
        writer.put(&VERSION.to_le_bytes())?;
        writer.put_with_length(map_name.as_bytes())?;
        writer.put_with_length(setup.map().as_bytes())?;
        writer.record(&Settings {
            range_bits: setup.range().to_bits(),
            hours: setup.hours().0,
            seed: setup.seed(),
            players: setup.starts().len() as u8,
        })?;
        let names = names.into_iter().chain(core::iter::repeat(""));
        for (start, name) in setup.starts().iter().zip(names) {
            writer.put_with_length(name.as_bytes())?;
            writer.record(&(start.x, start.y))?;
        }
        Ok(writer)
    }

    /// Appends to the current turn. Notes and marks come before the turn's action.
    #[inline]
    pub fn event(&mut self, event: Event<'_>) -> Result<(), S::Error> {
        self.record(&Entry::from(event)).map(drop)
    }

    /// Writes the result of a game that is over and in which no bot failed, and returns the sink. It
    /// [counts the available cells](Game::count_available).
    pub fn finish_game<const SEATS: usize>(
        self,
        game: &mut Game<'_, SEATS>,
    ) -> Result<S, S::Error> {
        let available = game.count_available();
        let tally = game.claims().tally();
        let seat = |seat| SeatOutcome { cells: tally.cells(seat), ..SeatOutcome::default() };
        let players = game.explorers().len();
        let head = TrailerHead { digest: tally.digest().0, available, seats: players as u64 };
        self.end(&head, Seat::all().take(players).map(seat))
    }

    /// Writes any result, such as one with failures of bots, and returns the sink.
    pub fn finish(self, outcome: &Outcome) -> Result<S, S::Error> {
        let (digest, seats) = (outcome.digest().0, outcome.seats());
        let head =
            TrailerHead { digest, available: outcome.available(), seats: seats.len() as u64 };
        self.end(&head, seats.iter().copied())
    }

    fn end(
        mut self,
        head: &TrailerHead,
        seats: impl Iterator<Item = SeatOutcome>,
    ) -> Result<S, S::Error> {
        let mut length = self.record(head)?;
        for seat in seats {
            length += self.record(&SeatTrailer::from(seat))?;
        }
        self.put(&(length as u16).to_le_bytes())?;
        let Self { mut sink, checksum } = self;
        sink.put(&checksum.finalize().to_le_bytes())?;
        sink.put(&END_MARK)?;
        sink.close()?;
        Ok(sink)
    }

    fn put_with_length(&mut self, bytes: &[u8]) -> Result<(), S::Error> {
        self.record(&bytes.len())?;
        self.put(bytes)
    }

    #[inline]
    fn put(&mut self, bytes: &[u8]) -> Result<(), S::Error> {
        self.checksum.update(bytes);
        self.sink.put(bytes)
    }

    /// Writes a record and gives its length.
    #[inline]
    fn record(&mut self, record: &impl Serialize) -> Result<usize, S::Error> {
        let mut written = Ok(0);
        // These records can fail only in the sink, whose own error is kept in `written`.
        let _ = postcard::serialize_with_flavor(
            record,
            Adapter { writer: self, written: &mut written },
        );
        written
    }
}

struct Adapter<'a, S: Sink> {
    writer: &'a mut Writer<S>,
    written: &'a mut Result<usize, S::Error>,
}

impl<S: Sink> Flavor for Adapter<'_, S> {
    type Output = ();

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if let Ok(length) = *self.written {
            *self.written = self.writer.put(bytes).map(|()| length + bytes.len());
        }
        self.written.as_ref().map(drop).map_err(|_| postcard::Error::SerializeBufferFull)
    }

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
