//! Compares the chart and the search with plain versions, in positions from seeded games.

extern crate std;
use std::vec;
use std::vec::Vec;

use explorandum_core::*;
use explorandum_maps::{Recipe, Style};

use super::beam::{HOURS_PER_CELL_APART, NEIGHBOURS, Path, discounts};
use super::chart::Chart;
use super::context::Context;
use super::evaluator::Evaluator;
use super::features::Features;
use super::frame::{BLOCK, sixteenths};
use super::network::{ONE, WEIGHTS};
use super::planner::Planner;
use super::{Effort, Pioneer};
use crate::memory::{Memory, Tile};
use crate::search::Slot;
use crate::{Bot, NoNotes, Random};

/// Calls `check` at some turns of a game at each of several ranges.
fn in_games(
    mut check: impl FnMut(&Chart<'_>, &Context<'_>, &Memory<Vec<Tile>>, Effort, &mut [u8]),
) {
    for (seed, range) in (0..).zip(["0", "1", "2.5", "3", "3.99", "4", "7.5", "8", "15", "31"]) {
        let style = Style::ALL[seed as usize % Style::ALL.len()];
        let island = Recipe::new(style, 40, seed).unwrap().generate();
        let range = range.parse().unwrap();
        let starts = if seed % 3 == 1 { Starts::Shared(4) } else { Starts::Dealt(4) };
        let setup = Setup::new(island.map(), range, Hour(120), seed, starts).unwrap();
        let mut table = vec![0; SightTable::words_needed(range)];
        let mut storage = vec![0; setup.words_needed()];
        let sight = SightTable::build(range, &mut table).unwrap();
        let mut game = Game::new(&setup, sight, &mut storage).unwrap();
        let effort = [Effort::LEAST, Effort::DEFAULT][seed as usize % 2];
        let workspace = vec![0xa5; effort.workspace_needed()];
        let mut bot =
            Pioneer::new(effort, vec![Tile::EMPTY; 400], [Slot::EMPTY; 400], workspace).unwrap();
        let mut rival = Random::default();
        bot.begin(&setup.briefing(Seat::FIRST));
        let mut turns = 0;
        while let Some((seat, observation)) = game.turn() {
            let action = if seat == Seat::FIRST {
                let action = bot.turn(&observation, &mut NoNotes);
                turns += 1;
                if turns % 20 == 5 {
                    bot.with_chart(&observation, |chart, context, memory, storage| {
                        check(chart, context, memory, effort, storage)
                    });
                }
                action
            } else {
                rival.turn(&observation, &mut NoNotes)
            };
            game.submit(action).unwrap();
        }
        assert!(turns > 25);
    }
}

#[test]
fn the_chart_has_all_that_is_known_and_counts_it_rightly() {
    in_games(|chart, context, memory, _, storage| {
        let frame = chart.frame;
        let count = |is_counted: &dyn Fn(Offset) -> bool| {
            let kinds = [
                (Terrain::Land, true),
                (Terrain::Water, true),
                (Terrain::Mountain, true),
                (Terrain::Water, false),
            ];
            let cells = frame.places().enumerate().filter(|&(_, place)| is_counted(place));
            let cells =
                Vec::from_iter(cells.map(|(at, _)| (chart.terrain(at), chart.depth(at) == 0)));
            kinds.map(|kind| cells.iter().filter(|&&cell| cell == kind).count())
        };
        for (at, place) in frame.places().enumerate() {
            let known = memory.get(frame.cell(place)).terrain();
            assert_eq!((chart.depth(at) == 0).then(|| chart.terrain(at)), known);
            if at % 29 == 0 {
                let plain = count(&|other| (other - place).steps() <= 1);
                assert_eq!(chart.count_around(place).to_array().map(usize::from), plain);
            }
        }
        let features = Features::new(chart, context, &mut &mut *storage);
        for block in (0..frame.blocks()).step_by(7) {
            let middle = frame.block_middle(block);
            let is_near = |other| (frame.block_middle(other) - middle).steps() <= 3 * BLOCK as u32;
            let cells = (0..frame.blocks()).filter(|&other| is_near(other)).count()
                * (BLOCK * BLOCK) as usize;
            let plain = count(&|place| is_near(frame.block(place)));
            assert_eq!(
                features.block(block)[12..16],
                plain.map(|count| (count * ONE as usize / cells) as i16)
            );
        }
    });
}

#[derive(Clone)]
struct PlainPlan {
    steps: Vec<Direction>,
    end: Offset,
    score: u32,
    covered: Vec<u8>,
}

/// The beam search with every cell evaluated first, no cache, and a new layer for each step tried.
fn plain_search(planner: &Planner<'_, Vec<Tile>>) -> PlainPlan {
    let Planner { chart, context, memory, effort, weights, last_path } = *planner;
    let frame = chart.frame;
    let mut scratch = vec![0; Evaluator::bytes_needed(&frame)];
    let mut evaluator = Evaluator::new(chart, context, weights, &mut scratch);
    let curves =
        Vec::from_iter(frame.places().enumerate().map(|(at, place)| evaluator.curve(place, at)));
    let extend = |plan: &PlainPlan, step: Direction, discount: u32| {
        let mut plan = plan.clone();
        plan.steps.push(step);
        plan.end = plan.end + step.offset();
        let (known, centre) = (memory.get(plan.end), frame.locate(plan.end));
        let mut gain = 0;
        for y in -frame.radius..=frame.radius {
            for place in (-frame.radius..=frame.radius).map(|x| centre + Offset::new(x, y)) {
                let (at, squared) =
                    (frame.index(place).unwrap(), (frame.cell(place) - plan.end).length_squared());
                if squared <= frame.range.squared() {
                    let worth = curves[at].worth(sixteenths(squared, frame.stride));
                    gain += u32::from(worth.saturating_sub(plan.covered[at]));
                    plan.covered[at] = plan.covered[at].max(worth);
                }
            }
        }
        plan.score += if known.is_walked() { 0 } else { gain * discount / 256 };
        let may_be_land = chart.may_be_land(frame.index(centre).unwrap());
        known.terrain().map_or(may_be_land, |_| known.is_land()).then_some(plan)
    };
    let last_path = Vec::from_iter(last_path);
    let mut best =
        PlainPlan { steps: vec![], end: context.here, score: 0, covered: vec![0; frame.area()] };
    let mut by_hour = vec![vec![best.clone()]];
    for (hour, discount) in (1..=frame.hours).zip(discounts(effort.horizon(frame.range))) {
        let mut candidates = Vec::new();
        for step in Direction::ALL.into_iter().filter(|step| step.hours() <= hour) {
            for (parent, plan) in by_hour[(hour - step.hours()) as usize].iter().enumerate() {
                candidates.extend(extend(plan, step, discount).map(|plan| (plan, parent, step)));
            }
        }
        candidates.sort_by_key(|(plan, parent, step)| {
            (!last_path.starts_with(&plan.steps), !plan.score, *parent, *step)
        });
        let mut kept = Vec::<PlainPlan>::new();
        for (plan, ..) in candidates {
            let near =
                kept.iter().filter(|it| (it.end - plan.end).steps() <= hour / HOURS_PER_CELL_APART);
            if near.count() < NEIGHBOURS as usize && kept.len() < effort.width() {
                if plan.score > best.score {
                    best = plan.clone();
                }
                kept.push(plan);
            }
        }
        by_hour.push(kept);
    }
    best
}

#[test]
fn the_search_finds_the_plan_that_a_plain_one_does() {
    let (mut last_path, mut steps) = (Path::default(), 0);
    in_games(|chart, context, memory, effort, storage| {
        let planner = Planner { chart, context, memory, effort, weights: &WEIGHTS, last_path };
        let plain = plain_search(&planner);
        // The least effort has no room to evaluate lazily, unless it is lent more.
        for storage in [storage, &mut vec![0x5a; 1 << 20]] {
            let plan = planner.plan(storage).plan;
            assert_eq!((Vec::from_iter(plan.path), plan.score), (plain.steps.clone(), plain.score));
            last_path = plan.path;
        }
        steps += plain.steps.len();
    });
    assert!(steps > 300, "{steps}");
}
