//! The standings, the review, the site and the letters tell the same story.

use serde_json::Value;

use crate::support::*;

/// Keeps the games for which `is_kept` holds, and writes the site from them.
fn site_from(dir: &TestDir, all: &[Value], is_kept: impl Fn(&Value) -> bool) -> Value {
    let lines = all.iter().filter(|game| is_kept(game)).map(|game| format!("{game}\n"));
    dir.write("t/games.jsonl", String::from_iter(lines));
    dir.json("standings t --site site --json")
}

/// Plays ten entrants in four seats, for 40 games. `b0` always crashes.
fn class() -> (TestDir, Vec<Value>) {
    let dir = TestDir::new();
    let bots = (1..10).map(|n| format!("b{n}={} ", ["coast", "random", "flood"][n % 3]));
    dir.bot("boom", "say ready; exit 3").ok(&format!(
        "tournament b0=./boom {} --seats 4 --map tiny --map cape --hours 20 --rounds 2 --seed 1 --out t",
        String::from_iter(bots)
    ));
    let all = games(&dir, "t");
    (dir, all)
}

fn rows(standings: &Value) -> &[Value] {
    let rows = standings["overall"].as_array().unwrap();
    assert!(!rows.is_empty());
    rows
}

fn page_of(dir: &TestDir, row: &Value) -> String {
    dir.read(&format!("site/entrants/{}-{}.html", row["entrant"], row["name"].as_str().unwrap()))
}

#[test]
fn one_set_of_games_is_behind_every_figure() {
    let (dir, all) = class();
    let standings = site_from(&dir, &all, |game| game["game"].as_u64() < Some(17));
    assert_eq!([&standings["games"], &standings["counted"]], [17, 10]);
    for row in rows(&standings) {
        let name = row["name"].as_str().unwrap();
        assert_eq!([&row["games"], &row["failures"]], [4, if name == "b0" { 4 } else { 0 }]);
        let advice = dir.json(&format!("review t --entrant {name} --json"));
        for key in ["rank", "mean", "games"] {
            assert_eq!(advice[key], row[key], "{key}");
        }
        assert_eq!(advice["reviewed"], 4);
        let leaders = advice["leaders"].as_array().unwrap();
        assert!(row["rank"] == 1 || !leaders.is_empty());
        for leader in leaders {
            let theirs = rows(&standings).iter().find(|other| other["name"] == *leader).unwrap();
            assert!(row["rank"] == 1 || theirs["rank"].as_u64() < row["rank"].as_u64());
        }
        let page = page_of(&dir, row);
        assert_has(&page, &format!("Rank {} of 10", row["rank"]));
        assert_has(&page, "4 games played");
        assert_has(&page, "from the 10 games");
        assert!(!page.contains("<span>cape"), "the standings have no result there yet");
    }
    assert_has(&dir.read("site-private/0-b0.txt"), "played 4 games, and failed in 4");
}

#[test]
fn nobody_is_ranked_before_all_have_had_the_same_starts() {
    let (dir, all) = class();
    let first_three = |game: &Value| game["game"].as_u64() < Some(3);
    let as_in_a_replace = |game: &Value| !each(game, "name").to_string().contains("b1");
    for is_kept in [&first_three as &dyn Fn(&Value) -> bool, &as_in_a_replace] {
        let standings = site_from(&dir, &all, is_kept);
        assert_has(&dir.read("site/index.html"), &format!("{} of 40 games", standings["games"]));
        for row in rows(&standings) {
            let page = page_of(&dir, row);
            assert!(row["rank"].is_null() && !page.contains("leaders"));
            assert_has(&page, "No rank yet");
            assert_has(&page, "Unfinished: ");
        }
        assert!(dir.json("review t --entrant b2 --json")["rank"].is_null());
    }
}

#[test]
fn a_changed_bot_is_warned_of_on_its_own_page() {
    let dir = TestDir::new();
    dir.ok("tournament coast random --hours 8 --rounds 1 --out t");
    let manifest = dir.read("t/tournament.json");
    dir.write("t/tournament.json", manifest.replacen("\"changed\": false", "\"changed\": true", 1));
    dir.ok("standings t --site site");
    let told = ["site/index.html", "site/entrants/0-coast.html", "site-private/0-coast.txt"];
    for text in
        told.map(|file| dir.read(file)).into_iter().chain([dir.ok("review t --entrant coast")])
    {
        assert_has(&text, "coast was changed between games");
    }
}

#[test]
fn a_letter_has_each_exception_once_and_a_page_each_fault_once() {
    let dir = TestDir::new();
    dir.bot("boom", "say ready; exit 1").ok("tournament ./boom --hours 8 --rounds 7 --out t");
    let mut all = games(&dir, "t");
    for (number, game) in all.iter_mut().enumerate() {
        let player = &mut game["players"][0];
        let (line, error) = match number {
            0..3 => (5, format!("KeyError: ({number}, 'N{number}')")),
            3 => (9, "ZeroDivisionError: division by zero".into()),
            _ => {
                player["status"] = "invalid".into();
                player["failure"]["reason"] = format!("answered `move X{number}`").into();
                continue;
            }
        };
        let chatter = "x".repeat(number + 1);
        player["failure"]["stderr"] =
            [chatter, format!("  File \"bot.py\", line {line}"), error].into();
    }
    all.reverse();
    site_from(&dir, &all, |_| true);
    let letter = dir.read("site-private/0-boom.txt");
    let counts = ["KeyError", "ZeroDivisionError", "`move X", "Fix:"]
        .map(|part| letter.matches(part).count());
    assert_eq!(counts, [1, 1, 3, 2], "{letter}");
    assert_has(&letter, "of game 0, and likewise in 2 other games");
    let page = dir.read("site/entrants/0-boom.html");
    assert_eq!(page.matches("class=\"failure\"").count(), 2);
    assert_has(&page, "Failed in 3 games");
}

#[test]
fn the_best_and_worst_games_do_not_depend_on_the_replays_kept() {
    let dir = TestDir::new();
    let listed = |replays: &str| {
        dir.ok(&format!(
            "tournament coast random --hours 30 --rounds 4 --seed 1 --replays all --out {replays}"
        ));
        for game in (1..8).filter(|_| replays == "few") {
            std::fs::remove_file(dir.path(&format!("few/replays/{game}.replay"))).unwrap();
        }
        dir.ok(&format!("standings {replays} --site site"));
        let page = dir.read("site/entrants/0-coast.html");
        let numbers = page.split(">Game ").skip(1).map(|rest| rest[..1].to_owned());
        (Vec::from_iter(numbers), page.contains("has no replay of it"))
    };
    let (all, has_note) = listed("all");
    assert_eq!((all.len(), has_note), (4, false));
    assert_eq!(listed("few"), (all, true));
}

#[test]
fn a_bot_that_made_no_move_has_no_time_and_no_games_to_show() {
    let dir = TestDir::new();
    let roster = "[[entrant]]\nname='unbuilt'\nfolder='unbuilt'\nbuild='explorandum nonsense'\ncommand='bot'\n";
    dir.write("roster.toml", roster)
        .write("unbuilt/bot.c", "")
        .bot("mute", "say ready; sleep 60000");
    let shown = dir.ok(
        "tournament --roster roster.toml ./mute coast --hours 8 --rounds 1 --turn-ms 50 --out t",
    );
    let standings = dir.json("standings t --site site --json");
    for row in rows(&standings) {
        let has_moved = row["name"] == "coast";
        assert_eq!(row["ms_per_move"].is_number(), has_moved, "{row}");
        assert_eq!(page_of(&dir, row).contains("Best games"), has_moved);
    }
    assert_eq!(shown.lines().filter(|line| line.ends_with(" -")).count(), 2, "{shown}");
    for told in [dir.read("site/entrants/0-unbuilt.html"), dir.ok("review t --entrant unbuilt")] {
        assert_has(&told, "could not be built");
        assert!(!told.contains("crashed"), "{told}");
    }
    let game = crate::standings::unpacked(&dir, "site/games/0.html");
    assert!(game.contains("no move: it could not be built") && !game.contains("bot crashed"));
}

#[test]
fn a_letter_is_named_in_any_script() {
    let dir = TestDir::new();
    let entry = |name| format!("[[entrant]]\nname='{name}'\ncommand='random'\n");
    dir.write("roster.toml", String::from_iter(["李 明", "Иван/../П", "प्रिया"].map(entry)));
    dir.ok("tournament --roster roster.toml --hours 4 --rounds 1 --out t");
    for _ in 0..2 {
        dir.ok("standings t --site site");
        assert_eq!(dir.list("site-private"), ["0-李-明.txt", "1-иван-п.txt", "2-प्रिया.txt"]);
    }
}
