//! The starters for boards, in emulators. `.ci/run` installs what they need.

use serde_json::{Value, json};
use shell_words::quote;

use crate::support::*;

/// The limits are only against hanging, and Node reserves more memory than it uses.
const LIMITS: &str = "--ready-ms 60000 --turn-ms 60000 --memory-mb 0";

/// Gives a game in which the bot made no slip.
fn play(desk: &Desk, bot: &str, options: &str) -> Value {
    let game = desk.json(&format!("play {} random --seed 1 --json {LIMITS} {options}", quote(bot)));
    let player = &game["players"][0];
    assert_eq!((&player["status"], &player["blocked"]), (&json!("ok"), &json!(0)), "{game}");
    game
}

fn is_a_good_bot(desk: &Desk, bot: &str, hours: u32) {
    let beats_random = |(map, range): &(&str, &str)| {
        let game = play(desk, bot, &format!("--map {map} --range {range} --hours {hours}"));
        game["players"][0]["cells"].as_u64() > game["players"][1]["cells"].as_u64()
    };
    let games: Vec<_> = bundled_maps().zip(["3", "1", "2.5", "5"].into_iter().cycle()).collect();
    let wins = games.iter().filter(|game| beats_random(game)).count();
    println!("it beat random on {wins} of {} maps", games.len());
    assert!(wins + 1 >= games.len());

    let report = desk.ok(&format!("check {} --hours {hours} {LIMITS}", quote(bot)));
    assert!(!report.contains("walked into"), "{report}");
}

#[test]
#[ignore = "needs Arduino's builder and core, and avr8js"]
fn the_arduino_starter_plays_on_an_uno() {
    let desk = Desk::new();
    assert_has(&desk.ok("new --lang arduino mine"), "explorandum check serial:/dev/ttyACM0");
    let compile = repository(".ci/compile-sketch.sh");
    let said = desk.shell(&format!("{} mine/bot/bot.ino", quote(compile.to_str().unwrap())));
    assert!(!said.stderr.contains("bot.ino"), "{}", said.stderr);
    let said = said.succeeded();
    println!("{said}");
    let statics = said.split("Global variables use ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(statics.parse::<u32>().unwrap() <= 2048 - 256, "too little is left for the stack");

    let emulate = repository("firmware/emulate");
    is_a_good_bot(&desk, &format!("{} uno bot.bin", quote(emulate.to_str().unwrap())), 200);
}

#[test]
#[ignore = "needs MicroPython"]
fn the_micropython_starter_plays_in_a_small_heap() {
    let desk = Desk::new();
    desk.ok("new --lang micropython .");
    let bot = "micropython -X heapsize=64k main.py";
    is_a_good_bot(&desk, bot, 500);
    play(&desk, bot, "--map continent --range 64 --hours 400");
    play(&desk, bot, "--map continent --range 2 --hours 10000");
    play(&desk, "main.py", "--hours 20");

    let noise = "hello radius=x\nturn hour=0 x=\nhello protocol=1 radius=0\n";
    desk.write("noise", noise);
    assert!(desk.shell(&format!("{bot} < noise")).succeeded().ends_with("\nready\n"));
}
