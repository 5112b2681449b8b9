use serde_json::{Value, json};

use crate::support::*;

fn play(bot: &str, options: &str) -> Value {
    let game = TestDir::new()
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
    let play = |steps, options| play(steps, &format!("--start 20,20 {options}"));
    let player = play("say ready; say move E; sleep 60000", "--turn-ms 300");
    assert_eq!((&player["status"], &player["failure"]["hour"]), (&json!("timeout"), &json!(2)));
    assert_eq!(player["cells"], play("say ready; say move E; say retire", "")["cells"]);
    assert_ne!(player["cells"], play("say ready; say retire", "")["cells"]);
}

#[test]
fn a_bot_that_exits_has_crashed() {
    let player = play("say ready; complain it broke; exit 3", "");
    assert_eq!(player["status"], "crashed");
    assert_has(player["failure"]["reason"].as_str().unwrap(), "exited with status 3");
    assert_eq!(player["failure"]["stderr"], json!(["it broke"]));
}

#[test]
fn an_unknown_direction_is_invalid() {
    let player = play("say ready; say move north; sleep 60000", "");
    assert_eq!(player["status"], "invalid");
    assert_has(player["failure"]["reason"].as_str().unwrap(), "`move north`");
}

#[test]
fn stray_lines_are_logged_and_skipped() {
    let dir = TestDir::new();
    let lines =
        "move S\nready\n\nthinking\nready\nmove towards the coast\nmark x\n MOVE  wait \r\nretire";
    dir.bot("bot", &format!("say {lines}"));
    let game = dir.json("play bot --json --logs logs");
    assert_eq!((each(&game, "status"), each(&game, "moves")), (json!(["ok"]), json!([1])));
    let strays = ["move S", "thinking", "ready", "move towards the coast", "mark x"];
    assert_eq!(
        dir.read("logs/0-bot.log"),
        strays.map(|line| format!("[stdout] {line}\n")).concat()
    );
}

#[test]
#[cfg(unix)]
fn a_bot_that_retires_at_hello_gets_only_the_end() {
    let dir = TestDir::new();
    dir.write("bot.sh", "read hello; echo retire; cat > rest");
    assert_eq!(each(&dir.json("play bot.sh --map cape --range 0 --json"), "status"), json!(["ok"]));
    assert_eq!(dir.read("rest"), "end cells=1 available=11\n");
}
