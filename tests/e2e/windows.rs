//! Behaviour that is specific to Windows.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;

use serde_json::{Value, json};

use crate::support::*;

#[track_caller]
fn assert_plays(dir: &TestDir, bot: &str) {
    let player = dir.player(&shell_words::quote(bot));
    assert_eq!(player["status"], "ok", "{bot}: {player}");
}

/// Runs a line as the Command Prompt would.
fn typed(dir: &TestDir, line: &str) -> Run {
    Run::from(dir.program("cmd").raw_arg(format!("/d /c {line}")).output().unwrap())
}

#[test]
fn a_program_is_found_however_it_is_written() {
    let dir = TestDir::new();
    dir.bot("O'Brien's bots/Bot", GOES_EAST).bot("here", GOES_EAST);
    let whole = dir.path("O'Brien's bots").join("Bot.exe").display().to_string();
    for bot in [
        r"O'Brien's bots\Bot.exe",
        r".\o'brien's BOTS\bot.EXE",
        r"O'Brien's bots\Bot --fast",
        r#""O'Brien's bots/Bot" C:\data\"#,
        &whole,
        &format!("{whole} --fast"),
        &format!("named={whole}"),
        "here",
        r".\here --fast",
    ] {
        assert_plays(&dir, bot);
    }
    dir.refuses("play here --replay HERE.exe --force", 2, "which this command reads");
}

#[test]
fn a_batch_file_plays_and_its_arguments_stay_text() {
    let dir = TestDir::new();
    dir.bot("my bots/real", GOES_EAST);
    for file in ["my bots/run.bat", "my bots/go.CMD"] {
        dir.write(file, "@echo off\r\n\"%~dp0real.exe\" %*\r\n");
    }
    for bot in [r"my bots\run.bat", r"my bots\go", r#"my bots\run "a&echo>ran""#] {
        assert_plays(&dir, bot);
    }
    assert!(!dir.path("ran").exists());
}

#[test]
fn the_stores_stub_is_skipped() {
    let dir = TestDir::new();
    dir.write("bot.py", "#!/usr/bin/env python3\r\n");
    dir.bot("WindowsApps/python", "exit 9009").bot("WindowsApps/python3", "exit 9009");
    dir.bot("launcher/py", &format!("append launched; {GOES_EAST}"));
    let play = |bot: &str, folders: &[&str]| {
        let path = std::env::join_paths(folders.iter().map(|folder| dir.path(folder))).unwrap();
        Run::from(dir.command(&format!("play {bot} --json")).env("PATH", path).output().unwrap())
    };
    assert_has(&play("bot.py", &["WindowsApps"]).stderr, "install it");
    for bot in ["bot.py", "'python bot.py'", "'python3 bot.py'", "'py -3 bot.py'"] {
        assert_has(&play(bot, &["WindowsApps", "launcher"]).succeeded(), r#""status":"ok""#);
    }
    assert_eq!(dir.read("launched").len(), 4);
    // The Store's real Python has the stub's path.
    dir.bot("WindowsApps/python", GOES_EAST);
    assert_has(&play("bot.py", &["WindowsApps"]).succeeded(), r#""status":"ok""#);
}

#[test]
fn crashes_are_named() {
    for (status, words) in [
        (0xC000_0005_u32, "an access violation (0xC0000005)"),
        (0xC000_0135, "put the DLLs"),
        (0xC000_00FD, "a stack overflow"),
    ] {
        let dir = TestDir::new();
        assert_has(&dir.bot("bot", &format!("exit {status}")).player("bot").to_string(), words);
    }
    let dir = TestDir::new();
    assert_has(&dir.write("bot.exe", b"\x7fELF").player("bot").to_string(), "could not be started");
}

#[test]
fn forbidden_names_are_refused_before_the_work_and_never_made() {
    let dir = TestDir::new();
    for (command, cause) in [
        ("play --replay game-12:30", "allows no ':'"),
        ("play --replay 'why|not'", "allows no '|'"),
        ("play --logs aux", "for a device"),
        ("tournament --out runs/COM1.x", "for a device"),
        ("map show cape --png nul.png", "for a device"),
        ("new --lang python con", "for a device"),
    ] {
        dir.refuses(command, 2, cause);
    }
    assert_eq!(dir.list("."), [""; 0]);
    dir.bot("bot", "say ready con:<a>?; say retire");
    dir.ok("play con=bot bot --logs logs --map gen:lakes,size=12,seed=1 --seed 1 --view --no-open");
    assert!(dir.path("logs/0-con.log").exists() && dir.path("gen_lakes_size_12-1.html").exists());
}

#[test]
fn a_sheet_that_is_open_in_excel_stays_whole_and_no_game_is_lost() {
    let dir = TestDir::new();
    let command = "tournament random --rounds 2 --hours 9 --seed 1 --out t";
    dir.ok(command);
    let before = (dir.list("t"), dir.read("t/standings.csv"));
    let share_reading = 1;
    let excel =
        File::options().write(true).share_mode(share_reading).open(dir.path("t/standings.csv"));
    let run = dir.write("t/games.jsonl", "").run(command);
    assert_has(&run.stderr, "open in another program");
    assert_eq!((dir.list("t"), dir.read("t/standings.csv")), before);
    drop(excel.unwrap());
    assert_has(&dir.run(command).stderr, "0 games to play");
}

#[test]
fn wildcards_are_expanded_and_either_slash_resumes() {
    let dir = TestDir::new();
    dir.bot("bots/a", GOES_EAST).bot("bots/b", GOES_EAST);
    let series = "--rounds 1 --hours 4 --out t";
    assert_has(&dir.run(&format!(r"tournament 'bots\*.exe' {series}")).stderr, "2 games to play");
    assert_has(
        &dir.run(&format!("tournament bots/a.exe bots/b.exe {series}")).stderr,
        "0 games to play",
    );
}

#[test]
fn a_port_that_is_not_there_is_named() {
    let dir = TestDir::new();
    for port in ["COM250", "com250:", r"'\\.\COM250'"] {
        dir.refuses(
            &format!("play serial:{port}"),
            1,
            "cannot open COM250: there is no such device",
        );
    }
    dir.refuses("play serial:/dev/ttyACM0", 1, " serial:COM");
}

/// Types the commands that `new` prints, the last with a game that the starter must win.
fn follow_the_instructions(language: &str) {
    let dir = TestDir::new();
    let said = dir.ok(&format!("new --lang {language} \"Zoë's bot (1)\""));
    let mut commands = Vec::from_iter(said.lines().filter_map(|line| line.strip_prefix("  ")));
    // Under Wine, Java needs ten seconds to start, and `check` starts it eight times.
    commands.retain(|command| language != "java" || !command.contains("check"));
    typed(&dir, &format!("{} --seed 1 --ready-ms 0 --json > game", commands.join(" && ")))
        .succeeded();
    let game: Value = serde_json::from_slice(&fs::read(dir.path("game")).unwrap()).unwrap();
    assert_eq!(each(&game, "status"), json!(["ok", "ok"]));
    assert!(game["players"][0]["cells"].as_u64() > game["players"][1]["cells"].as_u64());
}

#[test]
#[ignore = "needs Python"]
fn the_python_starter_plays() {
    follow_the_instructions("python");
    let dir = TestDir::new();
    dir.write("bot.py", "\u{feff}print('ready 島')\r\nprint('retire')\r\n");
    assert_eq!(dir.player("bot.py")["name"], "島");
}

#[test]
#[ignore = "needs GCC"]
fn the_c_starter_plays() {
    follow_the_instructions("c");
}

#[test]
#[ignore = "needs Node.js"]
fn the_javascript_starter_plays() {
    follow_the_instructions("javascript");
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_starter_plays() {
    follow_the_instructions("java");
}

#[test]
#[ignore = "needs Cargo with its registry"]
fn the_rust_starter_plays() {
    follow_the_instructions("rust");
}

/// This covers the Rust starters under Wine, where Cargo does not run.
#[test]
fn the_rust_starters_play_as_built_with_the_tests() {
    for starter in ["starter", "plain_starter"] {
        let program = std::env::current_exe().unwrap().with_file_name(r"..\examples").join(starter);
        assert_plays(&TestDir::new(), program.to_str().unwrap());
    }
}
