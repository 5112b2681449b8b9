//! The harness's handle to a running bot. No call here blocks past its timeout.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::Arc;
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process};

use super::meter::Meter;
use super::pause::Pauser;
use super::{Exit, keeper, timespec};
use crate::os::{Containment, Interest, Launch, ProcessorTime};

const READ_SIZE: usize = 64 << 10;

/// How long to wait for a keeper. It needs milliseconds, unless its bot has stopped or starved it.
const KEEPER_TIMEOUT: Duration = Duration::from_secs(3);

/// A running bot. Dropping it kills the bot and all its descendants.
pub(crate) struct Process {
    keeper: Child,
    control: UnixStream,
    stdin: Option<OwnedFd>,
    stdout: Option<OwnedFd>,
    stderr: Option<OwnedFd>,
    exit: Option<Exit>,
    meter: Meter,
    /// A sandboxed bot's working directory and pauser.
    sandboxed: Option<(PathBuf, Arc<Pauser>)>,
}

impl Process {
    pub(crate) fn spawn(launch: &Launch, containment: &Containment) -> io::Result<Self> {
        let (mut keeper, control) = keeper::spawn(launch, containment)?;
        let mut process = Self {
            stdin: keeper.stdin.take().map(Into::into),
            stdout: keeper.stdout.take().map(Into::into),
            stderr: keeper.stderr.take().map(Into::into),
            meter: Meter::new(keeper.id()),
            keeper,
            control,
            exit: None,
            sandboxed: None,
        };
        for pipe in [&process.stdin, &process.stdout, &process.stderr].into_iter().flatten() {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        // An unsandboxed bot can kill or stop its keeper before the keeper replies.
        let is_sandboxed = containment.sandbox_for(launch).is_some();
        process.control.set_read_timeout((!is_sandboxed).then_some(KEEPER_TIMEOUT))?;
        let started = keeper::receive::<Result<_, String>>(&process.control, 1);
        let started =
            if is_sandboxed { started? } else { started.unwrap_or(Ok(Default::default())) };
        let keeper::Started { group, folder } = started.map_err(io::Error::other)?;
        if let Some(group) = Pid::from_raw(group) {
            let pauser = Pauser::new(group, Pid::from_child(&process.keeper))?;
            process.sandboxed = Some((folder.into(), pauser));
        }
        Ok(process)
    }

    /// Returns the working directory of a sandboxed bot.
    pub(crate) fn working_copy(&self) -> Option<&Path> {
        self.sandboxed.as_ref().map(|(folder, _)| folder.as_path())
    }

    /// Pauses a sandboxed bot until [`resume`](Self::resume), either `at_once` or within 4 ms.
    pub(crate) fn pause(&self, at_once: bool) {
        self.sandboxed.iter().for_each(|(_, pauser)| pauser.pause(at_once));
    }

    pub(crate) fn resume(&self) {
        self.sandboxed.iter().for_each(|(_, pauser)| pauser.resume());
    }

    /// Writes what fits, and returns the byte count. A closed stdin discards everything.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> usize {
        match self.stdin.as_ref().map(|pipe| rustix::io::write(pipe, bytes)) {
            Some(Ok(written)) => written,
            Some(Err(Errno::AGAIN | Errno::INTR)) => 0,
            Some(Err(_)) | None => {
                self.close_stdin();
                bytes.len()
            }
        }
    }

    pub(crate) fn close_stdin(&mut self) {
        self.stdin = None;
    }

    /// Waits for an event or `timeout`, and appends what the bot wrote.
    pub(crate) fn wait(
        &mut self,
        interest: Interest,
        timeout: Option<Duration>,
        stdout: &mut Vec<u8>,
        stderr: &mut Vec<u8>,
    ) {
        // After the exit, drain the pipes without waiting, even if another process holds them open.
        let has_exited = self.exit.is_some();
        let [out, err, ended] =
            if has_exited { [true, true, false] } else { self.poll(interest, timeout) };
        if out && interest.stdout {
            read(&mut self.stdout, stdout, has_exited);
        }
        if err {
            read(&mut self.stderr, stderr, has_exited);
        }
        if ended {
            self.read_report();
            self.close_stdin();
        }
    }

    /// Appends pending stdout without blocking.
    pub(crate) fn read_stdout(&mut self, buffer: &mut Vec<u8>) {
        read(&mut self.stdout, buffer, false);
    }

    /// Waits, and returns whether stdout, stderr and the keeper's report are readable.
    fn poll(&self, interest: Interest, timeout: Option<Duration>) -> [bool; 3] {
        let watched = [
            (self.stdout.as_ref().filter(|_| interest.stdout), PollFlags::IN),
            (self.stderr.as_ref(), PollFlags::IN),
            (self.stdin.as_ref().filter(|_| interest.stdin), PollFlags::OUT),
        ];
        let report = PollFd::new(&self.control, PollFlags::IN);
        let mut events: [_; 4] = std::array::from_fn(|_| report.clone());
        let mut count = 1;
        let places = watched.map(|(pipe, flags)| {
            events[count] = PollFd::from_borrowed_fd(pipe?.as_fd(), flags);
            count += 1;
            Some(count - 1)
        });
        // An interrupted wait reports nothing, and the caller tries again.
        let _ = poll(&mut events[..count], timeout.map(timespec).as_ref());
        [places[0], places[1], Some(0)]
            .map(|place| place.is_some_and(|at| !events[at].revents().is_empty()))
    }

    /// Returns whether stdout is closed and has been read to its end.
    pub(crate) fn stdout_has_ended(&self) -> bool {
        self.stdout.is_none()
    }

    /// Returns how the bot ended, once that is known and its stderr has been read.
    pub(crate) fn exit(&self) -> Option<Exit> {
        self.exit.filter(|_| self.stderr.is_none())
    }

    /// Returns the scheduler's statistics since the last call.
    pub(crate) fn processor_time(&mut self) -> ProcessorTime {
        self.meter.read()
    }

    /// Returns whether the bot is blocked reading, or `None` if the system does not say.
    pub(crate) fn awaits_input(&self) -> Option<bool> {
        self.meter.awaits_input()
    }

    /// Kills the bot's tree. What it wrote before can still be read.
    pub(crate) fn kill(&mut self) {
        if self.exit.is_none() {
            let _ = self.control.shutdown(Shutdown::Write);
            let _ = kill_process(Pid::from_child(&self.keeper), Signal::CONT);
            self.read_report();
        }
    }

    /// Waits for the keeper's report, which comes only when the whole tree is gone.
    fn read_report(&mut self) {
        let _ = self.control.set_read_timeout(Some(KEEPER_TIMEOUT));
        self.exit = Some(keeper::receive(&self.control, 64).unwrap_or(Exit::Unknown));
    }
}

/// Appends what a pipe holds, and closes it at its end. With `is_final`, an empty pipe has ended.
fn read(pipe: &mut Option<OwnedFd>, buffer: &mut Vec<u8>, is_final: bool) {
    let Some(open) = pipe else { return };
    buffer.reserve(READ_SIZE);
    match rustix::io::read(open, spare_capacity(buffer)) {
        Ok(1..) | Err(Errno::INTR) => {}
        Err(Errno::AGAIN) if !is_final => {}
        Ok(0) | Err(_) => *pipe = None,
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.keeper.kill();
        let _ = self.keeper.wait();
    }
}
