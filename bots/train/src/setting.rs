//! A generated game, without its players.

use explorandum_engine::*;
use explorandum_maps::Island;

use crate::islands;
use crate::rng::Rng;

const RANGES: [u32; 10] = [1, 3, 3, 3, 5, 5, 8, 8, 8, 10];
const HOURS: [u32; 8] = [100, 200, 200, 300, 400, 400, 500, 700];
const PLAYERS: [usize; 7] = [2, 3, 4, 5, 6, 6, 8];

pub(crate) struct Setting {
    pub(crate) island: Island,
    pub(crate) range: Range,
    pub(crate) hours: Hour,
    pub(crate) players: usize,
    pub(crate) is_start_shared: bool,
    seed: u64,
}

impl Setting {
    pub(crate) fn usual(rng: &mut Rng) -> Self {
        Self {
            island: islands::island(rng),
            range: Range::whole(rng.pick(&RANGES)).unwrap(),
            hours: Hour(rng.pick(&HOURS)),
            players: rng.pick(&PLAYERS),
            is_start_shared: rng.below(12) == 0,
            seed: rng.fork().0,
        }
    }

    /// A setting that sometimes has a rare range, length or number of players.
    pub(crate) fn any(rng: &mut Rng) -> Self {
        let mut setting = Self::usual(rng);
        if rng.below(4) == 0 {
            setting.range = Range::whole(rng.pick(&[1, 2, 2, 4, 7, 7, 14, 20, 30])).unwrap();
        }
        if rng.below(4) == 0 {
            setting.hours = Hour(rng.pick(&[20, 50, 50, 70, 250, 400, 700, 1500, 2500, 5000]));
        }
        if rng.below(6) == 0 {
            setting.players = rng.pick(&[2, 5, 10, 12, 12, 20]);
        }
        setting
    }

    pub(crate) fn start(&self) -> Game {
        let starts = if self.is_start_shared { Starts::Shared } else { Starts::Dealt };
        let map = Map::new("", self.island.clone());
        Game::new(&map, self.range, self.hours, self.seed, starts(self.players)).unwrap()
    }

    /// Plays the game, and calls `watch` on each turn.
    pub(crate) fn play(
        &self,
        bots: &mut [Box<dyn Bot>],
        mut watch: impl FnMut(Seat, &Observation<'_>),
    ) -> Game {
        let mut game = self.start();
        bots.iter_mut().zip(game.briefings()).for_each(|(bot, briefing)| bot.begin(briefing));
        while let Some((seat, observation)) = game.turn() {
            watch(seat, &observation);
            game.submit(bots[seat.index()].turn(&observation, &mut NoNotes)).unwrap();
        }
        game
    }
}
