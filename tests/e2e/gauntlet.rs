//! A tournament against a fixed field, tournaments that grow, and comparisons that are kept.

use std::env::consts::EXE_SUFFIX;

use serde_json::{Value, json};

use crate::support::*;

const SETTING: &str = "--map haven --map tiny --hours 30 --seed 1";
/// Each entrant plays 6 games a round.
const GAUNTLET: &str =
    "tournament --field frontier --field random --map haven --map tiny --hours 30 --seed 1";

fn row(standings: &Value, name: &str) -> Value {
    let rows = standings["overall"].as_array().unwrap();
    rows.iter().find(|row| row["name"] == name).unwrap().clone()
}

/// Returns the figures of an entrant that must not depend on who else entered.
fn figures(dir: &TestDir, folders: &str, name: &str) -> [Value; 4] {
    let row = row(&standings(dir, folders), name);
    ["mean", "interval", "games", "firsts"].map(|key| row[key].clone())
}

fn column(standings: &Value, key: &str) -> Value {
    standings["overall"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// Runs a command that must succeed, and checks how many games it plays.
#[track_caller]
fn plays(dir: &TestDir, count: u32, command: &str) {
    let run = dir.run(command);
    assert_has(&run.stderr, &format!(": {count} games to play"));
    run.succeeded();
}

fn keep_games(dir: &TestDir, folder: &str, count: usize) {
    let lines = games(dir, folder).into_iter().take(count).map(|game| format!("{game}\n"));
    dir.write(&format!("{folder}/games.jsonl"), String::from_iter(lines));
}

fn roster(entrants: &[(&str, &str)]) -> String {
    let entry =
        |(name, bot): &(&str, &str)| format!("[[entrant]]\nname='{name}'\ncommand='{bot}'\n");
    entrants.iter().map(entry).collect()
}

/// Makes a folder that declares a puppet. It is a copy, since a sandbox would hide a link's target.
fn folder_bot(dir: &TestDir, folder: &str, steps: &str) {
    let program = format!("bot{EXE_SUFFIX}");
    let puppet = dir.bot("bot", steps).path(&program);
    dir.write(&format!("{folder}/bot.steps"), steps);
    dir.write(&format!("{folder}/bot.toml"), format!("command = './{program}'"));
    std::fs::copy(puppet, dir.path(folder).join(program)).unwrap();
}

#[test]
fn a_score_does_not_depend_on_classmates() {
    let dir = TestDir::new();
    dir.ok(&format!("{GAUNTLET} a=coast b=random --rounds 3 --out weak"));
    dir.ok(&format!("{GAUNTLET} c=flood d=coast a=coast --rounds 3 --out strong"));
    let own = figures(&dir, "weak", "a");
    assert!(own[1].is_array() && own[2] == 18);
    assert_eq!([figures(&dir, "strong", "a"), figures(&dir, "strong", "d")], [own.clone(), own]);
    let settings = |folder| {
        dir.json(&format!("review {folder} --entrant a --json"))["weakest_settings"].take()
    };
    assert!(settings("weak")[0].is_object());
    assert_eq!(settings("weak"), settings("strong"));

    // The same holds halfway, when each has played 14 games but the `a` of the strong class is behind.
    keep_games(&dir, "weak", 27);
    keep_games(&dir, "strong", 41);
    assert_eq!(figures(&dir, "weak", "a"), figures(&dir, "strong", "d"));
    assert_eq!(column(&standings(&dir, "strong"), "rank"), json!([null, null, null]));
}

#[test]
fn a_newcomer_plays_only_its_games() {
    let dir = TestDir::new();
    let command = format!("{GAUNTLET} --rounds 2 --out t");
    plays(&dir, 24, &format!("{command} a=coast b=flood"));
    let before = dir.read("t/games.jsonl");
    plays(&dir, 12, &format!("{command} a=coast b=flood c=scouts"));
    plays(&dir, 12, &format!("{command} d=cardinal"));
    assert!(dir.read("t/games.jsonl").starts_with(&before));
    dir.ok(&format!("{GAUNTLET} --rounds 2 a=coast b=flood c=scouts d=cardinal --out fresh"));
    assert_eq!(standings(&dir, "t"), standings(&dir, "fresh"));

    // Those who have played all their games keep their ranks meanwhile.
    let log = dir.read("t/games.jsonl");
    dir.write("t/games.jsonl", String::from_iter(log.split_inclusive('\n').take(40)));
    assert_eq!(column(&standings(&dir, "t"), "rank"), json!([1, 2, 3, null]));
    plays(&dir, 8, "tournament --out t");
    plays(&dir, 24, "tournament --out t --rounds 3");
}

#[test]
fn a_newcomer_may_stand_anywhere_in_the_roster() {
    let dir = TestDir::new();
    let command = format!("{GAUNTLET} --roster roster.toml --rounds 1 --out t");
    dir.write("roster.toml", roster(&[("ada", "coast"), ("zoe", "flood")])).ok(&command);
    let before = figures(&dir, "t", "zoe");
    dir.write("roster.toml", roster(&[("ada", "coast"), ("kim", "coast"), ("zoe", "flood")]));
    plays(&dir, 6, &command);
    assert_eq!(figures(&dir, "t", "zoe"), before);
    assert_eq!(figures(&dir, "t", "kim"), figures(&dir, "t", "ada"));
}

#[test]
fn a_roster_that_joins_later_stays_contained() {
    let dir = TestDir::new();
    dir.ok(&format!("{GAUNTLET} coast --rounds 1 --out t"));
    dir.write("roster.toml", roster(&[("ada", "flood")]));
    for rounds in [1, 2] {
        dir.ok(&format!("{GAUNTLET} coast --roster roster.toml --rounds {rounds} --out t"));
        assert_eq!(standings(&dir, "t")["contained"], HAS_SANDBOX);
    }
}

#[test]
fn the_field_is_named_and_not_ranked_even_beside_a_baseline_of_its_name() {
    let dir = TestDir::new();
    let shown = dir.ok(&format!("{GAUNTLET} frontier flood --rounds 2 --out t"));
    assert_has(&shown, "against the field: frontier (field), random.");
    let result = standings(&dir, "t");
    assert_eq!(column(&result, "name"), json!(["frontier", "flood"]));
    assert_eq!(column(&result, "games"), json!([12, 12]));
    let review = dir.json("review t --entrant frontier --json");
    assert_eq!([&review["entrants"], &review["leaders"]], [&json!(2), &json!(["flood"])]);
    dir.refuses("review t --entrant random", 2, "frontier, flood");

    dir.ok("standings t --site site");
    assert_eq!(dir.list("site/entrants"), ["2-frontier.html", "3-flood.html"]);
    assert_eq!(dir.list("site-private"), ["2-frontier.txt", "3-flood.txt"]);
    assert_has(&dir.read("site/index.html"), "href=\"entrants/3-flood.html\">flood<");
}

#[test]
fn a_field_bot_that_fails_or_changes_is_reported() {
    let dir = TestDir::new();
    let command = format!("tournament coast --field dud/bot {SETTING} --out t --rounds");
    let shown = dir.bot("dud/bot", "say ready; exit 3").ok(&format!("{command} 1"));
    for report in [shown, dir.read("t/standings.html")] {
        assert_has(&report, "In the field, bot failed in 4 games");
        assert_has(&report, "status 3");
    }
    let result = dir.bot("dud/bot", GOES_EAST).json(&format!("{command} 2 --json"));
    assert_eq!(
        [&result["changed_bots"], &result["field"][0]["failures"]],
        [&json!(["bot"]), &json!(4)]
    );
    plays(&dir, 8, "tournament --out t --replace bot");
    assert_eq!(standings(&dir, "t")["field"], json!([{"name": "bot", "failures": 0}]));
}

#[test]
fn the_standings_say_which_differences_are_real() {
    let dir = TestDir::new();
    let command = format!("{GAUNTLET} a=coast b=coast idle=script:waits --out t --rounds");
    let shown = dir.write("waits", "WAIT").ok(&format!("{command} 4"));
    assert_has(&shown, "It takes 5 rounds");
    let shown = dir.ok(&format!("{command} 8"));
    assert!(shown.contains("Ahead of") && shown.matches(" 3+ ").count() == 2, "{shown}");
    let result = standings(&dir, "t");
    assert_eq!(column(&result, "ahead_of"), json!([[4], [4], []]));
    assert_eq!(column(&result, "ahead_of_rank"), json!([3, 3, null]));
    assert!(dir.read("t/standings.csv").lines().nth(1).unwrap().ends_with(",3"));
    dir.ok("standings t --site site --no-games");
    assert_eq!(dir.read("site/index.html").matches(">3+<").count(), 2);
    let page = dir.read("site/entrants/2-a.html");
    assert_has(&page, "really ahead of 1 entrant and really behind 0");
    assert_has(&page, "Too close to tell apart from you: 1 entrant</summary><p>b<");
}

#[test]
fn ids_and_lateness_are_in_the_sheet_and_on_no_page() {
    let dir = TestDir::new();
    let entry = |name, more| roster(&[(name, "coast")]) + more;
    let entries = [
        entry("a", "id='007'\n"),
        entry("b", "id='=1'\nlate=true\n"),
        entry("c", "id='id-4711'\n"),
    ];
    dir.write("roster.toml", entries.concat());
    dir.ok(&format!("{GAUNTLET} --roster roster.toml --rounds 1 --out t"));
    let sheet = dir.read("t/standings.csv");
    let ends =
        [r#""ms_per_move","id","late","ahead_of_rank""#, r#","007",false,"#, r#","'=1",true,"#];
    assert!(sheet.lines().zip(ends).all(|(line, end)| line.ends_with(end)), "{sheet}");
    assert_has(&sheet, "id-4711");
    dir.ok("standings t --site site --no-games");
    for page in
        ["t/standings.html", "site/index.html", "site/entrants/3-b.html", "site/entrants/4-c.html"]
    {
        let page = dir.read(page);
        let mut words = page.split(|symbol: char| !symbol.is_alphabetic());
        assert!(!page.contains("id-4711") && !words.any(|word| word.eq_ignore_ascii_case("late")));
    }
}

#[test]
fn it_resumes_after_kills_also_as_it_grows() {
    let dir = TestDir::new();
    dir.ok(&format!("{GAUNTLET} coast flood scouts --rounds 12 --out plain"));
    for bots in ["coast flood --rounds 8", "coast flood scouts --rounds 12"] {
        let command = format!("{GAUNTLET} {bots} --out t");
        let length = || dir.path("t/games.jsonl").metadata().map_or(0, |file| file.len());
        for _ in 0..3 {
            let (before, mut run) = (length(), dir.start(&command));
            eventually(|| length() > before || run.try_wait().unwrap().is_some());
            run.kill().and_then(|()| run.wait()).unwrap();
        }
    }
    dir.ok("tournament --out t");
    assert_eq!(games(&dir, "t"), games(&dir, "plain"));
    assert_eq!(standings(&dir, "t"), standings(&dir, "plain"));
}

#[test]
fn shards_merge_also_as_they_grow() {
    let dir = TestDir::new();
    let play = |shard: u32, more: &str| {
        dir.ok(&format!("{GAUNTLET} {more} --shard {shard}/3 --out s{shard}"))
    };
    (0..3).for_each(|shard| drop(play(shard, "coast flood --rounds 5")));
    play(1, "scouts --rounds 5");
    let halfway = standings(&dir, "s0 s1 s2");
    assert_eq!(column(&halfway, "games"), json!([30, 30, 10]));
    assert_eq!(column(&halfway, "rank"), json!([1, 2, null]));
    (0..3).for_each(|shard| drop(play(shard, "scouts flood coast --rounds 6")));
    dir.ok(&format!("{GAUNTLET} coast flood scouts --rounds 6 --out plain"));
    assert_eq!(standings(&dir, "s2 s0 s1"), standings(&dir, "plain"));
}

#[test]
fn your_own_folder_gets_the_figure_that_the_organiser_got() {
    let dir = TestDir::new();
    folder_bot(&dir, "ada", GOES_EAST);
    dir.write("roster.toml", roster(&[("bob", "flood")]) + "[[entrant]]\nname='ada'\nfolder='ada'");
    dir.ok(&format!("{GAUNTLET} --roster roster.toml --rounds 2 --out class"));
    dir.ok(&format!("{GAUNTLET} ada --rounds 2 --out home"));
    assert_eq!(figures(&dir, "home", "ada"), figures(&dir, "class", "ada"));
    assert_eq!(column(&standings(&dir, "home"), "failures"), json!([0]));
}

#[test]
fn more_rounds_end_as_if_from_the_start() {
    for kind in ["--seats 2", "--field frontier"] {
        let dir = TestDir::new();
        for (rounds, folder) in [(2, "t"), (5, "t"), (5, "fresh")] {
            dir.ok(&format!(
                "tournament coast flood random {SETTING} {kind} --rounds {rounds} --out {folder}"
            ));
        }
        assert_eq!(games(&dir, "t"), games(&dir, "fresh"));
        assert_eq!(standings(&dir, "t"), standings(&dir, "fresh"));
        dir.refuses("tournament --out t --rounds 4", 1, "can only grow");
    }
}

#[test]
fn the_folder_is_enough_to_resume_from_anywhere_and_after_a_move() {
    let dir = TestDir::new();
    let inside = |folder: &str, command: &str| {
        let run = Run::from(dir.command(command).current_dir(dir.path(folder)).output().unwrap());
        assert!(!run.stderr.contains("changed"), "{}", run.stderr);
        run.succeeded()
    };
    dir.bot("old/east/bot", GOES_EAST).ok("map convert haven old/cove.txt");
    let command = "tournament east/bot flood --map cove.txt --range 2.5 --hours 20 --seed 3";
    inside("old", &format!("{command} --rounds 3 --out t"));
    inside("old", &format!("{command} --rounds 4 --out whole"));
    keep_games(&dir, "old/t", 3);
    assert_has(&inside("", "tournament --out old/t"), "6 of 6 games");
    std::fs::rename(dir.path("old"), dir.path("new")).unwrap();
    inside("new/t", "tournament --out . --rounds 4");
    assert_eq!(games(&dir, "new/t"), games(&dir, "new/whole"));
}

#[test]
fn all_changed_entrants_are_replaced_at_once() {
    let dir = TestDir::new();
    for name in ["a", "b", "c"] {
        folder_bot(&dir, name, GOES_EAST);
    }
    dir.ok(&format!("{GAUNTLET} a b c --rounds 1 --out t"));
    dir.write("a/bot.steps", "play say move S").write("c/bot.steps", "play say move N");
    plays(&dir, 0, "tournament --out t");
    plays(&dir, 12, "tournament --out t --replace-changed");
    plays(&dir, 0, "tournament --out t --replace-changed");
    dir.ok(&format!("{GAUNTLET} a b c --rounds 1 --out fresh"));
    assert_eq!(column(&standings(&dir, "t"), "failures"), json!([0, 0, 0]));
    assert_eq!(standings(&dir, "t"), standings(&dir, "fresh"));
}

#[test]
fn an_interrupted_replace_leaves_true_pages() {
    let dir = TestDir::new();
    dir.bot("east/bot", GOES_EAST)
        .ok(&format!("{GAUNTLET} coast east/bot --rounds 1 --ready-ms 0 --out t"));
    // The first start is its trial game, and the second waits for ever.
    dir.bot("east/bot", "await go; remove go; play say move S").write("go", "");
    let mut run = dir.start("tournament --out t --replace bot --jobs 1");
    eventually(|| dir.read("t/standings.json").contains("\"games\":6,\"counted\""));
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_has(&dir.read("t/standings.html"), "6 of 12 games");
    assert_eq!(column(&standings(&dir, "t"), "rank"), json!([1, null]));
    assert_eq!(
        without_move_times(serde_json::from_str(&dir.read("t/standings.json")).unwrap()),
        standings(&dir, "t")
    );
}

#[test]
fn a_newcomer_to_a_round_robin_is_told_the_choices() {
    let dir = TestDir::new();
    dir.ok(&format!("tournament coast flood {SETTING} --rounds 1 --out t"));
    for choice in ["which scouts cannot join", "another --out", "--field BOT", "--replace"] {
        dir.refuses(
            &format!("tournament coast flood scouts {SETTING} --rounds 1 --out t"),
            1,
            choice,
        );
    }
}

#[test]
fn a_kept_comparison_resumes_goes_on_and_can_be_reviewed() {
    let dir = TestDir::new();
    let compare = |more: &str| dir.json(&format!("compare coast frontier {SETTING} --json {more}"));
    assert_eq!(compare("--max-pairs 6 --out t"), compare("--max-pairs 6"));
    keep_games(&dir, "t", 7);
    let before = dir.read("t/games.jsonl");
    assert_eq!(compare("--max-pairs 12 --out t"), compare("--max-pairs 12"));
    assert!(dir.read("t/games.jsonl").starts_with(&before) && games(&dir, "t").len() == 24);

    let result = standings(&dir, "t");
    assert_eq!(
        [&column(&result, "games"), &result["missing"]["count"]],
        [&json!([12, 12]), &json!(0)]
    );
    assert_eq!(row(&result, "coast")["mean"], compare("--max-pairs 12")["new"]["mean"]);
    assert_eq!(dir.json("review t --entrant coast --json")["reviewed"], 12);
    dir.refuses("tournament --out t", 2, "holds a comparison");
}

#[test]
fn a_kept_comparison_plays_a_changed_bot_again() {
    let dir = TestDir::new();
    let command = format!("compare new/bot coast {SETTING} --max-pairs 4 --json");
    let before = dir.bot("new/bot", GOES_EAST).json(&format!("{command} --out t"));
    let after = dir.bot("new/bot", "play say move S").json(&format!("{command} --out t"));
    assert_ne!(after["new"], before["new"]);
    assert_eq!(after, dir.json(&command));
    assert_eq!(dir.read("t/replaced.jsonl").lines().count(), 4);
}

/// The figures are those of the release before comparisons could be kept.
#[test]
fn a_seed_gives_the_comparison_that_it_always_gave() {
    let found = TestDir::new().json(&format!("compare flood random {SETTING} --json --out t"));
    assert_eq!(
        json!([found["verdict"], found["pairs"], found["interval"]]),
        json!(["better", 41, [0.001197, 0.076968]])
    );
}

/// Writes a roster of puppets, each given as its name, its folder and extra TOML.
fn enrol(dir: &TestDir, entries: &[[&str; 3]]) {
    let entry = |[name, folder, more]: &[&str; 3]| {
        let command = format!("./bot{EXE_SUFFIX}");
        format!("[[entrant]]\nname='{name}'\nfolder='{folder}'\ncommand='{command}'\n{more}\n")
    };
    dir.write("roster.toml", String::from_iter(entries.iter().map(entry)));
}

fn gradebook(dir: &TestDir) -> Vec<[String; 3]> {
    let mut sheet = csv::Reader::from_path(dir.path("t/standings.csv")).unwrap();
    let headings = sheet.headers().unwrap().clone();
    let columns =
        ["name", "id", "late"].map(|name| headings.iter().position(|it| it == name).unwrap());
    let rows = sheet.records().map(Result::unwrap).filter(|row| &row[0] == "overall");
    let mut rows = Vec::from_iter(rows.map(|row| columns.map(|at| row[at].to_owned())));
    rows.sort();
    rows
}

#[test]
fn an_id_tells_namesakes_apart_and_outlasts_a_name_and_late_is_of_the_upload_that_played() {
    let dir = TestDir::new();
    for (folder, steps) in [("a", GOES_EAST), ("b", "play say move WAIT")] {
        dir.bot(&format!("{folder}/bot"), steps);
        let program = dir.path(&format!("{folder}/bot{EXE_SUFFIX}"));
        let real = std::fs::canonicalize(&program).unwrap();
        if program.is_symlink() {
            std::fs::remove_file(&program).unwrap();
            dir.program("cp").arg(real).arg(program).status().unwrap();
        }
    }
    let command = &format!("{GAUNTLET} --roster roster.toml --out t");
    enrol(&dir, &[["Ada", "a", "id='1'"]]);
    plays(&dir, 6, &format!("{command} --rounds 1"));
    enrol(&dir, &[["Ada", "b", "id='2'"]]);
    plays(&dir, 6, command);
    assert_eq!(gradebook(&dir), [["Ada", "1", "false"], ["Ada#2", "2", "false"]]);

    dir.write("b/bot.steps", "play say move S");
    enrol(&dir, &[["Adah", "a", "id='1'"], ["Ada", "b", "id='2'\nlate=true"]]);
    plays(&dir, 0, command);
    assert_eq!(gradebook(&dir), [["Ada#2", "2", "false"], ["Adah", "1", "false"]]);
    plays(&dir, 6, &format!("{command} --replace-changed"));
    assert_eq!(gradebook(&dir)[0], ["Ada#2", "2", "true"]);
}

#[test]
fn a_newcomer_takes_the_folders_rounds_and_settings() {
    let dir = TestDir::new();
    plays(&dir, 12, &format!("{GAUNTLET} coast --rounds 2 --out t"));
    plays(&dir, 12, &format!("{GAUNTLET} flood --out t"));
    plays(&dir, 12, "tournament scouts --out t");
    assert_eq!(column(&standings(&dir, "t"), "games"), json!([12, 12, 12]));
}

#[test]
#[cfg(unix)]
fn a_folder_is_one_entrant_however_it_is_spelt_and_its_earlier_versions_stay() {
    let dir = TestDir::new();
    dir.write("me/bot.sh", EAST);
    plays(&dir, 6, &format!("{GAUNTLET} me --rounds 1 --out t"));
    for spelling in
        ["./me/".into(), dunce::canonicalize(dir.path("me")).unwrap().display().to_string()]
    {
        plays(&dir, 0, &format!("{GAUNTLET} {spelling} --out t"));
    }
    let first = figures(&dir, "t", "me");
    dir.write("me/bot.sh", EAST.replace("move E", "move WAIT"));
    plays(&dir, 6, "tournament v2=me --out t");
    plays(&dir, 0, "tournament --out t --replace-changed");
    assert_eq!(figures(&dir, "t", "me"), first);
    assert_ne!(figures(&dir, "t", "v2"), first);
}

#[test]
#[cfg(unix)]
fn nobody_leads_against_a_field_that_changed() {
    let dir = TestDir::new();
    let command =
        "tournament --field rival/bot.sh --map tiny --hours 20 --seed 1 --rounds 6 --out t";
    dir.write("rival/bot.sh", EAST).ok(&format!("{command} a=flood"));
    dir.write("rival/bot.sh", EAST.replace("move E", "move WAIT"));
    assert_has(&dir.ok(&format!("{command} b=flood")), "so the scores cannot be compared");
    assert_eq!(column(&standings(&dir, "t"), "ahead_of"), json!([null, null]));
}
