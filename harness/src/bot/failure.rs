//! Describes why a bot was stopped.

use explorandum_engine::{Fault, Hour};
use serde::{Deserialize, Serialize};

use super::crashes::DEBUG;

/// A bot's failure in a running game. Its strings are safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) fault: Fault,
    pub(crate) hour: Hour,
    /// What the bot did, as a clause that follows its name.
    pub(crate) reason: String,
    pub(crate) fix: String,
    pub(crate) stderr: Vec<String>,
    /// Whether the bot died of a signal that may have come from outside.
    pub(crate) was_killed: bool,
}

impl Failure {
    pub(super) fn of_absence(why: &FailureReport) -> Self {
        let FailureReport { reason, fix, stderr, .. } = why.clone();
        Self { fault: Fault::Crashed, hour: Hour(0), reason, fix, stderr, was_killed: false }
    }
}

/// A failure as it is serialized. A replay stores only the hour.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FailureReport {
    pub(crate) hour: u32,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) reason: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) fix: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) stderr: Vec<String>,
    #[serde(skip)]
    pub(crate) was_killed: bool,
}

impl From<Failure> for FailureReport {
    fn from(Failure { hour, reason, fix, stderr, was_killed, .. }: Failure) -> Self {
        Self { hour: hour.0, reason, fix, stderr, was_killed }
    }
}

impl FailureReport {
    /// Replaces the generic debugging advice in the fix, if it has any, with `advice`.
    pub(crate) fn advise_debugging(&mut self, advice: &str) {
        self.fix = self.fix.replace(DEBUG, advice);
    }
}
