//! The harness's end of a pipe, with overlapped (asynchronous) reads and writes.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::{io, ptr};

use windows_sys::Win32::Foundation::{
    ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, GENERIC_READ, GENERIC_WRITE, HANDLE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_READ_ATTRIBUTES,
    FILE_WRITE_ATTRIBUTES, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeA, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::Threading::CreateEventW;
use windows_sys::core::BOOL;

use super::{owned, succeeded};

const SIZE: usize = 64 << 10;

/// The memory that the system uses during a transfer.
struct Transfer {
    state: OVERLAPPED,
    bytes: [u8; SIZE],
}

pub(super) struct Pipe {
    handle: OwnedHandle,
    event: OwnedHandle,
    /// A leaked `Box`, which we may touch only while no transfer is pending.
    transfer: *mut Transfer,
    is_busy: bool,
}

impl Pipe {
    /// Creates a pipe, and returns our end and the end that the bot reads.
    pub(super) fn to_bot() -> io::Result<(Self, File)> {
        Self::new(PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES)
    }

    /// Creates a pipe, and returns our end and the end that the bot writes to. A read is always pending.
    pub(super) fn from_bot() -> io::Result<(Self, File)> {
        let (mut ours, theirs) =
            Self::new(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES)?;
        ours.begin_reading().map(|()| (ours, theirs))
    }

    /// Creates a named pipe, since only those can be overlapped. The bot's end is synchronous.
    fn new(direction: u32, bots_access: u32) -> io::Result<(Self, File)> {
        let unique = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
        let name = format!(r"\\.\pipe\explorandum-{unique:x}");
        let terminated = format!("{name}\0");
        let mode = direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        let size = SIZE as u32;
        // SAFETY: the name ends in a zero, the null pointers are optional, and the handle is new.
        let handle = unsafe {
            let kind = PIPE_REJECT_REMOTE_CLIENTS;
            owned(CreateNamedPipeA(terminated.as_ptr(), mode, kind, 1, size, size, 0, ptr::null()))
        }?;
        // SAFETY: the null pointers are optional, and the handle is new.
        let event = unsafe { owned(CreateEventW(ptr::null(), 1, 0, ptr::null())) }?;
        let theirs = File::options().access_mode(bots_access).open(name)?;
        let state = OVERLAPPED { hEvent: event.as_raw_handle(), ..OVERLAPPED::default() };
        let transfer = Box::into_raw(Box::new(Transfer { state, bytes: [0; SIZE] }));
        Ok((Self { handle, event, transfer, is_busy: false }, theirs))
    }

    /// Returns the event that is signalled when the pending transfer completes, if there is one.
    pub(super) fn event(&self) -> Option<HANDLE> {
        self.is_busy.then(|| self.event.as_raw_handle())
    }

    /// Appends any received bytes, and returns whether there were any. The end of the pipe is an error.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<bool> {
        let Some(length) = self.finish()? else { return Ok(false) };
        // SAFETY: the transfer is over.
        buffer.extend(&unsafe { &*self.transfer }.bytes[..length]);
        self.begin_reading().map(|()| true)
    }

    /// Starts a write, and returns the byte count, which is 0 while the last write is pending.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_flushed()? {
            return Ok(0);
        }
        let length = bytes.len().min(SIZE);
        // SAFETY: no transfer is under way, and `drop` keeps the memory until this one is over.
        let begun = unsafe {
            let Transfer { state, bytes: copy } = &mut *self.transfer;
            copy[..length].copy_from_slice(&bytes[..length]);
            WriteFile(
                self.handle.as_raw_handle(),
                copy.as_ptr(),
                length as u32,
                ptr::null_mut(),
                state,
            )
        };
        self.follow(begun).map(|()| length)
    }

    /// Returns whether the last write has completed.
    pub(super) fn is_flushed(&mut self) -> io::Result<bool> {
        Ok(!self.is_busy || self.finish()?.is_some())
    }

    fn begin_reading(&mut self) -> io::Result<()> {
        // SAFETY: no transfer is under way, and `drop` keeps the memory until this one is over.
        let begun = unsafe {
            let Transfer { state, bytes } = &mut *self.transfer;
            ReadFile(
                self.handle.as_raw_handle(),
                bytes.as_mut_ptr(),
                SIZE as u32,
                ptr::null_mut(),
                state,
            )
        };
        self.follow(begun)
    }

    /// Marks a transfer as pending. One that completed at once signals its event like any other.
    fn follow(&mut self, begun: BOOL) -> io::Result<()> {
        succeeded(begun).or_else(|error| unless(ERROR_IO_PENDING, error))?;
        self.is_busy = true;
        Ok(())
    }

    /// Returns the length of the transfer, or `None` while it is pending.
    fn finish(&mut self) -> io::Result<Option<usize>> {
        let mut length = 0;
        // SAFETY: the state is that of this handle's latest transfer.
        let result = succeeded(unsafe {
            let state = &raw const (*self.transfer).state;
            GetOverlappedResult(self.handle.as_raw_handle(), state, &mut length, 0)
        });
        if let Err(error) = result {
            return unless(ERROR_IO_INCOMPLETE, error)
                .map(|()| None)
                .inspect_err(|_| self.is_busy = false);
        }
        self.is_busy = false;
        Ok(Some(length as usize))
    }
}

fn unless(harmless: u32, error: io::Error) -> io::Result<()> {
    if error.raw_os_error() == Some(harmless as i32) { Ok(()) } else { Err(error) }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        // SAFETY: any transfer is waited for, and after that nothing else points to the memory.
        unsafe {
            if self.is_busy {
                let state = &raw const (*self.transfer).state;
                CancelIoEx(self.handle.as_raw_handle(), state);
                GetOverlappedResult(self.handle.as_raw_handle(), state, &mut 0, 1);
            }
            drop(Box::from_raw(self.transfer));
        }
    }
}
