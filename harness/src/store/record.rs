//! `games.jsonl`: one line for each finished game.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::manifest::Settings;
use crate::game::{GameReport, PlayerReport};
use crate::store::schedule::{self, Pairing, Schedule};
use crate::util::text;

pub(crate) const FILE: &str = "games.jsonl";

/// This is far longer than a line with 32 failures.
const MAX_LINE: u64 = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) game: u64,
    #[serde(flatten)]
    pub(crate) report: GameReport<Seated>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Seated {
    /// The bot's index in the manifest.
    pub(crate) entrant: usize,
    #[serde(flatten)]
    pub(crate) player: PlayerReport,
}

impl Record {
    pub(crate) fn new(game: u64, lineup: &[usize], report: GameReport) -> Self {
        let mut entrants = lineup.iter().copied();
        let report =
            report.map_players(|player| Seated { entrant: entrants.next().unwrap_or(0), player });
        Self { game, report }
    }

    /// Returns the game's pairing, or `None` if the game belongs to another tournament.
    pub(crate) fn pairing(&self, settings: &Settings, schedule: &Schedule) -> Option<Pairing> {
        let pairing = schedule.has(self.game).then(|| schedule.pairing(self.game))?;
        let [map, range, hours] = schedule::split(pairing.setting, settings.shape());
        let GameReport { players, available, .. } = &self.report;
        let matches = self.report.seed == pairing.seed
            && self.report.map == settings.map[map].name
            && self.report.range == settings.range[range]
            && self.report.hours == settings.hours[hours]
            && players.iter().map(|seated| &seated.entrant).eq(&pairing.lineup)
            && players.iter().all(|seated| seated.player.cells <= *available && *available > 0);
        matches.then_some(pairing)
    }
}

/// Reads the lines of `games.jsonl`. A last line without a newline is incomplete, and is ignored.
pub(crate) struct Lines {
    reader: Box<dyn BufRead>,
    file: String,
    /// The number of lines read so far. `length` is their size in bytes.
    pub(crate) number: u64,
    pub(crate) length: u64,
}

impl Lines {
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let file = text::path(&path);
        let reader: Box<dyn BufRead> = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Box::new(io::empty()),
            opened => {
                Box::new(BufReader::new(opened.with_context(|| format!("cannot read {file}"))?))
            }
        };
        Ok(Self { reader, file, number: 0, length: 0 })
    }

    /// Reads the next line that is not blank. The inner value is `None` if the line is not a valid record.
    pub(crate) fn next(&mut self) -> Result<Option<Option<Record>>> {
        let mut line = Vec::new();
        let mut skipped = 0;
        loop {
            line.clear();
            let read = (&mut self.reader).take(MAX_LINE).read_until(b'\n', &mut line);
            let read = read.with_context(|| format!("cannot read {}", self.file))? as u64;
            if read == 0 {
                return Ok(None);
            } else if !line.ends_with(b"\n") {
                skipped += read;
                continue;
            }
            self.number += 1;
            self.length += std::mem::take(&mut skipped) + read;
            let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !json.is_empty() {
                return Ok(Some(serde_json::from_slice(json).ok()));
            }
        }
    }

    /// Returns the file and number of the last line read, for a message.
    pub(crate) fn place(&self) -> String {
        format!("{}, line {}", self.file, self.number)
    }
}
