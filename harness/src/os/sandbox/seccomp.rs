//! The seccomp filters on system calls.

use std::ffi::{c_long, c_ulong};
use std::io;

use libc::*;

#[cfg(target_arch = "x86_64")]
const AUDIT_ARCH: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const AUDIT_ARCH: u32 = 0xc000_00b7;
/// Newer calls, and those of the x32 ABI, fail with `ENOSYS` as on an older kernel.
const LAST_KNOWN_CALL: u32 = 451;
/// Offsets in `seccomp_data`. The low half of an argument comes first.
const NUMBER_AT: u32 = 0;
const ARCH_AT: u32 = 4;
const ARGUMENTS_AT: u32 = 16;
const F_SETSIG: i32 = 10;
const F_SETOWN_EX: i32 = 15;

/// A rule of a filter. The first that matches a call gives its verdict.
struct Rule {
    call: c_long,
    conditions: Vec<Condition>,
    verdict: u32,
}

/// Matches if the argument at `index`, under `mask`, equals `value`.
struct Condition {
    index: u32,
    mask: i32,
    value: i32,
}

fn rule<const N: usize>(call: c_long, conditions: [Condition; N], verdict: u32) -> Rule {
    Rule { call, conditions: conditions.into(), verdict }
}

fn always(calls: &[c_long], verdict: u32) -> impl Iterator<Item = Rule> {
    calls.iter().map(move |&call| rule(call, [], verdict))
}

fn equals(index: u32, value: i32) -> Condition {
    masked(index, !0, value)
}

fn masked(index: u32, mask: i32, value: i32) -> Condition {
    Condition { index, mask, value }
}

/// Returns the verdict that fails with `errno`. With 0, the call does nothing and succeeds.
fn returns(errno: i32) -> u32 {
    SECCOMP_RET_ERRNO | errno.cast_unsigned()
}

#[cfg(target_arch = "x86_64")]
const OLD_OWNERS_AND_TIMES: &[c_long] =
    &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(target_arch = "aarch64")]
const OLD_OWNERS_AND_TIMES: &[c_long] = &[];
#[cfg(target_arch = "x86_64")]
pub(super) const OLD_CHMOD: &[c_long] = &[SYS_chmod];
#[cfg(target_arch = "aarch64")]
pub(super) const OLD_CHMOD: &[c_long] = &[];

/// Returns the filter that both backends use.
#[rustfmt::skip]
pub(super) fn common_filter() -> Vec<sock_filter> {
    let mut rules = vec![
        rule(SYS_socket, [], returns(ENETUNREACH)),
        // A datagram socket pair can also send to any named socket.
        rule(SYS_socketpair, [masked(1, 0xe, SOCK_DGRAM)], returns(EACCES)),
        // Allow only terminal and pipe ioctls. Others can change a file's attributes, or redirect signals.
        rule(SYS_ioctl, [masked(1, 0xff00, 0x5400)], SECCOMP_RET_ALLOW),
        rule(SYS_ioctl, [], returns(ENOTTY)),
        rule(SYS_clone, [masked(0, CLONE_NEWUSER, CLONE_NEWUSER)], returns(EPERM)),
    ];
    // A bot is paused as one process group, which it can neither leave nor wake.
    rules.extend(always(&[SYS_setsid, SYS_setpgid], returns(0)));
    // After its child, `timeout` signals the process group that it believes it has created.
    rules.push(rule(SYS_kill, [equals(0, 0)], returns(0)));
    let senders = [
        (SYS_kill, 1), (SYS_tkill, 1), (SYS_tgkill, 2), (SYS_rt_sigqueueinfo, 1), (SYS_rt_tgsigqueueinfo, 2),
    ];
    rules.extend(senders.map(|(call, signal)| rule(call, [equals(signal, SIGCONT)], returns(0))));
    rules.extend([F_SETSIG, F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|command| {
        rule(SYS_fcntl, [equals(1, command)], returns(EINVAL))
    }));
    rules.extend([
        rule(SYS_clone, [masked(0, CSIGNAL, SIGCONT)], returns(EPERM)),
        rule(SYS_prctl, [equals(0, PR_SET_PDEATHSIG), equals(1, SIGCONT)], returns(EPERM)),
        // A non-dumpable process would hide its open files from its keeper.
        rule(SYS_prctl, [equals(0, PR_SET_DUMPABLE)], returns(0)),
    ]);
    // Landlock does not restrict changes to a file's owner, times and attributes.
    rules.extend(always(OLD_OWNERS_AND_TIMES, returns(0)));
    rules.extend(always(&[SYS_fchown, SYS_fchownat, SYS_utimensat], returns(0)));
    rules.extend(always(&[
        SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
        SYS_fallocate,
    ], returns(EOPNOTSUPP)));
    rules.extend(always(&[
        // These bypass a filter or a pause.
        SYS_clone3, SYS_io_uring_setup, SYS_timer_create, SYS_pidfd_send_signal, SYS_ptrace,
        SYS_process_vm_writev, SYS_pidfd_getfd, SYS_unshare, SYS_setns,
        // These hold memory that is not counted, or that outlasts a game.
        SYS_memfd_create, SYS_memfd_secret, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd,
        SYS_msgrcv, SYS_msgctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open,
        SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl,
        // These look into the kernel or into other programs.
        SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_syslog, SYS_fanotify_init,
    ], returns(ENOSYS)));
    compile(rules)
}

/// Returns a filter that sends `chmod` calls to the supervisor.
pub(super) fn chmod_filter() -> Vec<sock_filter> {
    compile(chmod_rules().collect())
}

fn chmod_rules() -> impl Iterator<Item = Rule> {
    let calls = always(&[SYS_fchmod, SYS_fchmodat], SECCOMP_RET_USER_NOTIF);
    calls.chain(always(OLD_CHMOD, SECCOMP_RET_USER_NOTIF))
}

/// Returns the extra filter for Landlock. Calls that name another process in their first argument
/// go to the supervisor, as does opening a file for reading, which may be in `/proc/self`.
#[rustfmt::skip]
pub(super) fn landlock_filter() -> Vec<sock_filter> {
    let mut rules = Vec::from_iter(chmod_rules());
    for call in [
        SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_prlimit64,
        SYS_sched_setaffinity, SYS_sched_setattr, SYS_sched_setparam, SYS_sched_setscheduler,
    ] {
        rules.push(rule(call, [equals(0, 0)], SECCOMP_RET_ALLOW));
        rules.push(rule(call, [], SECCOMP_RET_USER_NOTIF));
    }
    rules.extend(always(&[SYS_setpriority, SYS_ioprio_set], returns(0)));
    let reading = masked(2, O_ACCMODE | O_DIRECTORY | O_PATH, O_RDONLY);
    rules.push(rule(SYS_openat, [reading], SECCOMP_RET_USER_NOTIF));
    compile(rules)
}

fn compile(rules: Vec<Rule>) -> Vec<sock_filter> {
    let step = |code: u32, k: u32, jf: u8| sock_filter { code: code as u16, jt: 0, jf, k };
    let load = |offset| step(BPF_LD | BPF_W | BPF_ABS, offset, 0);
    let unless_equal = |value, skipped| step(BPF_JMP | BPF_JEQ | BPF_K, value, skipped);
    let answer = |verdict| step(BPF_RET | BPF_K, verdict, 0);
    let mut program = vec![
        load(ARCH_AT),
        unless_equal(AUDIT_ARCH, 2),
        load(NUMBER_AT),
        step(BPF_JMP | BPF_JGT | BPF_K, LAST_KNOWN_CALL, 1),
        answer(returns(ENOSYS)),
    ];
    // The kernel caches the verdict of a call that is allowed whatever its arguments, so reads and
    // writes do not run this.
    for Rule { call, conditions, verdict } in rules {
        let mut left = 3 * conditions.len() as u8 + 1;
        program.extend([load(NUMBER_AT), unless_equal(call as u32, left)]);
        for Condition { index, mask, value } in conditions {
            left -= 3;
            program.push(load(ARGUMENTS_AT + 8 * index));
            program.push(step(BPF_ALU | BPF_AND | BPF_K, mask.cast_unsigned(), 0));
            program.push(unless_equal(value.cast_unsigned(), left));
        }
        program.push(answer(verdict));
    }
    program.push(answer(SECCOMP_RET_ALLOW));
    program
}

/// Serializes a filter for bubblewrap.
pub(super) fn to_bytes(filter: &[sock_filter]) -> Vec<u8> {
    let bytes = |step: &sock_filter| {
        [&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat()
    };
    filter.iter().flat_map(bytes).collect()
}

/// Installs a filter on this thread and its descendants. Returns a listener's descriptor if `flags`
/// ask for one.
pub(super) fn install(filter: &[sock_filter], flags: c_ulong) -> io::Result<i32> {
    rustix::thread::set_no_new_privs(true)?;
    let program = sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut() };
    #[expect(unsafe_code)]
    // SAFETY: the kernel only reads `program`, whose length is the filter's.
    let result =
        unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &raw const program) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as i32) }
}
