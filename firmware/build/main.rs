//! Writes the board's memory layout, and the map and the replay that are built into the programs.

mod board;
#[path = "../image/src/boards.rs"]
#[expect(dead_code, reason = "the drives are for `cargo image`")]
mod boards;
mod inputs;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let board = match board::choose() {
        Ok(board) => board,
        Err(message) => {
            println!("cargo::error={message}");
            return Ok(());
        }
    };
    fs::write(out.join("memory.x"), board::memory_layout(board))?;
    println!("cargo::rustc-link-search={}", out.display());
    fs::write(out.join("memory.rs"), board::constants(board))?;

    // A bad or missing input stops only the program that includes it.
    let refuse = |message: String| format!("compile_error!({message:?});");
    fs::write(out.join("game.rs"), inputs::game(board).unwrap_or_else(refuse))?;
    fs::write(out.join("replay.rs"), inputs::replay(board).unwrap_or_else(refuse))
}
