//! Writes a replay as a game goes.

use std::fmt;
use std::io::{self, BufWriter, Write};

use explorandum_core::Setup;
use explorandum_core::replay::{Sink, Writer};

use crate::{Action, Event, Game, GameOver, Mark, Notes, Outcome, Starts};

/// Records one game, from its first move to its last, in the format that `explorandum view` and
/// [`Replay`](crate::Replay) read. Give it to a bot as its [`Notes`] to keep those too.
///
/// ```
/// # use explorandum_engine::*;
/// let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(1))?;
/// let mut bot = Builtin::create_named("coast")?;
/// bot.begin(&game.briefings()[0]);
///
/// let mut recorder = Recorder::new(Vec::new(), &game, ["coast"])?; // or a `File`
/// while let Some((_, observation)) = game.turn() {
///     let action = bot.turn(&observation, &mut recorder);
///     recorder.submit(&mut game, action)?;
/// }
/// let bytes = recorder.finish(&game)?;
/// assert_eq!(Replay::from_bytes(bytes)?.end().digest(), game.digest());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recorder<W: Write> {
    writer: Writer<Stream<W>>,
    turns: u64,
    /// The first write error from a note or a mark, whose methods cannot return one.
    failure: Option<io::Error>,
}

/// Why recording failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The bytes cannot be written.
    #[error("cannot write the replay: {0}")]
    Write(io::Error),
    /// The game began as a guess, or has had a move that did not go through the recorder.
    #[error("a replay holds every move from hour 0; submit them all through the recorder")]
    MissedMoves,
    /// A move came after the last turn.
    #[error(transparent)]
    GameOver(#[from] GameOver),
    /// The game still has turns.
    #[error("the game is not over; play it out, or let its explorers retire")]
    Unfinished,
}

struct Stream<W: Write>(BufWriter<W>);

impl<W: Write> Sink for Stream<W> {
    type Error = io::Error;

    #[inline]
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }
}

impl<W: Write> Recorder<W> {
    /// Begins to record a new game into `out`, which it buffers. `names` are in seat order.
    pub fn new<'n>(
        out: W,
        game: &Game,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Result<Self, RecordError> {
        if game.turns > 0 || game.fixed.is_guess {
            return Err(RecordError::MissedMoves);
        }
        let starts = Vec::from_iter(game.explorers().iter().map(|explorer| explorer.start));
        let map = *game.map().packed();
        let setup =
            Setup::new(map, game.range(), game.hours(), game.seed(), Starts::Given(&starts))
                .expect("the game was started from the same");
        let writer = Writer::new(Stream(BufWriter::new(out)), &setup, game.map().name(), names);
        Ok(Self { writer: writer.map_err(RecordError::Write)?, turns: 0, failure: None })
    }

    /// Submits a move to `game`, and records it.
    #[inline]
    pub fn submit(&mut self, game: &mut Game, action: Action) -> Result<(), RecordError> {
        self.check(game)?;
        game.submit(action)?;
        self.writer.event(Event::Action(action)).map_err(RecordError::Write)?;
        self.turns += 1;
        Ok(())
    }

    /// Writes the result of a game that is over, and returns `out`.
    pub fn finish(self, game: &Game) -> Result<W, RecordError> {
        self.finish_with(game, &game.outcome())
    }

    /// Writes a custom result, such as [`Game::outcome`] with failures added, and returns `out`.
    pub fn finish_with(mut self, game: &Game, outcome: &Outcome) -> Result<W, RecordError> {
        self.check(game)?;
        if !game.is_over() {
            return Err(RecordError::Unfinished);
        }
        let Stream(buffer) = self.writer.finish(outcome).map_err(RecordError::Write)?;
        buffer.into_inner().map_err(|error| RecordError::Write(error.into_error()))
    }

    #[inline]
    fn check(&mut self, game: &Game) -> Result<(), RecordError> {
        if let Some(error) = &self.failure {
            return Err(RecordError::Write(io::Error::new(error.kind(), error.to_string())));
        }
        if game.turns == self.turns { Ok(()) } else { Err(RecordError::MissedMoves) }
    }

    fn annotate(&mut self, event: Event<'_>) {
        if self.failure.is_none() {
            self.failure = self.writer.event(event).err();
        }
    }
}

impl<W: Write> Notes for Recorder<W> {
    fn note(&mut self, text: fmt::Arguments<'_>) {
        self.annotate(Event::Note(&text.to_string()));
    }

    fn mark(&mut self, mark: Mark) {
        self.annotate(Event::Mark(mark));
    }
}

impl<W: Write> fmt::Debug for Recorder<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("turns", &self.turns).finish_non_exhaustive()
    }
}
