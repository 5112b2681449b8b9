//! The starters for boards, in emulators. `.ci/run` installs what they need.

use serde_json::{Value, json};
use shell_words::quote;

use crate::support::*;

/// The time limits only guard against hangs, and Node reserves more memory than it uses.
const LIMITS: &str = "--ready-ms 60000 --turn-ms 60000 --memory-mb 0";

/// Plays a game, and checks that the bot neither failed nor was blocked.
fn play(dir: &TestDir, bot: &str, options: &str) -> Value {
    let game = dir.json(&format!("play {} random --seed 1 --json {LIMITS} {options}", quote(bot)));
    let player = &game["players"][0];
    assert_eq!((&player["status"], &player["blocked"]), (&json!("ok"), &json!(0)), "{game}");
    game
}

fn is_a_good_bot(dir: &TestDir, bot: &str, hours: u32) {
    let beats_random = |(map, range): &(&str, &str)| {
        let game = play(dir, bot, &format!("--map {map} --range {range} --hours {hours}"));
        game["players"][0]["cells"].as_u64() > game["players"][1]["cells"].as_u64()
    };
    let games: Vec<_> = bundled_maps().zip(["3", "1", "2.5", "5"].into_iter().cycle()).collect();
    let wins = games.iter().filter(|game| beats_random(game)).count();
    println!("it beat random on {wins} of {} maps", games.len());
    assert!(wins + 1 >= games.len());

    let report = dir.ok(&format!("check {} --hours {hours} {LIMITS}", quote(bot)));
    assert!(!report.contains("walked into"), "{report}");
}

#[test]
#[ignore = "needs Arduino's builder and core, and avr8js"]
fn the_arduino_starter_plays_on_an_uno() {
    let dir = TestDir::new();
    assert_has(&dir.ok("new --lang arduino mine"), "explorandum check serial:/dev/ttyACM0");
    let compile = repository(".ci/compile-sketch.sh");
    let said = dir.shell(&format!("{} mine/bot/bot.ino", quote(compile.to_str().unwrap())));
    assert!(!said.stderr.contains("bot.ino"), "{}", said.stderr);
    let said = said.succeeded();
    println!("{said}");
    let statics = said.split("Global variables use ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(statics.parse::<u32>().unwrap() <= 2048 - 256, "too little is left for the stack");

    let emulate = repository("firmware/emulate");
    is_a_good_bot(&dir, &format!("{} uno bot.bin", quote(emulate.to_str().unwrap())), 200);
}

#[test]
#[ignore = "needs MicroPython"]
fn the_micropython_starter_plays_in_a_small_heap() {
    let dir = TestDir::new();
    dir.ok("new --lang micropython .");
    let bot = "micropython -X heapsize=64k main.py";
    is_a_good_bot(&dir, bot, 500);
    play(&dir, bot, "--map continent --range 64 --hours 400");
    play(&dir, bot, "--map continent --range 2 --hours 10000");
    play(&dir, "main.py", "--hours 20");
}

/// Returns the command that runs the starter on a mock of `board`.
fn mock(python: &str, board: &str) -> String {
    let mock = repository("tests/fixtures/micropython_board.py");
    format!("{python} {} {board}", quote(mock.to_str().unwrap()))
}

#[test]
#[ignore = "needs MicroPython"]
fn the_micropython_starter_keeps_up_with_its_input_on_each_board() {
    let dir = TestDir::new();
    dir.ok("new --lang micropython .");
    let cells = |bot: &str| {
        play(&dir, bot, "--map continent --range 20 --hours 8")["players"][0]["cells"].clone()
    };
    let expected = cells("main.py");
    for python in ["python3", "micropython"] {
        for board in ["esp32", "microbit"] {
            assert_eq!(cells(&mock(python, board)), expected, "{python} as {board}");
        }
    }
}

#[test]
#[ignore = "needs MicroPython"]
fn the_micropython_starter_outlives_noise_and_stops_for_a_tool() {
    let dir = TestDir::new();
    dir.ok("new --lang micropython .");
    let hello = b"hello protocol=1 radius=1\n";
    let turn = b"turn hour=7 x=0 y=0 around=~~.~~~~~ view=?~?/~../?~? others=-\n";
    // Every byte alone, then a turn damaged and cut short at every place, then a line without end.
    let mut noise = Vec::from_iter((0..=u8::MAX).flat_map(|byte| [byte, b'\n']));
    for at in 0..turn.len() {
        let (head, tail) = turn.split_at(at);
        noise.extend([hello, head, b"\xff", tail, head, b"\n"].concat());
    }
    noise.extend([&[b'x'; 70_000][..], b"\n\xff", hello, b"\0\xfe", turn].concat());
    dir.write("noise", noise);
    let boards = ["esp32", "microbit"].map(|board| mock("micropython", board));
    for bot in ["micropython -X heapsize=64k main.py", &boards[0], &boards[1]] {
        let said = dir.shell(&format!("{bot} < noise")).succeeded();
        assert!(said.ends_with("\nready\nmove E hour=7\n"), "{bot}: {said}");
    }

    // What mpremote sends, and a person who presses Ctrl-C twice.
    for keys in ["\r\x03\r\x01", "\x03\x03"] {
        dir.write("keys", keys);
        let run = dir.shell(&format!("{} < keys 2>&1", boards[0]));
        assert_has(&run.stdout, "KeyboardInterrupt");
    }
}
