//! A tournament as static pages: the ranking, a page for each entrant, and some of her games.
//!
//! What only an entrant may see goes in a folder beside the site, and never in it.

mod entrant;
mod letter;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use explorandum_engine::Replay;

use super::coaching::Season;
use super::standings::Standings;
use super::standings::html::{self, SiteParts};
use crate::game::{maps, playback};
use crate::show::{page, viewer};
use crate::store::replays;
use crate::util::{OutputKind, Outputs, Usage, atomic, inform, outputs, text, warn};
use crate::util::{parallel, progress};

const ENTRANTS: &str = "entrants";
const GAMES: &str = "games";
const INDEX: &str = "index.html";
/// A longer game keeps fewer hours.
const GAME_PAGE_BYTES: usize = 500_000;

pub(crate) struct Site {
    folder: PathBuf,
    private: PathBuf,
    shows_games: bool,
    outputs: Outputs,
}

/// The games' pages, by number, and what each entrant is told of them.
type Shown = BTreeMap<u64, ShownGame>;

struct ShownGame {
    /// By seat.
    first_findings: Vec<String>,
    map: String,
}

impl Site {
    pub(crate) fn new(
        folder: &Path,
        shows_games: bool,
        outputs: Outputs,
        tournaments: &[PathBuf],
    ) -> Result<Self> {
        ensure!(
            folder != Path::new("-"),
            Usage("--site takes a folder; --html - prints one page".into())
        );
        let shown = text::path(folder);
        ensure!(!folder.is_file(), Usage(format!("{shown} is a file, and --site takes a folder")));
        let whole = dunce::canonicalize(folder).or_else(|_| path::absolute(folder))?;
        let holds = |other: &PathBuf| {
            dunce::canonicalize(other).is_ok_and(|other| other.starts_with(&whole))
        };
        ensure!(
            !tournaments.iter().any(holds),
            Usage(format!(
                "{shown} holds the tournament, whose logs and seeds would be published with it; give --site a folder of its own"
            ))
        );
        let named = if folder.file_name().is_some() { folder } else { &whole };
        let mut private = named.file_name().context("--site cannot be the root folder")?.to_owned();
        private.push("-private");
        outputs.check(&folder.join(INDEX), page::UNNAMED)?;
        Ok(Self {
            folder: folder.into(),
            private: named.with_file_name(private),
            shows_games,
            outputs,
        })
    }

    pub(crate) fn write(&self, tournaments: &[PathBuf], standings: &Standings) -> Result<()> {
        let season = Season::read(tournaments)?;
        let study = season.study(None)?;
        let stems = Vec::from_iter(season.names.iter().enumerate().map(file_stem));
        let pages = Vec::from_iter(
            stems.iter().map(|stem| self.folder.join(ENTRANTS).join(format!("{stem}.html"))),
        );
        let letters =
            Vec::from_iter(stems.iter().map(|stem| self.private.join(format!("{stem}.txt"))));
        pages.iter().try_for_each(|file| self.outputs.check(file, page::UNNAMED))?;
        letters.iter().try_for_each(|file| self.outputs.check(file, letter::LETTER))?;

        let shown = self.write_games(&season)?;
        for row in &standings.overall {
            let advice = study.advice(row.entrant);
            let page =
                entrant::Page { season: &season, standings, row, advice: &advice, shown: &shown };
            atomic::write_quickly(&pages[row.entrant], page.to_html().as_bytes())?;
            atomic::write_quickly(
                &letters[row.entrant],
                letter::to(&season, row.entrant).as_bytes(),
            )?;
        }
        let maps =
            Vec::from_iter(BTreeSet::from_iter(shown.values().map(|game| game.map.as_str())))
                .join(", ");
        let notice = format!("The games on the entrants' pages show these maps in full: {maps}.");
        let links = Vec::from_iter(stems.iter().map(|stem| format!("{ENTRANTS}/{stem}.html")));
        let parts = SiteParts { links: &links, notice: (!shown.is_empty()).then_some(&notice) };
        let index = self.folder.join(INDEX);
        atomic::write(&index, |file| html::write(file, standings, Some(&parts)))?;

        remove_others(&self.folder.join(ENTRANTS), &pages, page::UNNAMED);
        remove_others(&self.private, &letters, letter::LETTER);
        remove_others(
            &self.folder.join(GAMES),
            &Vec::from_iter(shown.keys().map(|&game| self.game_page(game))),
            page::UNNAMED,
        );
        inform(format_args!("the site is {}", text::path(&index)));
        inform(format_args!(
            "{} has a file to send to each entrant; do not publish it",
            text::path(&self.private)
        ));
        if !shown.is_empty() {
            warn(format_args!(
                "the site's games publish these maps: {maps}. To keep them secret, add --no-games"
            ));
        }
        Ok(())
    }

    fn game_page(&self, game: u64) -> PathBuf {
        self.folder.join(GAMES).join(format!("{game}.html"))
    }

    /// A game that is damaged, or too large for a page, is left out.
    fn write_games(&self, season: &Season) -> Result<Shown> {
        let watchable = season.results.iter().flat_map(|results| &results.watchable);
        let files = watchable
            .filter(|_| self.shows_games)
            .filter_map(|game| Some((game.game, game.replay.as_ref()?)));
        let files = BTreeMap::from_iter(files);
        files
            .keys()
            .try_for_each(|&game| self.outputs.check(&self.game_page(game), page::UNNAMED))?;
        let mut shown = Shown::new();
        let bar = progress(files.len() as u64, "{wide_bar} {pos}/{len} pages of games");
        let write = |(): &mut (), game| {
            let Ok((html, about)) = game_page(files[&game]) else { return Ok(None) };
            atomic::write_quickly(&self.game_page(game), html.as_bytes()).map(|()| Some(about))
        };
        let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        parallel::run(
            threads,
            files.keys().copied(),
            || (),
            write,
            |game, about| {
                shown.extend(about.map(|about| (game, about)));
                bar.inc(1);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        bar.finish_and_clear();
        Ok(shown)
    }
}

/// A bot's notes are its author's own, as its stderr is.
fn game_page(file: &Path) -> Result<(String, ShownGame)> {
    let replay = Replay::from_bytes(replays::without_notes(&playback::open(file)?)?)?;
    let html = viewer::export(&replay, None, GAME_PAGE_BYTES)?.html;
    let first_findings =
        replay.review().players.into_iter().map(|mut hers| hers.findings.swap_remove(0).text);
    let map = text::printable(&maps::without_seed(replay.end().map().name()), 80);
    Ok((html, ShownGame { first_findings: first_findings.collect(), map }))
}

/// It differs for each entrant, and needs no escape in an address or on any file system.
fn file_stem((entrant, name): (usize, &String)) -> String {
    let words =
        name.split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter([entrant.to_string()].into_iter().chain(words.map(str::to_lowercase))).join("-")
}

/// What an earlier site left, and this one does not have.
fn remove_others(folder: &Path, kept: &[PathBuf], kind: OutputKind) {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    for file in files.filter(|file| !kept.contains(file)) {
        let is_numbered =
            file.file_name().is_some_and(|name| name.as_encoded_bytes()[0].is_ascii_digit());
        if is_numbered && outputs::head(&file).is_ok_and(|head| (kind.recognises)(&file, &head)) {
            let _ = fs::remove_file(file);
        }
    }
}
