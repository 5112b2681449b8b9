//! Runs Cargo on the firmware.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use explorandum_engine::Map;

use crate::{Program, Request};

const DEFAULT_MAP: &str = "atoll";

/// The program as an ELF file.
pub(crate) fn program(request: &Request) -> Result<Vec<u8>> {
    let firmware = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("it is in firmware/");
    let built = firmware.join("target");
    let (board, target) = (request.board.name, request.board.target);
    let program = request.program.name();
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(firmware).args(["build", "--release", "--locked"]);
    cargo.args(["--bin", &program, "--features", board, "--target", target]);
    cargo.arg("--target-dir").arg(&built);

    let settings = [
        ("EXPLORANDUM_RANGE", request.range.map(|range| range.to_string())),
        ("EXPLORANDUM_HOURS", request.hours.map(|hours| hours.to_string())),
        ("EXPLORANDUM_SEED", request.seed.map(|seed| seed.to_string())),
    ];
    cargo.envs(settings.into_iter().filter_map(|(name, value)| Some((name, value?))));
    if request.program == Program::Referee {
        let map = request.map.as_deref().unwrap_or(DEFAULT_MAP.as_ref());
        let map = Map::load(map)?;
        cargo.env("EXPLORANDUM_MAP", pack(&map, &built)?).env("EXPLORANDUM_MAP_NAME", map.name());
    }
    if let Some(replay) = &request.replay {
        ensure!(replay.is_file(), "there is no file {}", replay.display());
        cargo.env("EXPLORANDUM_REPLAY", path::absolute(replay)?);
    }

    let status = cargo.status().context("cannot run cargo")?;
    ensure!(
        status.success(),
        "{program} does not build for {board}, for the reason above. If that is a missing `core`, \
         run `rustup target add {target}`"
    );
    Ok(fs::read(built.join(target).join("release").join(program))?)
}

fn pack(map: &Map, folder: &Path) -> Result<PathBuf> {
    map.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let packed = folder.join("map.bin");
    fs::create_dir_all(folder)?;
    crate::write_whole(&packed, map.packed().as_bytes())?;
    Ok(packed)
}
