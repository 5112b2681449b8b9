use std::collections::HashSet;

use serde_json::Value;

use crate::support::*;

fn row<'a>(rows: &'a Value, name: &str) -> &'a Value {
    rows.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn every_bot_gets_every_arrival_point_in_every_setting() {
    let dir = TestDir::new();
    dir.ok("tournament frontier coast random --map tiny --map ring --range 1,2.5 --hours 10,30 --rounds 2 --out t");
    let games = games(&dir, "t");
    assert!(games.iter().map(|game| game["game"].as_u64().unwrap()).eq(0..2 * 8 * 3));
    for rotations in games.chunks(3) {
        let players = rotations.iter().flat_map(|game| game["players"].as_array().unwrap());
        let starts: HashSet<_> =
            players.map(|player| (&player["entrant"], &player["start"])).collect();
        assert_eq!(
            (starts.len(), HashSet::<&Value>::from_iter(starts.iter().map(|start| start.1)).len()),
            (9, 3)
        );
    }
    let settings: HashSet<_> =
        games.iter().map(|game| (&game["map"], &game["range"], &game["hours"])).collect();
    assert_eq!(settings.len(), 8);
}

#[test]
fn the_standings_are_what_the_games_add_up_to() {
    let dir = TestDir::new();
    dir.bot("quits", "say ready");
    dir.ok("tournament frontier random quits --map tiny --map ring --hours 40 --seats 2 --rounds 4 --out t");
    let games = games(&dir, "t");
    let standings = standings(&dir, "t");
    assert_eq!(standings["by_map"][1]["value"], "ring");
    for name in ["frontier", "random", "quits"] {
        let (mut rounds, mut firsts) = ([0.0; 4], 0);
        for game in games.iter().filter(|game| game["map"] == "ring") {
            let cells = |player: &Value| player["cells"].as_f64().unwrap();
            let players = game["players"].as_array().unwrap();
            let Some(own) = players.iter().find(|player| player["name"] == name) else { continue };
            rounds[game["game"].as_u64().unwrap() as usize / 6] +=
                cells(own) / game["available"].as_f64().unwrap() / 2.0;
            firsts += u32::from(players.iter().all(|player| cells(player) <= cells(own)));
        }
        let mean = rounds.iter().sum::<f64>() / 4.0;
        let half = 3.182_446
            * (rounds.iter().map(|round| (round - mean).powi(2)).sum::<f64>() / 12.0).sqrt();
        let row = row(&standings["by_map"][1]["standings"], name);
        assert!((row["mean"].as_f64().unwrap() - mean).abs() < 1e-5);
        assert!((row["interval"][1].as_f64().unwrap() - mean - half).abs() < 1e-5);
        assert_eq!(
            [&row["games"], &row["firsts"], &row["failures"]],
            [8, firsts, if name == "quits" { 8 } else { 0 }]
        );
    }
}

#[test]
fn identical_bots_get_equal_scores() {
    let dir = TestDir::new();
    for options in ["", "--seats 2", "--seats 1", "--shared-start"] {
        let result = dir
            .json(&format!("tournament coast coast coast --hours 60 --rounds 3 --json {options}"));
        let rows = result["overall"].as_array().unwrap();
        assert!(
            rows.len() == 3
                && rows.iter().all(|row| row["rank"] == 1 && row["mean"] == rows[0]["mean"])
        );
        assert!(rows[0]["mean"].as_f64() > Some(0.0) && rows[2]["name"] == "coast#3");
    }
}

#[test]
fn jobs_and_reuse_change_no_game() {
    let dir = TestDir::new();
    dir.bot("loops", &format!("append starts; {GOES_EAST}")).bot("exits", "once say move E");
    let play = |name: &str, options: &str| {
        dir.write("starts", "");
        dir.ok(&format!(
            "tournament loops exits scouts --hours 30 --rounds 4 --seed 9 --out {name} {options}"
        ));
        (games(&dir, name), dir.read("starts").len())
    };
    let (plain, starts) = play("one", "--jobs 1");
    assert_eq!(starts, 1 + 12);
    assert_eq!(play("five", "--jobs 5").0, plain);
    assert_eq!(play("kept", "--jobs 1 --reuse"), (plain, 1 + 1));
}

#[test]
fn any_game_can_be_played_again_and_replays_are_kept_as_asked() {
    let dir = TestDir::new();
    let command = "tournament frontier random quits --seats 2 --hours 30 --rounds 1";
    dir.bot("quits", "say ready").ok(&format!("{command} --out all --replays all --logs logs"));
    dir.ok(&format!("{command} --out failures"));
    dir.ok(&format!("{command} --out none --replays none"));
    assert_eq!((dir.list("all/replays").len(), dir.list("failures/replays").len()), (3, 2));
    assert!(!dir.path("none/replays").exists() && dir.list("logs/game-2").len() == 4);
    for (index, game) in games(&dir, "all").iter().enumerate() {
        let again = dir.json(&format!("{command} --out all --game {index} --replay again --json"));
        assert_eq!(again["digest"], game["digest"]);
        assert_eq!(dir.bytes("again"), dir.bytes(&format!("all/replays/{index}.replay")));
    }
    dir.refuses(&format!("{command} --out all --game 3"), 2, "give --game 0 to 2");
}

#[test]
#[cfg(unix)]
fn a_roster_runs_each_bot_in_its_folder_and_no_broken_bot_stops_it() {
    let dir = TestDir::new();
    let entrant = |name, command| {
        format!(
            "[[entrant]]\r\nname = \"{name}\"\r\ncommand = \"{command}\"\r\nfolder = \"in/{name}\"\r\n"
        )
    };
    dir.write("class/in/Zoë/bot.sh", ". ./helper").write("class/in/Zoë/helper", EAST);
    dir.write("class/in/bob/main", "echo N").write("class/in/eve/bot.sh", "rm -r ../eve");
    let roster = format!(
        "\u{feff}{}{}{}",
        entrant("Zoë", "bot.sh"),
        entrant("bob", "sh main"),
        entrant("eve", "bot.sh")
    );
    let run = dir
        .write("class/roster.toml", &roster)
        .run("tournament random --roster class/roster.toml --rounds 1 --hours 9 --out t");
    assert_has(&run.stderr, "bob failed a trial game");
    run.succeeded();
    let overall = &standings(&dir, "t")["overall"];
    assert_eq!(
        ["Zoë", "bob", "eve", "random"].map(|name| &row(overall, name)["failures"]),
        [0, 4, 4, 0]
    );

    std::fs::remove_dir_all(dir.path("class/in/eve")).unwrap();
    dir.write("class/roster.toml", roster + &entrant("bob", "x") + &entrant("Zoë", "y"));
    for cause in ["eve: there is no folder", "bob: another entrant has the same name"] {
        dir.refuses("tournament --roster class/roster.toml --out u", 1, cause);
    }
    dir.write("typo.toml", "[[entrant]]\nname = 'a'\ncomand = 'b'\n").refuses(
        "tournament --roster typo.toml",
        1,
        "line 3: unknown field `comand`",
    );
    assert!(!dir.path("u").exists());
}

#[test]
#[cfg(unix)]
fn names_stay_text_in_the_sheet_and_the_page() {
    let dir = TestDir::new();
    dir.write("a.sh", "echo 'ready =1+1;@x'; echo retire")
        .write("b.sh", "echo 'ready <img src=x>\",-2'; echo retire");
    dir.write("maps/+cmd.txt", "S.").write("maps/<i>.txt", "S.");
    dir.ok("tournament a.sh b.sh --map maps --rounds 2 --out t");
    let mut sheet = csv::Reader::from_path(dir.path("t/standings.csv")).unwrap();
    let rows: Vec<_> = sheet.records().map(Result::unwrap).collect();
    let cells: HashSet<_> = rows.iter().flatten().collect();
    assert!(
        rows.len() == 10
            && ["'=1+1;'@x", "<img src=x>\",-2", "'+cmd"].iter().all(|cell| cells.contains(cell))
    );
    let page = dir.read("t/standings.html");
    assert!(
        page.contains("&lt;img src=x&gt;")
            && page.contains("<svg")
            && !page.contains("<img")
            && !page.contains("<i>")
    );
    dir.ok("standings t --csv copy.csv --html copy.html");
    assert_eq!((dir.read("copy.html"), dir.read("copy.csv")), (page, dir.read("t/standings.csv")));
}

#[test]
fn a_backslash_in_a_rosters_double_quotes_is_explained() {
    let dir = TestDir::new();
    for folder in [r"bots\sam", r"bots\tom", r"C:\Users\ada"] {
        dir.write(
            "roster.toml",
            format!("[[entrant]]\nname = 'a'\ncommand = 'b'\nfolder = \"{folder}\""),
        );
        dir.refuses("tournament --roster roster.toml", 1, "or put it in single quotes");
    }
}

#[test]
fn what_cannot_be_scheduled_is_refused() {
    let dir = TestDir::new();
    dir.refuses("tournament random --seats 2", 2, "needs as many bots");
    dir.refuses(&format!("tournament {}", "random ".repeat(33)), 2, "give --seats");
    dir.refuses("tournament random --rounds 0", 2, "1 to 100000000 games");
    dir.refuses("tournament random --rounds 18446744073709551615", 2, "1 to 100000000 games");
    dir.refuses("tournament random --shard 0/2", 2, "--seed");
    dir.refuses("tournament random --shard 2/2 --seed 1", 2, "K from 0");
    assert_eq!(dir.list("."), [""; 0]);
}

#[test]
#[cfg(unix)]
fn a_folder_of_format_1_still_opens_and_resumes() {
    let dir = TestDir::new();
    let fixture = repository("tests/fixtures/v1.tournament");
    for file in ["tournament.json", "games.jsonl"] {
        dir.write(&format!("t/{file}"), std::fs::read(fixture.join(file)).unwrap());
    }
    let before = standings(&dir, "t");
    assert_eq!((&before["games"], &before["missing"]["first"]), (&5.into(), &[5].into()));
    assert_eq!([&before["counted"], &row(&before["overall"], "quits")["failures"]], [3, 2]);
    dir.write("east", "E E S").write("quits.sh", "echo ready");
    let run = dir.run("tournament script:east random quits.sh --map tiny --range 2.5 --hours 20 --seats 2 --rounds 2 --out t");
    assert!(
        run.stderr.contains("1 game to play") && !run.stderr.contains("east has changed"),
        "{}",
        run.stderr
    );
    let after = standings(&dir, "t");
    assert_eq!([&after["games"], &row(&after["overall"], "quits")["failures"]], [6, 4]);
}
