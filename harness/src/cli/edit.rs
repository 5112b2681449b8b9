//! `explorandum map edit`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use explorandum_maps::Bundled;

use super::Out;
use super::common::{Force, new_path};
use crate::floor::{Usage, text};
use crate::game::maps;
use crate::os;
use crate::show::{editor, page};

const EXAMPLES: &str = "Examples:
  explorandum map edit my-island.txt
  explorandum map edit fjords -o editor.html --no-open";

/// Paint a map in a web page
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Edit {
    /// A map file, the name of a bundled map, a recipe, or a name for a new map
    map: Option<PathBuf>,
    /// The page to write, or - for standard output [default: NAME-editor.html]
    #[arg(short, long, value_name = "OUT.html", value_parser = new_path())]
    out: Option<PathBuf>,
    /// Write the page, and do not open it in a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    force: Force,
}

impl Edit {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let draft = match &self.map {
            Some(map) if is_new(map)? => editor::Draft::blank(text::stem(map)),
            Some(map) => maps::load(map).map(|map| editor::Draft::of(&map))?,
            None => editor::Draft::blank("island".into()),
        };
        let (path, kind) = match self.out {
            Some(path) => (path, page::NAMED),
            None => (format!("{}-editor.html", text::file_name(&draft.name)).into(), page::UNNAMED),
        };
        let shown = text::path(&path);
        let is_stdout = path == Path::new("-");
        // `-o` is easily taken for where the map goes.
        ensure!(
            is_stdout || page::has_html_ending(&path),
            Usage(format!("-o names the editor's page, not a map; end {shown} in .html"))
        );
        self.force
            .outputs(self.map)
            .create(&path, kind)?
            .fill(|file| editor::write(file, &draft))?;
        if is_stdout {
            return Ok(());
        }
        let is_open = !self.no_open && os::open_in_browser(&path);
        let next = if is_open { "Opening it in a browser" } else { "Open it in a browser" };
        Ok(writeln!(out, "Wrote {shown}, with {draft}. {next}.")?)
    }
}

fn is_new(map: &Path) -> Result<bool> {
    if maps::is_recipe(map) {
        return Ok(false);
    }
    let exists = map.try_exists().with_context(|| format!("cannot read {}", text::path(map)))?;
    Ok(!exists && map.to_str().and_then(Bundled::find).is_none())
}
