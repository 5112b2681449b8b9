//! `explorandum replay receive`

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use explorandum_engine::{Replay, ReplayError, VerifyError};

use super::Out;
use super::common::Force;
use crate::bot::serial;
use crate::game::playback;
use crate::game::receive::Receiver;
use crate::os::Interest;
use crate::util::{Usage, inform, text};

/// A board repeats its replay, so a damaged copy may be followed by a good one.
const ATTEMPTS: usize = 3;
const POLL: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(super) struct Receive {
    /// serial:PATH[@BAUD], or - for standard input
    port: String,
    /// Where to save the replay
    file: PathBuf,
    /// Give up after this long without receiving any part of a replay
    #[arg(long, value_name = "SECONDS", default_value_t = 30, allow_negative_numbers = true)]
    wait: u32,
    #[command(flatten)]
    force: Force,
}

impl Receive {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        ensure!(
            !self.file.to_string_lossy().starts_with("serial:"),
            Usage("give the port first, and then the file to save".into())
        );
        ensure!(
            !Path::new(&self.port).is_file(),
            Usage(format!(
                "{} is a file; to read a log, give - and redirect it with <",
                text::quoted(&self.port)
            ))
        );
        let file = self.force.outputs([]).create(&self.file, playback::REPLAY)?;
        let bytes = match self.port.strip_prefix("serial:").unwrap_or(&self.port) {
            "-" => self.listen(standard_input())?,
            address => {
                let mut lease = serial::open(address, Path::new(""))?.1.lease();
                let port = &mut lease.wire.port;
                self.listen(|inbox| {
                    port.wait(Interest { stdout: true, stdin: false }, Some(POLL), inbox);
                    ensure!(
                        !port.is_closed(),
                        "the board was unplugged; check its cable, and try again"
                    );
                    Ok(true)
                })?
            }
        };
        let is_stdout = file.is_stdout();
        file.fill(|file| file.write_all(&bytes))?;
        if !is_stdout {
            let file = text::path(&self.file);
            writeln!(out, "Saved {file}, which verifies. `explorandum view` shows it.")?;
        }
        Ok(())
    }

    /// Returns the first replay that verifies. `read` appends bytes, and returns false at the end of input.
    fn listen(&self, mut read: impl FnMut(&mut Vec<u8>) -> Result<bool>) -> Result<Vec<u8>> {
        let mut receiver = Receiver::default();
        let (mut inbox, mut refused) = (Vec::new(), 0);
        let mut latest = Instant::now();
        let why = loop {
            let progress = receiver.progress;
            let is_open = read(&mut inbox)?;
            for byte in inbox.drain(..).chain((!is_open).then_some(b'\n')) {
                let Some(bytes) = receiver.push(byte)? else { continue };
                let error = match Replay::verify(&bytes[..]) {
                    Ok(_) => return Ok(bytes),
                    Err(VerifyError::Replay(ReplayError::Damaged)) => {
                        "the replay was damaged on the way".into()
                    }
                    Err(error) => error.to_string(),
                };
                refused += 1;
                ensure!(refused < ATTEMPTS, "gave up after {ATTEMPTS} tries: {error}");
                inform(format_args!("{error}; waiting for the next"));
            }
            if receiver.progress > progress {
                latest = Instant::now();
            }
            if !is_open {
                break "the input ended without a whole replay that verifies".into();
            } else if latest.elapsed() > Duration::from_secs(self.wait.into()) {
                let cause = match receiver.is_midway() {
                    true => "the replay stopped halfway; if the board is only slow, raise --wait",
                    false => "check that the board runs a referee, and at this baud rate",
                };
                break format!("no part of a replay came for {} s: {cause}", self.wait);
            }
        };
        Err(match String::from_utf8_lossy(&receiver.other_line).trim() {
            "" => anyhow!(why),
            line => anyhow!("{why}. Its last other line was {}", text::quoted(line)),
        })
    }
}

/// Returns a reader of stdin with a timeout. That takes a thread, since stdin itself has none.
fn standard_input() -> impl FnMut(&mut Vec<u8>) -> Result<bool> {
    let (sender, chunks) = mpsc::sync_channel(1);
    thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(count @ 1..) = io::stdin().read(&mut chunk)
            && sender.send(chunk[..count].to_vec()).is_ok()
        {}
    });
    move |inbox| {
        let received = chunks.recv_timeout(POLL).map(|chunk| inbox.extend(chunk));
        Ok(received != Err(RecvTimeoutError::Disconnected))
    }
}
