//! The harness's handle to a running bot. No call here blocks past its timeout.

use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use windows_sys::Win32::Foundation::{ERROR_FILE_NOT_FOUND, ERROR_INVALID_PARAMETER};
use windows_sys::Win32::System::Threading::{INFINITE, WaitForMultipleObjects};

use super::job::Job;
use super::pipe::Pipe;
use super::{Exit, find_program};
use crate::os::{Containment, Interest, Launch, ProcessorTime, runtimes};

/// How long to wait for a killed process. It needs milliseconds, unless it is stuck in a driver.
const KILL_TIMEOUT: Duration = Duration::from_secs(3);

/// A running bot. Dropping it kills the bot and all its descendants.
pub(crate) struct Process {
    job: Job,
    /// The bot while it runs, and then how it ended.
    bot: Result<Child, Exit>,
    stdin: Option<Pipe>,
    /// Whether to close stdin once its last write has completed.
    is_closing: bool,
    stdout: Option<Pipe>,
    stderr: Option<Pipe>,
    time_at_last_sample: Duration,
}

impl Process {
    pub(crate) fn spawn(launch: &Launch, containment: &Containment) -> io::Result<Self> {
        let job = Job::for_a_bot(containment.memory_mb)?;
        let (stdin, its_stdin) = Pipe::to_bot()?;
        let (stdout, its_stdout) = Pipe::from_bot()?;
        let (stderr, its_stderr) = Pipe::from_bot()?;
        let bot = command(launch, containment.memory_mb).and_then(|mut command| {
            command.stdin(its_stdin).stdout(its_stdout).stderr(its_stderr);
            job.start(command)
        });
        let code =
            |error: io::Error| error.raw_os_error().unwrap_or(ERROR_INVALID_PARAMETER as i32);
        Ok(Self {
            job,
            bot: bot.map_err(|error| Exit::SpawnFailed(code(error))),
            stdin: Some(stdin),
            is_closing: false,
            stdout: Some(stdout),
            stderr: Some(stderr),
            time_at_last_sample: Duration::ZERO,
        })
    }

    /// Writes what fits, and returns the byte count. A closed stdin discards everything.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> usize {
        let pipe = self.stdin.as_mut().filter(|_| !self.is_closing);
        pipe.and_then(|pipe| pipe.write(bytes).ok()).unwrap_or_else(|| {
            self.close_stdin();
            bytes.len()
        })
    }

    pub(crate) fn close_stdin(&mut self) {
        self.is_closing = true;
        self.stdin.take_if(|pipe| pipe.is_flushed().unwrap_or(true));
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
        let has_exited = self.bot.is_err();
        self.await_event(interest, timeout);
        if interest.stdout {
            read(&mut self.stdout, stdout, has_exited);
        }
        read(&mut self.stderr, stderr, has_exited);
        if self.bot.as_mut().is_ok_and(|bot| !matches!(bot.try_wait(), Ok(None))) {
            self.kill();
        }
        if self.is_closing {
            self.close_stdin();
        }
    }

    fn await_event(&self, interest: Interest, timeout: Option<Duration>) {
        let Ok(bot) = &self.bot else { return };
        let watched = [
            self.stdout.as_ref().filter(|_| interest.stdout),
            self.stderr.as_ref(),
            self.stdin.as_ref().filter(|_| interest.stdin || self.is_closing),
        ];
        let events = watched.into_iter().flatten().filter_map(Pipe::event);
        let events = Vec::from_iter(events.chain([bot.as_raw_handle()]));
        let milliseconds =
            timeout.and_then(|timeout| timeout.as_micros().div_ceil(1000).try_into().ok());
        // SAFETY: the handles are open, and the count is the list's.
        unsafe {
            WaitForMultipleObjects(
                events.len() as u32,
                events.as_ptr(),
                0,
                milliseconds.unwrap_or(INFINITE),
            )
        };
    }

    /// Appends pending stdout without blocking.
    pub(crate) fn read_stdout(&mut self, buffer: &mut Vec<u8>) {
        read(&mut self.stdout, buffer, false);
    }

    /// Returns whether stdout is closed and has been read to its end.
    pub(crate) fn stdout_has_ended(&self) -> bool {
        self.stdout.is_none()
    }

    /// Returns how the bot ended, once that is known and its stderr has been read.
    pub(crate) fn exit(&self) -> Option<Exit> {
        self.bot.as_ref().err().copied().filter(|_| self.stderr.is_none())
    }

    /// Returns the processor time since the last call. Windows does not report time in the run queue.
    pub(crate) fn processor_time(&mut self) -> ProcessorTime {
        let total = self.job.processor_time();
        let before = std::mem::replace(&mut self.time_at_last_sample, total);
        ProcessorTime { busy: total.saturating_sub(before), ..ProcessorTime::default() }
    }

    /// Returns `None`. Only a sandbox gives a bot a copy of its folder, or pauses it.
    pub(crate) fn working_copy(&self) -> Option<&std::path::Path> {
        None
    }

    pub(crate) fn pause(&self, _at_once: bool) {}

    pub(crate) fn resume(&self) {}

    pub(crate) fn awaits_input(&self) -> Option<bool> {
        None
    }

    /// Kills the bot's tree. What it wrote before can still be read.
    pub(crate) fn kill(&mut self) {
        let Ok(bot) = &mut self.bot else { return };
        self.job.kill();
        // Until the processes have exited, their files cannot be replaced.
        let deadline = Instant::now() + KILL_TIMEOUT;
        let mut status = || bot.try_wait().ok()??.code();
        while (!self.job.is_empty() || status().is_none()) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        self.bot = Err(status().map_or(Exit::Unknown, Exit::Status));
        self.stdin = None;
    }
}

fn command(launch: &Launch, memory_mb: u32) -> io::Result<Command> {
    let program = find_program(&launch.words[0], launch.folder());
    let missing = io::Error::from_raw_os_error(ERROR_FILE_NOT_FOUND as i32);
    let mut command = Command::new(program.ok_or(missing)?);
    command.args(&launch.words[1..]).current_dir(launch.folder());
    command.envs(runtimes::environment(memory_mb, true));
    // Python would write to a pipe in the local code page, and crash on what that lacks.
    command.env("PYTHONIOENCODING", env::var_os("PYTHONIOENCODING").unwrap_or("utf-8".into()));
    Ok(command)
}

/// Appends what a pipe holds, and closes it at its end. With `is_final`, an empty pipe has ended.
fn read(pipe: &mut Option<Pipe>, buffer: &mut Vec<u8>, is_final: bool) {
    pipe.take_if(|pipe| pipe.read(buffer).map_or(true, |had_bytes| is_final && !had_bytes));
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
