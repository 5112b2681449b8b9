//! The byte stream to a bot: a process's pipes, or a serial line.

use std::time::Duration;

use super::serial::Lease;
use crate::os::{Interest, Process, ProcessorTime};

pub(super) enum Transport {
    Pipes(Process),
    Serial(Lease),
}

impl Transport {
    pub(super) fn process(&mut self) -> Option<&mut Process> {
        match self {
            Self::Pipes(process) => Some(process),
            Self::Serial(_) => None,
        }
    }

    pub(super) fn lease(&mut self) -> Option<&mut Lease> {
        match self {
            Self::Pipes(_) => None,
            Self::Serial(lease) => Some(lease),
        }
    }

    /// Returns the transmission time of the latest line and its reply.
    pub(super) fn transit(&self) -> Duration {
        match self {
            Self::Pipes(_) => Duration::ZERO,
            Self::Serial(lease) => lease.wire.transit(lease.device.baud),
        }
    }

    pub(super) fn processor_time(&mut self) -> ProcessorTime {
        self.process().map(Process::processor_time).unwrap_or_default()
    }

    pub(super) fn pause(&mut self, at_once: bool) {
        self.process().into_iter().for_each(|process| process.pause(at_once));
    }

    pub(super) fn resume(&mut self) {
        self.process().into_iter().for_each(|process| process.resume());
    }

    /// Writes without blocking, and returns the number of bytes written.
    pub(super) fn write(&mut self, bytes: &[u8]) -> usize {
        match self {
            Self::Pipes(process) => process.write(bytes),
            Self::Serial(lease) => lease.wire.port.write(bytes),
        }
    }

    /// Waits for an event or `timeout`, and appends what the bot wrote.
    pub(super) fn wait(
        &mut self,
        interest: Interest,
        timeout: Option<Duration>,
        inbox: &mut Vec<u8>,
        stderr: &mut Vec<u8>,
    ) {
        match self {
            Self::Pipes(process) => process.wait(interest, timeout, inbox, stderr),
            Self::Serial(Lease { wire, .. }) => {
                let before = inbox.len();
                wire.port.wait(interest, timeout, inbox);
                wire.count_received(inbox.len() - before);
            }
        }
    }

    /// Returns whether the bot's output is closed and has been read to its end.
    pub(super) fn has_ended(&self) -> bool {
        match self {
            Self::Pipes(process) => process.stdout_has_ended(),
            Self::Serial(lease) => lease.wire.port.is_closed(),
        }
    }

    /// Closes a process's stdin. A serial line has no end of input.
    pub(super) fn end_input(&mut self) {
        if let Self::Pipes(process) = self {
            process.close_stdin();
        }
    }

    /// Kills a process, or discards a device's unsent input.
    pub(super) fn stop(&mut self) {
        match self {
            Self::Pipes(process) => process.kill(),
            Self::Serial(Lease { wire, .. }) => {
                wire.port.discard_output();
                wire.has_pending_answer = true;
            }
        }
    }
}
