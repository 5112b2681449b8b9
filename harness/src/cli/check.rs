//! `explorandum check`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::Out;
use super::common::LimitFlags;
use super::repro::ReproCommand;
use super::setting::SettingFlags;
use crate::bot::probe::Setting;
use crate::bot::{Entrant, probe};
use crate::entrant::check::CheckReport;
use crate::entrant::roster;
use crate::show::verdicts;
use crate::util::{json, text};

const EXAMPLES: &str = r#"Examples:
  explorandum check my-bot
  explorandum check hw.zip --sandbox
  explorandum check "java -cp out Bob"
  explorandum check --roster roster.toml --map fjords --range 3 --hours 1000"#;

/// Check that a bot follows the protocol, and say what to fix
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Check {
    /// A folder, a zip, a file, a command in quotes, or serial:PATH[@BAUD]
    #[arg(required_unless_present = "roster")]
    bot: Option<String>,
    /// Build and check every entrant of a roster, with a report to send to each
    #[arg(long, value_name = "FILE", conflicts_with = "bot")]
    roster: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "The whole game, which follows the short probes")]
    setting: SettingFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Check {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let SettingFlags { range, hours, .. } = self.setting;
        let whole_game = Setting { map: self.setting.load_map()?, range, hours, players: 3 };
        match &self.roster {
            Some(file) => self.check_roster(out, file, &whole_game),
            None => self.check_bot(out, self.bot.as_deref().unwrap_or_default(), &whole_game),
        }
    }

    /// Returns the `play` command for a probe's game.
    fn repro(&self, entrant: &Entrant, setting: &Setting, map: PathBuf) -> ReproCommand<'_> {
        let &Setting { range, hours, players, .. } = setting;
        let bots = [vec!["random".into(); players - 1], vec![entrant.as_argument()]].concat();
        let starts = vec!["--shared-start".into()];
        ReproCommand { bots, map, range, hours, seed: probe::SEED, starts, limits: &self.limits }
    }

    fn check_bot(&self, out: &mut Out, bot: &str, whole_game: &Setting) -> Result<()> {
        let secrets = self.setting.map.as_deref();
        let entrant = self.limits.load(bot, secrets)?.into_external()?;
        let config = self.limits.limits().config(
            None,
            std::slice::from_ref(&entrant),
            secrets.as_slice(),
        )?;
        let verdicts = probe::run_all(&entrant, &config, whole_game, |verdict, earlier| {
            // Only the first and the last probe use this, since the others have their own hints.
            if let Some(failure) = &mut verdict.failure {
                let repro = if earlier.is_empty() {
                    let first = probe::ordinary_game();
                    self.repro(&entrant, &first, first.map.name().into())
                } else {
                    self.repro(&entrant, whole_game, self.setting.map_argument(&whole_game.map))
                };
                repro.advise(failure);
            }
            if !self.json {
                verdicts::write_result(out, verdict)?;
                verdicts::write_advice(out, verdict, earlier)?;
            }
            Ok(out.flush()?)
        })?;
        let name = entrant.name("");
        let failed = verdicts.iter().filter(|verdict| !verdict.passed).count();
        if self.json {
            json::write_line(
                out,
                &serde_json::json!({"bot": name, "passed": failed == 0, "probes": verdicts}),
            )?;
        } else if failed == 0 {
            writeln!(out, "{name} passed all {} probes.", verdicts.len())?;
        }
        ensure!(
            verdicts[0].passed,
            "{name} cannot play an ordinary game, so the other probes were not tried"
        );
        ensure!(failed == 0, "{name} failed {failed} of {} probes", verdicts.len());
        Ok(())
    }

    fn check_roster(&self, out: &mut Out, file: &Path, whole_game: &Setting) -> Result<()> {
        let map = self.setting.map.as_slice();
        let entries = roster::read(file, map)?;
        self.limits.limits().require_sandbox(true)?;
        let folders = entries.iter().map(|entry| entry.folder.as_path());
        let builder = self.limits.builder(folders.chain([file]).chain(self.setting.map.as_deref()));
        let mut reports = Vec::new();
        for entry in &entries {
            let check = CheckReport::of(entry, &builder, whole_game)?;
            if !self.json {
                check.write(out)?;
            }
            reports.push(check);
        }
        let failed = reports.iter().filter(|check| !check.passed).count();
        let all = text::count(entries.len() as u64, "entrant");
        if self.json {
            json::write_line(
                out,
                &serde_json::json!({"passed": failed == 0, "entrants": reports}),
            )?;
        } else {
            writeln!(out, "{} of {all} passed.", entries.len() - failed)?;
        }
        ensure!(
            failed == 0,
            "{failed} of {all} did not pass; a bot that fails keeps nobody else from playing"
        );
        Ok(())
    }
}
