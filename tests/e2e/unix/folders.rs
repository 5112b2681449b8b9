//! A folder, or an archive of one, is a `BOT`.

use crate::intake::zipped;
use crate::support::*;

const DECLARATION: &str = "build = 'sh make.sh'\ncommand = 'sh out.sh'\n";
const FILES: [(&str, &str); 3] =
    [("bot.toml", DECLARATION), ("make.sh", "cp brain out.sh"), ("brain", EAST)];

fn setup() -> TestDir {
    let dir = TestDir::new();
    FILES.iter().for_each(|(name, text)| _ = dir.write(&format!("mine/{name}"), text));
    dir
}

/// Plays a bot, and returns whether it was built and the name that it gave.
fn play(dir: &TestDir, bot: &str) -> (bool, String) {
    let run = dir.run(&format!("play {bot} --hours 4 --json"));
    let is_built = run.stderr.contains("building");
    let game: serde_json::Value = serde_json::from_str(&run.succeeded()).unwrap();
    assert_eq!(game["players"][0]["status"], "ok");
    (is_built, game["players"][0]["name"].as_str().unwrap().into())
}

fn called(name: &str) -> String {
    EAST.replace("ready", &format!("ready {name}"))
}

#[test]
fn every_command_takes_one() {
    for bot in ["mine", "mine.zip"] {
        let dir = setup();
        dir.write("mine.zip", zipped(&FILES.map(|(name, text)| (name, text.as_bytes()))));
        let player = dir.player(&format!("{bot} --replay game"));
        assert!(player["name"] == "mine" && player["moves"] == 4, "{player}");
        assert_has(&dir.ok(&format!("replay rerun game --seat 0 {bot}")), "as recorded");
        dir.ok(&format!("check {bot} --hours 8"));
        for command in [
            format!("tournament {bot} random --rounds 1 --out t"),
            format!("tournament random --field {bot} --rounds 1 --out f"),
            format!("compare {bot} random --solo --max-pairs 2"),
        ] {
            assert_has(&dir.ok(&format!("{command} --map cape --hours 4")), "mine");
        }
        for folder in ["t", "f"] {
            let games = games(&dir, folder);
            let statuses = Vec::from_iter(games.iter().map(|game| each(game, "status")));
            let is_ok =
                |all: &serde_json::Value| all.as_array().unwrap().iter().all(|it| it == "ok");
            assert!(!games.is_empty() && statuses.iter().all(is_ok), "{statuses:?}");
        }
    }
}

#[test]
fn it_is_built_when_it_has_changed_and_only_then() {
    let dir = setup();
    assert_eq!(play(&dir, "mine"), (true, "mine".into()));
    assert_eq!(play(&dir, "mine"), (false, "mine".into()));
    dir.write("mine/brain", called("two"));
    assert_eq!(play(&dir, "mine"), (true, "two".into()));
    assert_eq!(play(&dir, "mine"), (false, "two".into()));
    dir.shell("rm mine/out.sh").succeeded();
    assert_eq!(play(&dir, "mine"), (true, "two".into()));
}

#[test]
fn a_failed_build_leaves_nothing_stale() {
    let dir = setup();
    play(&dir, "mine");
    dir.write("mine/make.sh", "echo 'error: no luck' >&2; exit 1");
    for _ in 0..2 {
        dir.refuses("play mine", 1, "error: no luck");
    }
    dir.write("mine/make.sh", FILES[1].1);
    assert_eq!(play(&dir, "mine"), (true, "mine".into()));
}

#[test]
fn an_edit_during_the_build_is_built_next_time() {
    let dir = setup();
    // It compares times as `make` does, and the edit is older than the program.
    let make = "test -e out.sh && test out.sh -nt brain && exit; cp brain out.sh; \
        cp ../edit brain; touch -t 202001010000 brain; touch -t 202101010000 out.sh";
    dir.write("mine/make.sh", make).write("edit", called("two"));
    assert_eq!(play(&dir, "mine"), (true, "mine".into()));
    assert_eq!(play(&dir, "mine"), (true, "two".into()));
}

#[test]
fn an_archive_is_built_whatever_it_holds_of_an_earlier_build() {
    let dir = setup();
    play(&dir, "mine");
    dir.shell("tar czf hw.tgz mine").succeeded();
    assert_eq!(play(&dir, "hw.tgz"), (true, "hw".into()));
}
