//! `explorandum standings`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::Out;
use crate::floor::{atomic, inform, json, text};
use crate::os;
use crate::series::standings;

const EXAMPLES: &str = "Examples:
  explorandum standings results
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
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write them as a page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Report {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        os::allow_many_descriptors();
        let standings = standings::read(&self.folders[0], &self.folders[1..])?;
        write_files(&standings, self.csv.as_deref(), self.html.as_deref())?;
        print(out, &standings, self.json)?;
        let foreign = text::count(standings.foreign.count, "game");
        ensure!(
            standings.foreign.count == 0,
            "{foreign} from another tournament, which the standings leave out"
        );
        Ok(())
    }
}

/// Prints a folder's standings, and saves them in it in each format.
pub(super) fn publish(out: &mut Out, folder: &Path, json: bool) -> Result<()> {
    let standings = standings::read(folder, &[])?;
    let page = folder.join("standings.html");
    write_files(&standings, Some(&folder.join("standings.csv")), Some(&page))?;
    atomic::write(&folder.join("standings.json"), |file| json::write_line(file, &standings))?;
    inform(format_args!("the report is {}", text::path(&page)));
    print(out, &standings, json)
}

fn write_files(
    standings: &standings::Standings,
    sheet: Option<&Path>,
    page: Option<&Path>,
) -> Result<()> {
    sheet.map_or(Ok(()), |path| {
        atomic::write(path, |file| standings::csv::write(file, standings))
    })?;
    page.map_or(Ok(()), |path| atomic::write(path, |file| standings::html::write(file, standings)))
}

fn print(out: &mut Out, standings: &standings::Standings, json: bool) -> Result<()> {
    Ok(if json {
        json::write_line(out, standings)
    } else {
        standings::terminal::write(out, standings)
    }?)
}
