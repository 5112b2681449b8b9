//! `explorandum map edit`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use explorandum_maps::{Bundled, Recipe};

use super::Out;
use crate::floor::{Usage, atomic, text};
use crate::game::maps;
use crate::os;
use crate::show::editor;

const EXAMPLES: &str = "Examples:
  explorandum map edit my-island.txt
  explorandum map edit fjords -o editor.html --no-open";

/// Paint a map in a web page
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Edit {
    /// A map file, the name of a bundled map, a recipe, or a name for a new map
    map: Option<PathBuf>,
    /// The page to write [default: NAME-editor.html]
    #[arg(short, long, value_name = "OUT.html")]
    out: Option<PathBuf>,
    /// Write the page, and do not open it in a browser
    #[arg(long)]
    no_open: bool,
}

impl Edit {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        let draft = match &self.map {
            Some(map) if is_new(map)? => editor::Draft::blank(text::stem(map)),
            Some(map) => maps::load(map).map(|map| editor::Draft::of(&map))?,
            None => editor::Draft::blank("island".into()),
        };
        let page = self.page(&draft.name)?;
        atomic::write(&page, |file| editor::write(file, &draft))?;
        let is_open = !self.no_open && os::open_in_browser(&page);
        let next = if is_open { "Opening it in a browser" } else { "Open it in a browser" };
        Ok(writeln!(out, "Wrote {}, with {draft}. {next}.", text::path(&page))?)
    }

    fn page(&self, name: &str) -> Result<PathBuf> {
        let by_name = || format!("{}-editor.html", text::file_name(name)).into();
        let page = self.out.clone().unwrap_or_else(by_name);
        let shown = text::path(&page);
        ensure!(
            !self.map.as_ref().is_some_and(|map| atomic::would_replace(&page, map)),
            Usage(format!("the page would replace the map {shown}; give -o another name"))
        );
        // `-o` is easily taken for where the map goes.
        let extension = page.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            extension == "html" || extension == "htm",
            Usage(format!("-o names the editor's page, not a map; end {shown} in .html"))
        );
        Ok(page)
    }
}

fn is_new(map: &Path) -> Result<bool> {
    if map.to_str().is_some_and(|text| text.starts_with(Recipe::PREFIX)) {
        return Ok(false);
    }
    let exists = map.try_exists().with_context(|| format!("cannot read {}", text::path(map)))?;
    Ok(!exists && map.to_str().and_then(Bundled::find).is_none())
}
