//! Verifies a replay as it is read.

use std::io::{self, Cursor, Read};

use explorandum_core::Tally;
use explorandum_core::replay::{ReadError, Reader, Replayable};

use crate::replay::start;
use crate::{Action, Game, GameOver, Map, Outcome, Replay, ReplayError};

/// The buffer's initial size. It doubles until the header fits.
const FIRST_BUFFER: usize = 1 << 16;

/// Why a replay could not be verified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The reader failed.
    #[error("cannot read the replay: {0}")]
    Read(io::Error),
    /// The replay is invalid.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

impl Replay {
    /// Checks a replay as [`from_bytes`](Self::from_bytes) does, in memory that does not grow with
    /// its moves. It gives the finished game and the recorded result.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// # let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(1))?;
    /// # let mut recorder = Recorder::new(Vec::new(), &game, ["east"])?;
    /// # while recorder.submit(&mut game, Action::Step(Direction::E)).is_ok() {}
    /// # let bytes = recorder.finish(&game)?;
    /// let (end, outcome) = Replay::verify(&bytes[..])?; // or `File::open("game.replay")?`
    /// assert_eq!(end.digest(), outcome.digest());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(mut reader: impl Read) -> Result<(Game, Outcome), VerifyError> {
        let mut already_read = Vec::new();
        loop {
            let mut buffer = vec![0; FIRST_BUFFER.max(2 * already_read.len())];
            match play(Source(Cursor::new(already_read).chain(&mut reader)), &mut buffer) {
                Ok(result) => return Ok(result),
                Err(ReadError::Source(error)) => return Err(VerifyError::Read(error)),
                Err(ReadError::Replay(error)) => return Err(error.into()),
                Err(ReadError::BufferTooSmall) => already_read = buffer,
            }
        }
    }
}

fn play(
    source: Source<impl Read>,
    buffer: &mut [u8],
) -> Result<(Game, Outcome), ReadError<io::Error>> {
    let reader = Reader::new(source, buffer)?;
    let setup = reader.setup();
    let mut game = start(setup, &Map::new(reader.map_name(), setup.map().into()));
    reader.verify(&mut game).map(|outcome| (game, outcome))
}

impl Replayable for Game {
    #[inline]
    fn submit(&mut self, action: Action) -> Result<(), GameOver> {
        Game::submit(self, action)
    }

    fn final_tally(&self) -> Option<Tally> {
        self.is_over().then(|| self.tally())
    }

    fn count_available(&mut self) -> u32 {
        self.available()
    }
}

struct Source<R>(R);

impl<R> embedded_io::ErrorType for Source<R> {
    type Error = io::Error;
}

impl<R: Read> embedded_io::Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}
