//! Reads the files and settings that the environment names, and turns them into constants.

use std::fmt::Display;
use std::path::{self, PathBuf};
use std::str::FromStr;
use std::{env, fs};

use explorandum_core::replay::Replay;
use explorandum_core::{Hour, Map, Range, Setup, SightTable, Starts};

use crate::boards::Board;

const PLAYERS: usize = 6;

/// Flash that is kept for code.
const CODE_BYTES: usize = 48 * 1024;

/// The constants of the `referee` program.
pub(crate) fn game(board: &Board) -> Result<String, String> {
    let file = File::named_by("EXPLORANDUM_MAP", "explorandum map convert MAP FILE.bin")?;
    let map = Map::from_bytes(&file.bytes).map_err(|error| file.refuse(error))?;
    let range: Range = setting("EXPLORANDUM_RANGE", "3")?;
    let hours = Hour(setting("EXPLORANDUM_HOURS", "500")?);
    let seed = setting("EXPLORANDUM_SEED", "1")?;
    let setup = Setup::new(map, range, hours, seed, Starts::Dealt(PLAYERS))
        .map_err(|error| error.to_string())?;
    let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
    let name: String = setting("EXPLORANDUM_MAP_NAME", &stem)?;
    Ok(file.constants(&setup, board)?
        + &format!(
            "const HOURS: explorandum_core::Hour = explorandum_core::Hour({hours});
             const SEED: u64 = {seed};
             const MAP_NAME: &str = {name:?};"
        ))
}

/// The constants of the `verifier` program.
pub(crate) fn replay(board: &Board) -> Result<String, String> {
    let file = File::named_by("EXPLORANDUM_REPLAY", "explorandum play --replay FILE")?;
    let replay = Replay::from_bytes(&file.bytes).map_err(|error| file.refuse(error))?;
    file.constants(replay.setup(), board)
}

fn variable(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok()
}

fn setting<T: FromStr<Err: Display>>(name: &str, default: &str) -> Result<T, String> {
    let text = variable(name).unwrap_or_else(|| default.into());
    text.parse().map_err(|error| format!("{name}={text}: {error}"))
}

struct File {
    path: PathBuf,
    bytes: Vec<u8>,
    /// The command that writes such a file.
    source: &'static str,
}

impl File {
    fn named_by(name: &str, source: &'static str) -> Result<Self, String> {
        let given = variable(name).ok_or(format!("set {name} to a file from `{source}`"))?;
        let path = path::absolute(given).map_err(|error| format!("{name}: {error}"))?;
        println!("cargo::rerun-if-changed={}", path.display());
        let bytes =
            fs::read(&path).map_err(|error| format!("{name}={}: {error}", path.display()))?;
        Ok(Self { path, bytes, source })
    }

    fn refuse(&self, error: impl Display) -> String {
        format!("{}: {error}; make the file with `{}`", self.path.display(), self.source)
    }

    /// Only the program knows what else it keeps in RAM, so it is given the error message to fail
    /// with.
    fn constants(&self, setup: &Setup<'_>, board: &Board) -> Result<String, String> {
        self.check_flash(setup.range(), board)?;
        let path = &self.path;
        let range = setup.range();
        let words = setup.words_needed();
        let players = setup.starts().len();
        let size = setup.map().size();
        let too_large = format!(
            "a {} x {} map at range {range} takes {} bytes of RAM, which leaves too little of the \
             {}'s {} for the rest; choose a smaller map or a shorter range",
            size.width(),
            size.height(),
            words * size_of::<u64>(),
            board.name,
            board.ram.bytes,
        );
        Ok(format!(
            "static FILE: &[u8] = include_bytes!({path:?});
             const RANGE: explorandum_core::Range =
                 explorandum_core::Range::from_bits({}).unwrap();
             const WORDS: usize = {words};
             const PLAYERS: usize = {players};
             const TOO_LARGE: &str = {too_large:?};",
            range.to_bits()
        ))
    }

    fn check_flash(&self, range: Range, board: &Board) -> Result<(), String> {
        let (file, table) =
            (self.bytes.len(), SightTable::words_needed_without_simd(range) * size_of::<u64>());
        let room = board.flash.bytes - CODE_BYTES;
        if file + table <= room {
            return Ok(());
        }
        Err(format!(
            "{} takes {file} bytes of flash and the sight table for range {range} takes {table}, \
             but the {} has room for {room}; choose a smaller file or a shorter range",
            self.path.display(),
            board.name,
        ))
    }
}
