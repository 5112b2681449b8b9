//! `explorandum review`, and the commands that lead to it.

use serde_json::{Value, json};

use crate::support::*;

const TOURNAMENT: &str = "tournament east=script:east.txt coast frontier --map tiny --map haven \
    --range 2,4 --hours 80 --rounds 2 --seed 3";

fn with_a_bumper() -> TestDir {
    let dir = TestDir::new();
    dir.write("east.txt", "E ".repeat(100));
    dir
}

/// The arguments of a command that the program has printed.
fn arguments(command: &Value) -> String {
    let typed = command.as_str().unwrap().strip_prefix("explorandum ").unwrap();
    typed.replace(std::path::MAIN_SEPARATOR, "/")
}

fn sum(numbers: &Value) -> u64 {
    let listed = numbers.as_array().into_iter().flatten();
    let named = numbers.as_object().into_iter().flat_map(|object| object.values());
    listed.chain(named).map(|number| number.as_u64().unwrap()).sum()
}

#[test]
fn play_points_to_a_review_whose_figures_add_up() {
    let dir = with_a_bumper();
    dir.bot("quitter", "say ready");
    let game = "play script:east.txt coast ./quitter --shared-start --hours 90 --seed 1";
    assert!(dir.ok(game).ends_with("add --replay game and run: explorandum review game\n"));
    assert!(dir.ok(&format!("{game} --replay=-g")).ends_with("explorandum review ./-g\n"));

    let review = dir.json("review ./-g --json");
    assert_eq!(each(&review, "cells"), each(&dir.json(&format!("{game} --json")), "cells"));
    for player in review["players"].as_array().unwrap() {
        assert_eq!(player["cells"], sum(&player["kept"]));
        assert_eq!(player["seen"], sum(&player["kept"]) + sum(&player["lost_to"]));
        assert_eq!(sum(&player["lost_by"]), sum(&player["lost_to"]));
        assert_eq!(sum(&player["hours"]), 90);
        assert!(player["barren_hours"].as_u64().unwrap() <= 90);
    }
    let first = |seat: usize| review["players"][seat]["findings"][0]["kind"].clone();
    assert_eq!([first(0), first(2)], [json!("blocked"), json!("failed")]);

    let told = dir.ok("review ./-g --seat 0");
    assert_has(&told, review["players"][0]["findings"][0]["text"].as_str().unwrap());
    assert!(!told.contains("(seat 1)"), "{told}");
}

#[test]
fn a_replay_of_the_first_release_is_reviewed() {
    let dir = TestDir::new();
    dir.copy(&repository("tests/fixtures/v1.replay"), "old");
    assert_has(&dir.ok("review old"), "  3. Hour");
}

#[test]
fn a_tournament_is_reviewed_for_one_entrant() {
    let dir = with_a_bumper();
    dir.ok(&format!("{TOURNAMENT} --out t"));
    let advice = dir.json("review t --entrant EAST --json");
    assert_eq!([&advice["rank"], &advice["games"], &advice["reviewed"]], [3, 24, 24]);
    assert_eq!(advice["mean"], dir.json("standings t --json")["overall"][2]["mean"]);
    assert_eq!(advice["habits"][0]["kind"], "blocked");
    assert_eq!(advice["weakest_settings"].as_array().unwrap().len(), 3);

    let worst = &advice["worst_games"][0];
    let review = dir.json(&format!("{} --json", arguments(&worst["commands"][0])));
    let own = &review["players"][worst["seat"].as_u64().unwrap() as usize];
    assert_eq!(own["name"], "east");
    assert!((own["score"].as_f64().unwrap() - worst["score"].as_f64().unwrap()).abs() < 1e-4);
    dir.ok(&format!("{} --no-open", arguments(&worst["commands"][1])));
    assert_has(&dir.ok("review t --entrant east"), "All 24 of them were reviewed");

    for shard in 0..2 {
        dir.ok(&format!("{TOURNAMENT} --shard {shard}/2 --out s{shard}"));
    }
    assert_eq!(dir.json("review s0 s1 s1 --entrant east --json")["habits"], advice["habits"]);
}

#[test]
fn a_habit_is_named_only_beyond_chance() {
    let dir = TestDir::new();
    let gauntlet = "--field coast --field flood --map haven --range 5 --hours 200 --seed 1";
    dir.ok(&format!("tournament frontier coast twin=coast {gauntlet} --rounds 4 --out t"));
    assert_has(&dir.ok("review t --entrant frontier"), "It takes 5 rounds");

    dir.ok("tournament --out t --rounds 12");
    let advice = dir.json("review t --entrant frontier --json");
    assert_eq!(advice["habits"][0]["kind"], "shunned_shore");
    let phases = advice["phases"].as_array().unwrap();
    let total: f64 = phases.iter().map(|phase| phase["share"].as_f64().unwrap()).sum();
    assert!(phases.len() == 8 && (total - advice["mean"].as_f64().unwrap()).abs() < 1e-4);
    let behind = Vec::from_iter(phases.iter().filter(|phase| phase["behind"] == true));
    assert!(!behind.is_empty() && behind.iter().all(|phase| phase["at_sea"] == true));
    dir.ok("standings t --site site");
    let pages = dir
        .list("site/entrants")
        .into_iter()
        .map(|page| dir.read(&format!("site/entrants/{page}")));
    assert_eq!(pages.filter(|page| page.contains("You fall furthest behind at sea")).count(), 1);

    dir.ok(&format!("tournament coast twin=coast {gauntlet} --rounds 5 --out equal"));
    assert_has(&dir.ok("review equal --entrant twin"), "No habit of yours differs");
    dir.ok(&format!("tournament random {gauntlet} --rounds 8 --out alone"));
    let told = dir.ok("review alone --entrant random");
    assert_has(&told, "worse than the field (coast, flood)\n  1. ");
}

#[test]
fn it_says_which_games_it_could_use() {
    let dir = with_a_bumper();
    dir.ok(&format!("{TOURNAMENT} --out t"));
    dir.write("t/reviews/0.replay", "")
        .write("t/reviews/1.replay", dir.bytes("t/reviews/20.replay"));
    let told = dir.ok("review t --entrant east");
    assert_has(&told, "habits from the 22 with a replay. 2 replays could not be used");

    dir.ok(&format!("{TOURNAMENT} --replays failures --out bare"));
    assert!(!dir.path("bare/reviews").exists());
    let told = dir.ok("review bare --entrant east");
    assert_has(&told, "habits from the 0 with a replay");
    let flags = told.split("  Add ").nth(1).unwrap().split(" to the").next().unwrap();
    dir.ok(&format!("{TOURNAMENT} --out bare {flags}"));
    let command = told.lines().find_map(|line| line.strip_prefix("  explorandum ")).unwrap();
    assert_has(&dir.ok(command), "\neast (seat");
}

#[test]
fn replays_for_reviews_leave_out_long_notes() {
    let dir = TestDir::new();
    dir.bot("talker", &format!("play say note {},say move E", "chatter ".repeat(40)));
    dir.ok("tournament ./talker --hours 100 --rounds 1 --out t");
    assert!(!dir.read("t/reviews/0.replay").contains("chatter"));
    assert_eq!(dir.json("review t --entrant talker --json")["reviewed"], 1);
}

#[test]
fn slips_are_named() {
    let dir = with_a_bumper();
    dir.ok(&format!("{TOURNAMENT} --out t"));
    dir.refuses("review t", 2, "give --entrant one of east, coast, frontier");
    dir.refuses("review t --seat 0", 2, "give --entrant one of");
    dir.refuses("review t --entrant west", 2, "no entrant is named `west`");
    dir.refuses("review t/reviews/0.replay --entrant east", 2, "give --seat");
    dir.refuses("review t/reviews/0.replay --seat 3", 2, "give --seat 0 to 2");
    dir.refuses("review east.txt", 1, "not an Explorandum replay");
    dir.refuses("review absent --entrant east", 1, "cannot read absent");
    dir.refuses("review t/reviews --entrant east", 1, "not a tournament folder");
}

#[test]
fn compare_breaks_its_difference_down_and_names_pairs_that_can_be_played_again() {
    let dir = TestDir::new();
    dir.ok("map convert tiny mine.txt");
    let finding = dir.json(
        "compare new=coast random --field flood --map mine.txt --map gen:lakes,size=24,seed=1..2 \
         --range 1,3 --hours 60 --seed 1 --shared-start --json",
    );
    for parts in ["by_map", "by_range"].map(|key| finding[key].as_array().unwrap()) {
        let pairs = |part: &Value| part["pairs"].as_f64().unwrap();
        let weighted: f64 =
            parts.iter().map(|part| pairs(part) * part["difference"].as_f64().unwrap()).sum();
        assert_eq!(parts.iter().map(pairs).sum::<f64>(), pairs(&finding));
        assert!(
            (weighted / pairs(&finding) - finding["difference"].as_f64().unwrap()).abs() < 1e-5
        );
    }
    let widest = finding["widest_pairs"].as_array().unwrap();
    assert_eq!(widest.len(), 3);
    for (pair, (side, key)) in
        widest.iter().flat_map(|pair| [(pair, (0, "new")), (pair, (1, "old"))])
    {
        // Windows's own quotes are not those that the tests split by.
        let command = arguments(&pair["commands"][side]).replace('"', "'");
        let game = dir.json(&format!("{command} --no-open --json"));
        let score = &game["players"][pair["seat"].as_u64().unwrap() as usize]["score"];
        assert!((score.as_f64().unwrap() - pair[key].as_f64().unwrap()).abs() < 1e-4);
    }
}

#[test]
fn a_human_is_refused_without_a_terminal_and_in_a_series() {
    let dir = TestDir::new();
    dir.write("roster.toml", "[[entrant]]\nname = 'me'\ncommand = 'human'");
    dir.refuses("play human coast", 2, "in the foreground of a terminal");
    dir.refuses("play human me=Human", 2, "a game has one `human`");
    dir.refuses("play human --watch", 2, "would lift the fog");
    for command in ["tournament human coast", "compare human coast", "check human"] {
        dir.refuses(command, 2, "only `explorandum play human`");
    }
    dir.refuses("tournament --roster roster.toml", 1, "only `explorandum play human`");
    assert_eq!(dir.list(""), ["roster.toml"]);
}
