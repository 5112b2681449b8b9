//! Plays the four estimators at the game that they come from: in duels, and alone in a room.
//!
//! `cargo run --release -p explorandum-bots --example light_cycles`

use std::cmp::Ordering;

use explorandum_bots::space::{Board, Cycle, Estimates, Estimator, Turn};
use explorandum_core::{Direction, Position};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus as SeededRng;

const ESTIMATORS: [(&str, Estimator); 4] = [
    ("sectors", Estimator::Sectors),
    ("scouts", Estimator::Scouts { walkers: Estimator::DEFAULT_WALKERS }),
    ("cardinal", Estimator::Cardinal),
    ("flood", Estimator::Flood),
];
const DUEL_SIDE: i32 = 15;
const DUEL_STARTS: u64 = 100;
const ROOM_SIDES: [i32; 4] = [8, 16, 24, 32];
const ROOM_STARTS: u64 = 30;

/// Picks a move from the estimates.
type Rule = fn(&Estimates, &mut SeededRng) -> Option<Turn>;

fn main() {
    println!("Duels on {DUEL_SIDE} x {DUEL_SIDE}, {DUEL_STARTS} starts from both sides: W-D-L\n");
    print_duels();
    println!("\nShare of an empty room filled alone, {ROOM_STARTS} starts: mean (least)\n");
    print_row("", ROOM_SIDES.map(|side| format!("{side} x {side}")));
    for (name, estimator) in ESTIMATORS {
        print_fills(name, estimator, |estimates, _| estimates.choice());
    }
    print_fills("sectors, largest", Estimator::Sectors, largest);
    print_fills("any open move", Estimator::Sectors, any_open);
}

fn print_duels() {
    let mut table: [[String; 4]; 4] = Default::default();
    for (row, column) in (0..4).flat_map(|row| (0..row).map(move |column| (row, column))) {
        let one = ESTIMATORS[row].1;
        let other = ESTIMATORS[column].1;
        let both_sides = |seed| [duel([one, other], seed), duel([other, one], seed).reverse()];
        let results: Vec<_> = (0..DUEL_STARTS).flat_map(both_sides).collect();
        let [won, drawn, lost] = [Ordering::Greater, Ordering::Equal, Ordering::Less]
            .map(|wanted| results.iter().filter(|&&result| result == wanted).count());
        table[row][column] = format!("{won}-{drawn}-{lost}");
        table[column][row] = format!("{lost}-{drawn}-{won}");
    }
    print_row("", ESTIMATORS.map(|(name, _)| name.to_owned()));
    ESTIMATORS.iter().zip(table).for_each(|((name, _), row)| print_row(name, row));
}

fn print_fills(name: &str, estimator: Estimator, rule: Rule) {
    let summary = |side| {
        let fills: Vec<_> =
            (0..ROOM_STARTS).map(|seed| fill(estimator, rule, side, seed)).collect();
        let percent = |cells| 100.0 * f64::from(cells) / f64::from(side * side);
        let mean = percent(fills.iter().sum()) / ROOM_STARTS as f64;
        format!("{mean:.0}% ({:.0}%)", percent(fills.into_iter().min().unwrap_or(0)))
    };
    print_row(name, ROOM_SIDES.map(summary));
}

fn print_row(name: &str, cells: [String; 4]) {
    println!("{name:16}{}", cells.map(|cell| format!("{cell:>13}")).concat());
}

/// `Greater` if the first outlives the second.
fn duel(estimators: [Estimator; 2], seed: u64) -> Ordering {
    let mut board = room(DUEL_SIDE);
    let mut rng = SeededRng::seed_from_u64(seed);
    let mut cycles = [(); 2].map(|()| place(&mut board, &mut rng));
    loop {
        let moved = [0, 1].map(|own| {
            let opponent = Some(cycles[1 - own].cell());
            let estimates = estimators[own].estimate(&board, cycles[own], opponent, rng.next_u32());
            estimates.choice().map(|turn| cycles[own].after(turn))
        });
        cycles = match moved {
            [Some(first), Some(second)] if first.cell() != second.cell() => [first, second],
            [first, second] => return first.is_some().cmp(&second.is_some()),
        };
        cycles.iter().for_each(|cycle| board.add_wall(cycle.cell()));
    }
}

/// The cells that a lone cycle covers before it crashes.
fn fill(estimator: Estimator, rule: Rule, side: i32, seed: u64) -> u32 {
    let mut board = room(side);
    let mut rng = SeededRng::seed_from_u64(seed);
    let mut cycle = place(&mut board, &mut rng);
    let mut cells = 1;
    while let Some(turn) = rule(&estimator.estimate(&board, cycle, None, rng.next_u32()), &mut rng)
    {
        cycle = cycle.after(turn);
        board.add_wall(cycle.cell());
        cells += 1;
    }
    cells
}

fn largest(estimates: &Estimates, _: &mut SeededRng) -> Option<Turn> {
    // The last of equals wins, so ties go as they do in the library.
    let turns = [Turn::Right, Turn::Left, Turn::Forward].into_iter();
    turns.filter(|&turn| is_open(estimates, turn)).max_by_key(|&turn| estimates.thousandths(turn))
}

fn any_open(estimates: &Estimates, rng: &mut SeededRng) -> Option<Turn> {
    Turn::ALL.into_iter().filter(|&turn| is_open(estimates, turn)).max_by_key(|_| rng.next_u32())
}

fn is_open(estimates: &Estimates, turn: Turn) -> bool {
    estimates.thousandths(turn).is_some()
}

fn room(side: i32) -> Board {
    Board::from_fn(|cell| cell.x < side && cell.y < side)
}

/// Puts a cycle on any free cell, facing any way.
fn place(board: &mut Board, rng: &mut SeededRng) -> Cycle {
    let mut below = |bound: i32| (rng.next_u32() % bound as u32) as i32;
    loop {
        let cell = Position::new(below(Board::SIDE), below(Board::SIDE));
        if board.is_free(cell) {
            board.add_wall(cell);
            return Cycle::new(cell, Direction::ORTHOGONAL[below(4) as usize]);
        }
    }
}
