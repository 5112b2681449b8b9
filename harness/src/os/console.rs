//! Puts the terminal in full-screen raw mode, and restores it on every exit path.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;
use std::{env, thread};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::ResetColor;
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};

use super::system;

const MAX_WAITING_INPUTS: usize = 256;
/// How often the key-reading thread checks whether the terminal has been restored.
const KEY_POLL: Duration = Duration::from_millis(50);

/// Whether the alternate screen is active. Reading it with stdout locked keeps frames off the main screen.
static IS_ACTIVE: AtomicBool = AtomicBool::new(false);

pub(crate) enum Input {
    Key(KeyCode),
    Resized,
    /// No more keys will come.
    Closed,
}

pub(crate) struct Console {
    pub(crate) inputs: Receiver<Input>,
}

/// Returns the columns and rows of the terminal on standard output.
pub(crate) fn terminal_size() -> Option<(usize, usize)> {
    let (columns, rows) = io::stdout().is_terminal().then(terminal::size)?.ok()?;
    (columns > 0).then_some((columns.into(), rows.into()))
}

impl Console {
    /// Returns whether this process is in the foreground of a terminal that can move its cursor.
    pub(crate) fn is_available() -> bool {
        io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && !system::is_in_background()
            && env::var_os("TERM").is_none_or(|kind| kind != "dumb")
    }

    pub(crate) fn take() -> io::Result<Self> {
        let (sender, inputs) = mpsc::sync_channel(MAX_WAITING_INPUTS);
        let console = Self { inputs };
        system::on_fatal_signal(restore)?;
        IS_ACTIVE.store(true, SeqCst);
        terminal::enable_raw_mode()?;
        crossterm::execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        thread::Builder::new().spawn(move || {
            let _ = forward_keys(&sender);
            sender.send(Input::Closed)
        })?;
        Ok(console)
    }

    pub(crate) fn show(&self, text: &str) -> io::Result<()> {
        let mut screen = io::stdout().lock();
        screen.write_all(if IS_ACTIVE.load(SeqCst) { text.as_bytes() } else { &[] })?;
        screen.flush()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        restore();
    }
}

/// Restores the terminal. Raw mode is turned off first, since writing may block.
fn restore() {
    let _ = terminal::disable_raw_mode();
    let mut screen = io::stdout().lock();
    if IS_ACTIVE.swap(false, SeqCst) {
        let _ = crossterm::execute!(screen, ResetColor, EnableLineWrap, Show, LeaveAlternateScreen);
    }
}

/// Forwards keys without ever blocking on the game, so that Ctrl-C works while a bot hangs.
fn forward_keys(inputs: &SyncSender<Input>) -> io::Result<()> {
    while IS_ACTIVE.load(SeqCst) {
        match event::poll(KEY_POLL)?.then(event::read).transpose()? {
            Some(event::Event::Key(key)) if key.is_release() => {}
            Some(event::Event::Key(KeyEvent { code: KeyCode::Char('c'), modifiers, .. }))
                if modifiers.contains(KeyModifiers::CONTROL) =>
            {
                system::interrupt()
            }
            Some(event::Event::Key(key)) => drop(inputs.try_send(Input::Key(key.code))),
            Some(event::Event::Resize(..)) => drop(inputs.try_send(Input::Resized)),
            _ => {}
        }
    }
    Ok(())
}
