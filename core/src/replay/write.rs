use postcard::ser_flavors::Flavor;
use serde::Serialize;

use super::envelope::{CRC, Checksum, END_MARK, MAGIC};
use super::wire::{Entry, Header, Player, Trailer};
use super::{Event, Outcome, VERSION};
use crate::Setup;

/// Where a replay's bytes go: a file, a buffer or a UART. Most calls bring one byte.
pub trait Sink {
    /// What can go wrong in writing.
    type Error;

    /// Appends all of `bytes`.
    fn put(&mut self, bytes: &[u8]) -> Result<(), Self::Error>;
}

/// Writes a replay as the game goes, holding none of it in memory.
pub struct Writer<S> {
    sink: S,
    checksum: Checksum,
}

impl<S: Sink> Writer<S> {
    /// Writes the header. `names` are the players' in seat order; a missing one is empty.
    pub fn new<'n>(
        sink: S,
        setup: &Setup<'_>,
        map_name: &str,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<Self, S::Error> {
        let mut writer = Self { sink, checksum: CRC.digest() };
        writer.put(&MAGIC)?;
        writer.put(&VERSION.to_le_bytes())?;
        writer.record(&Header {
            map_name,
            map: setup.map().as_bytes(),
            range_bits: setup.range().to_bits(),
            hours: setup.hours().0,
            seed: setup.seed(),
            players: setup.starts().len() as u8,
        })?;
        let names = names.into_iter().chain(core::iter::repeat(""));
        for (start, name) in setup.starts().iter().zip(names) {
            writer.record(&Player { name, start: (start.x, start.y) })?;
        }
        Ok(writer)
    }

    /// Appends to the current turn. Notes and marks come before the turn's action.
    #[inline]
    pub fn event(&mut self, event: Event<'_>) -> Result<(), S::Error> {
        self.record(&Entry::from(event)).map(drop)
    }

    /// Writes the result and the checksum, and hands the sink back.
    pub fn finish(mut self, outcome: &Outcome) -> Result<S, S::Error> {
        let length = self.record(&Trailer::from(outcome))?;
        self.put(&(length as u16).to_le_bytes())?;
        let Self { mut sink, checksum } = self;
        sink.put(&checksum.finalize().to_le_bytes())?;
        sink.put(&END_MARK)?;
        Ok(sink)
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
