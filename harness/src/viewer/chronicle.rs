//! Plays a game again, and writes down how it stands at each kept hour.

use explorandum_core::replay::{Event, Replay};
use explorandum_core::{Game, Seat, SightTable};

use super::grid::Grid;
use super::ledger::Ledger;
use super::lookout::Lookout;
use super::traveller::Traveller;
use crate::engine;

/// These two bound a browser's memory, however well the page deflates. A change takes 6 bytes there.
const MAX_CHANGES: usize = 40_000_000;
const MAX_STREAM_BYTES: usize = 160_000_000;

pub(super) struct Chronicle<'a> {
    pub(super) step: u32,
    /// How many hours have been kept.
    pub(super) frames: u32,
    /// How many changes of claim they hold.
    pub(super) changes: usize,
    pub(super) ledger: Ledger,
    pub(super) travellers: Vec<Traveller>,
    lookout: Lookout<'a>,
}

impl<'a> Chronicle<'a> {
    /// Every `step`th hour of a verified replay and its last, unless a browser could not hold them.
    pub(super) fn of(
        replay: &Replay<'a>,
        sight: SightTable<'a>,
        grid: Grid,
        step: u32,
    ) -> Option<Self> {
        let setup = replay.setup();
        let seats = Seat::all().zip(setup.starts());
        let mut chronicle = Self {
            step,
            frames: 0,
            changes: 0,
            ledger: Ledger::new(grid.area(), setup.range()),
            travellers: seats.map(|(seat, &start)| Traveller::new(seat, start, grid)).collect(),
            lookout: Lookout::new(setup.map(), sight),
        };
        chronicle.follow(replay)?;
        Some(chronicle)
    }

    fn follow(&mut self, replay: &Replay<'_>) -> Option<()> {
        let mut storage = Vec::new();
        let mut game = engine::start(replay.setup(), &mut storage);
        self.catch_up(&game);
        for event in replay.events() {
            let (Some((seat, _)), hour) = (game.turn(), game.hour()) else { break };
            self.travellers[seat.index()].hear(hour, event);
            if let Event::Action(action) = event {
                game.submit(action).expect("it is someone's turn");
            }
            if game.hour() > hour {
                // Until it catches up, the chronicle still has the hours that the game has left.
                while self.frames * self.step < game.hour().0 {
                    self.keep_hour()?;
                }
                self.catch_up(&game);
            }
        }
        self.keep_hour()
    }

    fn catch_up(&mut self, game: &Game<'_>) {
        let Self { travellers, lookout, ledger, .. } = self;
        for (traveller, explorer) in travellers.iter_mut().zip(game.explorers()) {
            traveller.stand_on(explorer.position, game.claims(), lookout, ledger);
        }
    }

    fn keep_hour(&mut self) -> Option<()> {
        for (traveller, gains) in self.travellers.iter_mut().zip(self.ledger.take_gains()) {
            traveller.write(&gains, &self.ledger, &mut self.lookout);
            self.changes += gains.len();
        }
        self.frames += 1;
        let bytes: usize = self.streams().map(<[u8]>::len).sum();
        (self.changes <= MAX_CHANGES && bytes <= MAX_STREAM_BYTES).then_some(())
    }

    pub(super) fn streams(&self) -> impl Iterator<Item = &[u8]> {
        self.travellers.iter().flat_map(Traveller::streams)
    }
}
