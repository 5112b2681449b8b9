use serde_json::{Value, json};

use crate::support::*;

fn play(bot: &str, options: &str) -> Value {
    let game = Desk::new()
        .bot("bot", bot)
        .json(&format!("play bot --map plain --hours 20 --json {options}"));
    game["players"][0].clone()
}

#[test]
fn a_bot_that_answers_is_ok() {
    let player = play(GOES_EAST, "");
    assert_eq!((&player["status"], &player["moves"]), (&json!("ok"), &json!(10)));
}

#[test]
fn a_silent_bot_times_out_and_keeps_what_it_saw() {
    let player = play("say ready; say move WAIT; sleep 60000", "--turn-ms 300");
    assert_eq!((&player["status"], &player["failure"]["hour"]), (&json!("timeout"), &json!(1)));
    assert!(player["cells"].as_u64().unwrap() > 0);
}

#[test]
fn a_bot_that_exits_has_crashed() {
    let player = play("say ready; complain it broke; exit 3", "");
    assert_eq!(player["status"], "crashed");
    assert_has(player["failure"]["reason"].as_str().unwrap(), "exited with status 3");
    assert_eq!(player["failure"]["stderr"], json!(["it broke"]));
}

#[test]
fn a_word_that_is_no_direction_is_invalid() {
    let player = play("say ready; say move north; sleep 60000", "");
    assert_eq!(player["status"], "invalid");
    assert_has(player["failure"]["reason"].as_str().unwrap(), "`move north`");
}

#[test]
fn stray_lines_are_logged_and_passed_over() {
    let desk = Desk::new();
    let lines =
        "move S\nready\n\nthinking\nready\nmove towards the coast\nmark x\n MOVE  wait \r\nretire";
    desk.bot("bot", &format!("say {lines}"));
    let game = desk.json("play bot --json --logs logs");
    assert_eq!((each(&game, "status"), each(&game, "moves")), (json!(["ok"]), json!([1])));
    let strays = ["move S", "thinking", "ready", "move towards the coast", "mark x"];
    assert_eq!(
        desk.read("logs/0-bot.log"),
        strays.map(|line| format!("[stdout] {line}\n")).concat()
    );
}

#[test]
#[cfg(unix)]
fn a_bot_that_retires_at_hello_gets_only_the_end() {
    let desk = Desk::new();
    desk.write("bot.sh", "read hello; echo retire; cat > rest");
    assert_eq!(
        each(&desk.json("play bot.sh --map cape --range 0 --json"), "status"),
        json!(["ok"])
    );
    assert_eq!(desk.read("rest"), "end cells=1 available=11\n");
}
