//! Plays a game again, and writes down how it stands at each kept hour.

use explorandum_engine::{Event, Game, PlayerReview, Replay, Seat};

use super::changes::ClaimChanges;
use super::explorer::ExplorerStreams;
use super::numbering::CellNumbering;
use super::stream::Stream;
use super::waypoints::Waypoints;

/// These two bound a browser's memory, however well the page deflates. A change takes 6 bytes there.
const MAX_CHANGES: usize = 40_000_000;
const MAX_STREAM_BYTES: usize = 160_000_000;

pub(super) struct Timeline {
    pub(super) step: u32,
    /// How many hours have been kept.
    pub(super) frames: u32,
    /// Each kept hour, counted from the one before.
    hours: Stream,
    /// How many changes of claim they hold.
    pub(super) changes: usize,
    pub(super) claims: ClaimChanges,
    pub(super) explorers: Vec<ExplorerStreams>,
}

impl Timeline {
    /// Keeps every `step`th hour of a verified replay, the last, and the first and last of each
    /// finding in `reviews`. Returns `None` if a browser could not hold them.
    pub(super) fn of(
        replay: &Replay,
        grid: CellNumbering,
        step: u32,
        reviews: &[PlayerReview],
    ) -> Option<Self> {
        let end = replay.end();
        let kept = kept_hours(end.hours().0, step, reviews);
        let mut hours = Stream::default();
        kept.windows(2).for_each(|pair| hours.number((pair[1] - pair[0]) as usize));
        let explorers = Seat::all().zip(end.explorers()).map(|(seat, explorer)| {
            ExplorerStreams::new(seat, explorer.start, grid, Waypoints::new(seat, reviews, step))
        });
        let mut timeline = Self {
            step,
            frames: 0,
            hours,
            changes: 0,
            claims: ClaimChanges::new(grid.area(), end.range()),
            explorers: explorers.collect(),
        };
        timeline.follow(replay, &kept)?;
        Some(timeline)
    }

    fn follow(&mut self, replay: &Replay, kept: &[u32]) -> Option<()> {
        let mut game = replay.start();
        self.catch_up(&game);
        for event in replay.events() {
            let (Some((seat, _)), hour) = (game.turn(), game.hour()) else { break };
            self.explorers[seat.index()].record_event(hour, event);
            if let Event::Action(action) = event {
                game.submit(action).expect("it is someone's turn");
            }
            if game.hour() > hour {
                // Until it catches up, the timeline still has the hours that the game has left.
                while kept[self.frames as usize] < game.hour().0 {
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
        let explorers = self.explorers.iter().flat_map(ExplorerStreams::streams);
        [self.hours.bytes()].into_iter().chain(explorers)
    }
}

/// The hours to keep, in order, from 0 to `last`.
fn kept_hours(last: u32, step: u32, reviews: &[PlayerReview]) -> Vec<u32> {
    let findings = reviews.iter().flat_map(|review| &review.findings);
    let events = findings.flat_map(|finding| [finding.hours.start.0, finding.hours.end.0]);
    let mut hours = Vec::from_iter((0..last).step_by(step as usize).chain(events).chain([last]));
    hours.sort_unstable();
    hours.dedup();
    hours
}
