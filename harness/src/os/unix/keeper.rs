//! The keeper: a process that supervises one bot's process tree for the harness.
//!
//! They exchange three lines of JSON over a socket: the harness's [`Request`], then either
//! [`Started`] or the reason why this machine could not start the bot, and finally the bot's
//! [`Exit`].

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd};
use rustix::process::{self, Pid};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use signal_hook::low_level::pipe;

use super::{Exit, kernel, tree};
use crate::os::sandbox::{Jail, Policy};
use crate::os::{Containment, Launch, runtimes};

const FIRST_ARGUMENT: &str = "__keeper";
/// After each check of the bot's usage, the keeper waits this many times as long as the check took.
const IDLE_RATIO: u32 = 100;
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The spawn errors that are the machine's fault.
const RESOURCE_ERRORS: [Errno; 5] =
    [Errno::AGAIN, Errno::NOMEM, Errno::MFILE, Errno::NFILE, Errno::NOSPC];

#[derive(Serialize, Deserialize)]
struct Request {
    words: Vec<String>,
    folder: OsString,
    memory_mb: u32,
    policy: Option<Policy>,
}

/// A sandboxed bot's process group and folder. It is empty without a sandbox, or if the bot did not start.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Started {
    pub(super) group: i32,
    pub(super) folder: OsString,
}

/// Starts a keeper, which starts the bot. Closing the socket kills the bot.
pub(super) fn spawn(launch: &Launch, containment: &Containment) -> io::Result<(Child, UnixStream)> {
    // Until `exec`, a child holds our open files: on macOS other bots' pipes, and on any system a
    // program that is being copied, which then cannot be run.
    static SPAWN_LOCK: Mutex<()> = Mutex::new(());
    let guard = SPAWN_LOCK.lock();
    let (ours, theirs) = UnixStream::pair()?;
    let mut command = Command::new(kernel::own_program()?);
    command.arg0("explorandum").arg(FIRST_ARGUMENT).arg(theirs.as_raw_fd().to_string());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[expect(unsafe_code)]
    // SAFETY: the closure makes two system calls and does not allocate or lock.
    unsafe {
        command.pre_exec(move || {
            // A new session shields the bot from Ctrl-C, and the terminal from the bot.
            process::setsid()?;
            Ok(fcntl_setfd(&theirs, FdFlags::empty())?)
        });
    }
    let keeper = command.spawn()?;
    drop((command, guard));
    let request = Request {
        words: launch.words.clone(),
        folder: launch.folder().into(),
        memory_mb: containment.memory_mb,
        policy: containment.sandbox_for(launch).map(|sandbox| sandbox.policy(launch)),
    };
    send(&ours, &request).map(|()| (keeper, ours))
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    socket.write_all(&[serde_json::to_vec(message)?, b"\n".into()].concat())
}

/// Reads one message. With a `buffer` of one byte, nothing is read beyond it.
pub(super) fn receive<T: DeserializeOwned>(socket: &UnixStream, buffer: usize) -> io::Result<T> {
    let mut line = String::new();
    BufReader::with_capacity(buffer, socket).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

/// Runs as a keeper if that is what this process was started for.
pub(crate) fn run_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == FIRST_ARGUMENT)?;
    let descriptor: RawFd =
        arguments.next()?.to_str()?.parse().ok().filter(|&number| number > 2)?;
    #[expect(unsafe_code)]
    // SAFETY: `spawn` left this descriptor open for us, and nothing else here owns it.
    let harness = unsafe { UnixStream::from_raw_fd(descriptor) };
    // The harness may be gone, and then nobody needs the report.
    let _ = match receive(&harness, 8 << 10).and_then(|request| keep(request, &harness)) {
        Ok(exit) => send(&harness, &exit),
        Err(error) => send(&harness, &Err::<Started, _>(error.to_string())),
    };
    Some(ExitCode::SUCCESS)
}

/// Starts and supervises the bot until it exits. An error is never the bot's fault.
fn keep(request: Request, harness: &UnixStream) -> io::Result<Exit> {
    let Request { words, folder, memory_mb, policy } = request;
    set_close_on_exec()?;
    let children_changed = wake_on(&[SIGCHLD])?;
    let stop_signals = wake_on(&[SIGTERM, SIGINT, SIGHUP])?;
    kernel::adopt_orphans()?;
    let null = File::options().read(true).write(true).open("/dev/null")?;
    let mut jail = policy.map(|policy| Jail::new(policy, folder.as_ref())).transpose()?;
    let bot = match start(&words, folder.as_ref(), memory_mb, jail.as_ref())? {
        Ok(bot) => Pid::from_child(&bot),
        Err(error) => {
            let errno = Errno::from_io_error(&error).unwrap_or(Errno::INVAL);
            if RESOURCE_ERRORS.contains(&errno) {
                return Err(error);
            }
            send(harness, &Ok::<_, ()>(Started::default()))?;
            return Ok(Exit::SpawnFailed(errno.raw_os_error()));
        }
    };
    let started =
        jail.as_ref().map(|it| Started { group: bot.as_raw_pid(), folder: it.folder().into() });
    // Between `fork` and `exec` a child's memory is counted twice, so it takes two checks in a row.
    let mut was_over = false;
    let exceeded_limit = || {
        let is_over = memory_mb > 0 && kernel::exceeds_memory_limit(memory_mb);
        let is_still_over = std::mem::replace(&mut was_over, is_over) && is_over;
        is_still_over.then_some(Exit::OutOfMemory).or_else(|| jail.as_mut()?.exceeded_limit())
    };
    let exit = release_pipes(&null)
        .and_then(|()| send(harness, &Ok::<_, ()>(started.unwrap_or_default())))
        .and_then(|()| watch(bot, exceeded_limit, &children_changed, [harness, &stop_signals]));
    tree::kill_all(bot, || wait_briefly(&children_changed));
    let exit = exit.unwrap_or(Exit::Unknown);
    Ok(jail.map_or(exit, |jail| jail.translate(exit)))
}

/// Starts the bot. The outer error is the sandbox's fault, and the inner one the bot's.
fn start(
    words: &[String],
    folder: &Path,
    memory_mb: u32,
    jail: Option<&Jail>,
) -> io::Result<io::Result<Child>> {
    let prepare = |command: &mut Command| {
        command.envs(runtimes::environment(memory_mb, jail.is_none()));
        confine(command, memory_mb);
    };
    if let Some(jail) = jail {
        return jail.spawn(words, prepare);
    }
    let mut command = Command::new(&words[0]);
    prepare(command.args(&words[1..]));
    Ok(env::set_current_dir(folder).and_then(|()| command.spawn()))
}

/// Reaps children until the bot exits, it exceeds a limit, or one of `stops` becomes readable.
fn watch(
    bot: Pid,
    mut exceeded_limit: impl FnMut() -> Option<Exit>,
    children_changed: &UnixStream,
    stops: [&UnixStream; 2],
) -> io::Result<Exit> {
    let mut next_poll = Instant::now() + kernel::POLL_INTERVAL;
    loop {
        let sockets = [children_changed, stops[0], stops[1]];
        let mut events = sockets.map(|socket| PollFd::new(socket, PollFlags::IN));
        let left = || super::timespec(next_poll.saturating_duration_since(Instant::now()));
        rustix::io::retry_on_intr(|| poll(&mut events, Some(&left())))?;
        drain(children_changed);
        if let Some(exit) = tree::reap(bot) {
            return Ok(exit);
        }
        if events[1..].iter().any(|event| !event.revents().is_empty()) {
            return Ok(Exit::Unknown);
        }
        let now = Instant::now();
        if now >= next_poll {
            if let Some(exit) = exceeded_limit() {
                return Ok(exit);
            }
            next_poll =
                now + (now.elapsed() * IDLE_RATIO).clamp(kernel::POLL_INTERVAL, MAX_POLL_INTERVAL);
        }
    }
}

fn confine(command: &mut Command, memory_mb: u32) {
    // With its own process group, a script's `kill 0` does not reach the keeper.
    command.process_group(0);
    #[expect(unsafe_code)]
    // SAFETY: the closure makes system calls and does not allocate or lock.
    unsafe {
        command.pre_exec(move || kernel::confine(memory_mb));
    }
}

/// Marks every descriptor above 2 close-on-exec, including those that the harness inherited.
fn set_close_on_exec() -> io::Result<()> {
    for entry in fs::read_dir("/dev/fd")? {
        let number = entry?.file_name().to_str().and_then(|name| name.parse::<RawFd>().ok());
        if let Some(number) = number.filter(|&number| number > 2) {
            #[expect(unsafe_code)]
            // SAFETY: it is listed as open, and this process has no other thread to close it.
            fcntl_setfd(unsafe { BorrowedFd::borrow_raw(number) }, FdFlags::CLOEXEC)?;
        }
    }
    Ok(())
}

/// Closes our copies of the bot's pipes, so that the harness sees when the bot closes one.
fn release_pipes(null: &File) -> io::Result<()> {
    rustix::stdio::dup2_stdin(null)?;
    rustix::stdio::dup2_stdout(null)?;
    Ok(rustix::stdio::dup2_stderr(null)?)
}

/// Returns a socket that becomes readable when one of `signals` arrives.
fn wake_on(signals: &[i32]) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    for &signal in signals {
        pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}

fn wait_briefly(socket: &UnixStream) {
    let timeout = super::timespec(Duration::from_millis(5));
    let _ = poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&timeout));
    drain(socket);
}

fn drain(mut socket: &UnixStream) {
    let _ = socket.read(&mut [0; 256]);
}
