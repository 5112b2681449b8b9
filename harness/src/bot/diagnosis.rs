//! Explains a bot's failure with a reason and a fix that a beginner can act on.

use explorandum_engine::{Action, Fault, Hour};
use explorandum_protocol::{Reply, ReplyError};

use super::channel::MAX_BEFORE_ANSWER;
use super::crashes::{self, DEBUG};
use super::serial::Symptom;
use crate::bot::{Failure, FailureReport, Limit};
use crate::os::{self, Exit, PortError};
use crate::util::text;

const QUOTED_LINES: usize = 8;

pub(super) enum Cause {
    TimedOut(Limit),
    Flood,
    /// The bot's stdout closed. Without an exit status, the bot is still running.
    Closed(Option<Exit>),
    Unplugged {
        path: String,
        /// The error from reopening the port, if the device was unplugged before this game.
        reopen_error: Option<PortError>,
    },
    Malformed(String, ReplyError),
    OutOfStep {
        actual: Hour,
        expected: Hour,
    },
}

pub(super) struct Evidence {
    /// The hour of the unanswered turn, or `None` for `hello`.
    pub(super) turn: Option<Hour>,
    pub(super) stray: Option<String>,
    pub(super) unfinished_line: String,
    pub(super) is_backed_up: bool,
    pub(super) awaits_input: Option<bool>,
    pub(super) was_busy: bool,
    pub(super) is_sandboxed: bool,
    pub(super) stderr: Vec<String>,
    pub(super) memory_mb: u32,
    /// The baud rate, if the bot is on a serial port.
    pub(super) baud: Option<u32>,
}

pub(super) fn explain(cause: &Cause, evidence: Evidence) -> Failure {
    let request = if evidence.turn.is_some() { "the turn" } else { "`hello`" };
    let max_mib = MAX_BEFORE_ANSWER >> 20;
    let (fault, reason, fix) = match cause {
        Cause::TimedOut(limit @ Limit::RestOfGame { game_ms, .. }) => (
            Fault::Timeout,
            format!("used up its {game_ms} ms for the whole game"),
            evidence
                .malformed_answer()
                .unwrap_or(format!("make it faster, or raise {}", limit.flag())),
        ),
        Cause::TimedOut(limit @ (Limit::Ready(ms) | Limit::Turn(ms))) => (
            Fault::Timeout,
            format!("did not answer {request} within {ms} ms"),
            evidence.timeout_fix(limit.flag()),
        ),
        Cause::Flood if evidence.baud.is_some() => (
            Fault::Invalid,
            format!("sent over {max_mib} MiB without answering {request}"),
            "send less debug output, and end each answer with a newline".into(),
        ),
        Cause::Flood => (
            Fault::Invalid,
            format!("wrote over {max_mib} MiB to stdout without answering {request}"),
            "print debug output to stderr, and end each answer with a newline".into(),
        ),
        Cause::Closed(Some(exit @ Exit::SpawnFailed(_))) => {
            (Fault::Crashed, exit.to_string(), evidence.early_exit(*exit))
        }
        Cause::Closed(Some(exit)) => (
            Fault::Crashed,
            format!("{exit} before answering {request}"),
            evidence.early_exit(*exit),
        ),
        Cause::Closed(None) => (
            Fault::Crashed,
            format!("closed its stdout before answering {request}"),
            "keep stdout open until the input ends".into(),
        ),
        Cause::Unplugged { path, reopen_error: None } => (
            Fault::Crashed,
            format!("was unplugged from {path} before answering {request}"),
            "check its cable and its power; a later game opens it again".into(),
        ),
        Cause::Unplugged { path, reopen_error: Some(reopen_error) } => (
            Fault::Crashed,
            format!("was unplugged, and {path} cannot be opened again"),
            reopen_error.to_string(),
        ),
        Cause::Malformed(line, error) => {
            (Fault::Invalid, format!("answered {}", text::quoted(line)), error.to_string())
        }
        Cause::OutOfStep { actual, expected } => (
            Fault::Invalid,
            format!("is out of step: it answered hour {actual} when asked about hour {expected}"),
            "print exactly one move for each `turn` line, with that line's hour".into(),
        ),
    };
    let fix = match cause {
        Cause::TimedOut(_) | Cause::Closed(_) if evidence.java_has_no_memory() => format!(
            "Java itself ran out of memory within {} MB; raise --memory-mb",
            evidence.memory_mb
        ),
        Cause::TimedOut(_) if evidence.baud.is_none() && !os::reports_wait_time() => {
            format!(
                "{fix}. This system does not say if it had to wait for a processor, so try an idle machine too"
            )
        }
        _ => fix,
    };
    let was_killed = matches!(cause, Cause::Closed(Some(exit)) if exit.may_be_a_shutdown());
    let (hour, stderr) = (evidence.turn.unwrap_or_default().0, evidence.quoted_stderr());
    Failure { fault, report: FailureReport { hour, reason, fix, stderr, was_killed } }
}

/// Ranks a stray line by how useful it is for diagnosing a failure.
pub(super) fn relevance(line: &str) -> impl Ord + use<> {
    (crashes::java_has_no_memory(line), resembles_an_answer(line))
}

/// Returns whether a stray line was probably meant as an answer.
fn resembles_an_answer(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    bare_move(line).is_some() || first.eq_ignore_ascii_case("move")
}

fn bare_move(line: &str) -> Option<Action> {
    Action::from_move_name(line.trim().as_bytes())
}

fn is_answer(line: &str) -> bool {
    matches!(Reply::parse(line), Ok(Some(Reply::Act { .. } | Reply::Ready(_))))
}

impl Evidence {
    fn java_has_no_memory(&self) -> bool {
        self.memory_mb > 0 && self.stray.as_deref().is_some_and(crashes::java_has_no_memory)
    }

    fn timeout_fix(&self, flag: &str) -> String {
        if let Some((baud, symptom)) = self.baud.zip(self.symptom()) {
            return symptom.fix(baud);
        }
        match (self.baud, self.turn) {
            (None, _) => self.malformed_answer().unwrap_or_else(|| self.no_answer_fix(flag)),
            (Some(baud), None) => format!(
                "{}; check that its firmware is running and uses {baud} baud, or raise {flag}",
                self.last_received()
            ),
            (Some(_), Some(_)) => self.malformed_answer().unwrap_or_else(|| {
                format!(
                    "{}; check that it has not reset and that its buffer holds the line, or raise {flag}",
                    self.last_received()
                )
            }),
        }
    }

    /// Returns the board's symptom. An echoed turn is ignored, since the board answered `hello`
    /// despite echoing.
    fn symptom(&self) -> Option<Symptom> {
        let received =
            [self.stray.as_deref().unwrap_or_default(), &self.unfinished_line].join("\n");
        Symptom::in_text(&received)
            .filter(|&found| self.turn.is_none() || found == Symptom::PythonPrompt)
    }

    fn last_received(&self) -> String {
        match (self.unfinished_line.trim(), &self.stray) {
            ("", None) => "no answer came over the serial line".into(),
            ("", Some(line)) => format!("it sent {}, which is not an answer", text::quoted(line)),
            (line, _) => format!("it sent {} without a newline", text::quoted(line)),
        }
    }

    fn missing_newline(&self) -> String {
        let line = text::quoted(&self.unfinished_line);
        format!("it printed {line} without a newline; end each answer with one")
    }

    /// Returns a fix if the bot seems to have tried to answer, and is not just still computing.
    fn malformed_answer(&self) -> Option<String> {
        if self.is_only_slow() && !is_answer(&self.unfinished_line) {
            return None;
        }
        if !self.unfinished_line.trim().is_empty() {
            return Some(self.missing_newline());
        }
        if let Some(line) = self.stray.as_deref().filter(|line| resembles_an_answer(line)) {
            let right = match self.turn {
                None => "the answer to `hello` is `ready`".into(),
                Some(_) => {
                    format!("a move is `move {}`", bare_move(line).map_or("N", Action::name))
                }
            };
            return Some(format!("it printed {}; {right}", text::quoted(line)));
        }
        None
    }

    fn is_only_slow(&self) -> bool {
        self.was_busy || self.awaits_input == Some(false)
    }

    fn no_answer_fix(&self, flag: &str) -> String {
        let answer = if self.turn.is_some() { "move N" } else { "ready" };
        if self.is_backed_up {
            "it is not reading its input; read one line before each answer".into()
        } else if let Some(line) = self.stray.as_ref().filter(|_| !self.is_only_slow()) {
            format!(
                "it printed {}, which is not an answer; print `{answer}` and flush, or raise {flag}",
                text::quoted(line)
            )
        } else if let Some(line) = self.stderr.last().filter(|line| is_answer(line)) {
            format!("{} went to stderr; print answers to stdout, and flush", text::quoted(line))
        } else if self.was_busy {
            format!("it was still computing; make it faster, or raise {flag}")
        } else {
            match self.awaits_input {
                Some(true) => "no output on stdout, and it was waiting for the next line; answer each line as it comes, and flush after each line".into(),
                Some(false) => format!("no output that answers, and it was asleep or waiting for something other than its input; make it faster, or raise {flag}"),
                None => format!("no output on stdout; flush after each line, or raise {flag} if it needs longer"),
            }
        }
    }

    fn known_crash(&self) -> Option<(usize, String)> {
        crashes::recognise(&self.stderr, self.memory_mb, self.is_sandboxed)
    }

    fn early_exit(&self, exit: Exit) -> String {
        let limit = self.memory_mb;
        if let Some(fix) = exit.fix() {
            fix.into()
        } else if let Some((_, fix)) = self.known_crash() {
            fix
        } else if exit == Exit::Status(0) && is_answer(&self.unfinished_line) {
            self.missing_newline()
        } else if exit == Exit::Status(0) {
            "keep reading lines and answering until the input ends".into()
        } else if limit > 0 && exit.is_a_crash() {
            format!(
                "look for a bad pointer, deep recursion or an allocation past --memory-mb {limit}; {DEBUG}"
            )
        } else {
            DEBUG.into()
        }
    }

    /// Returns the last lines of stderr, preceded by the line that names the cause if that is earlier.
    fn quoted_stderr(&self) -> Vec<String> {
        let first = self.stderr.len().saturating_sub(QUOTED_LINES);
        let cause = self.known_crash().filter(|&(line, _)| line < first);
        let cause =
            cause.into_iter().flat_map(|(line, _)| [self.stderr[line].clone(), "...".into()]);
        cause.chain(self.stderr[first..].iter().cloned()).collect()
    }
}
