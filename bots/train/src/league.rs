//! The league: who `pioneer` is trained and judged against.

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::space::{Cyclist, Estimator};
use explorandum_bots::*;
use explorandum_core::*;

use crate::rivals::{Greedy, Seeker, Staller, Strategy, Wanderer};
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
    let bot = working_rival(rng, champion);
    match rng.below(12) {
        0 => Box::new(Staller { bot, last_hour: rng.below(300) }),
        _ => bot,
    }
}

/// A rival that never stalls. Two in three seek the shore first.
fn working_rival(rng: &mut Rng, champion: Champion<'_>) -> Box<dyn Bot> {
    let walker = || Navigator::new(tiles(), slots());
    let inland = match rng.below(3) {
        0 => Strategy::Sweep { spacing: rng.pick(&[2, 3, 5, 8]) },
        _ => Strategy::Fill { squared: rng.pick(&[1, 2, 8, 20]) },
    };
    match rng.below(20) {
        0..=2 => coast(),
        3..=7 => Box::new(Seeker {
            walker: walker(),
            strategies: [Strategy::Skirt { gap: rng.pick(&[1, 1, 1, 2, 3]) }, inland],
            switch_hour: rng.pick(&[80, 150, 250, u32::MAX]),
            avoids_rivals: rng.below(4) == 0,
        }),
        8..=11 => Box::new(Greedy {
            walker: walker(),
            water_weight: rng.pick(&[1, 2, 4, 4]),
            radius: rng.pick(&[2, 3, 5]),
        }),
        12 | 13 => Box::new(Frontier::new(tiles(), slots())),
        14 => Box::new(Seeker {
            walker: walker(),
            strategies: [inland; 2],
            switch_hour: 0,
            avoids_rivals: false,
        }),
        15 => Box::new(Cyclist::new(Estimator::Cardinal, tiles(), slots())),
        16 => Box::new(Wanderer { rng: rng.fork(), heading: Direction::N }),
        _ => champion(),
    }
}
