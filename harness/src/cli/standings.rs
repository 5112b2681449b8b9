//! `explorandum standings`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::Out;
use super::common::{self, Force, new_path};
use crate::game::playback;
use crate::os;
use crate::report::site::Site;
use crate::report::standings;
use crate::show::page;
use crate::store;
use crate::util::{Outputs, Usage, atomic, inform, json, text};

const REPORTS: [&str; 3] = ["standings.csv", "standings.html", "standings.json"];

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
    /// Also write them for a spreadsheet
    #[arg(long, value_name = "FILE", value_parser = new_path())]
    csv: Option<PathBuf>,
    /// Also write them as a page with charts
    #[arg(long, value_name = "FILE", value_parser = new_path())]
    html: Option<PathBuf>,
    /// Also write a site, with a page for each entrant. Her private report goes in DIR-private
    #[arg(long, value_name = "DIR", value_parser = new_path())]
    site: Option<PathBuf>,
    /// Leave the games out of the site, so that it shows no map
    #[arg(long, requires = "site")]
    no_games: bool,
    #[command(flatten)]
    force: Force,
}

impl Report {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        os::allow_many_descriptors();
        let records = self.folders.iter().flat_map(|folder| store::records(folder));
        let mut outputs = self.force.outputs(records).with_json(self.json);
        let sheet =
            self.csv.map(|file| outputs.create(&file, standings::csv::SHEET)).transpose()?;
        let page = self.html.map(|file| outputs.create(&file, page::NAMED)).transpose()?;
        sheet.iter().chain(&page).for_each(|file| common::make_way_for(Some(file), out));
        let site =
            self.site.map(|folder| Site::new(&folder, !self.no_games, outputs, &self.folders));
        let site = site.transpose()?;
        let standings = standings::read(&self.folders[0], &self.folders[1..])?;
        sheet.map(|file| file.fill(|file| standings::csv::write(file, &standings))).transpose()?;
        page.map(|file| file.fill(|file| standings::html::write(file, &standings, None)))
            .transpose()?;
        print(out, &standings, self.json)?;
        let foreign = text::count(standings.foreign.count, "game");
        ensure!(
            standings.foreign.count == 0,
            "{foreign} from another tournament, which the standings leave out"
        );
        site.map_or(Ok(()), |site| site.write(&self.folders, &standings))
    }
}

/// Refuses a folder in which a tournament would replace someone's work.
pub(super) fn check_folder(folder: &Path, outputs: &Outputs) -> Result<(), Usage> {
    let is_begun = store::records(folder)[0].exists();
    let replays = ["replays", "reviews"].map(|kind| fs::read_dir(folder.join(kind)));
    let replays = replays.into_iter().flatten().flatten().flatten();
    for file in replays.take_while(|_| !is_begun).map(|entry| entry.path()) {
        if file.extension().is_some_and(|ending| ending == "replay") {
            outputs.check(&file, playback::REPLAY)?;
        }
    }
    let kinds = [standings::csv::SHEET, page::UNNAMED, standings::JSON];
    REPORTS.iter().zip(kinds).try_for_each(|(name, kind)| outputs.check(&folder.join(name), kind))
}

/// Prints a folder's standings, and saves them in it in each format.
pub(super) fn publish(out: &mut Out, folder: &Path, json: bool) -> Result<()> {
    let standings = standings::read(folder, &[])?;
    let [sheet, page, object] = REPORTS.map(|name| folder.join(name));
    atomic::write(&sheet, |file| standings::csv::write(file, &standings))?;
    atomic::write(&page, |file| standings::html::write(file, &standings, None))?;
    atomic::write(&object, |file| json::write_line(file, &standings))?;
    inform(format_args!("the report is {}", text::path(&page)));
    print(out, &standings, json)
}

fn print(out: &mut Out, standings: &standings::Standings, json: bool) -> Result<()> {
    Ok(if json {
        json::write_line(out, standings)
    } else {
        standings::terminal::write(out, standings)
    }?)
}
