//! Verifies a replay as it arrives.

use embedded_io::Read;

use super::body::{DecodeError, Entries, Header, LONGEST_ENTRY, longest_header, longest_tail};
use super::envelope::Frame;
use super::verify::Playback;
use super::{Outcome, ReplayError, Replayable};
use crate::{Map, Setup, Size};

/// A streaming verifier, which reads from an [`embedded_io::Read`] and keeps only the replay's
/// header. It accepts and rejects exactly what [`Replay`](super::Replay) does.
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
/// # let mut game = Game::new(&setup, sight, &mut storage)?;
/// # let mut bytes = [0; 256];
/// # let mut writer = replay::Writer::new(&mut bytes[..], &setup, "strip", ["ada"])?;
/// # game.submit(Action::Retire)?;
/// # writer.event(replay::Event::Action(Action::Retire))?;
/// # let unused = writer.finish_game(&mut game)?.len();
/// # let file = &bytes[..bytes.len() - unused];
/// // One player, and 8 bytes for the names "strip" and "ada".
/// let mut buffer = vec![0; replay::buffer_needed(size, 1, 8)];
/// let reader = replay::Reader::new(file, &mut buffer)?;
/// let mut game = Game::new(reader.setup(), sight, &mut storage)?;
/// assert_eq!(reader.verify(&mut game)?.seats()[0].cells, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<'a, R> {
    header: Header<'a>,
    input: Input<R>,
    /// The part of the buffer after the header.
    window: &'a mut [u8],
    filled: usize,
}

/// Why a [`Reader`] failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError<E> {
    /// The source failed.
    #[error("cannot read the replay: {0}")]
    Source(E),
    /// The buffer is full with the replay's first bytes, and nothing more has been read.
    #[error("the replay's header is damaged, or too large for the buffer; see `buffer_needed`")]
    BufferTooSmall,
    /// The replay is invalid.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// Returns the size of buffer, in bytes, with which a [`Reader`] reads any replay of this map size
/// and number of players. `name_bytes` is the total length of the map's and the players' names.
pub const fn buffer_needed(size: Size, players: usize, name_bytes: usize) -> usize {
    longest_header(players) + Map::bytes_needed(size) + name_bytes + window_needed(players)
}

/// Nothing marks the last entry, so what could be the result is held back until the source ends.
const fn window_needed(players: usize) -> usize {
    longest_tail(players) + LONGEST_ENTRY
}

impl<'a, R: Read> Reader<'a, R> {
    /// Reads the header into `buffer`. The replay ends where `source` does, as a file's does.
    pub fn new(source: R, buffer: &'a mut [u8]) -> Result<Self, ReadError<R::Error>> {
        Self::open(Input::new(source, false), buffer)
    }

    /// Reads the header from a source with no end, such as a UART. The replay ends at the first end
    /// mark, and no byte after that is read.
    pub fn from_port(port: R, buffer: &'a mut [u8]) -> Result<Self, ReadError<R::Error>> {
        Self::open(Input::new(port, true), buffer)
    }

    fn open(mut input: Input<R>, buffer: &'a mut [u8]) -> Result<Self, ReadError<R::Error>> {
        if buffer.len() < window_needed(0) {
            return Err(ReadError::BufferTooSmall);
        }
        let filled = input.fill(buffer)?;
        let length = match header_length(&buffer[..filled], input.has_ended) {
            Ok(Some(length)) if input.frame.has_known_body() => length,
            Ok(None) if input.frame.has_known_body() => return Err(ReadError::BufferTooSmall),
            unreadable => {
                // An error in the frame explains one in the header, so it is reported first.
                while !input.has_ended {
                    input.fill(buffer)?;
                }
                input.frame.check()?;
                return Err(unreadable.err().unwrap_or(ReplayError::Damaged).into());
            }
        };
        let (header, window) = buffer.split_at_mut(length);
        let header = Header::take(&mut &*header).map_err(|(_, error)| error)?;
        Ok(Self { header, input, window, filled: filled - length })
    }

    /// The map, rules and starts, from which to make the [`Game`](crate::Game). They have not yet
    /// been checked against the checksum.
    pub const fn setup(&self) -> &Setup<'a> {
        &self.header.setup
    }

    /// The map's name. Like the players' names, it is not trusted.
    pub const fn map_name(&self) -> &'a str {
        self.header.map_name
    }

    /// The players' names in seat order.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a, R> {
        self.header.names()
    }

    /// Reads the rest, and plays it in `game`, which is new from [`setup`](Self::setup). It returns
    /// the recorded result if the moves end the game with it.
    pub fn verify(mut self, game: &mut impl Replayable) -> Result<Outcome, ReadError<R::Error>> {
        let seats = self.header.seats();
        let mut playback = Playback::new(game);
        let mut play = |action| playback.play(action);
        let mut entries = Entries::default();
        while !self.input.has_ended {
            let certain = self.filled - longest_tail(seats);
            let done = certain - entries.read(&self.window[..certain], &mut play);
            self.window.copy_within(done.., 0);
            self.filled -= done;
            self.filled += self.input.fill(&mut self.window[self.filled..])?;
        }
        self.input.frame.check()?;
        let (_, outcome) = entries.finish(&self.window[..self.filled], seats, &mut play)?;
        playback.compare(&outcome)?;
        Ok(outcome)
    }
}

/// Where the entries begin, or `None` if the buffer that `bytes` fill is too small to go on.
#[inline(never)]
fn header_length(bytes: &[u8], is_whole: bool) -> Result<Option<usize>, ReplayError> {
    let mut rest = bytes;
    match Header::take(&mut rest) {
        Ok(header) if !is_whole && rest.len() < window_needed(header.seats()) => Ok(None),
        Ok(_) => Ok(Some(bytes.len() - rest.len())),
        Err((DecodeError::Incomplete, _)) if !is_whole => Ok(None),
        Err((_, error)) => Err(error),
    }
}

/// A source whose bytes all pass through the check of the frame.
struct Input<R> {
    source: R,
    frame: Frame,
    stops_at_end_mark: bool,
    has_ended: bool,
}

impl<R: Read> Input<R> {
    fn new(source: R, stops_at_end_mark: bool) -> Self {
        Self { source, frame: Frame::new(), stops_at_end_mark, has_ended: false }
    }

    /// Fills all of `buffer` unless the replay ends first, and returns the number of bytes.
    fn fill(&mut self, buffer: &mut [u8]) -> Result<usize, ReadError<R::Error>> {
        let mut filled = 0;
        while filled < buffer.len() && !self.has_ended {
            let end = if self.stops_at_end_mark { filled + 1 } else { buffer.len() };
            let count = self.source.read(&mut buffer[filled..end]).map_err(ReadError::Source)?;
            self.frame.update(&buffer[filled..][..count]);
            self.has_ended = count == 0 || self.stops_at_end_mark && self.frame.is_at_end_mark();
            filled += count;
        }
        Ok(filled)
    }
}
