//! The `--logs` folder. Logs of earlier games are moved aside, so that none is mistaken for a new one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use explorandum_engine::Seat;
use explorandum_engine::files::ledger;

use crate::util::outputs::{self, EARLIER};
use crate::util::{OutputKind, Outputs, Usage, inform, text};

const GAME_PREFIX: &str = "game-";

const LOG: OutputKind = OutputKind { name: "log", is_text: true };

#[derive(Clone, Debug)]
pub(crate) struct LogFolder {
    pub(crate) path: PathBuf,
    outputs: Arc<Outputs>,
}

impl LogFolder {
    /// Creates the folder now, so that other outputs can be written into it.
    pub(crate) fn new(path: Option<&Path>, outputs: &Outputs) -> Result<Option<Self>> {
        ensure!(
            path != Some(Path::new("-")),
            Usage("--logs takes a folder, not standard output".into())
        );
        let Some(path) = path else { return Ok(None) };
        let folder = Self { path: path.into(), outputs: outputs.clone().into() };
        fs::create_dir_all(path).with_context(|| folder.cannot_write())?;
        Ok(Some(folder))
    }

    /// Moves aside the folder's old logs, and those of the numbered games for which `is_stale` holds.
    pub(crate) fn begin(&self, is_stale: impl Fn(u64) -> bool) -> Result<()> {
        let mut moved = self.prepare()?;
        for entry in fs::read_dir(&self.path).with_context(|| self.cannot_write())?.flatten() {
            let name = entry.file_name();
            let number =
                name.to_str().and_then(|name| name.strip_prefix(GAME_PREFIX)?.parse().ok());
            if number.is_some_and(&is_stale) && entry.path().is_dir() {
                moved += set_aside(&entry.path()).with_context(|| self.cannot_write())?;
            }
        }
        if moved > 0 {
            let logs = text::count(moved, "earlier log");
            inform(format_args!("moved {logs} in {} into `{EARLIER}`", text::path(&self.path)));
        }
        Ok(())
    }

    /// Returns the subfolder for one game of a tournament.
    pub(crate) fn for_game(&self, number: u64) -> Result<Self> {
        let folder =
            Self { path: self.path.join(format!("{GAME_PREFIX}{number}")), ..self.clone() };
        folder.prepare().map(|_| folder)
    }

    /// Returns the paths of a seat's log and transcript, or fails if they may not be replaced.
    pub(crate) fn files(&self, seat: Seat, name: &str) -> Result<[PathBuf; 2]> {
        let file = |suffix| self.path.join(format!("{seat}-{}.{suffix}", text::file_name(name)));
        let files = ["log", "transcript"].map(file);
        files.iter().try_for_each(|file| self.outputs.check(file, LOG))?;
        Ok(files)
    }

    pub(crate) fn create(&self, file: &Path) -> Result<File> {
        File::create(file).with_context(|| self.cannot_write())
    }

    /// Records a finished log in the ledger, so that a later edit can be detected.
    pub(crate) fn finish(file: &Path) -> io::Result<()> {
        // You may delete a log while its game runs.
        if file.is_file() { ledger::add(file, LOG.name, &File::open(file)?) } else { Ok(()) }
    }

    fn prepare(&self) -> Result<u64> {
        fs::create_dir_all(&self.path)
            .and_then(|()| set_aside(&self.path))
            .with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write the logs in {}", text::path(&self.path))
    }
}

/// Moves logs aside and returns their count. A log is recognised by the transcript beside it.
fn set_aside(folder: &Path) -> io::Result<u64> {
    let is_transcript = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".transcript")
            && name.split_once('-').is_some_and(|(seat, _)| seat.parse::<u8>().is_ok())
            && file.is_file()
    };
    let files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let transcripts = Vec::from_iter(files.filter(is_transcript));
    for transcript in &transcripts {
        for file in [&transcript.with_extension("log"), transcript]
            .into_iter()
            .filter(|file| file.is_file())
        {
            outputs::set_aside(file, LOG)?;
        }
    }
    let _ = ledger::prune(folder);
    Ok(transcripts.len() as u64)
}
