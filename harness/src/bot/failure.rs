//! Describes why a bot was stopped.

use explorandum_engine::Fault;
use serde::{Deserialize, Serialize};

use super::crashes::DEBUG;

/// A bot's failure in a running game.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) fault: Fault,
    pub(crate) report: FailureReport,
}

/// The details of a failure, safe to print. A replay stores only the hour.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FailureReport {
    pub(crate) hour: u32,
    /// What the bot did, as a clause that follows its name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) reason: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) fix: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) stderr: Vec<String>,
    /// Whether the bot died of a signal that may have come from outside.
    #[serde(skip)]
    pub(crate) was_killed: bool,
}

impl FailureReport {
    pub(crate) fn new(reason: impl Into<String>, fix: &str, stderr: Vec<String>) -> Self {
        Self { reason: reason.into(), fix: fix.into(), stderr, ..Self::default() }
    }

    /// Returns the lines of stderr as a quotation, each after a newline.
    pub(crate) fn quoted_stderr(&self) -> String {
        self.stderr.iter().map(|line| format!("\n    | {line}")).collect()
    }

    /// Replaces the generic debugging advice in the fix, if it has any, with `advice`.
    pub(crate) fn advise_debugging(&mut self, advice: &str) {
        self.fix = self.fix.replace(DEBUG, advice);
    }
}
