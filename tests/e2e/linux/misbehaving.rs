//! Real processes that misbehave. Limits are generous wherever a bot should meet them, and off
//! wherever a hang would be the failure, so that no test depends on the machine's speed.

use serde_json::{Value, json};

use super::each_turn;
use crate::support::*;

const NO_LIMITS: &str = "--ready-ms 0 --turn-ms 0";

/// Plays `bot` against `frontier` in a harness of at most 64 MB, and returns its part of the
/// report. The game must equal one in which a script makes the same moves and then retires.
fn play_on(dir: &TestDir, bot: &str, options: &str) -> Value {
    dir.write("bot.sh", bot);
    let setting = "--map plain --seed 3 --hours 400 --start 20,20 --start 24,20 --json";
    let command = format!(
        "ulimit -S -d 65536; timeout 100 explorandum play bot.sh frontier {setting} --replay game {options}"
    );
    let game: Value = serde_json::from_str(&dir.shell(&command).succeeded()).unwrap();
    let player = game["players"][0].clone();
    dir.write("moves", "E ".repeat(player["moves"].as_u64().unwrap() as usize));
    let polite =
        dir.json(&format!("play script:moves frontier {setting} --range {}", game["range"]));
    assert_eq!((&game["digest"], &game["players"][1]["status"]), (&polite["digest"], &json!("ok")));
    player
}

fn play(bot: &str, options: &str) -> Value {
    play_on(&TestDir::new(), bot, options)
}

#[track_caller]
fn assert_fails(player: &Value, status: &str, hour: u32, words: &str) {
    assert_eq!(
        (&player["status"], &player["failure"]["hour"]),
        (&json!(status), &json!(hour)),
        "{player}"
    );
    assert_has(&player["failure"].to_string(), words);
}

#[track_caller]
fn assert_plays_on(player: &Value) {
    assert_eq!((&player["status"], &player["moves"]), (&json!("ok"), &json!(200)), "{player}");
}

#[test]
fn it_never_reads_and_stops_answering() {
    let player = play("echo ready; yes move E | head -n 9; sleep 600", "--range 64");
    assert_fails(&player, "timeout", 18, "not reading its input");
}

#[test]
fn it_never_reads_and_answers_anyway() {
    let player = play("echo ready; yes move E", &format!("--range 64 {NO_LIMITS}"));
    assert_plays_on(&player);
    assert_eq!(player["stopped_reading"], true);
}

#[test]
fn it_answers_ahead_and_reads_late_without_losing_a_line() {
    let dir = TestDir::new();
    assert_plays_on(&play_on(
        &dir,
        "echo ready; yes move E | head -n 200; wc -l > lines",
        "--range 64",
    ));
    assert_eq!(dir.read("lines").trim(), "202");
}

#[test]
fn it_closes_stdin() {
    assert_fails(
        &play("exec <&-; echo ready; echo move E; sleep 600", ""),
        "timeout",
        2,
        "no output",
    );
    assert_plays_on(&play("exec <&-; echo ready; yes move E | head -n 200", NO_LIMITS));
}

#[test]
fn it_closes_stdout() {
    assert_fails(
        &play("echo ready; exec >&-; sleep 600", NO_LIMITS),
        "crashed",
        0,
        "closed its stdout",
    );
}

#[test]
fn it_exits_mid_line() {
    let player = play("printf 'ready\\nmove E\\nmove E'", NO_LIMITS);
    assert_fails(&player, "crashed", 2, "`move E` without a newline");
}

#[test]
fn it_exits_while_its_child_holds_the_pipes() {
    let player = play("echo ready; setsid sleep 600 <&0 & read a; read b; exit 7", NO_LIMITS);
    assert_fails(&player, "crashed", 0, "exited with status 7");
}

#[test]
fn it_is_killed_by_a_signal() {
    assert_fails(&play("echo ready; kill -SEGV $$", NO_LIMITS), "crashed", 0, "SIGSEGV");
}

#[test]
fn it_kills_its_own_group_or_its_keeper() {
    assert_fails(&play("echo ready; kill -KILL 0", NO_LIMITS), "crashed", 0, "SIGKILL");
    let player = play("echo ready; read a; read b; kill -KILL $PPID; read never", NO_LIMITS);
    assert_fails(&player, "crashed", 0, "the process that watched it");
    assert_fails(&play("echo ready; kill -STOP $PPID; sleep 600", ""), "timeout", 0, "no output");
}

#[test]
fn it_writes_100_mb_to_stderr() {
    let dir = TestDir::new();
    let bot =
        format!("echo first >&2; yes 'move W' | head -c 100000000 >&2; {EAST}; echo last >&2");
    assert_plays_on(&play_on(&dir, &bot, "--logs logs --ready-ms 0"));
    let log = dir.read("logs/0-bot.log");
    assert!(log.starts_with("first\n") && log.ends_with("last\n") && log.len() < 1_100_000);
    assert_has(&log, &format!("[{} bytes left out]", 100_000_011 - (1 << 20)));
}

#[test]
fn it_writes_to_stderr_for_ever() {
    assert_fails(
        &play("echo ready; yes 'move E' >&2", ""),
        "timeout",
        0,
        "`move E` went to stderr",
    );
}

#[test]
fn it_floods_stdout() {
    for flood in ["yes thinking", "yes note hello", "yes ''", "tr '\\0' x < /dev/zero"] {
        let player = play(&format!("echo ready; echo move E; {flood}"), NO_LIMITS);
        assert_fails(&player, "invalid", 2, "over 1 MiB");
    }
}

#[test]
fn it_floods_stdout_after_the_game() {
    assert_plays_on(&play(&format!("{EAST}; yes"), ""));
}

#[test]
fn it_writes_too_many_notes() {
    let dir = TestDir::new();
    // Each turn keeps 16 of its 20 notes.
    let bot = format!(
        "text=$(printf %01024d 0); {}",
        each_turn("yes note $text | head -n 20; echo move E")
    );
    let player = play_on(&dir, &bot, NO_LIMITS);
    assert_plays_on(&player);
    assert_eq!(player["dropped_notes"], 200 * 4);
    let longer = dir.json("play bot.sh --hours 600 --turn-ms 0 --replay game --json");
    assert_eq!(longer["players"][0]["dropped_notes"], 300 * 20 - 4096);
}

#[test]
fn it_sends_invalid_utf8() {
    let dir = TestDir::new();
    let bot = format!(
        "printf 'ready \\377x\\n'; {}",
        each_turn("printf '\\376\\000\\nnote \\303\\nmove E\\n'")
    );
    let player = play_on(&dir, &bot, "");
    assert_plays_on(&player);
    assert_eq!(player["name"], "\u{fffd}x");
    assert_has(&dir.ok("replay verify game"), "ok");
}

#[test]
fn it_sends_one_byte_at_a_time() {
    let bot = "for byte in r e a d y '\\n' m o v e ' ' E '\\n' r e t i r e '\\n'; do printf \"$byte\"; sleep 0.01; done";
    let player = play(bot, NO_LIMITS);
    assert_eq!((&player["status"], &player["moves"]), (&json!("ok"), &json!(1)));
    let drip = "echo ready; while :; do printf x; sleep 0.05; done";
    assert_fails(&play(drip, ""), "timeout", 0, "within");
}

#[test]
fn it_starts_slowly() {
    assert_plays_on(&play(&format!("sleep 1.5; {EAST}"), ""));
    assert_fails(&play("sleep 600", "--ready-ms 100"), "timeout", 0, "raise --ready-ms");
}

#[test]
fn it_answers_late() {
    let bot = each_turn("[ $hour = hour=6 ] && sleep 30; echo move E");
    assert_fails(&play(&bot, ""), "timeout", 6, "within 1000 ms");
}

#[test]
fn it_answers_twice() {
    let player = play(&each_turn("echo move E $hour; echo move E $hour"), "");
    assert_fails(&player, "invalid", 2, "answered hour 0 when asked about hour 2");
    assert_plays_on(&play(&each_turn("echo move E; echo move E"), ""));
}

#[test]
fn it_forgets_to_flush() {
    // `tr` holds its output back when that is a pipe.
    assert_fails(
        &play(&format!("{EAST} | tr x y"), "--ready-ms 300"),
        "timeout",
        0,
        "flush after each line",
    );
}

#[test]
fn it_prints_a_bare_direction() {
    assert_fails(
        &play(&each_turn("echo ne; echo done"), ""),
        "timeout",
        0,
        "printed `ne`; a move is `move NE`",
    );
}

#[test]
fn it_is_slow_on_every_move() {
    let player = play(&each_turn("sleep 0.05; echo move E"), "--game-ms 400");
    assert!(player["status"] == "timeout" && player["moves"].as_u64().unwrap() < 20, "{player}");
    assert_has(&player["failure"].to_string(), "400 ms for the whole game");
}

#[test]
fn it_eats_memory() {
    let bot = format!("dd if=/dev/zero of=/dev/null bs=200M count=1 || exit; {EAST}");
    assert_fails(&play(&bot, "--memory-mb 100"), "crashed", 0, "raise --memory-mb");
    assert_plays_on(&play(&bot, "--memory-mb 300"));
}

#[test]
fn it_puts_escape_codes_and_markup_everywhere() {
    let dir = TestDir::new();
    let nasty = r"<b>\033[2J\033]0;x\007\302\233\342\200\256../x";
    dir.write("bot.sh", format!("printf 'ready {nasty}\\nnote {nasty}\\n{nasty}\\n'; printf '{nasty}' >&2; printf 'move \\033c\\n'"));
    for command in [
        "play bot.sh --replay game --logs logs",
        "replay show game",
        "replay export game",
        "check bot.sh",
        "replay rerun game --seat 0 bot.sh",
    ] {
        let run = dir.shell(&format!("CLICOLOR_FORCE=1 explorandum {command}"));
        let shown = run.stdout + &run.stderr;
        assert_has(&shown, "<b>\u{fffd}[2J");
        assert!(
            !["\x1b[2J", "\x1b]", "\x1bc", "\x07", "\u{9b}", "\u{202e}"]
                .iter()
                .any(|code| shown.contains(code)),
            "{command}"
        );
    }
    assert_eq!(dir.list("logs"), ["0-bot.log", "0-bot.transcript"]);
}

#[test]
fn its_path_has_spaces_quotes_and_unicode() {
    let dir = TestDir::new();
    let path = "-my \"bots\"/l'île $(touch run) 島.sh";
    dir.write(path, EAST);
    let quoted = shell_words::quote(path);
    let as_command = shell_words::quote(&format!("sh ./{quoted}")).into_owned();
    let game = dir.json(&format!("play --json --logs logs -- {quoted} {as_command}"));
    assert_eq!(each(&game, "status"), json!(["ok", "ok"]));
    assert_eq!(game["players"][0]["name"], "l'île $(touch run) 島#1");
    assert!(!dir.path("run").exists() && dir.list("logs")[0] == "0-l_île___touch_run__島.log");
}

#[test]
fn it_cannot_be_started() {
    let dir = TestDir::new();
    dir.write("bot", "#!/no/such/sh\necho ready\n").shell("chmod +x bot").succeeded();
    assert_fails(&dir.json("play bot --json")["players"][0], "crashed", 0, "its `#!` line exists");
}

#[test]
fn it_inherits_only_three_descriptors() {
    let dir = TestDir::new();
    dir.write("east.sh", EAST).write("list.sh", "ls /proc/self/fd >&2");
    dir.shell("explorandum play east.sh list.sh --logs logs --replay game 7</dev/null 9>leak")
        .succeeded();
    // The fourth is the listing itself.
    assert_eq!(dir.read("logs/1-list.log"), "0\n1\n2\n3\n");
}
