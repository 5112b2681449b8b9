//! A thread in the keeper that handles the system calls that a filter cannot decide from their arguments.
//!
//! A bot can change its memory at any moment. So a call with a path is either performed here, on a
//! copy of the path, or left to Landlock. It is never allowed on the strength of the path that was
//! read.

#![expect(unsafe_code)]

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io::{self, IoSlice, IoSliceMut};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use rustix::process::{Pid, getpgid};
use same_file::is_same_file;

use super::jail::USERS;
use super::{Jail, seccomp};

/// The files that runtimes read in `/proc/self`. Landlock could allow them for one process only, or
/// else all of `/proc`, which exposes the harness's command line.
const PROC_FILES: [&str; 9] =
    ["auxv", "cgroup", "cmdline", "limits", "maps", "mountinfo", "stat", "statm", "status"];
/// `SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP`
const SWITCH_ON_ONE_PROCESSOR: libc::c_ulong = 1;

/// Our end of the socket over which a new process sends its listener.
pub(super) struct Supervisor(UnixStream);

enum Verdict {
    Continue,
    Done(io::Result<()>),
    Opened(File),
}

struct Handler {
    listener: OwnedFd,
    group: Pid,
    writable: Vec<PathBuf>,
    temporary: PathBuf,
    users: Option<String>,
}

impl Supervisor {
    /// Makes the command install `filter` as its last step before `exec`.
    pub(super) fn attach(
        command: &mut Command,
        filter: Vec<libc::sock_filter>,
    ) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // SAFETY: a keeper has one thread when it forks. The listener is open until `exec` closes it.
        unsafe {
            command.pre_exec(move || {
                let listener = seccomp::install(&filter, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
                let descriptors = [BorrowedFd::borrow_raw(listener)];
                let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
                let mut message = SendAncillaryBuffer::new(&mut space);
                message.push(SendAncillaryMessage::ScmRights(&descriptors));
                sendmsg(&theirs, &[IoSlice::new(&[0])], &mut message, SendFlags::empty())?;
                Ok(())
            });
        }
        Ok(Self(ours))
    }

    /// Returns whether a command that failed got as far as `exec`.
    pub(super) fn was_installed(&self) -> bool {
        self.receive().is_ok()
    }

    /// Starts the supervising thread. `bot` must lead its process group.
    pub(super) fn start(self, bot: &Child, jail: &Jail) -> io::Result<()> {
        let handle = Handler {
            listener: self.receive()?,
            group: Pid::from_child(bot),
            writable: jail.writable.clone(),
            temporary: jail.temporary.clone(),
            users: jail.users.clone(),
        };
        std::thread::Builder::new().spawn(move || handle.serve()).map(drop)
    }

    fn receive(&self) -> io::Result<OwnedFd> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut message = RecvAncillaryBuffer::new(&mut space);
        let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
        recvmsg(&self.0, &mut [IoSliceMut::new(&mut [0])], &mut message, flags)?;
        let listener = message.drain().find_map(|part| match part {
            RecvAncillaryMessage::ScmRights(mut descriptors) => descriptors.next(),
            _ => None,
        });
        listener.ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
    }
}

impl Handler {
    fn serve(&self) {
        // SAFETY: this request takes a number. Kernels before 6.6 refuse it, and are only slower.
        unsafe { self.request(libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SWITCH_ON_ONE_PROCESSOR) };
        loop {
            // SAFETY: it holds only integers, and is what this request fills.
            let mut call: libc::seccomp_notif = unsafe { mem::zeroed() };
            // SAFETY: as above.
            if unsafe { self.request(libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) } {
                self.answer(call.id, self.handle(&call));
            } else if self.has_ended() {
                return;
            }
        }
    }

    /// Returns whether the last process under the filter is gone.
    fn has_ended(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, poll};
        let mut events = [PollFd::new(&self.listener, PollFlags::IN)];
        poll(&mut events, None).is_ok() && events[0].revents().contains(PollFlags::HUP)
    }

    fn handle(&self, call: &libc::seccomp_notif) -> Verdict {
        let process = PathBuf::from(format!("/proc/{}", call.pid));
        let [first, second, third, ..] = call.data.args;
        let chmod = |file: io::Result<PathBuf>, mode| Verdict::Done(self.chmod(file, mode as u32));
        match call.data.nr.into() {
            libc::SYS_openat => {
                self.own_file(&process, second).map_or(Verdict::Continue, Verdict::Opened)
            }
            libc::SYS_fchmod => chmod(Ok(process.join(format!("fd/{}", first as i32))), second),
            libc::SYS_fchmodat => chmod(locate(&process, first as i32, second), third),
            number if seccomp::OLD_CHMOD.contains(&number) => {
                chmod(locate(&process, libc::AT_FDCWD, first), second)
            }
            _ if self.belongs_to_bot(first as i32) => Verdict::Continue,
            _ => Verdict::Done(Err(io::Error::from_raw_os_error(libc::ESRCH))),
        }
    }

    /// Returns whether `id` is one of the bot's threads, or its negated process group.
    fn belongs_to_bot(&self, id: i32) -> bool {
        id == -self.group.as_raw_pid() || (id > 0 && getpgid(Pid::from_raw(id)) == Ok(self.group))
    }

    /// Opens the path at `address` for the bot, if it is one of the files that Landlock cannot grant.
    fn own_file(&self, process: &Path, address: u64) -> Option<File> {
        let path = read_path(process, address).ok()?;
        if let Some(users) = self.users.as_ref().filter(|_| path == Path::new(USERS)) {
            let file = File::from(memfd_create("users", MemfdFlags::CLOEXEC).ok()?);
            return file.write_all_at(users.as_bytes(), 0).ok().map(|()| file);
        }
        let (whose, name) = path.to_str()?.strip_prefix("/proc/")?.split_once('/')?;
        let file = match whose {
            "self" => process.join(name),
            id => id.parse().is_ok_and(|id| self.belongs_to_bot(id)).then_some(path.clone())?,
        };
        let of_a_thread = name.strip_prefix("task/").and_then(|rest| rest.split_once('/'));
        let name =
            of_a_thread.filter(|(id, _)| id.parse::<u32>().is_ok()).map_or(name, |(_, name)| name);
        PROC_FILES.contains(&name).then(|| File::open(file).ok())?
    }

    fn chmod(&self, file: io::Result<PathBuf>, mode: u32) -> io::Result<()> {
        let held = File::options().read(true).custom_flags(libc::O_PATH).open(file?)?;
        let link = format!("/proc/self/fd/{}", held.as_raw_fd());
        let place = fs::read_link(&link)?;
        // Bubblewrap shows the temporary folder as `/tmp` too.
        let alias = place.strip_prefix("/tmp").map(|inside| self.temporary.join(inside));
        let place = alias
            .ok()
            .and_then(|it| fs::canonicalize(it).ok())
            .filter(|it| is_same_file(it, &link).unwrap_or(false))
            .unwrap_or(place);
        if !self.writable.iter().any(|folder| place.starts_with(folder)) {
            return Err(io::Error::from_raw_os_error(libc::EPERM));
        }
        fs::set_permissions(link, Permissions::from_mode(mode & 0o777))
    }

    /// Sends the verdict. A late one is dropped, since the bot's call has then been restarted or has failed.
    fn answer(&self, id: u64, verdict: Verdict) {
        let mut answer = libc::seccomp_notif_resp { id, val: 0, error: 0, flags: 0 };
        match verdict {
            Verdict::Done(Ok(())) => {}
            Verdict::Done(Err(error)) => {
                answer.error = -error.raw_os_error().unwrap_or(libc::EPERM)
            }
            Verdict::Continue => answer.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Verdict::Opened(file) => {
                let addition = libc::seccomp_notif_addfd {
                    id,
                    flags: libc::SECCOMP_ADDFD_FLAG_SEND as u32,
                    srcfd: file.as_raw_fd().cast_unsigned(),
                    newfd: 0,
                    newfd_flags: libc::O_CLOEXEC.cast_unsigned(),
                };
                // SAFETY: it is what this request reads.
                if unsafe { self.request(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &raw const addition) } {
                    return;
                }
                answer.error = -libc::EMFILE;
            }
        }
        // SAFETY: it is what this request reads.
        unsafe { self.request(libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const answer) };
    }

    /// Makes an ioctl on the listener, and returns whether it succeeded.
    ///
    /// # Safety
    ///
    /// `argument` must be what the request takes.
    unsafe fn request<T>(&self, request: libc::Ioctl, argument: T) -> bool {
        // SAFETY: the caller's promise.
        unsafe { libc::ioctl(self.listener.as_raw_fd(), request, argument) >= 0 }
    }
}

/// Translates the path at `address` in the bot's memory into one that this process can open.
fn locate(process: &Path, folder: i32, address: u64) -> io::Result<PathBuf> {
    let path = read_path(process, address)?;
    Ok(match (path.strip_prefix("/proc/self"), path.strip_prefix("/")) {
        (Ok(rest), _) => process.join(rest),
        (_, Ok(rest)) => process.join("root").join(rest),
        _ if folder == libc::AT_FDCWD => process.join("cwd").join(path),
        _ => process.join(format!("fd/{folder}")).join(path),
    })
}

fn read_path(process: &Path, address: u64) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(process.join("mem"))?.read_at(&mut bytes, address)?;
    let path = CStr::from_bytes_until_nul(&bytes[..length]).map_err(io::Error::other)?;
    Ok(OsStr::from_bytes(path.to_bytes()).into())
}
