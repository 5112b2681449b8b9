//! The builds for Windows and Arm, seen from Linux. `.ci/run` makes them and runs these.

use std::env;
use std::path::Path;

use super::serial::{Board, well_behaved};
use super::watch::Terminal;
use crate::support::*;

/// Returns the emulator and the program.
fn build(emulator: &str, variable: &str) -> [String; 2] {
    [emulator.into(), env::var(variable).expect("the variable names the program")]
}

fn windows() -> [String; 2] {
    build("wine", "EXPLORANDUM_FOR_WINDOWS")
}

fn run(dir: &TestDir, [emulator, program]: &[String; 2], arguments: &str) -> Run {
    let words = shell_words::split(arguments).unwrap();
    Run::from(dir.program(emulator).arg(program).args(words).output().unwrap())
}

fn in_a_console(dir: &TestDir, arguments: &str) -> Terminal {
    Terminal::start(dir, &windows().each_ref().map(String::as_str), arguments, (100, 30))
}

fn assert_same_replays(build: [String; 2]) {
    let dir = TestDir::new();
    let bots = "pioneer frontier coast sectors scouts cardinal flood random";
    for setting in [
        "--map haven --range 0",
        "--map fjords --range 2.5 --shared-start",
        "--map maze --range 30",
        "--map continent --range 64",
        "--map gen:ranges,size=96,seed=7 --range 10",
    ] {
        let game = format!("play {bots} {setting} --hours 200 --seed 14 --replay");
        dir.ok(&format!("{game} here"));
        run(&dir, &build, &format!("{game} there")).succeeded();
        assert!(dir.bytes("here") == dir.bytes("there"), "{setting}");
    }
}

#[test]
#[ignore = "needs QEMU and the build for Arm"]
fn arm_makes_the_same_replays() {
    assert_same_replays(build("qemu-aarch64", "EXPLORANDUM_FOR_ARM"));
}

#[test]
#[ignore = "needs Wine and the build for Windows"]
fn windows_makes_the_same_replays() {
    assert_same_replays(windows());
}

#[test]
#[ignore = "needs Wine, Python for both systems and the build for Windows"]
fn windows_resumes_a_tournament_from_linux_and_loses_nothing_to_ctrl_c() {
    let dir = TestDir::new();
    dir.ok("new --lang python bots/ada");
    dir.write("bots/ada/data/weights.json", "1").ok("new --lang python bob");
    dir.write(
        "roster.toml",
        "[[entrant]]\nname='ada'\ncommand='python3 bot.py'\nfolder='bots/ada'",
    );
    // Windows has no sandbox for a roster's entrants.
    let command = "tournament --roster roster.toml --no-sandbox bob/bot.py coast \
        --hours 60 --rounds 12 --seed 2 --turn-ms 0";
    let saved =
        || std::fs::read_to_string(dir.path("t/games.jsonl")).unwrap_or_default().lines().count();
    let mut on_linux = dir.start(&format!("{command} --out t"));
    eventually(|| saved() >= 3);
    on_linux.kill().and_then(|()| on_linux.wait()).unwrap();

    let by_linux = saved();
    let mut console = in_a_console(&dir, &format!("{command} --out t"));
    eventually(|| !console.read().is_empty() && saved() >= by_linux + 3);
    console.press("\x03");
    eventually(|| !console.read().is_empty() && console.child.try_wait().unwrap().is_some());
    assert!(saved() < 36);

    let last = run(&dir, &windows(), &format!("{command} --out t"));
    assert!(!last.stderr.contains("changed"), "{}", last.stderr);
    last.succeeded();
    dir.ok(&format!("{command} --out whole"));
    assert_eq!(games(&dir, "t"), games(&dir, "whole"));
    assert_eq!(standings(&dir, "t"), standings(&dir, "whole"));
}

#[test]
#[ignore = "needs Wine and the build for Windows"]
fn windows_seats_a_board_on_a_com_port() {
    let dir = TestDir::new();
    let port = Path::new(&env::var_os("WINEPREFIX").unwrap()).join("dosdevices/com33");
    let _ = std::fs::remove_file(&port);
    let _board = Board::plug_in(&dir, port.to_str().unwrap(), well_behaved);
    let game = "coast --range 10 --hours 40 --seed 1 --turn-ms 60000 --replay";
    run(&dir, &windows(), &format!("play serial:COM33 {game} wired")).succeeded();
    dir.ok(&format!("play random {game} inside"));
    assert!(dir.bytes("wired") == dir.bytes("inside"));
}

#[test]
#[ignore = "needs Wine and the build for Windows"]
fn windows_shows_a_game_live_and_takes_keys() {
    let dir = TestDir::new();
    // A bot that retires could end the game before the first key.
    let mut console = in_a_console(&dir, "play random --hours 100000 --watch");
    eventually(|| console.read().contains("h/s"));
    console.press(" ");
    eventually(|| console.read().contains("paused"));
    console.press("e");
    eventually(|| console.read().contains("claimed"));
}
