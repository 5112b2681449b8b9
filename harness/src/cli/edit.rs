//! `explorandum map edit`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use explorandum_maps::Bundled;

use super::Out;
use super::common::{Force, new_path};
use crate::game::maps;
use crate::os;
use crate::show::editor::{self, Document, Server};
use crate::show::page;
use crate::util::{Usage, text};

const EXAMPLES: &str = "Examples:
  explorandum map edit my-island.txt --in-place
  explorandum map edit fjords -o editor.html --no-open";

/// Paint a map in a web page
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Edit {
    /// A map file, the name of a bundled map, a recipe, or a name for a new map
    map: Option<PathBuf>,
    /// Let Save write the file itself, for as long as this command runs
    #[arg(long, requires = "map", conflicts_with = "out")]
    in_place: bool,
    /// The page to write, or - for standard output [default: NAME-editor.html]
    #[arg(short, long, value_name = "OUT.html", value_parser = new_path())]
    out: Option<PathBuf>,
    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    force: Force,
}

impl Edit {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let draft = match &self.map {
            Some(map) if self.in_place => return self.serve(map, out),
            Some(map) if is_a_file(map)? && Document::can_hold(map) => Document::open(map)?,
            Some(map) => Document::of(&maps::load(map)?),
            None => Document::blank("island".as_ref()),
        };
        let path = self
            .out
            .unwrap_or_else(|| format!("{}-editor.html", text::file_name(&draft.name)).into());
        let shown = text::path(&path);
        let is_stdout = path == Path::new("-");
        // `-o` is easily taken for where the map goes.
        ensure!(
            is_stdout || page::has_html_ending(&path),
            Usage(format!("-o names the editor's page, not a map; end {shown} in .html"))
        );
        self.force
            .outputs(self.map)
            .create(&path, page::PAGE)?
            .fill(|file| file.write_all(editor::stand_alone(&draft).as_bytes()))?;
        if is_stdout {
            return Ok(());
        }
        let is_open = !self.no_open && os::open_in_browser(&path);
        let next = if is_open { "Opening it in a browser" } else { "Open it in a browser" };
        Ok(writeln!(out, "Wrote {shown}, with {draft}. {next}.")?)
    }

    fn serve(&self, map: &Path, out: &mut Out) -> Result<()> {
        let word = os::quote_path(map);
        ensure!(
            is_a_file(map)?,
            Usage(format!(
                "{word} is not a file; make one with `explorandum map convert {word} my-island.txt`, and edit that"
            ))
        );
        let server = Server::new(map)?;
        let address = server.address();
        writeln!(out, "Editing {} at {address}", text::path(map))?;
        writeln!(out, "Save writes the file until you stop this command with Ctrl-C.")?;
        out.flush()?;
        if !self.no_open {
            os::open_address(address.as_ref());
        }
        server.run()
    }
}

/// One that may be yet to be made, and not a recipe or a bundled map.
fn is_a_file(map: &Path) -> Result<bool> {
    if maps::is_recipe(map) {
        return Ok(false);
    }
    let exists = map.try_exists().with_context(|| format!("cannot read {}", text::path(map)))?;
    let is_bundled = map.to_str().and_then(Bundled::find).is_some();
    Ok(!is_bundled || (exists && !map.is_dir()))
}
