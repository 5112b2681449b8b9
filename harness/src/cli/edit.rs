//! `explorandum map edit`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use explorandum_maps::Bundled;

use super::Out;
use crate::game::maps;
use crate::os;
use crate::show::editor::Server;
use crate::util::{Usage, text};

const EXAMPLES: &str = "Examples:
  explorandum map edit my-island.txt

Over SSH, forward a port, and open the printed address on your own computer:
  ssh -L 8800:127.0.0.1:8800 HOST
  explorandum map edit my-island.txt --port 8800 --no-open";

/// Paint a map in a web page
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Edit {
    /// The map file, which need not exist yet
    map: PathBuf,
    /// The port on 127.0.0.1 to serve the page at [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
}

impl Edit {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let word = os::quote_path(&self.map);
        ensure!(
            names_a_file(&self.map),
            Usage(format!(
                "{word} is not a file; make one with `explorandum map convert {word} my-island.txt`, and edit that"
            ))
        );
        let server = Server::new(&self.map, self.port.unwrap_or(0))?;
        let address = server.address()?;
        writeln!(out, "Editing {} at {address}", text::path(&self.map))?;
        writeln!(out, "Stop with Ctrl-C. What you have not saved is kept as a draft.")?;
        out.flush()?;
        if !self.no_open {
            os::open_address(address.as_ref());
        }
        server.run()
    }
}

/// Says whether `map` is a path, and not a recipe or the name of a bundled map.
fn names_a_file(map: &Path) -> bool {
    !maps::is_recipe(map) && (map.is_file() || map.to_str().and_then(Bundled::find).is_none())
}
