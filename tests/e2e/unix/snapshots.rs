//! A tournament builds each entrant once, and plays from its own copy of her.

use serde_json::json;

use crate::support::*;

const PLAY: &str =
    "tournament --roster roster.toml --map haven --hours 8 --seats 2 --rounds 3 --seed 1";

/// Four shell bots, the first of them with `more` in its entry.
fn class(more: &str) -> Desk {
    let desk = Desk::new();
    let entry = |name| format!("[[entrant]]\nname='{name}'\ncommand='bot.sh'\nfolder='{name}'\n");
    desk.write(
        "roster.toml",
        format!("{}{more}\n{}", entry("a"), ["b", "c", "d"].map(entry).concat()),
    );
    for name in ["a", "b", "c", "d"] {
        desk.write(&format!("{name}/bot.sh"), EAST);
    }
    desk
}

fn failures(desk: &Desk) -> Vec<(String, u64)> {
    let rows = standings(desk, "t")["overall"].take();
    let row =
        |row: &serde_json::Value| Some((row["name"].as_str()?.into(), row["failures"].as_u64()?));
    rows.as_array().unwrap().iter().filter_map(row).filter(|&(_, count)| count > 0).collect()
}

#[test]
fn a_later_edit_is_reported_and_cannot_mix_versions() {
    let desk = class("");
    desk.ok(&format!("{PLAY} --out t"));
    let whole = games(&desk, "t");
    desk.shell("head -n 2 t/games.jsonl > few; mv few t/games.jsonl; rm -r b").succeeded();
    let run = desk.write("a/bot.sh", "exit 1").run(&format!("{PLAY} --out t"));
    assert_has(&run.stderr, "a has changed since this tournament began, in bot.sh");
    assert_has(&run.stderr, "--replace a");
    assert_eq!(games(&desk, "t"), whole);
    assert_eq!(standings(&desk, "t")["changed_bots"], json!([]));
}

#[test]
fn a_corrected_entrant_plays_only_her_own_games_again() {
    let desk = class("build = 'sh make.sh'");
    let run = desk
        .write("a/make.sh", "echo 'error: no luck' >&2; exit 3")
        .run(&format!("{PLAY} --out t"));
    assert_has(&run.stderr, "error: no luck");
    assert_eq!(failures(&desk), [("a".into(), 6)]);
    let lines = desk.read("t/games.jsonl");

    desk.write("a/make.sh", "sed 's/move E/move S/' bot.sh > new; mv new bot.sh");
    desk.refuses(&format!("{PLAY} --out t --replace e"), 2, "--replace");
    assert_has(&desk.run(&format!("{PLAY} --out t --replace a")).stderr, "6 games to play");
    let others = lines.lines().filter(|line| !line.contains("\"name\":\"a\""));
    assert_eq!(others.filter(|line| desk.read("t/games.jsonl").contains(line)).count(), 6);
    desk.ok(&format!("{PLAY} --out fresh"));
    assert_eq!(games(&desk, "t"), games(&desk, "fresh"));
    assert_eq!(standings(&desk, "t"), standings(&desk, "fresh"));
    assert!(!desk.path("t/replays").exists() || desk.list("t/replays").is_empty());
    assert_eq!(desk.read("a/bot.sh"), EAST);
    assert_has(&desk.run(&format!("{PLAY} --out t --replace a")).stderr, "its games stand");
}

#[test]
fn a_build_runs_once() {
    let desk = class("build = 'sh make.sh'");
    desk.write("a/make.sh", format!("echo >> '{}'", desk.path("builds").display()));
    desk.ok(&format!("{PLAY} --out t"));
    desk.write("t/games.jsonl", "").ok(&format!("{PLAY} --out t"));
    assert_eq!(desk.read("builds"), "\n");
}

#[test]
fn an_entrant_who_cannot_be_built_or_started_stops_nobody() {
    for (more, cause) in [
        ("build = 'sleep 600'", "could not be built within 1 s"),
        ("build = 'no-such-compiler bot.c'", "the program that builds it is missing"),
        ("build = 'rm bot.sh'", "could not be started"),
        ("problem = 'it is empty'", "it is empty"),
    ] {
        let desk = class(more);
        assert_has(&desk.ok(&format!("{PLAY} --out t --build-seconds 1")), cause);
        assert_eq!(failures(&desk), [("a".into(), 6)]);
    }
}

#[test]
fn a_large_file_is_hashed_and_not_copied() {
    use std::os::unix::fs::MetadataExt;
    let desk = class("");
    std::fs::File::create(desk.path("a/weights")).unwrap().set_len((64 << 20) + 1).unwrap();
    desk.ok(&format!("{PLAY} --out t"));
    let inode = |name: &str| desk.path(name).metadata().unwrap().ino();
    assert_eq!(inode("a/weights"), inode("t/snapshots/0-0/files/weights"));
    assert_ne!(inode("a/bot.sh"), inode("t/snapshots/0-0/files/bot.sh"));
    desk.write("a/weights", "other").write("t/games.jsonl", "");
    assert_eq!(desk.json(&format!("{PLAY} --out t --json"))["changed_bots"], json!(["a"]));
}

#[test]
fn a_bot_that_needs_its_neighbours_plays_where_it_is() {
    let desk = class("");
    desk.write("a/bot.sh", ". ../b/bot.sh");
    assert_has(&desk.run(&format!("{PLAY} --out t")).stderr, "a needs files outside its folder");
    assert_eq!(failures(&desk), []);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs bubblewrap"]
fn a_build_is_in_the_sandbox_when_bots_are() {
    for (option, has_leaked) in [("", true), ("--sandbox", false)] {
        let desk = class("build = 'sh make.sh'");
        let home = desk.path("").display().to_string();
        desk.write("a/make.sh", format!("cat '{home}/b/bot.sh' > seen; touch '{home}/mark'; true"));
        desk.ok(&format!("{PLAY} --out t {option}"));
        assert_eq!(failures(&desk), []);
        assert_eq!(desk.read("t/snapshots/0-0/files/seen") == EAST, has_leaked);
        assert_eq!(desk.path("mark").exists(), has_leaked);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs bubblewrap"]
fn the_sandbox_has_the_rust_starters_crates() {
    let desk = Desk::new();
    let checkout = repository("").display().to_string();
    desk.ok(&format!("new --lang rust --crates {} uploads/a", shell_words::quote(&checkout)));
    desk.ok("roster uploads");
    let resolve = "build = \"cargo tree\"\ncommand = \"random\"\n";
    desk.write("roster.toml", format!("[[entrant]]\nname='a'\nfolder='roster-bots/a'\n{resolve}"));
    desk.ok("tournament --roster roster.toml --hours 4 --rounds 1 --sandbox --out t");
    assert_eq!(failures(&desk), []);
}
