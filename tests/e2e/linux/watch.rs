//! `play --watch`, through a pseudo-terminal.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, Winsize};

use super::with_default_signals;
use crate::support::*;

const LEAVE: &str = "\x1b[?25h\x1b[?1049l";
/// A bot that writes notes. It answers `hello` only once there is a file named `go`.
const NOTING: &str = "read hello; until [ -e go ]; do sleep 0.01; done; echo ready
    while read kind rest; do [ $kind = turn ] && printf 'note going \\033[2J east\\nmove E\\n'; done";

pub(super) struct Terminal {
    master: File,
    pub(super) child: Child,
    modes_before: String,
    output: Vec<u8>,
}

impl Terminal {
    pub(super) fn run(dir: &TestDir, arguments: &str, size: (u16, u16)) -> Self {
        Self::start(dir, &[BINARY], arguments, size)
    }

    /// Runs a program on a new terminal. `setsid` makes that its controlling terminal, so that Ctrl-C works.
    pub(super) fn start(
        dir: &TestDir,
        program: &[&str],
        arguments: &str,
        (ws_col, ws_row): (u16, u16),
    ) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&master).unwrap();
        termios::tcsetwinsize(&master, Winsize { ws_col, ws_row, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let end = || rustix::fs::open(&name, flags, Mode::empty()).unwrap();
        let modes_before = modes(&master);
        let mut command = Command::new("setsid");
        command.arg("--ctty").args(program).args(shell_words::split(arguments).unwrap());
        command.current_dir(dir.path("")).env("TERM", "xterm").env_remove("NO_COLOR");
        command.stdin(end()).stdout(end()).stderr(end());
        let child = with_default_signals(&mut command).spawn().unwrap();
        Self { master, child, modes_before, output: Vec::new() }
    }

    pub(super) fn read(&mut self) -> String {
        let _ = self.master.read_to_end(&mut self.output);
        String::from_utf8_lossy(&self.output).into()
    }

    pub(super) fn press(&mut self, keys: &str) {
        self.master.write_all(keys.as_bytes()).unwrap();
    }

    /// Returns the latest text on each row.
    pub(super) fn rows(&mut self) -> BTreeMap<u16, String> {
        let output = self.read();
        let row = |written: &str| {
            let (place, text) = written.split_once('H')?;
            let text = anstream::adapter::strip_str(text).to_string();
            Some((place.rsplit_once('[')?.1.parse().ok()?, text))
        };
        output.rsplit_once("\x1b[K").unwrap_or_default().0.split("\x1b[K").filter_map(row).collect()
    }

    #[track_caller]
    pub(super) fn shows(&mut self, text: &str) {
        eventually(|| self.rows().values().any(|row| row.contains(text)));
    }

    /// Checks that the terminal was restored, and returns the exit status and what was printed afterwards.
    pub(super) fn finish(mut self) -> (ExitStatus, String) {
        eventually(|| {
            self.read();
            self.child.try_wait().unwrap().is_some()
        });
        assert_eq!(modes(&self.master), self.modes_before);
        let after = self.read().split_once(LEAVE).expect("the screen is given back").1.into();
        (self.child.wait().unwrap(), after)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn modes(terminal: &File) -> String {
    format!("{:?}", termios::tcgetattr(terminal).unwrap())
}

#[test]
fn the_keys_steer_it_and_the_game_is_the_same() {
    let dir = TestDir::new();
    dir.write("bot.sh", NOTING);
    let game = "play bot.sh coast --seed 3 --hours 300";
    let mut terminal = Terminal::run(&dir, &format!("{game} --watch --replay watched"), (80, 24));
    terminal.shows("Starting");
    terminal.press(" ");
    dir.write("go", "");
    terminal.shows("Hour   0 of 300   paused (10 h/s)");
    terminal.press("+\x1b[A-");
    terminal.shows("Hour   0 of 300   paused (20 h/s)");
    terminal.press(".");
    terminal.shows("Hour   2 of 300   paused");
    terminal.shows("going \u{fffd}[2J east");
    let so_far = dir.json("play bot.sh coast --seed 3 --hours 2 --json");
    terminal.shows(&format!(" {} ", so_far["players"][0]["cells"]));
    terminal.press(" ");
    terminal.shows("of 300   20 h/s");
    terminal.press("e");
    let (status, after) = terminal.finish();
    assert!(status.success());
    assert_has(&after, "available cells were claimed");
    dir.ok(&format!("{game} --replay unwatched"));
    assert_eq!(dir.bytes("watched"), dir.bytes("unwatched"));
}

#[test]
fn it_fits_any_terminal() {
    let dir = TestDir::new();
    let game = format!("play {} --map continent --hours 100000 --watch", "random ".repeat(32));
    for (columns, rows) in [(200, 70), (80, 24), (40, 12), (7, 3), (1, 1)] {
        let mut terminal = Terminal::run(&dir, &game, (columns, rows));
        eventually(|| terminal.read().contains("\x1b[1H\x1b[1m"));
        eventually(|| terminal.rows().contains_key(&rows));
        assert!(!terminal.read().contains('\n'));
        for (row, text) in terminal.rows() {
            assert!(
                row <= rows && text.chars().count() < usize::from(columns),
                "row {row}: {text}"
            );
        }
    }
}

#[test]
fn a_signal_ends_it_and_restores_the_terminal_while_a_bot_hangs() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let dir = TestDir::new();
        dir.write("bot.sh", "read hello; echo ready; read turn; touch hanging; sleep 1000");
        let mut terminal = Terminal::run(&dir, "play bot.sh --turn-ms 0 --watch", (80, 24));
        terminal.shows("Hour");
        eventually(|| !terminal.read().is_empty() && dir.path("hanging").exists());
        match signal {
            Signal::INT => terminal.press("\x03"),
            _ => kill_process(Pid::from_child(&terminal.child), signal).unwrap(),
        }
        let (status, after) = terminal.finish();
        assert_eq!((status.signal(), after.as_str()), (Some(signal.as_raw()), ""));
    }
}

#[test]
fn an_error_is_printed_on_the_restored_terminal() {
    let dir = TestDir::new();
    dir.write("logs/0-random.log/in-the-way", "");
    let (status, after) = Terminal::run(&dir, "play random --logs logs --watch", (80, 24)).finish();
    assert_eq!(status.code(), Some(1));
    assert_has(&after, "cannot write the logs");
}

#[test]
fn it_is_refused_without_a_terminal() {
    TestDir::new().refuses(
        "play --watch",
        2,
        "--watch needs to run in the foreground of a terminal",
    );
}
