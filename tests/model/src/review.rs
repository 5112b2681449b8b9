use std::collections::HashSet;

use explorandum_core::{Action, Offset, Position, Seat, Terrain};

use crate::game::step;
use crate::{Game, World};

/// The exact part of one explorer's review.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// Land, water and mountain.
    pub kept: [u32; 3],
    /// The same for each quarter of the game.
    pub kept_by_quarter: [[u32; 3]; 4],
    /// How many cells the explorer saw.
    pub seen: u32,
    /// By the owner's seat.
    pub lost_to: Vec<u32>,
    /// Tied, by at most a cell, and by more.
    pub lost_by: [u32; 3],
    /// Fruitful, fruitless, on known ground, blocked, waiting and unused.
    pub hours: [u32; 6],
    /// The hours of its steps that are credited with no cell.
    pub barren: u32,
}

impl Figures {
    /// The figures of `seat` in a `game` that was played on `world` for `hours`.
    pub fn of(
        seat: Seat,
        start: Position,
        game: &Game,
        world: &World,
        hours: u32,
        seed: u64,
    ) -> Self {
        let mut figures = Self { lost_to: vec![0; game.walkers.len()], ..Self::default() };
        let mut credited_hours = HashSet::new();
        for (cell, owners, owner) in game.ledger.claims(seed) {
            let Some(best) = game.ledger.best_of(seat, cell) else { continue };
            figures.seen += 1;
            if owner == seat {
                let terrains = [Terrain::Land, Terrain::Water, Terrain::Mountain];
                let terrain = terrains.iter().position(|&each| each == world.terrain(cell));
                let terrain = terrain.expect("these are all");
                figures.kept[terrain] += 1;
                figures.kept_by_quarter[(4 * best.hour / (hours + 1)) as usize][terrain] += 1;
                credited_hours.insert(best.hour);
                continue;
            }
            figures.lost_to[owner.index()] += 1;
            let margin = f64::from(best.squared_distance).sqrt() - f64::from(owners).sqrt();
            figures.lost_by[usize::from(margin > 0.0) + usize::from(margin > 1.0)] += 1;
        }

        let mut stood_on = HashSet::<Offset>::new();
        for (turn, action) in game.turns.iter().filter(|(turn, _)| turn.seat == seat) {
            stood_on.insert(turn.position);
            let (length, goal) = match *action {
                Action::Step(way) => (1 + way.name().len() as u32, Some(turn.position + step(way))),
                Action::Wait => (1, None),
                Action::Retire => break,
            };
            if turn.hour + length > hours {
                break;
            }
            let is_credited = credited_hours.contains(&(turn.hour + length));
            let kind = match goal {
                None => 4,
                Some(_) if is_credited => 0,
                Some(goal) if world.terrain(start + goal) != Terrain::Land => 3,
                Some(goal) if stood_on.contains(&goal) => 2,
                Some(_) => 1,
            };
            figures.hours[kind] += length;
            figures.barren += if goal.is_some() && !is_credited { length } else { 0 };
        }
        figures.hours[5] = hours - figures.hours.iter().sum::<u32>();
        figures
    }
}
