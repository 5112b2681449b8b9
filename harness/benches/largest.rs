//! Times the largest map and the longest game, each against one a tenth of its size.

mod usage;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use explorandum_core::*;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use usage::{BINARY, Usage};

const LARGEST: u32 = Size::MAX_SIDE;
/// The side of a map with a tenth of the largest area.
const TENTH: u32 = 1295;

#[derive(Clone, Copy, Debug)]
enum Ground {
    Open,
    /// 40% of the cells, scattered.
    Mountains,
    /// The worst case: all the sea is near land, and cliffs hide all of it.
    CliffRinged,
}

fn packed(ground: Ground, side: u32) -> Result<Vec<u8>> {
    let size = Size::new(side, side)?;
    let mut bytes = vec![0; Map::bytes_needed(size)];
    let mut builder = MapBuilder::new(size, &mut bytes)?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for cell in size.cells() {
        let is_mountain = match ground {
            Ground::Open => false,
            Ground::Mountains => random.next_u32() % 100 < 40,
            Ground::CliffRinged => {
                [cell.x, cell.y].iter().any(|&at| at == 0 || at == side as i32 - 1)
            }
        };
        builder.set(cell, if is_mountain { Terrain::Mountain } else { Terrain::Land });
    }
    for seat in 1..=Seat::COUNT as i32 {
        builder.set_arrival_point(Position::new(seat * side as i32 / 34, side as i32 / 2));
    }
    builder.finish()?;
    Ok(bytes)
}

fn seconds_to_count(bytes: &[u8]) -> Result<f64> {
    let mut table = vec![0; SightTable::words_needed(Range::MAX)];
    let sight = SightTable::build(Range::MAX, &mut table)?;
    let started = Instant::now();
    let storage = &mut vec![0; Visible::words_needed(Range::MAX)];
    std::hint::black_box(sight.available(&Map::from_bytes(bytes)?, storage)?);
    Ok(started.elapsed().as_secs_f64())
}

/// Plays 32 bots that only wait, at the longest range.
fn play(folder: &Path, map: &[u8], hours: u32) -> Result<Usage> {
    fs::write(folder.join("map"), map)?;
    fs::write(folder.join("waits"), "WAIT\n".repeat(hours as usize))?;
    let options =
        format!("play --map map --range 64 --hours {hours} --seed 1 --replay game --json");
    let mut command = Command::new(BINARY);
    Usage::of(command.current_dir(folder).args(options.split(' ')).args(["script:waits"; 32]))
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    println!("32 players at d = 64, from the command's start to its result at hour 1");
    for ground in [Ground::Open, Ground::Mountains, Ground::CliffRinged] {
        let small = packed(ground, TENTH)?;
        let large = packed(ground, LARGEST)?;
        let (tenth, Usage { seconds, peak_kib, .. }) =
            (play(folder, &small, 1)?, play(folder, &large, 1)?);
        println!(
            "{ground:?}: {seconds:.2} s, {:.1} times that of a tenth of the area; {:.2} bytes a \
             cell; counting the available cells alone {:.2} s",
            seconds / tenth.seconds,
            (peak_kib * 1024) as f64 / f64::from(LARGEST * LARGEST),
            seconds_to_count(&large)?
        );
    }

    let open = packed(Ground::Open, LARGEST)?;
    let mut times = Vec::new();
    for hours in [Hour::LIMIT.0 / 10, Hour::LIMIT.0] {
        let played = play(folder, &open, hours)?;
        let verified =
            Usage::of(Command::new(BINARY).args(["replay", "verify"]).arg(folder.join("game")))?;
        let file = fs::metadata(folder.join("game"))?.len() >> 20;
        for (job, usage) in [("play and save", &played), ("verify", &verified)] {
            let seconds = usage.seconds;
            let memory = usage.peak_kib >> 10;
            println!("{hours} hours, {job}: {seconds:.2} s, {memory} MiB, a file of {file} MiB");
        }
        times.push([played.seconds, verified.seconds]);
    }
    let [playing, verifying] = [0, 1].map(|job| times[1][job] / times[0][job]);
    println!("ten times the hours: {playing:.1} times as long to play, {verifying:.1} to verify");
    Ok(())
}
