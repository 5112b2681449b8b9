//! What the standings say of failures and of unfinished work. Their layout is tested in `tests/browser`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::support::*;

const TWO_MAPS: &str = "--map haven --map fjords --hours 30 --rounds 3 --seed 1 --out t";

/// Returns the terminal's standings and the page's, from the first `count` games alone.
fn after(dir: &TestDir, all: &[Value], count: usize) -> [String; 2] {
    let lines = all[..count].iter().map(|game| format!("{game}\n"));
    dir.write("t/games.jsonl", String::from_iter(lines));
    [dir.ok("standings t --html page.html"), dir.read("page.html")]
}

fn column(rows: &Value, key: &str) -> Vec<Value> {
    assert!(rows[0].is_object());
    rows.as_array().unwrap().iter().map(|row| row.get(key).unwrap().clone()).collect()
}

#[test]
fn a_crash_is_explained() {
    let dir = TestDir::new();
    dir.bot("boom", "say ready; complain out of luck; exit 3");
    let shown = dir.ok(&format!("tournament ./boom coast {TWO_MAPS}"));
    let page = dir.read("t/standings.html");
    for report in [&shown, &page] {
        assert_has(report, "failed in 12 games, first at hour 0 of game 0");
        assert_has(report, "status 3");
    }
    assert!(shown.contains("out of luck") && !page.contains("out of luck"));
    assert_eq!(page.matches("class=\"failed\"").count(), 3, "overall, and for each map");
}

#[test]
fn unfinished_standings_say_so_and_rank_nobody_without_games() {
    let dir = TestDir::new();
    dir.ok(&format!("tournament coast frontier random flood --seats 2 {TWO_MAPS}"));
    let all = games(&dir, "t");
    for report in after(&dir, &all, 1) {
        assert_has(&report, "Unfinished: 23 games missing.");
        assert!(!report.contains("0.0%") && !report.contains("1, 2, 3"), "{report}");
        assert_has(&report.to_lowercase(), "no result yet");
    }
    let partial = standings(&dir, "t");
    let rows = &partial["overall"];
    assert!(
        column(rows, "games")
            .iter()
            .zip(column(rows, "rank"))
            .all(|(games, rank)| games != 0 || rank.is_null())
    );
    assert!(column(&partial["by_map"][1]["standings"], "rank").iter().all(Value::is_null));

    // Two bots have reached the second map, where scores are lower.
    after(&dir, &all, 4);
    let level = standings(&dir, "t")["overall"].take();
    after(&dir, &all, 5);
    assert_eq!(standings(&dir, "t")["overall"], level);
}

#[test]
#[cfg(unix)]
fn an_interrupted_tournament_names_the_way_to_its_standings() {
    use rustix::process::{Pid, Signal, kill_process};
    let dir = TestDir::new();
    let mut command = dir.command("tournament coast random --rounds 1000000 --out t");
    let child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    eventually(|| dir.path("t/games.jsonl").metadata().is_ok_and(|file| file.len() > 0));
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_has(&Run::from(child.wait_with_output().unwrap()).stderr, "explorandum standings t");
}

#[test]
fn an_interval_takes_two_whole_rounds() {
    let dir = TestDir::new();
    dir.ok("tournament coast random --hours 30 --rounds 3 --seed 1 --out t");
    let all = games(&dir, "t");
    for (count, has_one) in [(3, false), (4, true)] {
        after(&dir, &all, count);
        assert_eq!(standings(&dir, "t")["overall"][0]["interval"].is_array(), has_one);
    }
}

#[test]
fn names_that_differ_late_both_play() {
    let dir = TestDir::new();
    let entry = |end| format!("[[entrant]]\nname='{}{end}'\ncommand='random'\n", "n".repeat(39));
    dir.write("roster.toml", entry("-one") + &entry("-two"));
    let rows = dir.json("tournament --roster roster.toml --hours 5 --json")["overall"].take();
    assert_ne!(rows[0]["name"], rows[1]["name"]);
    assert_eq!(column(&rows, "games"), [20, 20]);
}

#[test]
fn nobody_is_first_in_a_game_for_one() {
    let dir = TestDir::new();
    let shown =
        dir.bot("dud", "exit 1").ok(&format!("tournament ./dud coast --seats 1 {TWO_MAPS}"));
    assert!(!shown.contains("Firsts") && !dir.read("t/standings.html").contains("Firsts"));
    assert_eq!(column(&standings(&dir, "t")["overall"], "firsts"), [0, 0]);
}

fn site_of_a_secret_map() -> TestDir {
    let dir = TestDir::new();
    dir.bot("chatty", "once say note NOTED")
        .bot("boom", "complain WHISPERED; play say move BLURTED");
    let entry = "[[entrant]]\nname='<b>Ann</b> ../x'\ncommand='coast'\n";
    dir.write("roster.toml", entry)
        .ok("tournament --roster roster.toml ./boom ./chatty --map gen:lakes,size=24,seed=905112 \
         --hours 20 --rounds 2 --seed 777123 --turn-ms 200 --out t");
    dir
}

fn whole_site(dir: &TestDir) -> String {
    let folders =
        ["site/entrants", "site/games"].into_iter().filter(|name| dir.path(name).exists());
    let files = folders
        .flat_map(|name| dir.list(name).into_iter().map(move |file| format!("{name}/{file}")));
    files.chain(["site/index.html".into()]).map(|file| unpacked(dir, &file)).collect()
}

/// Returns a page, followed by the game that is packed into it.
pub(crate) fn unpacked(dir: &TestDir, file: &str) -> String {
    let page = dir.read(file);
    let Some((_, rest)) = page.split_once("octet-stream\">") else { return page };
    let packed = BASE64_STANDARD.decode(rest.split('<').next().unwrap()).unwrap();
    let data = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
    page + &String::from_utf8_lossy(&data)
}

#[test]
fn no_page_holds_a_seed() {
    let dir = site_of_a_secret_map();
    dir.ok("standings t --site site --html page.html");
    dir.ok("view t/replays/0.replay -o game.html --no-open");
    let others = ["page.html", "t/standings.html", "game.html"].map(|file| unpacked(&dir, file));
    let pages = whole_site(&dir) + &others.concat();
    assert_has(&pages, "\"available\":");
    let seeds = games(&dir, "t").into_iter().map(|game| game["seed"].to_string());
    for seed in seeds.chain(["905112".into(), "777123".into()]) {
        assert!(!pages.contains(&seed), "{seed}");
    }
}

#[test]
fn letters_stay_out_of_a_web_servers_folder() {
    let dir = site_of_a_secret_map();
    assert_has(&dir.run("standings t --site www/site").stderr, "t/site-private has");
    assert_eq!(dir.list("www"), ["site"]);
    dir.refuses("standings t --site site --letters new/../site/mail", 2, "would be published");
    dir.ok("standings t --site www/site --letters mail");
    assert_eq!(dir.list("mail"), dir.list("t/site-private"));
    #[cfg(unix)]
    for (path, mode) in [("mail", 0o700), ("mail/1-boom.txt", 0o600)] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(dir.path(path).metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn the_site_keeps_secrets_and_says_which_maps_it_shows() {
    let dir = site_of_a_secret_map();
    assert_has(&dir.run("standings t --site site").stderr, "publish these maps: gen:lakes");
    assert_has(&dir.read("site/index.html"), "show these maps in full: gen:lakes");
    assert_eq!(dir.list("site/entrants"), ["0-b-ann-b-x.html", "1-boom.html", "2-chatty.html"]);
    assert_has(&dir.read("t/replays/0.replay"), "NOTED");
    let site = whole_site(&dir);
    for secret in ["WHISPERED", "BLURTED", "NOTED", "905112", "777123", ">Ann</b> ../x<"] {
        assert!(!site.contains(secret), "{secret}");
    }
    assert_has(&dir.read("site-private/1-boom.txt"), "WHISPERED");
    assert_has(&dir.read("site-private/1-boom.txt"), "BLURTED");

    assert!(!dir.run("standings t --site site --no-games").stderr.contains("publish these"));
    assert!(dir.list("site/games").is_empty());
}

#[test]
fn a_site_replaces_nobodys_page_and_never_holds_the_tournament() {
    let dir = site_of_a_secret_map();
    dir.write("www/index.html", "<h1>My course</h1>");
    dir.refuses("standings t --site www", 2, "--force");
    dir.refuses("standings t --site .", 2, "holds the tournament");
    assert_eq!(dir.list("www"), ["index.html"]);
}
