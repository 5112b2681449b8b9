//! `serial:PATH[@BAUD]`, through pseudo-terminals that threads serve as boards.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::process::Stdio;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use explorandum_bots::{Bot, NoNotes, Random};
use explorandum_protocol::{Message, Reply};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use serde_json::{Value, json};

use crate::support::*;

/// The time limits only guard against hangs.
const GAME: &str = "--map tiny --hours 20 --seed 1 --ready-ms 60000 --turn-ms 60000 --json";

/// What a board sends for a line, given what `random` would send. `None` unplugs it.
pub(super) trait Firmware: FnMut(&str, String) -> Option<Vec<u8>> + Send + 'static {}
impl<F: FnMut(&str, String) -> Option<Vec<u8>> + Send + 'static> Firmware for F {}

pub(super) fn well_behaved(_: &str, answer: String) -> Option<Vec<u8>> {
    Some(answer.into())
}

/// A simulated board, which serves until its port is first closed.
pub(super) struct Board(JoinHandle<Vec<String>>);

impl Board {
    pub(super) fn plug_in(dir: &TestDir, name: &str, firmware: impl Firmware) -> Self {
        let (link, (master, terminal)) = (dir.path(name), pseudo_terminal(dir, name));
        Self(thread::spawn(move || {
            let received = serve(&master, terminal, firmware);
            // Remove the link before another test's board can reuse the terminal's number.
            let _ = fs::remove_file(link);
            received
        }))
    }

    /// Returns the lines that the board read.
    fn received(self) -> Vec<String> {
        self.0.join().unwrap()
    }
}

/// Opens a pseudo-terminal and returns both ends. `name` becomes a link to the harness's end.
pub(super) fn pseudo_terminal(dir: &TestDir, name: &str) -> (File, File) {
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC);
    let master = File::from(master.unwrap());
    pty::unlockpt(&master).unwrap();
    let path = pty::ptsname(&master, Vec::new()).unwrap();
    symlink(path.to_str().unwrap(), dir.path(name)).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    (master, rustix::fs::open(&path, flags, Mode::empty()).unwrap().into())
}

fn serve(mut master: &File, terminal: File, mut firmware: impl Firmware) -> Vec<String> {
    let mut bot = Random::default();
    let mut received = Vec::new();
    let mut terminal = Some(terminal);
    for line in BufReader::new(master).lines().map_while(Result::ok) {
        // Reading fails while nobody has the other end open.
        drop(terminal.take());
        let Some(reply) = firmware(&line, answer(&mut bot, &line)) else { break };
        let _ = master.write_all(&reply);
        received.push(line);
    }
    received
}

pub(super) fn answer(bot: &mut Random, line: &str) -> String {
    match Message::parse(line.as_bytes()).unwrap() {
        Some(Message::Hello(hello)) => {
            bot.begin(&hello.briefing);
            "ready random\r\n".into()
        }
        Some(Message::Turn(turn)) => {
            let observation = turn.observation();
            let action = bot.turn(&observation, &mut NoNotes);
            format!("{}\r\n", Reply::Act { action, hour: Some(observation.hour) })
        }
        _ => String::new(),
    }
}

fn count(lines: &[String], keyword: &str) -> usize {
    lines.iter().filter(|line| line.starts_with(keyword)).count()
}

/// Checks that the board plays as `random` does in process, and returns the lines that it read.
#[track_caller]
fn plays_as_in_process(firmware: impl Firmware) -> Vec<String> {
    let dir = TestDir::new();
    let board = Board::plug_in(&dir, "port", firmware);
    let game = dir.json(&format!("play serial:port coast {GAME} --replay wired"));
    assert_eq!(each(&game, "status"), json!(["ok", "ok"]), "{game}");
    dir.ok(&format!("play random coast {GAME} --replay inside"));
    assert_eq!(dir.bytes("wired"), dir.bytes("inside"));
    board.received()
}

/// Returns the board's result in each game of a tournament that it plays alone.
fn alone_in_a_tournament(dir: &TestDir, options: &str) -> Vec<Value> {
    let game = "--map tiny --hours 20 --seed 1 --ready-ms 60000";
    dir.ok(&format!("tournament serial:port {game} --jobs 1 --rounds 3 --out out {options}"));
    games(dir, "out").iter().map(|game| game["players"][0].clone()).collect()
}

fn statuses(players: &[Value]) -> Value {
    players.iter().map(|player| player["status"].clone()).collect()
}

/// Returns a predicate for the first turn of the first game after the trial game.
fn first_turn_after_the_trial() -> impl FnMut(&str) -> bool {
    let mut games = 0;
    move |line| {
        let is_first_turn = line.starts_with("turn hour=0 ");
        games += u32::from(is_first_turn);
        is_first_turn && games == 2
    }
}

#[test]
fn a_board_makes_the_same_replay_as_its_bot_in_process() {
    assert_eq!(count(&plays_as_in_process(well_behaved), "end"), 1);
}

#[test]
fn boot_noise_is_skipped() {
    let mut noise = b"\0\xff\x03\x13boot\r\nradio ready\r\nmove up\nmove N\n\xfe\x80".to_vec();
    plays_as_in_process(move |_, answer| {
        Some([std::mem::take(&mut noise), answer.into()].concat())
    });
}

#[test]
fn noise_may_come_just_before_every_ready() {
    plays_as_in_process(|_, answer| Some(answer.replace("ready", "\0bootready").into()));
}

#[test]
fn a_lost_hello_is_sent_again() {
    let mut is_awake = false;
    let received = plays_as_in_process(move |_, answer| {
        Some(if std::mem::replace(&mut is_awake, true) { answer.into() } else { Vec::new() })
    });
    assert_eq!(received[0], received[1]);
}

#[test]
fn answers_to_repeated_hellos_do_not_reach_the_next_game() {
    let dir = TestDir::new();
    let mut hellos = 0;
    let mut is_trial = true;
    let _board = Board::plug_in(&dir, "port", move |line, answer| {
        hellos += u32::from(line.starts_with("hello"));
        is_trial &= !line.starts_with("end");
        Some(match (is_trial, hellos) {
            (true, 1) => Vec::new(),
            (true, 2) => b"retire\nretire\n".into(),
            (true, _) => b"retire\n".into(),
            (false, _) => answer.into(),
        })
    });
    let players = alone_in_a_tournament(&dir, "--turn-ms 60000");
    assert_eq!(statuses(&players), json!(["ok", "ok", "ok"]));
    assert!(players.iter().all(|player| player["moves"].as_u64() > Some(0)), "{players:?}");
}

#[test]
fn a_late_answer_does_not_reach_the_next_game() {
    for late in ["move N hour=0\n", "retire\n"] {
        let dir = TestDir::new();
        let mut is_chosen = first_turn_after_the_trial();
        let mut owed = "";
        let _board = Board::plug_in(&dir, "port", move |line, answer| {
            if is_chosen(line) {
                owed = late;
                return Some(b"move astray\n".into());
            }
            Some(format!("{}{answer}", std::mem::take(&mut owed)).into())
        });
        let players = alone_in_a_tournament(&dir, "--turn-ms 60000");
        assert_eq!(statuses(&players), json!(["invalid", "ok", "ok"]));
        assert!(players[1]["moves"].as_u64() > Some(0), "{players:?}");
    }
}

#[test]
fn the_time_to_transmit_is_not_counted() {
    let dir = TestDir::new();
    // At 50 baud a turn is on its way for half a minute.
    let _board = Board::plug_in(&dir, "port", |line, answer| {
        thread::sleep(Duration::from_millis(if line.starts_with("end") { 0 } else { 50 }));
        Some(answer.into())
    });
    let game =
        dir.json("play serial:port@50 --hours 4 --ready-ms 5 --turn-ms 5 --game-ms 8 --json");
    assert_eq!((each(&game, "status"), each(&game, "think_ms")), (json!(["ok"]), json!([0.0])));
}

#[test]
fn a_silent_board_times_out_with_advice_for_a_board() {
    let dir = TestDir::new();
    let _board = Board::plug_in(&dir, "port", |_, _| Some(Vec::new()));
    let player = &dir.json("play serial:port --ready-ms 50 --json")["players"][0];
    assert_eq!(player["status"], "timeout");
    assert_has(&player["failure"].to_string(), "uses 115200 baud");
}

#[test]
fn unplugging_is_a_crash_even_without_limits() {
    let dir = TestDir::new();
    let _board = Board::plug_in(&dir, "port", |line, answer| {
        (!line.starts_with("turn") || line.starts_with("turn hour=0 ")).then(|| answer.into())
    });
    let game = dir.json("play serial:port coast --hours 20 --ready-ms 0 --turn-ms 0 --json");
    assert_eq!(each(&game, "status"), json!(["crashed", "ok"]));
    assert_has(&each(&game, "failure").to_string(), "was unplugged from port");
}

#[test]
fn a_tournament_goes_on_without_an_unplugged_board() {
    let dir = TestDir::new();
    let mut is_chosen = first_turn_after_the_trial();
    let _board =
        Board::plug_in(&dir, "port", move |line, answer| (!is_chosen(line)).then(|| answer.into()));
    let players = alone_in_a_tournament(&dir, "--turn-ms 0");
    assert_eq!(statuses(&players), json!(["crashed", "crashed", "crashed"]));
    assert_has(&players[2]["failure"].to_string(), "cannot be opened again");
}

#[test]
fn a_later_game_opens_the_port_again() {
    let dir = TestDir::new();
    let mut is_chosen = first_turn_after_the_trial();
    let spare = dir.path("spare");
    let port = dir.path("port");
    symlink("first", &port).unwrap();
    symlink("second", &spare).unwrap();
    let _second = Board::plug_in(&dir, "second", well_behaved);
    let _first = Board::plug_in(&dir, "first", move |line, answer| {
        if is_chosen(line) {
            fs::rename(&spare, &port).unwrap();
            return None;
        }
        Some(answer.into())
    });
    let players = alone_in_a_tournament(&dir, "--turn-ms 0");
    assert_eq!(statuses(&players), json!(["crashed", "ok", "ok"]));
}

#[test]
fn boards_play_game_after_game_and_one_at_a_time() {
    let dir = TestDir::new();
    let boards = ["a", "b", "c"].map(|name| Board::plug_in(&dir, name, well_behaved));
    let options = format!("{GAME} --seats 2 --rounds 3 --jobs 4 --reuse");
    dir.write("roster.toml", "[[entrant]]\nname = 'a'\ncommand = 'serial:a'");
    dir.ok(&format!("tournament --roster roster.toml b=serial:b c=serial:c {options} --out wired"));
    dir.ok(&format!("tournament a=random b=random c=random {options} --out inside"));
    let played = games(&dir, "wired");
    assert_eq!(played, games(&dir, "inside"));
    for mut received in boards.map(Board::received) {
        received.dedup();
        let games: Vec<_> = received.split_inclusive(|line| line.starts_with("end")).collect();
        assert_eq!(games.len(), 1 + played.len() * 2 / 3);
        assert!(games.iter().all(|lines| count(lines, "hello") == 1));
    }
}

#[test]
fn compare_check_and_rerun_take_a_board() {
    let dir = TestDir::new();
    let _boards = ["a", "b", "c"].map(|name| Board::plug_in(&dir, name, well_behaved));
    let finding = dir.json(&format!("compare serial:a serial:a {GAME} --max-pairs 6 --jobs 4"));
    assert_eq!((&finding["difference"], &finding["new"]["failures"]), (&json!(0.0), &json!(0)));

    let report = dir.ok("check serial:b --turn-ms 60000");
    assert_has(&report, "passed all");
    assert!(!report.contains("did not exit"), "{report}");

    dir.ok(&format!("play random {GAME} --replay game"));
    assert_has(&dir.ok("replay rerun game --seat 0 serial:c --turn-ms 60000"), "played all");
}

#[test]
fn a_path_that_is_not_a_serial_port_is_refused() {
    let dir = TestDir::new();
    dir.write("file", "");
    dir.refuses("play serial:", 1, "names no device");
    dir.refuses("play serial:absent", 1, "cannot open absent: there is no such device");
    for path in ["file", ".", "/dev/null"] {
        dir.refuses(&format!("play serial:{path}"), 1, "not a terminal device");
    }
    for baud in ["", "0", "fast", "-9600", "99999999999"] {
        dir.refuses(&format!("play serial:file@{baud}"), 1, "is not a baud rate");
    }
}

#[test]
fn a_port_without_permission_is_refused() {
    let dir = TestDir::new();
    let (_master, terminal) = pseudo_terminal(&dir, "port");
    rustix::fs::fchmod(&terminal, Mode::empty()).unwrap();
    let is_root = rustix::process::geteuid().is_root();
    let as_a_user =
        if is_root { "setpriv --bounding-set=-dac_override --inh-caps=-all" } else { "" };
    let run = dir.shell(&format!("{as_a_user} explorandum play serial:port --ready-ms 1"));
    assert_eq!(run.status, Some(1));
    assert_has(&run.stderr, "`dialout`");
}

#[test]
fn one_port_in_two_seats_is_refused() {
    let dir = TestDir::new();
    let _ends = pseudo_terminal(&dir, "port");
    symlink("port", dir.path("alias")).unwrap();
    for command in
        ["play serial:port", "tournament serial:port", "compare coast serial:port --field"]
    {
        dir.refuses(&format!("{command} serial:alias"), 1, "in two seats of one game");
    }
    dir.refuses("compare serial:port serial:alias@9600", 1, "give one rate");
}

#[test]
fn a_port_that_another_run_holds_is_refused() {
    let dir = TestDir::new();
    let ((greeted, greeting), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    let _board = Board::plug_in(&dir, "port", move |_, answer| {
        let _ = (greeted.send(()), released.recv());
        Some(answer.into())
    });
    let mut first = dir.command(&format!("play serial:port {GAME}"));
    let mut first = first.stdout(Stdio::null()).spawn().unwrap();
    greeting.recv_timeout(Duration::from_secs(60)).unwrap();
    dir.refuses("play serial:port", 1, "another run or program holds it");
    drop(release);
    assert!(first.wait().unwrap().success());
}
