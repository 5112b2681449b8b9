//! A tournament builds each entrant once, and plays from its own copy.

use serde_json::json;

use crate::support::*;

const PLAY: &str =
    "tournament --roster roster.toml --map haven --hours 8 --seats 2 --rounds 3 --seed 1";

/// Writes a roster of four shell bots, the first with `more` in its entry.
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
    let row = |row: &serde_json::Value| {
        (row["name"].as_str().unwrap().into(), row["failures"].as_u64().unwrap())
    };
    rows.as_array().unwrap().iter().map(row).filter(|&(_, count)| count > 0).collect()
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
fn a_corrected_entrant_plays_only_its_own_games_again() {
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
    assert_has(&desk.run(&format!("{PLAY} --out t --replace a")).stderr, "its games are kept");
}

#[test]
fn a_build_runs_once() {
    let desk = class("build = 'sh make.sh'");
    let play = format!("{PLAY} --out t");
    assert_has(&desk.write("a/make.sh", "echo $$ > built").run(&play).stderr, "building a");
    assert!(!desk.write("t/games.jsonl", "").run(&play).stderr.contains("building"));
    assert_eq!(games(&desk, "t").len(), 12);
}

#[test]
fn a_replaced_entrant_never_plays_an_old_build() {
    // It compares times as `make` does, and the old program is copied after its source.
    let desk = class("build = 'sh make.sh'");
    desk.write(
        "a/make.sh",
        "if [ a.in -nt z.out ]; then cp a.in bot.sh; fi; test -z \"$(cat a.in | grep BAD)\"",
    );
    desk.write("a/a.in", "exit 1").write("a/z.out", "\0").ok(&format!("{PLAY} --out t"));
    assert_eq!(failures(&desk), [("a".into(), 6)]);
    for (source, failed) in [(EAST, 0), ("BAD", 1), (EAST, 0)] {
        desk.write("a/a.in", source).ok(&format!("{PLAY} --out t --replace a"));
        assert_eq!(failures(&desk).len(), failed, "{source}");
    }
}

#[test]
fn an_entrant_who_cannot_be_built_or_started_stops_nobody() {
    for (more, cause) in [
        ("build = 'sleep 600'", "could not be built within 1 s"),
        ("build = 'sh -c no-such-compiler'", "could not be built"),
        ("build = 'rm bot.sh'", "could not be started"),
        ("problem = 'it is empty'", "it is empty"),
    ] {
        let desk = class(more);
        assert_has(&desk.ok(&format!("{PLAY} --out t --build-seconds 1")), cause);
        assert_eq!(failures(&desk), [("a".into(), 6)]);
    }
}

#[test]
fn a_large_file_is_copied_like_any_other() {
    let desk = class("");
    std::fs::File::create(desk.path("a/weights")).unwrap().set_len(3 << 20).unwrap();
    desk.ok(&format!("{PLAY} --out t"));
    desk.write("a/weights", "other").write("t/games.jsonl", "");
    assert_eq!(desk.json(&format!("{PLAY} --out t --json"))["changed_bots"], json!([]));
    assert_eq!(desk.bytes("t/snapshots/0-0/files/weights").len(), 3 << 20);
}

#[test]
fn a_bot_that_needs_its_neighbours_says_so() {
    for (more, flag, failed) in
        [("", "", 1), ("reads = ['../common']", "", 0), ("snapshot = false", "--no-sandbox", 0)]
    {
        let desk = class(more);
        desk.write("a/bot.sh", ". ../common/bot.sh").write("common/bot.sh", EAST);
        desk.ok(&format!("{PLAY} --out t {flag}"));
        assert_eq!(failures(&desk).len(), failed, "{more}");
    }
}

#[test]
fn a_folder_of_the_first_format_detects_a_change_once_it_is_migrated() {
    let resume = "tournament --roster roster.toml script:west script:west --map cove.txt --json \
        --map gen:lakes,size=16,seed=5 --range 2,3.5 --hours 14 --seats 2 --rounds 2";
    // That format covered a bot's code, and not its data.
    for (before, after, changed) in [("", "", 0), ("bot.sh", "", 1), ("", "ways.txt", 1)] {
        let desk = Desk::new();
        desk.copy(&repository("tests/fixtures/v1.unfinished"), "");
        let edit = |file: &str| {
            let file = format!("zigzag/{file}");
            _ = desk.path(&file).is_file().then(|| desk.write(&file, desk.read(&file) + "\n"));
        };
        let log = "tournament-5c0c6233/games.jsonl";
        let old = desk.read(log);
        edit(before);
        desk.ok(resume);
        assert!(desk.read(log).starts_with(&old));
        edit(after);
        let result = desk.write(log, &old).json(resume);
        assert_eq!(result["changed_bots"].as_array().unwrap().len(), changed, "{before}{after}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_is_in_the_sandbox_when_bots_are() {
    for (option, has_leaked) in [("--no-sandbox", true), ("", false)] {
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
