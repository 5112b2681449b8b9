//! The terminal, taken over for a full-screen display and given back on every way out.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The alternate screen, with no cursor and no wrapping.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/// How long a terminal that takes no output may put off death by a signal.
const LEAVING_PATIENCE: Duration = Duration::from_millis(300);
const MAX_WAITING_INPUTS: usize = 256;
/// The value that turns a special key off.
const NO_KEY: u8 = if cfg!(target_os = "linux") { 0 } else { 0xff };

pub(crate) enum Input {
    /// What one read gave: a key, a key's escape sequence, or several.
    Keys(Vec<u8>),
    Resized,
    /// No more keys will come.
    Closed,
}

pub(crate) struct Console {
    loan: Arc<Loan>,
    pub(crate) inputs: Receiver<Input>,
    /// Closing it ends the thread that reads keys.
    _reading: io::PipeWriter,
}

/// What it takes to give the terminal back.
struct Loan {
    modes: Termios,
    /// `None` once given back, so that no frame lands on the user's own screen.
    screen: Mutex<Option<File>>,
}

impl Console {
    /// Whether this process is in the foreground of a terminal that can move its cursor.
    pub(crate) fn is_available() -> bool {
        let is_behind = |foreground| foreground != rustix::process::getpgrp();
        io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && !termios::tcgetpgrp(io::stdin()).is_ok_and(is_behind)
            && env::var_os("TERM").is_none_or(|kind| kind != "dumb")
    }

    pub(crate) fn take() -> io::Result<Self> {
        let screen = Mutex::new(Some(io::stdout().as_fd().try_clone_to_owned()?.into()));
        let keyboard = io::stdin().as_fd().try_clone_to_owned()?.into();
        let loan = Arc::new(Loan { modes: termios::tcgetattr(io::stdin())?, screen });
        let (sender, inputs) = mpsc::sync_channel(MAX_WAITING_INPUTS);
        let (until, reading) = io::pipe()?;
        let console = Self { loan: loan.clone(), inputs, _reading: reading };

        // A signal that comes before its thread starts waits for it, and finds the modes set.
        let signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH])?;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &key_by_key(loan.modes.clone()))?;
        let resizes = sender.clone();
        thread::Builder::new().spawn(move || answer_signals(signals, &loan, &resizes))?;
        thread::Builder::new().spawn(move || read_keys(keyboard, &until, &sender))?;
        console.show(ENTER)?;
        Ok(console)
    }

    pub(crate) fn show(&self, text: &str) -> io::Result<()> {
        self.loan.screen().as_mut().map_or(Ok(()), |screen| screen.write_all(text.as_bytes()))
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.loan.give_back();
    }
}

impl Loan {
    fn screen(&self) -> MutexGuard<'_, Option<File>> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The modes go first, since writing may block.
    fn give_back(&self) {
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.modes);
        let mut held = self.screen();
        if let Some(mut screen) = held.take() {
            let _ = screen.write_all(LEAVE.as_bytes());
        }
    }
}

/// Ctrl-C stays a signal. Ctrl-Z is off, as it would leave the shell on the alternate screen.
fn key_by_key(mut modes: Termios) -> Termios {
    modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
    modes.input_modes -= InputModes::IXON;
    modes.special_codes[SpecialCodeIndex::VMIN] = 1;
    modes.special_codes[SpecialCodeIndex::VTIME] = 0;
    modes.special_codes[SpecialCodeIndex::VSUSP] = NO_KEY;
    modes
}

/// Runs for the rest of the process, because a handler that is removed leaves its signal ignored.
fn answer_signals(mut signals: Signals, loan: &Arc<Loan>, resizes: &SyncSender<Input>) {
    for signal in signals.forever() {
        if signal == SIGWINCH {
            let _ = resizes.try_send(Input::Resized);
            continue;
        }
        let (loan, (done, is_done)) = (loan.clone(), mpsc::channel());
        let _ = thread::Builder::new().spawn(move || {
            loan.give_back();
            done.send(())
        });
        let _ = is_done.recv_timeout(LEAVING_PATIENCE);
        let _ = emulate_default_handler(signal);
    }
}

fn read_keys(mut keyboard: File, until: &io::PipeReader, inputs: &SyncSender<Input>) {
    let mut keys = [0; 64];
    loop {
        let mut ends = [PollFd::new(&keyboard, PollFlags::IN), PollFd::new(until, PollFlags::IN)];
        match poll(&mut ends, None) {
            Err(rustix::io::Errno::INTR) => continue,
            Ok(_) if ends[1].revents().is_empty() => {}
            _ => break,
        }
        let Ok(length @ 1..) = keyboard.read(&mut keys) else { break };
        let _ = inputs.send(Input::Keys(keys[..length].into()));
    }
    let _ = inputs.send(Input::Closed);
}
