//! Every place, hour, name and count in a finding's text, checked against the plain model.

use std::collections::{BTreeSet, HashMap, HashSet};

use explorandum_engine::*;
use explorandum_model::{self as model, Figures, Turn, World};
use proptest::prelude::*;

use crate::support::*;

/// What the model knows of one explorer's game.
struct Truth<'a> {
    replay: &'a Replay,
    world: &'a World,
    game: &'a model::Game,
    owners: &'a HashMap<Position, Seat>,
    seat: Seat,
    start: Position,
}

/// A move that ended within the game.
struct Move {
    from: u32,
    to: u32,
    /// The fault that it is in itself, if any.
    idle: Option<FindingKind>,
    end: Position,
}

impl Truth<'_> {
    fn turns(&self) -> impl Iterator<Item = &(Turn, Action)> {
        self.game.turns.iter().filter(|(turn, _)| turn.seat == self.seat)
    }

    fn moves(&self) -> Vec<Move> {
        let mut stood_on = HashSet::from([self.start]);
        let moves = self.turns().filter_map(|(turn, action)| {
            let here = self.start + turn.position;
            let (hours, goal) = match action {
                Action::Step(way) => (way.hours(), here + way.offset()),
                Action::Wait => (1, here),
                Action::Retire => return None,
            };
            let (idle, end) = match action {
                Action::Wait => (Some(FindingKind::Waited), here),
                _ if self.world.terrain(goal) != Terrain::Land => {
                    (Some(FindingKind::Blocked), here)
                }
                _ => ((!stood_on.insert(goal)).then_some(FindingKind::KnownGround), goal),
            };
            Some(Move { from: turn.hour, to: turn.hour + hours, idle, end })
        });
        moves.filter(|each| each.to <= self.replay.end().hours().0).collect()
    }

    fn position_at(&self, hour: u32) -> Position {
        self.moves().iter().rfind(|each| each.to <= hour).map_or(self.start, |each| each.end)
    }

    /// The hour of the claim on a cell that `rival` owns, and that this explorer saw best at `seen`.
    fn lost_at(&self, cell: Position, rival: Seat, seen: u32) -> u32 {
        assert_eq!(self.owners[&cell], rival);
        assert_eq!(self.game.ledger.best_of(self.seat, cell).unwrap().hour, seen);
        self.game.ledger.best_of(rival, cell).unwrap().hour
    }

    fn gained(&self, hours: std::ops::RangeInclusive<u32>) -> u32 {
        let kept = self.owners.iter().filter(|&(_, &owner)| owner == self.seat);
        let claims = kept.map(|(&cell, _)| self.game.ledger.best_of(self.seat, cell).unwrap());
        claims.filter(|claim| hours.contains(&claim.hour)).count() as u32
    }

    /// Whether `rival` was in `others` at a turn in these hours.
    fn saw(&self, rival: Seat, hours: std::ops::Range<u32>) -> bool {
        let mut turns = self.turns().filter(|(turn, _)| hours.contains(&turn.hour));
        turns.any(|(turn, _)| turn.others.iter().any(|&(seat, _)| seat == rival))
    }

    fn is_beside_water(&self, cell: Position) -> bool {
        Direction::ALL.iter().any(|way| self.world.terrain(cell + way.offset()) == Terrain::Water)
    }

    /// Asserts what the words claim, and returns the numbers that must follow the hours in the text.
    fn check(&self, finding: &Finding, told: &[i64]) -> Vec<i64> {
        use FindingKind::*;
        let Finding { kind, place, text, .. } = finding;
        let (from, to, end) = (finding.hours.start.0, finding.hours.end.0, self.replay.end());
        let figures =
            Figures::of(self.seat, self.start, self.game, self.world, end.hours().0, end.seed());
        let (moves, [x, y]) = (self.moves(), [place.x, place.y].map(i64::from));
        let (gained, cost) = (self.gained(from..=to).into(), finding.cells.into());
        let within = |each: &&Move| from <= each.from && each.to <= to;
        let cell_at = |index: usize| Position::new(told[index] as i32, told[index + 1] as i32);
        let near = end.range().radius() + 2;
        if !matches!(kind, ChiefRival | Unclaimed) {
            assert_eq!(self.position_at(from), *place);
        }
        match (kind, finding.rival) {
            (Failed | Retired, None) => {
                let (last, action) = self.turns().last().unwrap();
                assert_eq!((last.hour, *action, to), (from, Action::Retire, end.hours().0));
                vec![x, y, (to - from).into(), cost]
            }
            (Blocked | Waited | KnownGround, None) => {
                let of_kind = || moves.iter().filter(|each| each.idle == Some(*kind));
                assert_eq!(of_kind().find(within).unwrap().from, from);
                let hours = |each: &Move| i64::from(each.to - each.from);
                let (spent, all) = (of_kind().filter(within).map(hours), of_kind().map(hours));
                vec![x, y, spent.sum(), all.sum(), cost]
            }
            (Trailed | UnseenRival | Outdone, Some(rival)) => {
                let is_own_cell = text.contains("that cell");
                let cell = if is_own_cell { *place } else { cell_at(3) };
                let taken = self.lost_at(cell, rival, from);
                let order = [" had been", "walked near", "which it took"];
                assert!(text.contains(order[(taken.cmp(&from) as i8 + 1) as usize]));
                let chosen = moves.iter().find(|each| each.to == from).unwrap().from;
                let saw_within = |hours: u32| {
                    self.saw(rival, taken.saturating_sub(hours)..chosen.min(taken + hours) + 1)
                };
                match kind {
                    Trailed => assert!(taken <= from && self.saw(rival, 0..chosen + 1)),
                    Outdone => assert!(taken > from && saw_within(2 * near)),
                    _ => assert!(taken <= from && !saw_within(near)),
                }
                let cell = [cell.x, cell.y].map(i64::from).into_iter().filter(|_| !is_own_cell);
                let cost = (*kind != UnseenRival).then_some(cost);
                [gained, x, y].into_iter().chain(cell).chain([taken.into()]).chain(cost).collect()
            }
            (ThinGround, None) => vec![x, y, gained, cost],
            (BestStretch, None) => {
                let length = end.hours().0 / 8;
                let mut others = moves.iter().map(|each| self.gained(each.to..=each.to + length));
                assert!(to - from <= length && others.all(|other| i64::from(other) <= gained));
                vec![x, y, gained]
            }
            (ShunnedShore, None) => {
                assert!((from..=to).all(|hour| !self.is_beside_water(self.position_at(hour))));
                let until = told[2];
                assert!(until <= i64::from(moves.last().unwrap().to));
                let new =
                    moves.iter().filter(|each| each.idle.is_none() && each.to <= until as u32);
                let beside = new.clone().filter(|each| self.is_beside_water(each.end)).count();
                vec![x, y, until, beside as i64, new.count() as i64, figures.kept[1].into(), cost]
            }
            (ChiefRival, Some(rival)) => {
                let lost = figures.lost_to[rival.index()];
                assert_eq!(
                    (Some(&lost), self.owners[place]),
                    (figures.lost_to.iter().max(), rival)
                );
                assert!(self.game.ledger.best_of(self.seat, *place).is_some());
                vec![lost.into(), x, y]
            }
            (ChiefRival, None) => {
                assert!(figures.lost_to.iter().all(|&lost| lost == 0));
                assert_eq!(self.position_at(to), *place);
                vec![x, y]
            }
            (Unclaimed, None) => {
                let all = i64::from(end.available()) - self.owners.len() as i64;
                let mut land = self.world.land();
                land.retain(|cell| !self.owners.contains_key(cell));
                if land.is_empty() {
                    assert_eq!(self.position_at(to), *place);
                    return [all].into_iter().filter(|&all| all > 0).chain([x, y]).collect();
                }
                assert!(land.contains(place));
                vec![all, land.len() as i64, x, y]
            }
            _ => panic!("a finding that this test does not know"),
        }
    }
}

fn numbers(text: &str) -> Vec<i64> {
    let words = text.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '-');
    words.filter_map(|word| word.parse().ok()).collect()
}

/// Returns the kinds that it met.
fn check_sentences(replay: &Replay) -> BTreeSet<FindingKind> {
    let world = &world(replay.end().map());
    let game = &modelled(replay, world);
    let claims = game.ledger.claims(replay.end().seed());
    let owners = &claims.into_iter().map(|(cell, _, owner)| (cell, owner)).collect();
    let mut kinds = BTreeSet::new();
    for (seat, player) in Seat::all().zip(replay.review().players) {
        let start = replay.end().explorers()[seat.index()].start;
        let truth = Truth { replay, world, game, owners, seat, start };
        for finding in &player.findings {
            println!("seat {}: {}", seat.index(), finding.text);
            let (when, what) = finding.text.split_once(": ").unwrap();
            let mut hours =
                Vec::from([finding.hours.start, finding.hours.end].map(|hour| i64::from(hour.0)));
            hours.dedup();
            assert_eq!(numbers(when), hours);
            assert_eq!(numbers(what), truth.check(finding, &numbers(what)));
            for (other, name) in Seat::all().zip(replay.names()).take(2) {
                let is_named =
                    finding.rival.is_some_and(|rival| rival.index() % 2 == other.index());
                assert_eq!(what.contains(name), is_named);
            }
            kinds.insert(finding.kind);
        }
    }
    kinds
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn they_are_true_of_any_moves(game in games(), moves in moves()) {
        prop_assume!(is_quick_to_model(&game));
        check_sentences(&recorded(game, &moves));
    }
}

#[test]
fn they_are_true_of_real_bots() {
    let mut kinds = BTreeSet::new();
    for seed in 0..36 {
        let map = Map::load(["haven", "atoll", "passes"][seed % 3]).unwrap();
        let (range, hours) =
            (Range::whole(1 + seed as u32 % 4).unwrap(), Hour(40 + 9 * seed as u32));
        let bots = &["frontier", "coast", "flood", "coast", "random"][seed % 2..]
            [..1 + seed % 9 / 3 * 3 / 2];
        let starts = if seed % 5 == 0 { Starts::Shared } else { Starts::Dealt }(bots.len());
        let start = Game::new(&map, range, hours, seed as u64, starts).unwrap();
        let mut bots = Vec::from_iter(bots.iter().map(|bot| Builtin::create_named(bot).unwrap()));
        bots.iter_mut().zip(start.briefings()).for_each(|(bot, briefing)| bot.begin(briefing));
        let (mut game, mut moves) = (start.clone(), Vec::new());
        while let Some((seat, observation)) = game.turn() {
            moves.push(bots[seat.index()].turn(&observation, &mut NoNotes));
            game.submit(moves[moves.len() - 1]).unwrap();
        }
        kinds.extend(check_sentences(&recorded(start, &moves)));
    }
    // The first walks up the middle of a strip, just ahead of two who take its sides.
    let strip = drawn(&format!("S{}\n", ".".repeat(29)).repeat(3));
    let starts = [(1, 1), (0, 0), (0, 2)].map(|(x, y)| Position::new(x, y));
    let game = Game::new(&strip, "3".parse().unwrap(), Hour(50), 1, Starts::Given(&starts));
    kinds.extend(check_sentences(&recorded(game.unwrap(), &[Action::Step(Direction::E)])));

    use FindingKind::*;
    let wanted = [KnownGround, Trailed, UnseenRival, ShunnedShore, Outdone, ThinGround, ChiefRival];
    assert_eq!(Vec::from_iter(wanted.iter().filter(|kind| !kinds.contains(kind))), [&Failed; 0]);
}
