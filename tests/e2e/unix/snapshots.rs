//! A tournament builds each entrant once, and plays from its own copy.

use serde_json::json;

use crate::support::*;

const PLAY: &str =
    "tournament --roster roster.toml --map haven --hours 8 --seats 2 --rounds 3 --seed 1";

/// Writes a roster of four shell bots, the first with `more` in its entry.
fn class(more: &str) -> TestDir {
    let dir = TestDir::new();
    let entry = |name| format!("[[entrant]]\nname='{name}'\ncommand='bot.sh'\nfolder='{name}'\n");
    dir.write(
        "roster.toml",
        format!("{}{more}\n{}", entry("a"), ["b", "c", "d"].map(entry).concat()),
    );
    for name in ["a", "b", "c", "d"] {
        dir.write(&format!("{name}/bot.sh"), EAST);
    }
    dir
}

fn failures(dir: &TestDir) -> Vec<(String, u64)> {
    let rows = standings(dir, "t")["overall"].take();
    let row = |row: &serde_json::Value| {
        (row["name"].as_str().unwrap().into(), row["failures"].as_u64().unwrap())
    };
    rows.as_array().unwrap().iter().map(row).filter(|&(_, count)| count > 0).collect()
}

#[test]
fn a_later_edit_is_reported_and_cannot_mix_versions() {
    let dir = class("");
    dir.ok(&format!("{PLAY} --out t"));
    let whole = games(&dir, "t");
    dir.shell("head -n 2 t/games.jsonl > few; mv few t/games.jsonl; rm -r b").succeeded();
    let run = dir.write("a/bot.sh", "exit 1").run(&format!("{PLAY} --out t"));
    assert_has(&run.stderr, "a has changed since this tournament began, in bot.sh");
    assert_has(&run.stderr, "--replace a");
    assert_eq!(games(&dir, "t"), whole);
    assert_eq!(standings(&dir, "t")["changed_bots"], json!([]));
}

#[test]
fn a_corrected_entrant_plays_only_its_own_games_again() {
    let dir = class("build = 'sh make.sh'");
    let run =
        dir.write("a/make.sh", "echo 'error: no luck' >&2; exit 3").run(&format!("{PLAY} --out t"));
    assert_has(&run.stderr, "error: no luck");
    assert_eq!(failures(&dir), [("a".into(), 6)]);
    let lines = dir.read("t/games.jsonl");

    dir.write("a/make.sh", "sed 's/move E/move S/' bot.sh > new; mv new bot.sh");
    dir.refuses(&format!("{PLAY} --out t --replace e"), 2, "--replace");
    assert_has(&dir.run(&format!("{PLAY} --out t --replace a")).stderr, "6 games to play");
    let others = lines.lines().filter(|line| !line.contains("\"name\":\"a\""));
    assert_eq!(others.filter(|line| dir.read("t/games.jsonl").contains(line)).count(), 6);
    dir.ok(&format!("{PLAY} --out fresh"));
    assert_eq!(games(&dir, "t"), games(&dir, "fresh"));
    assert_eq!(standings(&dir, "t"), standings(&dir, "fresh"));
    assert!(!dir.path("t/replays").exists() || dir.list("t/replays").is_empty());
    assert_eq!(dir.read("a/bot.sh"), EAST);
    assert_has(&dir.run(&format!("{PLAY} --out t --replace a")).stderr, "its games are kept");
}

#[test]
fn a_build_runs_once() {
    let dir = class("build = 'sh make.sh'");
    let play = format!("{PLAY} --out t");
    assert_has(&dir.write("a/make.sh", "echo $$ > built").run(&play).stderr, "building a");
    assert!(!dir.write("t/games.jsonl", "").run(&play).stderr.contains("building"));
    assert_eq!(games(&dir, "t").len(), 12);
}

#[test]
fn a_replaced_entrant_never_plays_an_old_build() {
    // It compares times as `make` does, and the old program is copied after its source.
    let dir = class("build = 'sh make.sh'");
    dir.write(
        "a/make.sh",
        "if [ a.in -nt z.out ]; then cp a.in bot.sh; fi; test -z \"$(cat a.in | grep BAD)\"",
    );
    dir.write("a/a.in", "exit 1").write("a/z.out", "\0").ok(&format!("{PLAY} --out t"));
    assert_eq!(failures(&dir), [("a".into(), 6)]);
    for (source, failed) in [(EAST, 0), ("BAD", 1), (EAST, 0)] {
        dir.write("a/a.in", source).ok(&format!("{PLAY} --out t --replace a"));
        assert_eq!(failures(&dir).len(), failed, "{source}");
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
        let dir = class(more);
        assert_has(&dir.ok(&format!("{PLAY} --out t --build-seconds 1")), cause);
        assert_eq!(failures(&dir), [("a".into(), 6)]);
    }
}

#[test]
fn a_large_file_is_copied_like_any_other() {
    let dir = class("");
    std::fs::File::create(dir.path("a/weights")).unwrap().set_len(3 << 20).unwrap();
    dir.ok(&format!("{PLAY} --out t"));
    dir.write("a/weights", "other").write("t/games.jsonl", "");
    assert_eq!(dir.json(&format!("{PLAY} --out t --json"))["changed_bots"], json!([]));
    assert_eq!(dir.bytes("t/snapshots/0-0/files/weights").len(), 3 << 20);
}

#[test]
fn a_bot_that_needs_its_neighbours_says_so() {
    for (more, flag, failed) in
        [("", "", 1), ("reads = ['../common']", "", 0), ("snapshot = false", "--no-sandbox", 0)]
    {
        let dir = class(more);
        dir.write("a/bot.sh", ". ../common/bot.sh").write("common/bot.sh", EAST);
        dir.ok(&format!("{PLAY} --out t {flag}"));
        assert_eq!(failures(&dir).len(), failed, "{more}");
    }
}

#[test]
fn a_folder_of_the_first_format_detects_a_change_once_it_is_migrated() {
    let resume = "tournament --roster roster.toml script:west script:west --map cove.txt --json \
        --map gen:lakes,size=16,seed=5 --range 2,3.5 --hours 14 --seats 2 --rounds 2";
    // That format covered a bot's code, and not its data.
    for (before, after, changed) in [("", "", 0), ("bot.sh", "", 1), ("", "ways.txt", 1)] {
        let dir = TestDir::new();
        dir.copy(&repository("tests/fixtures/v1.unfinished"), "");
        let edit = |file: &str| {
            let file = format!("zigzag/{file}");
            _ = dir.path(&file).is_file().then(|| dir.write(&file, dir.read(&file) + "\n"));
        };
        let log = "tournament-5c0c6233/games.jsonl";
        let old = dir.read(log);
        edit(before);
        dir.ok(resume);
        assert!(dir.read(log).starts_with(&old));
        edit(after);
        let result = dir.write(log, &old).json(resume);
        assert_eq!(result["changed_bots"].as_array().unwrap().len(), changed, "{before}{after}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_is_in_the_sandbox_when_bots_are() {
    for (option, has_leaked) in [("--no-sandbox", true), ("", false)] {
        let dir = class("build = 'sh make.sh'");
        let home = dir.path("").display().to_string();
        dir.write("a/make.sh", format!("cat '{home}/b/bot.sh' > seen; touch '{home}/mark'; true"));
        dir.ok(&format!("{PLAY} --out t {option}"));
        assert_eq!(failures(&dir), []);
        assert_eq!(dir.read("t/snapshots/0-0/files/seen") == EAST, has_leaked);
        assert_eq!(dir.path("mark").exists(), has_leaked);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs bubblewrap"]
fn the_sandbox_has_the_rust_starters_crates() {
    let dir = TestDir::new();
    let checkout = repository("").display().to_string();
    dir.ok(&format!("new --lang rust --crates {} uploads/a", shell_words::quote(&checkout)));
    dir.ok("roster uploads");
    let resolve = "build = \"cargo tree\"\ncommand = \"random\"\n";
    dir.write("roster.toml", format!("[[entrant]]\nname='a'\nfolder='roster-bots/a'\n{resolve}"));
    dir.ok("tournament --roster roster.toml --hours 4 --rounds 1 --sandbox --out t");
    assert_eq!(failures(&dir), []);
}
