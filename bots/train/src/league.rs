//! The league: who `pioneer` is trained and judged against.

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::space::{Cyclist, Estimator};
use explorandum_bots::*;
use explorandum_core::*;

use crate::rivals::{Greedy, Habit, Seeker, Staller, Wanderer};
use crate::rng::Rng;

pub(crate) type Candidate = Pioneer<Vec<Tile>, Vec<Slot>, Vec<u8>>;

pub(crate) fn pioneer(effort: Effort) -> Candidate {
    Pioneer::new(effort, tiles(), slots(), vec![0; effort.workspace_needed()]).unwrap()
}

pub(crate) fn coast() -> Box<dyn Bot> {
    Box::new(Coast::new(tiles(), slots()))
}

fn tiles() -> Vec<Tile> {
    vec![Tile::EMPTY; 512]
}

fn slots() -> Vec<Slot> {
    vec![Slot::EMPTY; 16_384]
}

/// Makes the league's strongest member, which is some version of `pioneer`.
pub(crate) type Champion<'a> = &'a (dyn Fn() -> Box<dyn Bot> + Sync);

pub(crate) fn rival(rng: &mut Rng, champion: Champion<'_>) -> Box<dyn Bot> {
    let bot = sound_rival(rng, champion);
    match rng.below(12) {
        0 => Box::new(Staller { bot, last_hour: rng.below(300) }),
        _ => bot,
    }
}

/// Two in three seek the shore first.
fn sound_rival(rng: &mut Rng, champion: Champion<'_>) -> Box<dyn Bot> {
    let walker = || Navigator::new(tiles(), slots());
    let inland = match rng.below(3) {
        0 => Habit::Sweep { spacing: rng.among(&[2, 3, 5, 8]) },
        _ => Habit::Fill { squared: rng.among(&[1, 2, 8, 20]) },
    };
    match rng.below(20) {
        0..=2 => coast(),
        3..=7 => Box::new(Seeker {
            walker: walker(),
            habits: [Habit::Skirt { gap: rng.among(&[1, 1, 1, 2, 3]) }, inland],
            turning_hour: rng.among(&[80, 150, 250, u32::MAX]),
            is_shy: rng.below(4) == 0,
        }),
        8..=11 => Box::new(Greedy {
            walker: walker(),
            thirst: rng.among(&[1, 2, 4, 4]),
            radius: rng.among(&[2, 3, 5]),
        }),
        12 | 13 => Box::new(Frontier::new(tiles(), slots())),
        14 => Box::new(Seeker {
            walker: walker(),
            habits: [inland; 2],
            turning_hour: 0,
            is_shy: false,
        }),
        15 => Box::new(Cyclist::new(Estimator::Cardinal, tiles(), slots())),
        16 => Box::new(Wanderer { rng: rng.fork(), heading: Direction::N }),
        _ => champion(),
    }
}
