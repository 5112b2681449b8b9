//! The maps and walks that every side is timed on.

use explorandum_core::*;
use explorandum_model::World;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) const SIDE: usize = 128;
const START: Position = Position::new(65, 65);
/// Claims start afresh with each walk, so that they keep changing.
const STEPS_PER_WALK: usize = 250;
const WALKS: usize = 80;

pub(crate) struct Ground {
    pub(crate) name: &'static str,
    /// Row by row.
    pub(crate) mountains: Vec<bool>,
    pub(crate) world: World,
    pub(crate) walks: Vec<Vec<Position>>,
}

pub(crate) fn index(cell: Position) -> usize {
    cell.y as usize * SIDE + cell.x as usize
}

pub(crate) fn all() -> [Ground; 3] {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let scattered = (0..SIDE * SIDE).map(|_| random.next_u32() % 10 == 0).collect();
    [("open", vec![false; SIDE * SIDE]), ("10% scattered", scattered), ("40% maze", maze(random))]
        .map(|(name, mountains)| Ground::new(name, mountains, random))
}

impl Ground {
    fn new(name: &'static str, mut mountains: Vec<bool>, random: &mut impl Rng) -> Self {
        mountains[index(START)] = false;
        let mut symbols: Vec<_> = mountains.iter().map(|&is| if is { '^' } else { '.' }).collect();
        symbols[index(START)] = 'S';
        let rows: Vec<_> = symbols.chunks(SIDE).map(String::from_iter).collect();
        let world = World::drawn(&rows.join("\n"));
        let mut here = START;
        let steps = std::iter::repeat_with(|| Direction::ALL[random.next_u32() as usize % 8]);
        let mut path = steps.filter_map(|step| {
            here = Some(here + step.offset()).filter(|&to| world.terrain(to) == Terrain::Land)?;
            Some(here)
        });
        let walks = (0..WALKS).map(|_| path.by_ref().take(STEPS_PER_WALK).collect()).collect();
        Self { name, mountains, world, walks }
    }
}

/// Corridors one cell wide, dug depth first. Then walls are knocked out until 40% is left.
fn maze(random: &mut impl Rng) -> Vec<bool> {
    let size = Size::new(SIDE as u32, SIDE as u32).unwrap();
    let (mut mountains, mut trail) = (vec![true; SIDE * SIDE], vec![START]);
    while let Some(&here) = trail.last() {
        mountains[index(here)] = false;
        let ways = Direction::ORTHOGONAL.map(|to| (here + to.offset(), to.offset()));
        let undug = |&(wall, way): &(Position, Offset)| {
            size.contains(wall + way) && mountains[index(wall + way)]
        };
        let ways: Vec<_> = ways.into_iter().filter(undug).collect();
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let (wall, way) = ways[random.next_u32() as usize % ways.len()];
        mountains[index(wall)] = false;
        trail.push(wall + way);
    }
    let mut excess = mountains.iter().filter(|&&is| is).count() - SIDE * SIDE * 2 / 5;
    while excess > 0 {
        let at = random.next_u32() as usize % mountains.len();
        excess -= usize::from(std::mem::take(&mut mountains[at]));
    }
    mountains
}
