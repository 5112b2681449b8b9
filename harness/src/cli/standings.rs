//! `explorandum standings`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use explorandum_engine::files::{self, ledger};

use super::Out;
use super::common::{self, Force, new_path};
use crate::game::playback;
use crate::os;
use crate::report::site::Site;
use crate::report::{Results, standings};
use crate::show::page;
use crate::store;
use crate::store::replays::{FOR_REVIEWS, WHOLE};
use crate::util::{OutputKind, Outputs, inform, json, outputs, text};

const REPORTS: [(&str, OutputKind); 3] = [
    ("standings.csv", standings::csv::CSV),
    ("standings.html", page::PAGE),
    ("standings.json", standings::JSON),
];

const EXAMPLES: &str = "Examples:
  explorandum standings results
  explorandum standings results --site site
  explorandum standings results/shard-* --html standings.html --csv standings.csv";

/// Merge and report finished or partial tournaments
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Report {
    /// A tournament's folder, or those of its shards
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Also write them as CSV
    #[arg(long, value_name = "FILE", value_parser = new_path())]
    csv: Option<PathBuf>,
    /// Also write them as a page with charts
    #[arg(long, value_name = "FILE", value_parser = new_path())]
    html: Option<PathBuf>,
    /// Also write a site, with a page for each entrant, and private letters outside it
    #[arg(long, value_name = "DIR", value_parser = new_path())]
    site: Option<PathBuf>,
    /// The folder for the letters [default: SITE-private, here or else in the tournament's folder]
    #[arg(long, value_name = "DIR", requires = "site", value_parser = new_path())]
    letters: Option<PathBuf>,
    /// Leave the games out of the site, so that it shows no map
    #[arg(long, requires = "site")]
    no_games: bool,
    #[command(flatten)]
    force: Force,
}

impl Report {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        os::raise_open_file_limit();
        let records = self.folders.iter().flat_map(|folder| store::records(folder));
        let mut outputs = self.force.outputs(records).with_json(self.json);
        let sheet = self.csv.map(|file| outputs.create(&file, standings::csv::CSV)).transpose()?;
        let page = self.html.map(|file| outputs.create(&file, page::PAGE)).transpose()?;
        sheet.iter().chain(&page).for_each(|file| common::redirect_if_stdout(Some(file), out));
        let site = self
            .site
            .map(|folder| Site::new(&folder, self.letters, !self.no_games, outputs, &self.folders));
        let site = site.transpose()?;
        let results = Results::read(&self.folders)?;
        let standings = &results.standings;
        sheet.map(|file| file.fill(|file| standings::csv::write(file, standings))).transpose()?;
        page.map(|file| file.fill(|file| standings::html::write(file, standings, None)))
            .transpose()?;
        let is_one_tournament = standings.require_one_tournament();
        site.filter(|_| is_one_tournament.is_ok()).map(|site| site.write(&results)).transpose()?;
        print(out, standings, self.json)?;
        is_one_tournament
    }
}

/// Fails if a tournament in `folder` would replace someone's work.
pub(super) fn check_folder(folder: &Path, outputs: &Outputs) -> Result<()> {
    let is_begun = store::records(folder)[0].exists();
    let archives = [WHOLE, FOR_REVIEWS].map(|name| folder.join(name));
    archives.iter().for_each(|archive| files::remove_temporaries(archive));
    let replays = archives.iter().flat_map(fs::read_dir).flatten().flatten();
    for file in replays.take_while(|_| !is_begun).map(|entry| entry.path()) {
        if file.extension().is_some_and(|suffix| suffix == "replay") {
            outputs.check(&file, playback::REPLAY)?;
        }
    }
    if !has_unlisted_reports(folder) {
        REPORTS.iter().try_for_each(|&(name, kind)| outputs.check(&folder.join(name), kind))?;
    }
    Ok(())
}

/// Returns whether the folder has no ledger, as after release 0.1, so that edits cannot be detected.
fn has_unlisted_reports(folder: &Path) -> bool {
    store::records(folder)[0].exists() && !folder.join(ledger::FILE).exists()
}

/// Saves a folder's standings in it, in each format.
pub(super) fn save(folder: &Path, outputs: &Outputs) -> Result<standings::Standings> {
    let standings = Results::read(&[folder.into()])?.standings;
    let reports = REPORTS.map(|(name, kind)| (folder.join(name), kind));
    if has_unlisted_reports(folder) {
        for (file, kind) in reports.iter().filter(|(file, _)| file.is_file()) {
            let shown = text::path(file);
            let place =
                outputs::set_aside(file, *kind).with_context(|| format!("cannot move {shown}"))?;
            inform(format_args!("moved {shown} to {}, in case you edited it", text::path(&place)));
        }
    }
    let mut outputs = outputs.clone();
    let [sheet, page, object] = reports.map(|(file, kind)| outputs.create(&file, kind));
    // Try all three, so that one that was edited meanwhile does not leave the others out of date.
    let written = [
        sheet.and_then(|file| file.fill(|file| standings::csv::write(file, &standings))),
        page.and_then(|file| file.fill(|file| standings::html::write(file, &standings, None))),
        object.and_then(|file| file.fill(|file| json::write_line(file, &standings))),
    ];
    written.into_iter().collect::<Result<()>>().map(|()| standings)
}

/// Saves a folder's standings again, if it has any.
pub(super) fn refresh(folder: &Path, outputs: &Outputs) -> Result<()> {
    let has_reports = REPORTS.iter().any(|(name, _)| folder.join(name).exists());
    has_reports.then(|| save(folder, outputs)).transpose().map(drop)
}

/// Saves a folder's standings, and prints them.
pub(super) fn save_and_print(
    out: &mut Out,
    folder: &Path,
    outputs: &Outputs,
    json: bool,
) -> Result<()> {
    let standings = save(folder, outputs)?;
    inform(format_args!("the report is {}", text::path(&folder.join(REPORTS[1].0))));
    print(out, &standings, json)
}

fn print(out: &mut Out, standings: &standings::Standings, json: bool) -> Result<()> {
    Ok(if json {
        json::write_line(out, standings)
    } else {
        standings::terminal::write(out, standings)
    }?)
}
