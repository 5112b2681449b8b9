//! Plays a game again, and writes down how it stands at each kept hour.

use explorandum_engine::{Event, Game, Replay, Seat};

use super::changes::ClaimChanges;
use super::explorer::ExplorerStreams;
use super::numbering::CellNumbering;

/// These two bound a browser's memory, however well the page deflates. A change takes 6 bytes there.
const MAX_CHANGES: usize = 40_000_000;
const MAX_STREAM_BYTES: usize = 160_000_000;

pub(super) struct Timeline {
    pub(super) step: u32,
    /// How many hours have been kept.
    pub(super) frames: u32,
    /// How many changes of claim they hold.
    pub(super) changes: usize,
    pub(super) claims: ClaimChanges,
    pub(super) explorers: Vec<ExplorerStreams>,
}

impl Timeline {
    /// Every `step`th hour of a verified replay and its last, unless a browser could not hold them.
    pub(super) fn of(replay: &Replay, grid: CellNumbering, step: u32) -> Option<Self> {
        let end = replay.end();
        let seats = Seat::all().zip(end.explorers().iter().map(|explorer| explorer.start));
        let mut timeline = Self {
            step,
            frames: 0,
            changes: 0,
            claims: ClaimChanges::new(grid.area(), end.range()),
            explorers: seats.map(|(seat, start)| ExplorerStreams::new(seat, start, grid)).collect(),
        };
        timeline.follow(replay)?;
        Some(timeline)
    }

    fn follow(&mut self, replay: &Replay) -> Option<()> {
        let mut game = replay.start();
        self.catch_up(&game);
        for event in replay.events() {
            let (Some((seat, _)), hour) = (game.turn(), game.hour()) else { break };
            self.explorers[seat.index()].hear(hour, event);
            if let Event::Action(action) = event {
                game.submit(action).expect("it is someone's turn");
            }
            if game.hour() > hour {
                // Until it catches up, the timeline still has the hours that the game has left.
                while self.frames * self.step < game.hour().0 {
                    self.keep_hour(&game)?;
                }
                self.catch_up(&game);
            }
        }
        self.keep_hour(&game)
    }

    fn catch_up(&mut self, game: &Game) {
        let Self { explorers, claims, .. } = self;
        for (streams, explorer) in explorers.iter_mut().zip(game.explorers()) {
            streams.stand_on(explorer.position, game, claims);
        }
    }

    fn keep_hour(&mut self, game: &Game) -> Option<()> {
        for (streams, gains) in self.explorers.iter_mut().zip(self.claims.take_gains()) {
            streams.write(&gains, &self.claims, game);
            self.changes += gains.len();
        }
        self.frames += 1;
        let bytes: usize = self.streams().map(<[u8]>::len).sum();
        (self.changes <= MAX_CHANGES && bytes <= MAX_STREAM_BYTES).then_some(())
    }

    pub(super) fn streams(&self) -> impl Iterator<Item = &[u8]> {
        self.explorers.iter().flat_map(ExplorerStreams::streams)
    }
}
