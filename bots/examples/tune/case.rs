//! One seat in one generated game, whose rivals' moves are recorded once and then repeated.

use explorandum_bots::*;
use explorandum_core::*;
use explorandum_maps::Island;
use explorandum_model::mix;

use crate::picker::Picker;
use crate::{field, islands};

const RANGES: [u32; 10] = [1, 3, 3, 3, 5, 5, 5, 10, 10, 10];
const HOURS: [u32; 8] = [100, 150, 200, 300, 300, 500, 500, 900];
const PLAYERS: [usize; 7] = [2, 3, 4, 4, 6, 6, 8];

pub(crate) struct Case {
    island: Island,
    range: Range,
    hours: Hour,
    seed: u64,
    table: Vec<u64>,
    /// By seat. The candidate replaces seat 0.
    moves: Vec<Vec<Action>>,
    /// The candidate's last estimate of its cells over their true number, in the latest game.
    pub(crate) optimism: f64,
}

/// Keeps the number in the latest note.
struct Estimate(f64);

impl Notes for Estimate {
    fn note(&mut self, text: std::fmt::Arguments<'_>) {
        self.0 = text.to_string().split(' ').find_map(|word| word.parse().ok()).unwrap_or(self.0);
    }

    fn mark(&mut self, _: Mark) {}
}

impl Case {
    pub(crate) fn new(seed: u64) -> Self {
        let mut picker = Picker(mix(seed));
        let island = islands::island(&mut picker);
        let range = Range::whole(picker.among(&RANGES)).unwrap();
        let (hours, players) = (Hour(picker.among(&HOURS)), picker.among(&PLAYERS));
        let mut field: Vec<_> = (0..players).map(|_| field::rival(&mut picker)).collect();
        let table = vec![0; SightTable::words_needed(range)];
        let mut case = Self { island, range, hours, seed, table, moves: Vec::new(), optimism: 1.0 };
        case.moves = case.play(field.iter_mut().map(|bot| &mut **bot as &mut dyn Bot).collect()).1;
        case
    }

    /// The candidate's part of the claimed cells, where 1 is an even split.
    pub(crate) fn share(&mut self, candidate: &mut dyn Bot) -> f64 {
        let mut rivals: Vec<_> = self.moves[1..].iter().cloned().map(Script::new).collect();
        let bots = [candidate as &mut dyn Bot]
            .into_iter()
            .chain(rivals.iter_mut().map(|bot| bot as &mut dyn Bot));
        let (tally, moves) = self.play(bots.collect());
        let claimed: u32 = Seat::all().map(|seat| tally.cells(seat)).sum();
        f64::from(tally.cells(Seat::FIRST)) * moves.len() as f64 / f64::from(claimed)
    }

    fn play(&mut self, mut bots: Vec<&mut dyn Bot>) -> (Tally, Vec<Vec<Action>>) {
        let starts = if self.seed.is_multiple_of(12) {
            Starts::Shared(bots.len())
        } else {
            Starts::Dealt(bots.len())
        };
        let setup =
            Setup::new(self.island.map(), self.range, self.hours, self.seed, starts).unwrap();
        let mut storage = vec![0; setup.words_needed()];
        let sight = SightTable::build(self.range, &mut self.table).unwrap();
        let mut game = Game::new(&setup, sight, &mut storage).unwrap();
        Seat::all().zip(&mut bots).for_each(|(seat, bot)| bot.begin(&setup.briefing(seat)));
        let mut moves = vec![Vec::new(); bots.len()];
        let mut estimate = Estimate(0.0);
        while let Some((seat, observation)) = game.turn() {
            let notes: &mut dyn Notes =
                if seat == Seat::FIRST { &mut estimate } else { &mut NoNotes };
            let action = bots[seat.index()].turn(&observation, notes);
            moves[seat.index()].push(action);
            game.submit(action).unwrap();
        }
        let tally = game.claims().tally();
        self.optimism = estimate.0 / f64::from(tally.cells(Seat::FIRST).max(1));
        (tally, moves)
    }
}
