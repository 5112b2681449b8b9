//! Verifies a replay as it is read.
//!
//! Moves are played and dropped as they come. What is left at the end is a short replay without its
//! middle, which the ordinary reader judges.

use std::io::{self, Read};

use explorandum_core::Setup;
use explorandum_core::replay::{Replay as Record, read_head, take_event};

use crate::replay::start;
use crate::{Event, Game, Map, Outcome, Replay, ReplayError};

const CHUNK: u64 = 1 << 20;
/// More than can follow the last event: a result whose length is a `u16`, and the frame's end.
const HELD_BACK: usize = 1 << 17;
/// The checksum and the end mark.
const FRAME_END: usize = 12;

/// Why a replay could not be verified.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The reader failed.
    #[error("cannot read the replay: {0}")]
    Read(io::Error),
    /// The replay is at fault.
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
        let mut kept = Vec::new();
        let mut playing = None;
        while reader.by_ref().take(CHUNK).read_to_end(&mut kept).map_err(VerifyError::Read)? > 0 {
            playing = playing.or_else(|| Playing::begin(&kept));
            playing.iter_mut().for_each(|playing| playing.play_and_drop(&mut kept));
        }
        playing.iter().for_each(|playing| playing.adjust_checksum(&mut kept));
        let record = Record::from_bytes(&kept)?;
        let mut game = playing
            .map_or_else(|| new_game(record.setup(), record.map_name()), |playing| playing.game);
        record.verify_with(&mut game, Game::submit, |game| (game.is_over(), game.tally()))?;
        Ok((game, record.outcome().clone()))
    }
}

fn new_game(setup: &Setup<'_>, map_name: &str) -> Game {
    start(setup, &Map::new(map_name, setup.map().into()))
}

struct Playing {
    game: Game,
    head_length: usize,
    /// Of the head, and of all that has been dropped after it.
    checksum: crc32fast::Hasher,
}

impl Playing {
    fn begin(kept: &[u8]) -> Option<Self> {
        let (setup, map_name, head_length) =
            read_head(&kept[..kept.len().saturating_sub(HELD_BACK)])?;
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&kept[..head_length]);
        Some(Self { game: new_game(&setup, map_name), head_length, checksum })
    }

    /// It stops at what it cannot read or play, and leaves that to be judged.
    fn play_and_drop(&mut self, kept: &mut Vec<u8>) {
        let end = kept.len() - HELD_BACK;
        let mut unplayed = &kept[self.head_length..end];
        let mut after = unplayed;
        while let Some(event) = take_event(&mut after) {
            if matches!(event, Event::Action(action) if self.game.submit(action).is_err()) {
                break;
            }
            unplayed = after;
        }
        let played = self.head_length..end - unplayed.len();
        self.checksum.update(&kept[played.clone()]);
        kept.drain(played);
    }

    /// Makes the checksum right for what is kept, exactly if it was right for the whole.
    fn adjust_checksum(&self, kept: &mut [u8]) {
        let (checked, frame_end) = kept.split_at_mut(kept.len() - FRAME_END);
        let mut whole = self.checksum.clone();
        whole.update(&checked[self.head_length..]);
        let [whole, short] = [whole.finalize(), crc32fast::hash(checked)].map(u32::to_le_bytes);
        let stored = &mut frame_end[..whole.len()];
        if *stored == whole {
            stored.copy_from_slice(&short);
        } else if *stored == short {
            stored.copy_from_slice(&whole);
        }
    }
}
