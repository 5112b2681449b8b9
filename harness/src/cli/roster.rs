//! `explorandum roster`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::Out;
use super::common::{self, Force, LimitFlags, new_path};
use crate::intake::{self, Intake, Layout, Program, RosterEntry};
use crate::os;
use crate::show::prose;
use crate::show::table::{self, Column};
use crate::util::{Usage, text, warn};

const EXAMPLES: &str = "Examples:
  explorandum roster uploads -o roster.toml
  explorandum roster submissions.zip --from canvas";

/// Unpack a class's submissions, find each bot, and write a roster
#[derive(Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub(super) struct Roster {
    /// A folder or a zip, as it was downloaded. It is never changed
    uploads: PathBuf,
    /// The system that made the download [default: the one that most file names match]
    #[arg(long, value_name = "SYSTEM", ignore_case = true)]
    from: Option<Layout>,
    /// The roster to write. The bots go in a folder beside it, such as roster-bots
    #[arg(short, long, value_name = "FILE", default_value = "roster.toml", value_parser = new_path())]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Roster {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let mut name = self
            .out
            .file_stem()
            .filter(|&stem| stem != "-")
            .unwrap_or("roster".as_ref())
            .to_owned();
        name.push("-bots");
        let bots = self.out.with_file_name(name);
        self.check_no_overlap(&bots)?;
        self.limits.limits().require_sandbox(true)?;
        let builder = self.limits.builder([&*self.uploads, &bots, &self.out]);
        let file = self.force.outputs([self.uploads.clone()]).create(&self.out, intake::ROSTER)?;
        common::redirect_if_stdout(Some(&file), out);
        let intake =
            intake::import(&self.uploads, self.from, &bots, &self.out, &builder, |entries| {
                file.fill(|file| file.write_all(intake::write_roster(entries).as_bytes()))
            })?;
        self.report(out, &intake)
    }

    fn check_no_overlap(&self, bots: &Path) -> Result<()> {
        let Ok(uploads) = dunce::canonicalize(&self.uploads) else { return Ok(()) };
        let bots = os::real_path(bots);
        ensure!(
            !bots.starts_with(&uploads) && !uploads.starts_with(&bots),
            Usage(format!(
                "the roster and its bots would be written among the uploads in {}; give -o a file outside that folder",
                text::path(&self.uploads)
            ))
        );
        Ok(())
    }

    fn report(&self, out: &mut Out, intake: &Intake) -> Result<()> {
        let Intake { layout, entries, identical } = intake;
        let hint = if self.from.is_none() { " If that is wrong, give --from." } else { "" };
        writeln!(out, "Read as {}.{hint}\n", layout.description())?;
        let row = |entry: &RosterEntry| {
            let bot = match &entry.program {
                Program::Found(found) => [found.language, &found.file],
                _ => ["-", "-"],
            };
            vec![text::name(&entry.name), bot[0].into(), text::printable(bot[1], 80)]
        };
        let columns = ["Name", "Language", "Starts in"].map(Column::Left);
        table::write(out, &columns, &Vec::from_iter(entries.iter().map(row)))?;
        let late = entries.iter().filter(|entry| entry.late).map(|entry| entry.name.clone());
        let copies = identical.iter().map(|names| ("Byte for byte the same", names.clone()));
        for (heading, names) in [("Late", late.collect())].into_iter().chain(copies) {
            let names = Vec::from_iter(names.iter().map(|name| text::name(name)));
            if !names.is_empty() {
                writeln!(out)?;
                prose::write(out, "", &format!("{heading}: {}.", names.join(", ")))?;
            }
        }
        let mut problems = 0;
        for RosterEntry { name, program, .. } in entries {
            let name = text::name(name);
            match program {
                Program::Found(found) => found
                    .advice
                    .iter()
                    .try_for_each(|advice| writeln!(out, "\n{name}: {advice}."))?,
                Program::Problem(problem) => {
                    problems += 1;
                    writeln!(out, "\n{name}: {}", text::printable_lines(problem))?
                }
                Program::Untried(why) => {
                    warn(format_args!("{why}; a tournament will not start until then"))
                }
            }
        }
        let roster = os::quote_path(&self.out);
        let entrants = text::count(entries.len() as u64, "entrant");
        writeln!(out, "\nThe roster has {entrants}, {problems} of them with a problem. Next:\n")?;
        let flag = if self.limits.limits().covers(true) { "" } else { " --no-sandbox" };
        writeln!(out, "  explorandum check --roster {roster}{flag}")?;
        Ok(writeln!(out, "  explorandum tournament --roster {roster} --out results{flag}")?)
    }
}
