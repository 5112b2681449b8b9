//! Job objects: groups of processes that are limited, measured and killed together.

use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::OnceLock;
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SetErrorMode};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicAccountingInformation, JobObjectExtendedLimitInformation,
    QueryInformationJobObject, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NO_WINDOW, CREATE_SUSPENDED, GetCurrentProcess, OpenThread, ResumeThread,
    THREAD_SUSPEND_RESUME,
};

use super::{owned, succeeded};

/// The harness's own job, which also covers a new bot until it joins a job of its own.
static HARNESS: OnceLock<io::Result<Job>> = OnceLock::new();

/// A job object. Dropping it kills its processes.
pub(super) struct Job(OwnedHandle);

/// Lets children such as a browser outlive the harness. Each bot still dies with its own job.
pub(crate) fn let_children_outlive_us() {
    if let Some(Ok(harness)) = HARNESS.get() {
        let _ = harness.limit(0, 0);
    }
}

fn create_harness_job() -> io::Result<Job> {
    // SAFETY: it takes only flags. Bots inherit them, so a missing DLL opens no dialog.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS) };
    let job = Job::with_limits(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, 0)?;
    // SAFETY: it takes nothing, and gives a constant.
    job.add(unsafe { GetCurrentProcess() }).map(|()| job)
}

impl Job {
    pub(super) fn for_a_bot(memory_mb: u32) -> io::Result<Self> {
        HARNESS.get_or_init(create_harness_job);
        let always =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let memory = if memory_mb > 0 { JOB_OBJECT_LIMIT_JOB_MEMORY } else { 0 };
        Self::with_limits(always | memory, memory_mb)
    }

    fn with_limits(flags: u32, memory_mb: u32) -> io::Result<Self> {
        // SAFETY: both arguments are optional, and the handle is new.
        let job = Self(unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?);
        job.limit(flags, memory_mb).map(|()| job)
    }

    fn limit(&self, flags: u32, memory_mb: u32) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = flags;
        limits.JobMemoryLimit = (memory_mb as usize).saturating_mul(1 << 20);
        // SAFETY: the class, the structure and its size belong together.
        succeeded(unsafe {
            SetInformationJobObject(
                self.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })
    }

    /// Starts a process suspended, so that it runs no code outside the job. Its own hidden console
    /// shields it from Ctrl-C, and the user's console from it.
    pub(super) fn start(&self, mut command: Command) -> io::Result<Child> {
        let mut child = command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW).spawn()?;
        let started = self.add(child.as_raw_handle()).and_then(|()| resume(child.id()));
        started.inspect_err(|_| drop(child.kill())).map(|()| child)
    }

    fn add(&self, process: HANDLE) -> io::Result<()> {
        // SAFETY: it only passes handles, which the system checks.
        succeeded(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })
    }

    /// Terminates the job's processes, without waiting for them to exit.
    pub(super) fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }

    pub(super) fn is_empty(&self) -> bool {
        self.accounts().ActiveProcesses == 0
    }

    /// Returns the processor time of all the job's processes, past and present.
    pub(super) fn processor_time(&self) -> Duration {
        let accounts = self.accounts();
        Duration::from_nanos(100 * (accounts.TotalUserTime + accounts.TotalKernelTime) as u64)
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the class, the structure and its size belong together.
        unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut accounts).cast(),
                size_of_val(&accounts) as u32,
                ptr::null_mut(),
            )
        };
        accounts
    }
}

/// Resumes a suspended process. Its thread has to be looked up, since `std` does not expose the handle.
fn resume(process: u32) -> io::Result<()> {
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: the handles are new, and `entry` states its own size.
    unsafe {
        let threads = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        succeeded(Thread32First(threads.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            succeeded(Thread32Next(threads.as_raw_handle(), &mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        succeeded((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}
