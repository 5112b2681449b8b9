//! `explorandum replay receive`

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use explorandum_engine::Replay;

use super::Out;
use super::common::Force;
use crate::bot::serial;
use crate::game::playback;
use crate::game::receive::Receiver;
use crate::os::Interest;
use crate::util::{inform, text};

/// A board sends its replay again and again, so noise on the line may spare the next.
const ATTEMPTS: usize = 3;
const POLL: Duration = Duration::from_millis(200);

#[derive(Args)]
pub(super) struct Receive {
    /// serial:PATH[@BAUD], or - for standard input
    port: String,
    /// Where to save the replay
    file: PathBuf,
    /// Give up after this long without any part of a replay
    #[arg(long, value_name = "SECONDS", default_value_t = 30, allow_negative_numbers = true)]
    wait: u32,
    #[command(flatten)]
    force: Force,
}

impl Receive {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let file = self.force.outputs([]).create(&self.file, playback::REPLAY)?;
        let bytes = match self.port.strip_prefix("serial:").unwrap_or(&self.port) {
            "-" => self.listen(|inbox| Ok(io::stdin().take(64).read_to_end(inbox)? > 0))?,
            address => {
                let mut lease = serial::open(address, Path::new(""))?.1.lease();
                let port = &mut lease.wire.port;
                self.listen(|inbox| {
                    port.wait(Interest { stdout: true, stdin: false }, Some(POLL), inbox);
                    Ok(!port.is_closed())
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

    /// Returns the first replay that verifies. `read` appends bytes, and says if more may come.
    fn listen(&self, mut read: impl FnMut(&mut Vec<u8>) -> Result<bool>) -> Result<Vec<u8>> {
        let mut receiver = Receiver::default();
        let (mut inbox, mut refused) = (Vec::new(), Vec::new());
        let mut latest = Instant::now();
        let why = loop {
            let progress = receiver.progress;
            let is_open = read(&mut inbox)?;
            for byte in inbox.drain(..) {
                let Some(bytes) = receiver.push(byte)? else { continue };
                let Err(error) = Replay::verify(&bytes[..]) else { return Ok(bytes) };
                ensure!(refused.len() + 1 < ATTEMPTS, "{ATTEMPTS} times, {error}");
                inform(format_args!("{error}; waiting for the board to send it again"));
                refused.push(error);
            }
            if receiver.progress > progress {
                latest = Instant::now();
            }
            if !is_open {
                break "the input ended before a whole replay had come".into();
            } else if latest.elapsed() > Duration::from_secs(self.wait.into()) {
                break format!(
                    "no replay came for {} s; check that the board runs a referee, and at this baud rate",
                    self.wait
                );
            }
        };
        if let Some(error) = refused.pop() {
            bail!(error);
        }
        Err(match String::from_utf8_lossy(&receiver.other_line).trim() {
            "" => anyhow!(why),
            line => anyhow!("{why}. Its last line was {}", text::quoted(line)),
        })
    }
}
