//! `view` and `play --view`. What the page does is tested in `tests/browser`.

use crate::support::*;

const GAME: &str = "play frontier coast --map haven --hours 300 --seed 1";

fn recorded(name: &str) -> Desk {
    let desk = Desk::new();
    desk.ok(&format!("{GAME} --replay {name}"));
    desk
}

#[test]
fn the_page_goes_beside_the_replay_and_never_over_it() {
    for (replay, page) in
        [("a.replay", "a.html"), ("a", "a.html"), ("a.1", "a.1.html"), ("a.html", "a.html.html")]
    {
        let desk = recorded(replay);
        desk.write(&format!("games/{replay}"), desk.bytes(replay));
        let run = desk.run(&format!("view games/{replay} --no-open"));
        assert_has(&run.stderr, &format!("wrote games/{page}"));
        assert_eq!(desk.list("games").len(), 2);
        assert!(desk.read(&format!("games/{page}")).starts_with("<!doctype html>"));
        desk.ok(&format!("replay verify games/{replay}"));
    }
}

#[test]
fn the_replay_is_not_overwritten_under_another_name() {
    let desk = recorded("a.replay");
    std::fs::hard_link(desk.path("a.replay"), desk.path("a.html")).unwrap();
    desk.refuses("view a.replay -o ./a.replay", 2, "which this command reads");
    desk.refuses("view a.replay", 2, "which this command reads");
    desk.ok("replay verify a.replay");
}

#[test]
fn bad_input_is_refused_and_leaves_an_old_page_alone() {
    let desk = recorded("a.replay");
    desk.write("cut.replay", &desk.bytes("a.replay")[..100]).write("old.html", "old");
    desk.refuses("view missing/a.replay", 1, "cannot read missing/a.replay");
    desk.refuses("view cut.replay -o old.html --force", 1, "truncated");
    desk.refuses("view a.replay -o missing/a.html", 1, "cannot write");
    desk.refuses("view a.replay -o old.html --force --max-mb 0.01", 1, "raise --max-mb");
    desk.refuses("view a.replay --max-mb nan", 2, "megabytes");
    #[cfg(unix)]
    desk.refuses("play --replay /dev/null --view", 2, "not an ordinary file");
    desk.refuses("play --no-open", 2, "--view");
    assert_eq!(desk.list("."), ["a.replay", "cut.replay", "old.html"]);
    assert_eq!(desk.read("old.html"), "old");
}

#[test]
fn a_page_over_the_limit_keeps_fewer_hours_and_says_so() {
    let desk = recorded("a.replay");
    assert!(!desk.run("view a.replay --no-open").stderr.contains("warning"));
    let limit = desk.bytes("a.html").len() - 100;
    let run = desk.run(&format!("view a.replay --no-open --max-mb {}", limit as f64 / 1e6));
    assert_has(&run.stderr, "keeps one hour in 2, and the last");
    assert!(desk.bytes("a.html").len() <= limit);
}

#[test]
fn the_longest_game_is_thinned_whatever_its_size() {
    let desk = Desk::new();
    desk.write("moves.txt", "E S");
    let run = desk.run("play script:moves.txt --hours 10000000 --view --no-open");
    assert_has(&run.stderr, "keeps one hour in 100, and the last");
    run.succeeded();
}

#[test]
fn play_views_without_a_replay_and_keeps_json_pure() {
    let desk = Desk::new();
    assert_eq!(desk.json(&format!("{GAME} --view --no-open --json"))["seed"], 1);
    assert_eq!(desk.list("."), ["haven-1.html", "haven-1.view.replay"]);
    let first = desk.bytes("haven-1.html");
    desk.ok("play random --seed 1 --view --no-open");
    assert!(desk.path("haven-1-2.html").exists() && desk.bytes("haven-1.html") == first);
}

#[test]
fn play_writes_the_same_page_as_view() {
    let desk = Desk::new();
    assert_has(&desk.ok(&format!("{GAME} --replay a.replay --view --no-open")), "Rank");
    desk.ok("view a.replay -o again.html --no-open");
    assert!(desk.bytes("a.html") == desk.bytes("again.html"));
}

#[test]
#[cfg(unix)]
fn the_page_is_opened_unless_told_otherwise() {
    let desk = recorded("a.replay");
    desk.write("browser", "#!/bin/sh\necho \"$1\" >> opened\n").write("opened", "");
    let script = "chmod +x browser; export BROWSER=./browser
        explorandum view a.replay -o shut.html --no-open && explorandum view a.replay";
    desk.shell(script).succeeded();
    eventually(|| desk.read("opened").ends_with("/a.html\n"));
    assert_eq!(desk.read("opened").lines().count(), 1);
}
