//! Builds the commands with which a bot's author can reproduce a crash.

use std::path::{self, Path, PathBuf};

use explorandum_engine::{Hour, Range};

use super::common::LimitFlags;
use crate::bot::FailureReport;
use crate::os::{self, Launch};
use crate::util::text;

/// The arguments of `play` for one game.
pub(super) struct ReproCommand<'a> {
    pub(super) bots: Vec<String>,
    pub(super) map: PathBuf,
    pub(super) range: Range,
    pub(super) hours: Hour,
    pub(super) seed: u64,
    /// The `--start` or `--shared-start` flags.
    pub(super) starts: Vec<String>,
    pub(super) limits: &'a LimitFlags,
}

impl ReproCommand<'_> {
    /// Puts the command into the failure's fix, unless the cause is already known.
    pub(super) fn advise(&self, failure: &mut FailureReport) {
        let Self { range, hours, seed, .. } = self;
        let map = os::quote_path(&self.map);
        let mut words = vec!["explorandum play".to_owned()];
        words.extend(self.bots.iter().map(|bot| word(bot)));
        words.push(format!("--map {map} --range {range} --hours {hours} --seed {seed}"));
        words.extend(self.starts.iter().cloned().chain(self.limits.changed()));
        failure.advise_debugging(&format!(
            "to play this game again and save the bot's input for a debugger, run `{} --logs logs`",
            words.join(" ")
        ));
    }
}

/// Puts a command that feeds the bot its `transcript` into the fix, unless the cause is already known.
pub(super) fn advise_with_transcript(
    failure: &mut FailureReport,
    launch: &Launch,
    transcript: &Path,
) {
    let bot = Vec::from_iter(launch.words.iter().map(|part| word(part))).join(" ");
    let command = match (&launch.folder, path::absolute(transcript)) {
        (Some(folder), Ok(file)) => {
            format!(
                "{} && {bot} < {}",
                os::shell::enter(&text::path(folder)),
                os::quote_path(&file)
            )
        }
        _ => format!("{bot} < {}", os::quote_path(transcript)),
    };
    failure.advise_debugging(&format!(
        "to repeat the crash without the harness, as a debugger needs, run `{command}`"
    ));
}

fn word(text: &str) -> String {
    os::shell::quote(&text::printable(text, 1000))
}
