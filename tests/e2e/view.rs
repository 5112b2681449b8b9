//! `view` and `play --view`. What the page does is tested in `tests/browser`.

use crate::support::*;

const GAME: &str = "play frontier coast --map haven --hours 300 --seed 1";

fn recorded(name: &str) -> TestDir {
    let dir = TestDir::new();
    dir.ok(&format!("{GAME} --replay {name}"));
    dir
}

#[test]
fn the_page_goes_beside_the_replay_and_never_over_it() {
    for (replay, page) in
        [("a.replay", "a.html"), ("a", "a.html"), ("a.1", "a.1.html"), ("a.html", "a.html.html")]
    {
        let dir = recorded(replay);
        dir.write(&format!("games/{replay}"), dir.bytes(replay));
        let run = dir.run(&format!("view games/{replay} --no-open"));
        assert_has(&run.stderr, &format!("wrote games/{page}"));
        assert_eq!(dir.list("games").len(), 2);
        assert!(dir.read(&format!("games/{page}")).starts_with("<!doctype html>"));
        dir.ok(&format!("replay verify games/{replay}"));
    }
}

#[test]
fn the_replay_is_not_overwritten_under_another_name() {
    let dir = recorded("a.replay");
    std::fs::hard_link(dir.path("a.replay"), dir.path("a.html")).unwrap();
    dir.refuses("view a.replay -o ./a.replay", 2, "which this command reads");
    dir.refuses("view a.replay", 2, "which this command reads");
    dir.ok("replay verify a.replay");
}

#[test]
fn bad_input_is_refused_and_leaves_an_old_page_alone() {
    let dir = recorded("a.replay");
    dir.write("cut.replay", &dir.bytes("a.replay")[..100]).write("old.html", "old");
    dir.refuses("view missing/a.replay", 1, "cannot read missing/a.replay");
    dir.refuses("view cut.replay -o old.html --force", 1, "truncated");
    dir.refuses("view a.replay -o missing/a.html", 1, "cannot write");
    dir.refuses("view a.replay -o old.html --force --max-mb 0.01", 1, "raise --max-mb");
    dir.refuses("view a.replay --max-mb nan", 2, "megabytes");
    #[cfg(unix)]
    dir.refuses("play --replay /dev/null --view", 2, "not an ordinary file");
    dir.refuses("play --no-open", 2, "--view");
    assert_eq!(dir.list("."), ["a.replay", "cut.replay", "old.html"]);
    assert_eq!(dir.read("old.html"), "old");
}

#[test]
fn a_page_over_the_limit_keeps_fewer_hours_and_says_so() {
    let dir = recorded("a.replay");
    assert!(!dir.run("view a.replay --no-open").stderr.contains("warning"));
    let limit = dir.bytes("a.html").len() - 100;
    let run = dir.run(&format!("view a.replay --no-open --max-mb {}", limit as f64 / 1e6));
    assert_has(&run.stderr, "keeps one hour in 2, and the last");
    assert!(dir.bytes("a.html").len() <= limit);
}

#[test]
fn the_longest_game_is_thinned_whatever_its_size() {
    let dir = TestDir::new();
    dir.write("moves.txt", "E S");
    let run = dir.run("play script:moves.txt --hours 10000000 --view --no-open");
    assert_has(&run.stderr, "keeps one hour in 100, and the last");
    run.succeeded();
}

#[test]
fn play_views_without_a_replay_and_keeps_json_pure() {
    let dir = TestDir::new();
    assert_eq!(dir.json(&format!("{GAME} --view --no-open --json"))["seed"], 1);
    assert_eq!(dir.list("."), ["haven-1.html", "haven-1.view.replay"]);
    let first = dir.bytes("haven-1.html");
    dir.ok("play random --seed 1 --view --no-open");
    assert!(dir.path("haven-1-2.html").exists() && dir.bytes("haven-1.html") == first);
}

#[test]
fn play_writes_the_same_page_as_view() {
    let dir = TestDir::new();
    assert_has(&dir.ok(&format!("{GAME} --replay a.replay --view --no-open")), "Rank");
    dir.ok("view a.replay -o again.html --no-open");
    assert!(dir.bytes("a.html") == dir.bytes("again.html"));
}

#[test]
#[cfg(unix)]
fn the_page_is_opened_unless_told_otherwise() {
    let dir = recorded("a.replay");
    dir.write("browser", "#!/bin/sh\necho \"$1\" >> opened\n").write("opened", "");
    let script = "chmod +x browser; export BROWSER=./browser
        explorandum view a.replay -o shut.html --no-open && explorandum view a.replay";
    dir.shell(script).succeeded();
    eventually(|| dir.read("opened").ends_with("/a.html\n"));
    assert_eq!(dir.read("opened").lines().count(), 1);
}
