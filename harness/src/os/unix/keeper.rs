//! The process that stands between the harness and one bot's process tree.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::Mutex;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{self, Pid};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use signal_hook::low_level::pipe;

use super::{Exit, kernel, sandbox, tree};
use crate::os;
use crate::os::{Containment, Launch};

const FIRST_ARGUMENT: &str = "__keeper";

/// Starts a keeper, which starts the bot. Closing the socket kills the bot.
pub(super) fn spawn(launch: &Launch, containment: &Containment) -> io::Result<(Child, UnixStream)> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = kernel::SPAWNS_MUST_TAKE_TURNS.then(|| TURN.lock());
    let (ours, theirs) = UnixStream::pair()?;
    let mut command = Command::new(kernel::own_program()?);
    command.arg0("explorandum").arg(FIRST_ARGUMENT).arg(theirs.as_raw_fd().to_string());
    // The keeper enters the folder, so that one that has gone is the bot's failure and not ours.
    command
        .arg(containment.memory_mb.to_string())
        .arg(launch.folder.as_deref().unwrap_or(".".as_ref()));
    match &containment.sandbox {
        None => command.args(&launch.words),
        Some(sandbox) => {
            let kept = sandbox::ENVIRONMENT
                .into_iter()
                .filter_map(|name| Some((name, env::var_os(name)?)));
            command.env_clear().envs(kept).args(sandbox.wrap(launch))
        }
    };
    command.envs(os::runtimes::environment(containment.memory_mb, containment.sandbox.is_none()));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[expect(unsafe_code)]
    // SAFETY: the closure makes two system calls and does not allocate or lock.
    unsafe {
        command.pre_exec(move || {
            // A session of its own keeps Ctrl-C away, and the terminal out of the bot's reach.
            process::setsid()?;
            Ok(fcntl_setfd(&theirs, FdFlags::empty())?)
        });
    }
    Ok((command.spawn()?, ours))
}

/// Runs as a keeper if that is what this process was started for.
pub(crate) fn run_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == FIRST_ARGUMENT)?;
    let descriptor: RawFd =
        arguments.next()?.to_str()?.parse().ok().filter(|&number| number > 2)?;
    let memory_mb = arguments.next()?.to_str()?.parse().ok()?;
    let folder = arguments.next()?;
    let mut command = Command::new(arguments.next()?);
    command.args(arguments);
    #[expect(unsafe_code)]
    // SAFETY: `spawn` left this descriptor open for us, and nothing else here owns it.
    let mut harness = unsafe { UnixStream::from_raw_fd(descriptor) };

    let exit = env::set_current_dir(folder)
        .and_then(|()| keep(command, memory_mb, &harness))
        .unwrap_or_else(|error| error.raw_os_error().map_or(Exit::Unknown, Exit::Unstarted));
    // The harness may be gone, and then nobody needs the report.
    let _ = harness.write_all(&exit.to_report());
    Some(ExitCode::SUCCESS)
}

fn keep(mut command: Command, memory_mb: u32, harness: &UnixStream) -> io::Result<Exit> {
    withhold_descriptors()?;
    let children_changed = wake_on(&[SIGCHLD])?;
    let told_to_stop = wake_on(&[SIGTERM, SIGINT, SIGHUP])?;
    kernel::adopt_orphans()?;
    let null = File::options().read(true).write(true).open("/dev/null")?;
    confine(&mut command, memory_mb);
    let bot = Pid::from_child(&command.spawn()?);

    let exit = release_pipes(&null)
        .and_then(|()| watch(bot, memory_mb, &children_changed, [harness, &told_to_stop]));
    tree::kill_all(bot, || wait_briefly(&children_changed));
    exit
}

/// Reaps children until the bot is among them, or until one of `stops` has something to say.
fn watch(
    bot: Pid,
    memory_mb: u32,
    children_changed: &UnixStream,
    stops: [&UnixStream; 2],
) -> io::Result<Exit> {
    let timeout = kernel::MEMORY_POLL.map(super::timespec);
    loop {
        let sockets = [children_changed, stops[0], stops[1]];
        let mut events = sockets.map(|socket| PollFd::new(socket, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut events, timeout.as_ref()))?;
        drain(children_changed);
        if let Some(exit) = tree::reap(bot) {
            return Ok(exit);
        }
        if events[1..].iter().any(|event| !event.revents().is_empty()) {
            return Ok(Exit::Unknown);
        }
        if kernel::is_past_memory_limit(memory_mb) {
            return Ok(Exit::OutOfMemory);
        }
    }
}

fn confine(command: &mut Command, memory_mb: u32) {
    // A group of its own, so that a script's `kill 0` spares the keeper.
    command.process_group(0);
    #[expect(unsafe_code)]
    // SAFETY: the closure makes system calls and does not allocate or lock.
    unsafe {
        command.pre_exec(move || kernel::confine(memory_mb));
    }
}

/// Keeps everything but descriptors 0 to 2 from the bot, including what the harness inherited.
fn withhold_descriptors() -> io::Result<()> {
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

/// Lets the harness see the end of a pipe as soon as the bot closes it.
fn release_pipes(null: &File) -> io::Result<()> {
    rustix::stdio::dup2_stdin(null)?;
    rustix::stdio::dup2_stdout(null)?;
    Ok(rustix::stdio::dup2_stderr(null)?)
}

/// A socket that becomes readable when one of `signals` arrives.
fn wake_on(signals: &[i32]) -> io::Result<UnixStream> {
    let (reader, writer) = UnixStream::pair()?;
    reader.set_nonblocking(true)?;
    for &signal in signals {
        pipe::register(signal, writer.try_clone()?)?;
    }
    Ok(reader)
}

fn wait_briefly(socket: &UnixStream) {
    let timeout = super::timespec(std::time::Duration::from_millis(5));
    let _ = poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&timeout));
    drain(socket);
}

fn drain(mut socket: &UnixStream) {
    let _ = socket.read(&mut [0; 256]);
}
