//! A tournament as static pages: the ranking, a page for each entrant, and some of her games.
//!
//! What only an entrant may see goes in a letter, outside the site.

mod entrant;
mod letter;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use explorandum_engine::Replay;
use explorandum_engine::files::{self, ledger};

use super::coaching::Season;
use super::standings::Standings;
use super::standings::html::{self, SiteParts};
use crate::game::{maps, playback};
use crate::os;
use crate::show::{page, viewer};
use crate::store::replays;
use crate::util::{OutputKind, Outputs, Usage, inform, outputs, text, warn};
use crate::util::{parallel, progress};

/// A kind of its own, so that a page that you put there with `view` is never taken for a stale one.
const SITE_PAGE: OutputKind = OutputKind { name: "site page", is_text: true };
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
        letters: Option<PathBuf>,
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
        let whole = real_path(folder)?;
        let holds = |other: &PathBuf| {
            dunce::canonicalize(other).is_ok_and(|other| other.starts_with(&whole))
        };
        ensure!(
            !tournaments.iter().any(holds),
            Usage(format!(
                "{shown} holds the tournament, whose logs and seeds would be published with it; give --site a folder of its own"
            ))
        );
        let private = letters.map_or_else(|| default_letters(folder, &tournaments[0]), Ok)?;
        ensure!(
            !real_path(&private)?.starts_with(&whole),
            Usage(format!(
                "the letters in {} would be published with {shown}; give --letters a folder outside it",
                text::path(&private)
            ))
        );
        ensure!(
            !whole.starts_with(real_path(&private)?),
            Usage(format!(
                "{shown} would be inside the letters' folder, which only you can open; give --letters a folder of its own"
            ))
        );
        outputs.check(&folder.join(INDEX), page::PAGE)?;
        Ok(Self { folder: folder.into(), private, shows_games, outputs })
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
        pages.iter().try_for_each(|file| self.outputs.check(file, SITE_PAGE))?;
        letters.iter().try_for_each(|file| self.outputs.check(file, letter::LETTER))?;

        let shown = self.write_games(&season)?;
        fs::create_dir_all(&self.private)
            .with_context(|| format!("cannot create {}", text::path(&self.private)))?;
        let mut is_private = os::make_private(&self.private);
        for row in &standings.overall {
            let advice = study.advice(row.entrant);
            let page =
                entrant::Page { season: &season, standings, row, advice: &advice, shown: &shown };
            self.outputs.write(&pages[row.entrant], SITE_PAGE, page.to_html().as_bytes())?;
            let file = &letters[row.entrant];
            self.outputs.write(
                file,
                letter::LETTER,
                letter::to(&season, row.entrant).as_bytes(),
            )?;
            is_private = is_private.and(os::make_private(file));
        }
        let maps =
            Vec::from_iter(BTreeSet::from_iter(shown.values().map(|game| game.map.as_str())))
                .join(", ");
        let notice = format!("The games on the entrants' pages show these maps in full: {maps}.");
        let links = Vec::from_iter(stems.iter().map(|stem| format!("{ENTRANTS}/{stem}.html")));
        let parts = SiteParts { links: &links, notice: (!shown.is_empty()).then_some(&notice) };
        let index = self.folder.join(INDEX);
        self.outputs
            .clone()
            .create(&index, page::PAGE)?
            .fill(|file| html::write(file, standings, Some(&parts)))?;

        let games = Vec::from_iter(shown.keys().map(|&game| self.game_page(game)));
        for (name, current) in [(ENTRANTS, pages), (GAMES, games)] {
            let others = outputs::remove_stale(&self.folder.join(name), SITE_PAGE, &current);
            if let Some(first) = others.first() {
                inform(format_args!(
                    "the site also has {} that you added or edited, such as {}",
                    text::count(others.len() as u64, "file"),
                    text::path(first)
                ));
            }
        }
        outputs::remove_stale(&self.private, letter::LETTER, &letters);
        let _ = os::make_private(&self.private.join(ledger::FILE));
        if let Err(error) = is_private {
            warn(format_args!(
                "other users may be able to read {}: {error}",
                text::path(&self.private)
            ));
        }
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
        files.keys().try_for_each(|&game| self.outputs.check(&self.game_page(game), SITE_PAGE))?;
        let mut shown = Shown::new();
        let bar = progress(files.len() as u64, "{wide_bar} {pos}/{len} pages of games");
        let write = |(): &mut (), game| {
            let Ok((html, about)) = game_page(files[&game]) else { return Ok(None) };
            self.outputs
                .write(&self.game_page(game), SITE_PAGE, html.as_bytes())
                .map(|()| Some(about))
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

/// `SITE-private` goes beside the site only in the current folder, or in one that holds the tournament
/// anyway. Any other may be a web server's, so there it goes in the tournament's own folder.
fn default_letters(site: &Path, tournament: &Path) -> Result<PathBuf> {
    let named = if site.file_name().is_some() { site.into() } else { real_path(site)? };
    let mut name = named.file_name().context("--site cannot be the root folder")?.to_owned();
    name.push("-private");
    let parent = real_path(files::folder(&named))?;
    let is_yours =
        parent == real_path(Path::new("."))? || real_path(tournament)?.starts_with(parent);
    Ok(if is_yours { named.with_file_name(name) } else { tournament.join(name) })
}

/// The absolute path without links or `..`, also of a folder that is yet to be made.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        if matches!(part, Component::Normal(_)) {
            real = dunce::canonicalize(&real).unwrap_or(real);
        }
    }
    Ok(real)
}
