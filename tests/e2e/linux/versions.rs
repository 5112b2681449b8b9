//! A tournament detects that a bot has changed, and its pages reveal no secrets.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::*;

const SERIES: &str = "--map cape --hours 8 --rounds 4 --seed 1 --out t";
const ROSTER: &str = "[[entrant]]\nname='a'\ncommand='bot.sh'\nfolder='a'\nsnapshot=false";

/// Plays, deletes the last game, runs the shell command `change` and resumes. Returns the changed bots.
fn changed_by(dir: &TestDir, bots: &str, change: &str) -> Value {
    dir.shell("rm -rf t").succeeded();
    dir.ok(&format!("tournament {bots} {SERIES}"));
    dir.shell(&format!("sed -i '$d' t/games.jsonl; {change}")).succeeded();
    dir.json(&format!("tournament {bots} {SERIES} --json"))["changed_bots"].take()
}

#[test]
fn any_file_in_an_entrants_folder_counts() {
    let dir = TestDir::new();
    dir.write("roster.toml", ROSTER).write("a/bot.sh", EAST).write("a/.env", "1");
    dir.write("a/deep/down/weights", "1").write("elsewhere/book", "1");
    dir.shell("ln -s ../elsewhere a/linked; ln -s . a/loop").succeeded();
    for change in [
        "cp -p a/.env old; echo 2 | tr -d '\\n' > a/.env; touch -r old a/.env",
        "echo 2 > a/deep/down/weights",
        "echo 2 > elsewhere/book",
        "echo 1 > a/extra.json",
        "rm a/extra.json",
        "sed -i 's/bot.sh/bot.sh bold/' roster.toml",
    ] {
        assert_eq!(changed_by(&dir, "--roster roster.toml", change), json!(["a"]), "{change}");
    }
    let harmless =
        "touch a/bot.sh; mkdir a/__pycache__; echo 1 > a/__pycache__/bot.pyc; echo 1 > notes";
    assert_eq!(changed_by(&dir, "--roster roster.toml", harmless), json!([]));
}

#[test]
fn every_file_beside_a_bot_without_a_folder_counts() {
    let dir = TestDir::new();
    dir.write("a/one.sh", EAST).write("a/notes.txt", "").write("b/other.sh", EAST);
    let bots = "a/one.sh b/other.sh";
    assert_eq!(changed_by(&dir, bots, "echo more > a/notes.txt"), json!(["one"]));
    assert_eq!(changed_by(&dir, bots, "echo >> b/other.sh"), json!(["other"]));
    assert_eq!(changed_by(&dir, bots, "echo more > elsewhere.txt"), json!([]));
}

#[test]
fn a_loose_bot_that_writes_beside_itself_raises_an_alarm_that_names_the_file() {
    let dir = TestDir::new();
    dir.write("a/bot.sh", format!("echo $$ >> a/own.log; {EAST}"));
    assert_has(&dir.run(&format!("tournament a/bot.sh {SERIES}")).stderr, "in a/own.log");
}

#[test]
fn what_a_bot_with_a_folder_writes_raises_no_alarm() {
    let dir = TestDir::new();
    let writes = "echo $$ >> always.log; echo $$ > made-$$.tmp;";
    dir.write("roster.toml", ROSTER).write("a/always.log", "");
    dir.write("a/bot.sh", format!("{writes} {EAST}"));
    assert_eq!(changed_by(&dir, "--roster roster.toml", "true"), json!([]));
    dir.shell(&format!("explorandum tournament --roster roster.toml {SERIES}2 > a/run.txt 2>&1"))
        .succeeded();
    assert!(!dir.read("a/run.txt").contains("changed"));
}

#[test]
fn weights_that_a_trainer_keeps_rewriting_are_not_the_bots_own() {
    let dir = TestDir::new();
    dir.write("roster.toml", ROSTER)
        .write("a/weights", "0")
        .write("a/bot.sh", format!("sleep 0.3; {EAST}"));
    let trainer = "while [ ! -e done ]; do echo $((n += 1)) >> a/weights; sleep 0.01; done &";
    let run = dir.shell(&format!(
        "{trainer} explorandum tournament --roster roster.toml {SERIES}; touch done; wait"
    ));
    assert_has(&run.succeeded(), "a was changed between games.");
}

#[test]
fn a_change_during_a_run_is_noticed() {
    for command in [
        format!("tournament a/bot.sh {SERIES}"),
        "compare a/bot.sh random --solo --hours 8 --max-pairs 4".into(),
    ] {
        let dir = TestDir::new();
        let wait = "hello) case $rest in *hours=8*) : > playing; until grep -q 2 a/weights.json; do sleep 0.01; done;; esac;";
        dir.write("a/bot.sh", EAST.replace("hello)", wait)).write("a/weights.json", "1");
        let mut command = dir.command(&format!("{command} --ready-ms 0"));
        let run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        eventually(|| dir.path("playing").exists());
        dir.write("a/weights.json", "2");
        let run = Run::from(run.wait_with_output().unwrap());
        assert_has(&run.stderr, "bot has changed during the games, in a/weights.json");
        assert_has(&run.succeeded(), "bot was changed between games.");
    }
}

#[test]
fn shards_that_played_other_data_say_so() {
    let dir = TestDir::new();
    dir.write("roster.toml", ROSTER).write("a/bot.sh", EAST);
    for (shard, weights) in [(0, "1"), (1, "1"), (2, "2")] {
        dir.write("a/weights", weights);
        dir.ok(&format!("tournament --roster roster.toml {SERIES}{shard} --shard {shard}/3"));
    }
    assert_eq!(standings(&dir, "t0 t1")["changed_bots"], json!([]));
    assert_eq!(standings(&dir, "t0 t1 t2")["changed_bots"], json!(["a"]));
}

#[test]
fn a_page_gives_away_no_seed_of_a_map_and_no_path() {
    let dir = TestDir::new();
    let play = |seeds, out| {
        dir.ok(&format!("tournament random --map gen:lakes,size=12,seed={seeds} --hours 4 --rounds 1 --seed 1 --replays all --out {out}"))
    };
    play("7654321..7654322", "private-one");
    play("7654323", "private-two");
    dir.shell("echo junk >> private-one/games.jsonl").succeeded();
    let page = dir.run("standings private-one private-two --html -").stdout;
    assert_has(&page, "Map: gen:lakes,size=12#1, gen:lakes,size=12#2");
    assert_has(&page, "1 foreign game left out.");
    for secret in ["765432", "private"] {
        assert!(!page.contains(secret), "{secret}");
    }
    dir.ok("play random --map gen:lakes,size=12,seed=7654321 --seed 1 --view --no-open");
    assert!(!viewer_data(&dir.read("gen_lakes_size_12-1.html")).contains("765432"));
}

fn viewer_data(page: &str) -> String {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let packed = page.split("octet-stream\">").nth(1).unwrap().split('<').next().unwrap();
    let data =
        miniz_oxide::inflate::decompress_to_vec_zlib(&BASE64_STANDARD.decode(packed).unwrap());
    let data = String::from_utf8_lossy(&data.unwrap()).into_owned();
    assert_has(&data, "gen:lakes");
    data
}

#[test]
fn an_entrant_without_games_has_no_rank() {
    let dir = TestDir::new();
    let shown =
        dir.ok("tournament random coast flood --seats 1 --rounds 1 --seed 1 --shard 0/3 --out t");
    let rows = standings(&dir, "t")["overall"].take();
    let ranks = Vec::from_iter(rows.as_array().unwrap().iter().map(|row| row["rank"].clone()));
    assert_eq!(
        ranks,
        [Value::Null, Value::Null, Value::Null],
        "nor has the one who is ahead of them"
    );
    assert_eq!(shown.lines().filter(|line| line.starts_with("   -  ")).count(), 3, "{shown}");
}
