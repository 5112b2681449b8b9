//! Tests a board that did not answer, to tell apart causes that all look like a timeout.

use std::fmt::Display;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use explorandum_engine::{Briefing, Hour, Range, Seat};
use explorandum_protocol::{Hello, Reply};

use super::wire::BOOT_TIME;
use super::{Device, Lease, Symptom, time_to_transmit};
use crate::os::Interest;
use crate::util::text;

/// The baud rates to try. 1200 is left out, because it sends many boards into their boot loaders.
const COMMON_RATES: [u32; 9] =
    [115_200, 9600, 57_600, 38_400, 19_200, 230_400, 250_000, 460_800, 921_600];

/// A board that has been running for a while answers `hello` at once.
const TIMEOUT: Duration = Duration::from_millis(300);
const MAX_RECEIVED: usize = 16 << 10;

const READ_WHOLE_LINES: &str =
    "enlarge its buffer, or take each line as it arrives and do slow work only after the newline";

pub(in crate::bot) struct Troubleshooter {
    lease: Lease,
    baud: u32,
}

impl Troubleshooter {
    pub(in crate::bot) fn of(device: &Arc<Device>) -> Self {
        Self { lease: device.lease(), baud: device.baud }
    }

    /// Returns the cause and the fix for an unanswered `hello`, if a test finds them.
    pub(in crate::bot) fn unanswered_hello(&mut self) -> Option<String> {
        let hello = hello(1);
        let received = self.exchange(format_args!("{hello}\n"), TIMEOUT);
        let after_return = self.exchange("\r", TIMEOUT);
        let symptom = Symptom::in_text(&(received.clone() + &after_return));
        if symptom == Some(Symptom::PythonPrompt) {
            return symptom.map(|symptom| symptom.fix(self.baud));
        }
        if !has_answer(&received) && has_answer(&after_return) {
            return Some("it answers only after a carriage return, and lines end in a newline alone; read up to `\\n`. In Python read `sys.stdin`, and not `input()`".into());
        }
        if symptom == Some(Symptom::Echo) {
            return symptom.map(|symptom| symptom.fix(self.baud));
        }
        if !has_answer(&received) && has_answer(&self.exchange("\nhello protocol=1\n", TIMEOUT)) {
            let length = hello.len();
            return Some(format!(
                "it answers a short line but not one of {length} bytes, which is too long for its buffer; {READ_WHOLE_LINES}"
            ));
        }
        let rate = (!has_answer(&received)).then(|| self.rate_that_answers(&hello))??;
        let path = text::path(&self.lease.device.path);
        Some(format!(
            "it answers at {rate} baud, and not at {}; seat it as serial:{path}@{rate}",
            self.baud
        ))
    }

    /// Finds the longest turn that the board answers, after a turn of `length` bytes went unanswered.
    pub(in crate::bot) fn unanswered_turn(
        &mut self,
        radius: u32,
        length: usize,
        timeout: Duration,
    ) -> Option<String> {
        let padding = length.saturating_sub(turn(radius, 0).len());
        let turn = |radius| turn(radius, padding);
        // The first newline ends whatever is left of a line that overflowed.
        let mut is_answered = |radius| {
            has_answer(&self.exchange(format_args!("\n{}\n", hello(radius)), timeout))
                && has_answer(&self.exchange(format_args!("{}\n", turn(radius)), timeout))
        };
        if is_answered(radius) || !is_answered(0) {
            return None;
        }
        let fits = Vec::from_iter(1..radius).partition_point(|&radius| is_answered(radius)) as u32;
        Some(format!(
            "it answers a turn of {} bytes but not one of {}, which is probably too long for its \
             buffer; {READ_WHOLE_LINES}. This one had {length}. Until then, play with --range {fits}",
            turn(fits).len(),
            turn(fits + 1).len(),
        ))
    }

    fn rate_that_answers(&mut self, hello: &str) -> Option<u32> {
        let given = self.baud;
        let mut answers_at = |rate| {
            self.baud = rate;
            let is_set = self.lease.wire.port.set_baud(rate).is_ok();
            thread::sleep(BOOT_TIME);
            is_set && has_answer(&self.exchange(format_args!("\n{hello}\n"), TIMEOUT))
        };
        let found = COMMON_RATES.into_iter().find(|&rate| rate != given && answers_at(rate));
        // A board with native USB accepts any rate, and may just have finished booting.
        if answers_at(given) { None } else { found }
    }

    /// Sends `text`, and returns what is received up to an answer or the timeout.
    fn exchange(&mut self, text: impl Display, timeout: Duration) -> String {
        let text = text.to_string();
        let deadline = Instant::now() + time_to_transmit(text.len(), self.baud) + timeout;
        let port = &mut self.lease.wire.port;
        port.discard_input();
        let mut unsent = text.as_bytes();
        let mut received = Vec::new();
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let is_done =
                received.ends_with(b"\n") && has_answer(&String::from_utf8_lossy(&received));
            if is_done || port.is_closed() || received.len() > MAX_RECEIVED {
                break;
            }
            if !unsent.is_empty() {
                unsent = &unsent[port.write(unsent)..];
            }
            port.wait(
                Interest { stdout: true, stdin: !unsent.is_empty() },
                Some(left),
                &mut received,
            );
        }
        String::from_utf8_lossy(&received).into()
    }
}

fn has_answer(received: &str) -> bool {
    let is_answer =
        |line| matches!(Reply::parse(line), Ok(Some(Reply::Ready(_) | Reply::Act { .. })));
    received.lines().any(is_answer)
}

fn hello(radius: u32) -> String {
    let range = Range::whole(radius).expect("it is the radius of a game");
    // These values make the line about as long as a real one.
    let briefing = Briefing::new(Seat::FIRST, 1, range, Hour(500), u32::MAX);
    Hello::new(briefing, 1000, 0).to_string()
}

/// Returns a turn with one open step, so that any bot answers quickly. `padding` bytes stand in for
/// the rivals and the longer numbers of a real turn.
fn turn(radius: u32, padding: usize) -> String {
    let side = 2 * radius as usize + 1;
    let mut rows = vec!["?".repeat(side); side];
    rows[side / 2].replace_range(side / 2..=side / 2, ".");
    let padding = padding.checked_sub(" p=".len()).map(|more| format!(" p={}", "0".repeat(more)));
    let padding = padding.unwrap_or_default();
    format!("turn hour=0 x=0 y=0 around=.^^^^^^^ view={} others=-{padding}", rows.join("/"))
}
