//! Compares the searches by bands and by tiles with the plain one, in whole games.

extern crate std;

use std::vec::Vec;
use std::{format, vec};

use explorandum_core::{Game, Hour, Range, Seat, Setup, SightTable, Starts};
use explorandum_maps::Recipe;
use explorandum_model::mix;

use super::*;
use crate::coast::NewShore;
use crate::frontier::FrontierGoal;
use crate::memory::Tile;

type Walker = Navigator<Vec<Tile>, Vec<Slot>>;

fn seek_both_ways<const PLANES: usize>(
    navigator: &mut Walker,
    max_hours: u32,
    goal: &impl Goal<Vec<Tile>, PLANES>,
) -> Sought {
    let mut plain = navigator.clone();
    plain.path_end = None;
    let usable = affordable(plain.slots.len(), plain.credit, SHORT_SEEK_SLOTS);
    let (expected, discovered) =
        plain.seek_by_cell(max_hours, &|memory, cell| goal.worth(memory, cell), usable);
    plain.extend_route();
    assert_eq!(navigator.seek_goal(max_hours, goal), expected);
    assert_eq!(
        (&navigator.route, navigator.credit),
        (&plain.route, plain.credit - price(discovered))
    );
    expected
}

fn roam_both_ways(navigator: &mut Walker, ahead: Direction, usable: usize) {
    let (mut plain, usable) = (navigator.clone(), usable.min(navigator.slots.len()));
    if let Some(found) = navigator.roam_by_tile(ahead.offset(), Slot::capacity(usable)) {
        assert_eq!(found, plain.roam_by_cell(ahead.offset(), usable));
        let way = |navigator: &Walker| {
            let end = navigator.path_end.unwrap();
            Vec::from_iter(search::stored_path::<Offset>(&navigator.slots, end))
        };
        assert_eq!(way(navigator), way(&plain));
        navigator.extend_route();
    }
}

#[test]
fn planes_give_the_plain_routes_and_cost_the_same_credit() {
    let (mut near, mut far, mut too_far, mut nowhere) = (0, 0, 0, 0);
    for case in 0..60 {
        let pick = |salt: u64, count: u64| (mix(case * 100 + salt) % count) as usize;
        let style = ["coast", "lakes", "ranges", "maze", "isles", "plain"][case as usize % 6];
        let recipe = format!("gen:{style},size={},seed={case}", [16, 40, 72][pick(0, 3)]);
        let island = recipe.parse::<Recipe>().unwrap().generate();
        let range: Range = ["1", "1.5", "3", "4.5", "5", "12.9"][pick(1, 6)].parse().unwrap();
        let mut table = vec![0; SightTable::words_needed(range)];
        let sight = SightTable::build(range, &mut table).unwrap();
        let setup = Setup::new(island.map(), range, Hour(900), case, Starts::Dealt(1)).unwrap();
        let mut storage = vec![0; setup.words_needed()];
        let mut game = Game::new(&setup, sight, &mut storage).unwrap();
        let (tiles, slots) = ([9, 200, 200][pick(2, 3)], [40, 400, 3000, 3000][pick(3, 4)]);
        let mut navigator = Navigator::new(vec![Tile::EMPTY; tiles], vec![Slot::EMPTY; slots]);
        navigator.begin(&setup.briefing(Seat::FIRST));
        navigator.credit = [INITIAL_CREDIT, INITIAL_CREDIT, 500][pick(4, 3)];

        while let Some((_, observation)) = game.turn() {
            navigator.observe(&observation);
            let roll = |salt, count| pick(u64::from(observation.hour.0) * 7919 + salt, count);
            let max_hours = if roll(0, 4) == 0 { roll(1, 70) as u32 } else { u32::MAX };
            let mut goal = FrontierGoal::new(range);
            (0..roll(2, 8).saturating_sub(4)).for_each(|_| goal.look_closer());
            let rarity = [3, 50, 900][roll(3, 3)];
            let scattered = Function(|_: &Memory<_>, cell: Offset| {
                3u32.saturating_sub((mix(cell.key().into()) % rarity) as u32)
            });
            if navigator.destination().is_none() || roll(4, 8) == 0 {
                match match roll(5, 6) {
                    0 => seek_both_ways(&mut navigator, max_hours, &NewShore),
                    1 => seek_both_ways(&mut navigator, max_hours, &scattered),
                    _ => seek_both_ways(&mut navigator, max_hours, &goal),
                } {
                    Sought::Found(cell) if (cell - navigator.here).steps() > 12 => far += 1,
                    Sought::Found(_) => near += 1,
                    Sought::TooFar => too_far += 1,
                    Sought::Nowhere => nowhere += 1,
                }
            }
            if roll(6, 30) == 0 {
                roam_both_ways(&mut navigator, Direction::ALL[roll(7, 8)], 4 + roll(8, 1000));
            }
            game.submit(navigator.step(&observation)).unwrap();
        }
    }
    let outcomes = [near, far, too_far, nowhere];
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}
