use explorandum_engine::*;
use explorandum_model::Figures;
use proptest::prelude::*;

use crate::support::*;

fn figures(player: &PlayerReview) -> Figures {
    let PlayerReview { kept, lost_by, hours, .. } = player;
    let terrains = |kept: Kept| [kept.land, kept.water, kept.mountain];
    Figures {
        kept: terrains(*kept),
        kept_by_quarter: player.kept_by_quarter.map(terrains),
        seen: player.seen,
        lost_to: player.lost_to.clone(),
        lost_by: [lost_by.tied, lost_by.narrow, lost_by.wide],
        hours: [
            hours.fruitful,
            hours.fruitless,
            hours.known_ground,
            hours.blocked,
            hours.waiting,
            hours.unused,
        ],
        barren: hours.barren(),
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_figures_are_the_models(game in games(), moves in moves()) {
        prop_assume!(is_quick_to_model(&game));
        let replay = recorded(game.clone(), &moves);
        let review = replay.review();
        let world = world(game.map());
        let plain = modelled(&replay, &world);
        for ((seat, player), explorer) in Seat::all().zip(&review.players).zip(game.explorers()) {
            let expected = Figures::of(seat, explorer.start, &plain, &world, game.hours().0, game.seed());
            prop_assert_eq!(player.cells, expected.kept.iter().sum::<u32>());
            prop_assert_eq!(figures(player), expected);
        }
        let claims = plain.ledger.claims(game.seed());
        let on_land = claims.iter().filter(|claim| world.terrain(claim.0) == Terrain::Land).count();
        prop_assert_eq!(review.unclaimed, game.available() - claims.len() as u32);
        prop_assert_eq!(review.unclaimed_land as usize, world.land().len() - on_land);
    }

    #[test]
    fn findings_are_three_to_five_in_order_and_within_the_game(game in games(), moves in moves()) {
        let replay = recorded(game.clone(), &moves);
        for (player, outcome) in replay.review().players.iter().zip(replay.outcome().seats()) {
            let findings = &player.findings;
            prop_assert!((3..=5).contains(&findings.len()));
            prop_assert!(findings.is_sorted_by(|one, next| one.cells >= next.cells));
            prop_assert!(findings.is_sorted_by_key(|finding| finding.kind.advice().is_none()));
            for Finding { cells, hours, place, text, .. } in findings {
                prop_assert!(hours.start <= hours.end && hours.end <= game.hours());
                prop_assert!(*cells <= game.available() - player.cells);
                prop_assert!(text.contains(&place.to_string()), "{}", text);
            }
            let is_told = findings.iter().any(|finding| finding.kind == FindingKind::Failed);
            prop_assert_eq!(is_told, outcome.failure.is_some());

            let stretches = player.barren_stretches.iter().map(|hours| hours.end.0 - hours.start.0);
            prop_assert_eq!(stretches.sum::<u32>(), player.hours.barren() + player.hours.waiting);
        }
    }
}

/// Two explorers walk east along one row, the second so many cells behind.
fn second_in_line(gap: i32) -> PlayerReview {
    let map = drawn(&format!("SS{}", ".".repeat(58)));
    let starts = [Position::new(gap, 0), Position::new(0, 0)];
    let game = Game::new(&map, "2".parse().unwrap(), Hour(80), 1, Starts::Given(&starts)).unwrap();
    recorded(game, &[Action::Step(Direction::E)]).review().players.remove(1)
}

#[test]
fn following_a_rival_is_a_fault_only_if_it_was_in_sight() {
    let in_sight = &second_in_line(2).findings[0];
    assert_eq!((in_sight.kind, in_sight.rival), (FindingKind::Trailed, Some(Seat::FIRST)));

    let out_of_sight = second_in_line(3);
    let first = &out_of_sight.findings[0];
    assert_eq!((first.kind, first.cells), (FindingKind::UnseenRival, 0));
    assert_eq!(out_of_sight.costs, []);
}

#[test]
fn stopping_has_a_cost_only_while_cells_can_be_won() {
    // Two explorers walk towards each other's ends of a row, and the first crashes on the way.
    let cost_after = |steps: usize| {
        let starts = [Position::new(0, 0), Position::new(19, 0)];
        let map = drawn(&format!("S{}S", ".".repeat(18)));
        let game = Game::new(&map, "3".parse().unwrap(), Hour(900), 1, Starts::Given(&starts));
        let [east, west] = [Direction::E, Direction::W].map(Action::Step);
        let moves = [[east, west].repeat(steps), vec![Action::Retire], vec![west; 500]].concat();
        let costs = recorded(game.unwrap(), &moves).review().players.remove(0).costs;
        costs.iter().find(|cost| cost.0 == FindingKind::Failed).map(|cost| cost.1)
    };
    assert!(cost_after(2) > Some(30));
    assert_eq!(cost_after(10), None);
}

#[test]
fn a_trifle_is_priced_but_is_no_finding() {
    let map = drawn(&format!("S{}", ".".repeat(99)));
    let game = Game::new(&map, "2".parse().unwrap(), Hour(101), 1, Starts::Dealt(1)).unwrap();
    let moves = [vec![Action::Step(Direction::E); 25], vec![Action::Wait]].concat();
    let player = recorded(game, &moves).review().players.remove(0);
    assert!(matches!(player.costs[..], [(FindingKind::Waited, 1..)]), "{:?}", player.costs);
    assert!(player.findings.iter().all(|finding| finding.kind.advice().is_none()));
}

#[test]
fn the_longest_range_reaches_the_corners_of_the_margin() {
    let game = Game::new(&drawn("S."), Range::MAX, Hour(2), 1, Starts::Dealt(1)).unwrap();
    let replay = recorded(game, &[Action::Step(Direction::E)]);
    let player = &replay.review().players[0];
    assert_eq!((player.kept.land, player.hours.fruitful), (2, 2));
    assert_eq!(player.kept.water + 2, replay.end().available());
}
