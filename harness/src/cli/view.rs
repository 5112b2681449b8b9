//! `explorandum view`, and `play --view`

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use explorandum_engine::{Game, files};
use tempfile::NamedTempFile;

use super::Out;
use super::common::{Force, new_path};
use crate::game::{maps, playback};
use crate::os;
use crate::show::{page, viewer};
use crate::util::atomic::AtomicFile;
use crate::util::{Outputs, Usage, inform, text, warn};

const DEFAULT_MAX_MB: f64 = 32.0;

const EXAMPLES: &str = "Examples:
  explorandum view game.replay
  explorandum view game.replay -o final.html --no-open --max-mb 5";

/// Watch a recorded game in a browser, as one HTML file that works offline
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct View {
    /// The replay
    file: PathBuf,
    /// Where to write the page, or - for standard output [default: beside the replay, ending in .html]
    #[arg(short, long, visible_alias = "out", value_name = "OUT.html", value_parser = new_path())]
    output: Option<PathBuf>,
    /// Only write the page
    #[arg(long)]
    no_open: bool,
    /// The size limit of the page in megabytes; a longer game keeps fewer hours
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MAX_MB, value_parser = parse_megabytes)]
    max_mb: f64,
    #[command(flatten)]
    force: Force,
}

/// The flags of `play` that write a page.
#[derive(Args)]
pub(super) struct ViewFlags {
    /// Then watch the game in a browser. The page goes beside --replay, or else both go in this folder
    #[arg(long)]
    view: bool,
    /// With --view, only write the page
    #[arg(long, requires = "view")]
    no_open: bool,
}

/// A page whose output file is open, and not yet written.
pub(super) struct PendingPage {
    replay: PathBuf,
    path: PathBuf,
    page: AtomicFile,
    no_open: bool,
    max_mb: f64,
    _reservation: Option<NamedTempFile>,
}

fn parse_megabytes(text: &str) -> Result<f64, &'static str> {
    let megabytes = text.parse().ok().filter(|number| (0.001..=500.0).contains(number));
    megabytes.ok_or("give a number of megabytes up to 500, such as 32 or 0.5")
}

impl View {
    pub(super) fn run(self, out: &mut Out) -> Result<()> {
        fs::metadata(&self.file)
            .with_context(|| format!("cannot read {}", text::path(&self.file)))?;
        let path = self.output.map_or_else(|| page_beside(&self.file), Ok)?;
        let page = self.force.outputs([self.file.clone()]).create(&path, page::PAGE)?;
        let Self { file: replay, no_open, max_mb, .. } = self;
        PendingPage { replay, path, page, no_open, max_mb, _reservation: None }.show(out)
    }
}

impl ViewFlags {
    /// With `--view`, opens the page's file and makes sure that the game is recorded.
    pub(super) fn prepare(
        &self,
        replay: &mut Option<PathBuf>,
        game: &Game,
        outputs: &mut Outputs,
    ) -> Result<Option<PendingPage>> {
        if !self.view {
            return Ok(None);
        }
        let (file, path, reservation) = match replay.take() {
            Some(file) => (file.clone(), page_beside(&file)?, None),
            // The page's commands and the review need the replay, so it is kept.
            None => {
                let ([file, path], reservation) = unused_names(game)?;
                (file, path, Some(reservation))
            }
        };
        *replay = Some(file.clone());
        let page = outputs.create(&path, page::PAGE)?;
        Ok(Some(PendingPage {
            replay: file,
            path,
            page,
            no_open: self.no_open,
            max_mb: DEFAULT_MAX_MB,
            _reservation: reservation,
        }))
    }
}

impl PendingPage {
    pub(super) fn show(self, out: &mut Out) -> Result<()> {
        // Print the game's result before building the page.
        out.flush()?;
        let replay = playback::open(&self.replay)?;
        let max_bytes = (self.max_mb * 1e6) as usize;
        let page = viewer::export(
            &replay,
            viewer::Origin::File(self.replay_argument().as_deref()),
            max_bytes,
        )
        .context("cannot view the game")?;

        let shown_path = text::path(&self.path);
        let is_file = !self.page.is_stdout();
        self.page.fill(|file| file.write_all(page.html.as_bytes()))?;
        if page.step > 1 {
            warn(format_args!(
                "to stay within {} MB and a browser's memory, the page keeps one hour in {}, and \
                 the last",
                self.max_mb, page.step
            ));
        }
        if !is_file {
            return Ok(());
        }
        let is_open = !self.no_open && self.path.is_file() && os::open_in_browser(&self.path);
        let advice = if is_open { "opening it" } else { "open it in a browser" };
        inform(format_args!(
            "wrote {shown_path} ({:.2} MB); {advice}",
            page.html.len() as f64 / 1e6
        ));
        Ok(())
    }

    /// Returns the replay's path as a shell argument, or `None` if it was a pipe.
    fn replay_argument(&self) -> Option<String> {
        let here = std::env::current_dir().unwrap_or_default();
        let path = self.replay.strip_prefix(here).unwrap_or(&self.replay);
        path.is_file().then(|| os::quote_path(path))
    }
}

/// Reserves unused names for a replay and its page.
fn unused_names(game: &Game) -> Result<([PathBuf; 2], NamedTempFile)> {
    let plain =
        format!("{}-{}", text::file_name(&maps::without_seed(game.map().name())), game.seed());
    let mut stem = plain.clone();
    let mut number = 1;
    loop {
        let names = ["view.replay", "html"].map(|suffix| PathBuf::from(format!("{stem}.{suffix}")));
        match files::reserve(Path::new("."), &stem) {
            Ok(held) if !names.iter().any(|name| name.exists()) => return Ok((names, held)),
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(error)
                    .context("cannot write in this folder; give --replay a file elsewhere");
            }
            _ => number += 1,
        }
        stem = format!("{plain}-{number}");
    }
}

/// Returns the page's path. Only `.replay` is dropped, so that `game.1` and `game.2` get a page each.
fn page_beside(replay: &Path) -> Result<PathBuf> {
    ensure!(
        replay != Path::new("-")
            && fs::metadata(replay).map_or(true, |metadata| metadata.is_file()),
        Usage(format!(
            "{} is not an ordinary file, so no page can go beside it",
            text::path(replay)
        ))
    );
    Ok(match replay.extension() {
        Some(extension) if extension == "replay" => replay.with_extension("html"),
        _ => replay.with_added_extension("html"),
    })
}
