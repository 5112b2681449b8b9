//! Commands that repeat a crash, for the author of the bot.

use std::path::{self, Path, PathBuf};

use explorandum_engine::{Hour, Range};

use super::common::LimitFlags;
use crate::bot::FailureReport;
use crate::os::{self, Launch};
use crate::util::text;

/// One game, as `play` takes it.
pub(super) struct ReproCommand<'a> {
    /// `BOT` arguments.
    pub(super) bots: Vec<String>,
    pub(super) map: PathBuf,
    pub(super) range: Range,
    pub(super) hours: Hour,
    pub(super) seed: u64,
    /// The options that say where the explorers start.
    pub(super) starts: Vec<String>,
    pub(super) limits: &'a LimitFlags,
}

impl ReproCommand<'_> {
    /// Puts the command into the fix, if the cause of the failure is not known.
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

/// Puts the command that feeds a bot its `transcript` into the fix, if the cause is not known.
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
