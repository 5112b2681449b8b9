//! Pauses a sandboxed bot while it is not its turn.
//!
//! SIGSTOP and SIGCONT take longer than a fast bot's whole turn. So a pause can be deferred to a
//! background thread, which skips it if the bot's next turn comes within two [`TICK`]s.

use std::sync::{Arc, LazyLock, Mutex, Weak};
use std::time::Duration;
use std::{io, thread};

use crate::util::parallel::lock;
use rustix::process::{Pid, Signal, getsid, kill_process_group};

const TICK: Duration = Duration::from_millis(2);

static ALL: Mutex<Vec<Weak<Pauser>>> = Mutex::new(Vec::new());

#[derive(Clone, Copy, PartialEq)]
enum State {
    Running,
    Idle,
    IdleForATick,
    Stopped,
}

pub(super) struct Pauser {
    group: Pid,
    keeper: Pid,
    state: Mutex<State>,
}

impl Pauser {
    pub(super) fn new(group: Pid, keeper: Pid) -> io::Result<Arc<Self>> {
        static TICKS: LazyLock<bool> = LazyLock::new(|| thread::Builder::new().spawn(tick).is_ok());
        let pauser = Arc::new(Self { group, keeper, state: Mutex::new(State::Running) });
        lock(&ALL).push(Arc::downgrade(&pauser));
        TICKS.then_some(pauser).ok_or_else(|| io::Error::other("cannot start a thread"))
    }

    pub(super) fn pause(&self, at_once: bool) {
        let mut state = lock(&self.state);
        if *state == State::Running {
            *state = if at_once { self.stop() } else { State::Idle };
        }
    }

    pub(super) fn resume(&self) {
        let mut state = lock(&self.state);
        if std::mem::replace(&mut *state, State::Running) == State::Stopped {
            self.signal(Signal::CONT);
        }
    }

    fn stop(&self) -> State {
        self.signal(Signal::STOP);
        State::Stopped
    }

    /// Signals the bot's group if it is still in the keeper's session, since an exited bot's id may
    /// be reused.
    fn signal(&self, signal: Signal) {
        if getsid(Some(self.group)) == Ok(self.keeper) {
            let _ = kill_process_group(self.group, signal);
        }
    }
}

fn tick() {
    loop {
        thread::sleep(TICK);
        lock(&ALL).retain(|pauser| {
            let Some(pauser) = pauser.upgrade() else { return false };
            let mut state = lock(&pauser.state);
            *state = match *state {
                State::Idle => State::IdleForATick,
                State::IdleForATick => pauser.stop(),
                other => other,
            };
            true
        });
    }
}
