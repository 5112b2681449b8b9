//! A tournament's folder, locked by one run at a time.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::game_set::GameSet;
use super::manifest::{self, Manifest, Settings};
use super::record::{self, Lines, Record};
use super::replays;
use crate::os;
use crate::util::atomic::AtomicFile;
use crate::util::text;

const REPLACED: &str = "replaced.jsonl";

pub(crate) struct Folder {
    path: PathBuf,
    /// The game log. Its lock is the folder's lock, and is released however the process ends.
    games: File,
    length: u64,
}

impl Folder {
    /// Reads the manifest in `path`, or returns `None` if the folder is unused. It writes nothing.
    pub(crate) fn manifest(path: &Path) -> Result<Option<Manifest>> {
        if path.join(manifest::FILE).exists() {
            return Manifest::read(path).map(Some);
        }
        // A run that was killed before its first game leaves no more than these.
        let is_leftover = |entry: &fs::DirEntry| {
            let name = entry.file_name();
            let is_empty = entry.metadata().is_ok_and(|file| file.len() == 0);
            name.as_encoded_bytes().starts_with(b".")
                || name == "desktop.ini"
                || entry.path().is_dir()
                || (name == record::FILE && is_empty)
        };
        let is_unused =
            fs::read_dir(path).into_iter().flatten().flatten().all(|entry| is_leftover(&entry));
        ensure!(
            is_unused,
            "{} has files and is not a tournament folder; give --out a new folder",
            text::path(path)
        );
        Ok(None)
    }

    pub(crate) fn lock(path: &Path) -> Result<Self> {
        let shown = text::path(path);
        let cannot_write = || format!("cannot write in {shown}");
        fs::create_dir_all(path).with_context(cannot_write)?;
        // A run that has just been killed may take a moment to release its lock.
        for _ in 0..20 {
            match os::lock_for_writing(&path.join(record::FILE)) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    std::thread::sleep(Duration::from_millis(10))
                }
                games => {
                    return Ok(Self {
                        path: path.into(),
                        games: games.with_context(cannot_write)?,
                        length: 0,
                    });
                }
            }
        }
        bail!("{shown} is in use by another run; wait for that to end, or give another --out")
    }

    /// Returns the set of saved games, and removes any incomplete last line.
    pub(crate) fn recover(&mut self, settings: &Settings) -> Result<GameSet> {
        let schedule = settings.schedule();
        let mut saved = schedule.game_set();
        let mut lines = Lines::open(&self.path)?;
        while let Some(line) = lines.next()? {
            if let Some(record) =
                line.filter(|record| record.pairing(settings, &schedule).is_some())
            {
                saved.insert(record.game);
            }
        }
        self.length = lines.length;
        self.truncate().with_context(|| self.cannot_save())?;
        Ok(saved)
    }

    /// Moves the saved games for which `is_stale` holds to `replaced.jsonl`, and removes their replays.
    pub(crate) fn discard_games(self, is_stale: impl Fn(u64) -> bool) -> Result<Self> {
        #[derive(Deserialize)]
        struct Numbered {
            game: u64,
        }
        let path = self.path.clone();
        let games = path.join(record::FILE);
        let mut kept = AtomicFile::create(&games)?;
        let mut replaced = File::options()
            .append(true)
            .create(true)
            .open(path.join(REPLACED))
            .with_context(|| self.cannot_save())?;
        let mut stale = Vec::new();
        for line in BufReader::new(File::open(&games)?).split(b'\n') {
            let line = [line?, b"\n".into()].concat();
            match serde_json::from_slice(&line) {
                Ok(Numbered { game }) if is_stale(game) => {
                    replaced.write_all(&line).map(|()| stale.push(game))
                }
                _ => kept.write_all(&line),
            }
            .with_context(|| self.cannot_save())?;
        }
        stale.into_iter().try_for_each(|game| replays::remove(&path, game))?;
        // Windows cannot replace an open file, so the lock is released for a moment.
        drop(self);
        kept.commit()?;
        Self::lock(&path)
    }

    /// Appends a game's line, and rolls it back if the write fails.
    pub(crate) fn save(&mut self, record: &Record) -> Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        if let Err(error) = self.games.write_all(line.as_bytes()) {
            let _ = self.truncate();
            return Err(error).context(self.cannot_save());
        }
        self.length += line.len() as u64;
        Ok(())
    }

    pub(crate) fn sync(&self) -> Result<()> {
        self.games.sync_data().with_context(|| self.cannot_save())
    }

    fn truncate(&mut self) -> io::Result<()> {
        self.games.set_len(self.length)?;
        self.games.seek(SeekFrom::Start(self.length)).map(drop)
    }

    fn cannot_save(&self) -> String {
        format!("cannot save games in {}", text::path(&self.path))
    }
}
