//! `cargo image BOARD PROGRAM`: builds the firmware into a file to drag onto a board.

#[expect(dead_code, reason = "the RAM is for the firmware's build script")]
mod boards;
mod compile;
mod flash;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, ValueEnum};
use explorandum_engine::Range;
use tempfile::NamedTempFile;

use boards::{BOARDS, Board, Format};
use flash::Flash;

const EXAMPLES: &str = "Examples:
  cargo image pico pioneer
  cargo image microbit-v2 referee --map lakes --seed 7
  cargo image microbit verifier --replay game.replay";

/// Build the firmware into a file to drag onto a board
#[derive(Parser)]
#[command(bin_name = "cargo image", after_help = EXAMPLES, arg_required_else_help = true)]
struct Request {
    #[arg(value_parser = real_board(), ignore_case = true)]
    board: &'static Board,
    #[arg(ignore_case = true)]
    program: Program,
    /// The file to write [default: PROGRAM-BOARD.hex or .uf2]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// For the referee: a bundled map, a file or a recipe [default: atoll]
    #[arg(long)]
    map: Option<PathBuf>,
    /// For the referee: how far explorers see [default: 3]
    #[arg(long)]
    range: Option<Range>,
    /// For the referee: the length of the game [default: 500]
    #[arg(long)]
    hours: Option<u32>,
    /// For the referee: the game's seed [default: 1]
    #[arg(long)]
    seed: Option<u64>,
    /// For the verifier: a file from `explorandum play --replay FILE`
    #[arg(long, value_name = "FILE", required_if_eq("program", "verifier"))]
    replay: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Program {
    /// A bot that fits every board
    Frontier,
    /// A bot that follows the shore first. It fits every board too
    Coast,
    /// The strongest bot. It needs 128 KiB of RAM
    Pioneer,
    /// Plays a game between six built-in bots
    Referee,
    /// Plays a replay again, and checks its result
    Verifier,
}

impl Program {
    fn name(self) -> String {
        self.to_possible_value().expect("none is hidden").get_name().into()
    }
}

fn real_board() -> impl TypedValueParser<Value = &'static Board> {
    let names = BOARDS.iter().filter(|board| board.drive.is_some()).map(|board| board.name);
    PossibleValuesParser::new(names).map(|name| {
        BOARDS.iter().find(|board| board.name.eq_ignore_ascii_case(&name)).expect("it is listed")
    })
}

fn main() -> ExitCode {
    let Err(error) = Request::parse().fulfil() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

impl Request {
    fn fulfil(&self) -> Result<()> {
        self.refuse_unused_options()?;
        let drive = self.board.drive.as_ref().expect("only real boards are offered");
        let out = self.destination(drive.format)?;
        let flash = Flash::from_elf(&compile::program(self)?, &self.board.flash)?;
        write_whole(&out, &flash.encode(drive.format)?)
            .with_context(|| format!("cannot write {}", out.display()))?;
        println!("Drag {} onto {}.", out.display(), drive.directions);
        match self.program {
            Program::Frontier | Program::Coast | Program::Pioneer => {
                println!("Then `explorandum check serial:` lists the ports, to seat it by.")
            }
            Program::Referee => {
                println!("Then `explorandum replay receive serial:PORT FILE` saves its game.")
            }
            Program::Verifier => {
                println!("Then open its port at 115200 baud. The result comes every two seconds.");
            }
        }
        Ok(())
    }

    fn refuse_unused_options(&self) -> Result<()> {
        let given = [
            ("--map", self.map.is_some(), Program::Referee),
            ("--range", self.range.is_some(), Program::Referee),
            ("--hours", self.hours.is_some(), Program::Referee),
            ("--seed", self.seed.is_some(), Program::Referee),
            ("--replay", self.replay.is_some(), Program::Verifier),
        ];
        for (option, is_given, owner) in given {
            ensure!(
                !is_given || owner == self.program,
                "{option} is only for the {}",
                owner.name()
            );
        }
        Ok(())
    }

    /// A board goes by the extension, which also keeps a map or a replay from being replaced.
    fn destination(&self, format: Format) -> Result<PathBuf> {
        let board = self.board.name;
        let extension = match format {
            Format::IntelHex => "hex",
            Format::Uf2 { .. } => "uf2",
        };
        let Some(out) = &self.out else {
            return Ok(format!("{}-{board}.{extension}", self.program.name()).into());
        };
        if !out.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension)) {
            bail!("a {board} takes a .{extension} file; end the name {} so", out.display());
        }
        let folder = folder_of(out);
        ensure!(folder.is_dir(), "there is no folder {}; make it first", folder.display());
        Ok(out.clone())
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = NamedTempFile::new_in(folder_of(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
