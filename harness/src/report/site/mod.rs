//! Writes a tournament as static pages: the ranking, a page for each entrant, and some of their games.
//!
//! What only an entrant may see goes in a letter, outside the site.

mod entrant;
mod letter;
mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use explorandum_engine::Replay;
use explorandum_engine::files::ledger;

use super::Results;
use super::failures::FailureSummary;
use super::games::Game;
use super::standings::html::{self, SiteExtras};
use crate::os::{self, real_path};
use crate::show::{page, viewer};
use crate::store::record::Seated;
use crate::store::replays;
use crate::util::{
    OutputKind, Outputs, Usage, inform, outputs, parallel, processors, progress, text, warn,
};
use paths::default_letters;

/// Site pages have their own kind, so that a page from `view` is never removed as stale.
const SITE_PAGE: OutputKind = OutputKind { name: "site page", is_text: true };
const ENTRANTS: &str = "entrants";
const GAMES: &str = "games";
const INDEX: &str = "index.html";
/// The size limit of a game's page. A longer game keeps fewer hours.
const GAME_PAGE_BYTES: usize = 500_000;

pub(crate) struct Site {
    folder: PathBuf,
    private: PathBuf,
    shows_games: bool,
    outputs: Outputs,
}

/// The games that have a page, by number.
type Shown = BTreeMap<u64, ShownGame>;

struct ShownGame {
    /// The review's first finding for each seat.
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
        let whole = real_path(folder);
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
            !real_path(&private).starts_with(&whole),
            Usage(format!(
                "the letters in {} would be published with {shown}; give --letters a folder outside it",
                text::path(&private)
            ))
        );
        ensure!(
            !whole.starts_with(real_path(&private)),
            Usage(format!(
                "{shown} would be inside the letters' folder, which only you can open; give --letters a folder of its own"
            ))
        );
        outputs.check(&folder.join(INDEX), page::PAGE)?;
        Ok(Self { folder: folder.into(), private, shows_games, outputs })
    }

    pub(crate) fn write(&self, results: &Results) -> Result<()> {
        let standings = &results.standings;
        let names = || results.games.names.iter().enumerate();
        let links = Vec::from_iter(
            names()
                .map(|(entrant, name)| format!("{ENTRANTS}/{}", paths::page_name(entrant, name))),
        );
        let pages = Vec::from_iter(links.iter().map(|link| self.folder.join(link)));
        let letters = Vec::from_iter(
            names().map(|(entrant, name)| self.private.join(paths::letter_name(entrant, name))),
        );
        let entrants = results.games.entrants();
        let (own_pages, own_letters) = (&pages[entrants.clone()], &letters[entrants]);
        own_pages.iter().try_for_each(|file| self.outputs.check(file, SITE_PAGE))?;

        let shown = self.write_games(results)?;
        let study = results.study(None)?;
        fs::create_dir_all(&self.private)
            .with_context(|| format!("cannot create {}", text::path(&self.private)))?;
        let mut is_private = os::make_private(&self.private);
        for row in &standings.overall {
            let advice = study.advice(row.entrant);
            let page =
                entrant::Page { results, entrant: row.entrant, advice: &advice, shown: &shown };
            self.outputs.write(&pages[row.entrant], SITE_PAGE, page.to_html().as_bytes())?;
            let file = &letters[row.entrant];
            // An edited letter, such as one with a grade, must not stop the site from being updated.
            if self.outputs.check(file, letter::LETTER).is_err() {
                warn(format_args!(
                    "kept {}, which you edited; remove it to get a new one",
                    text::path(file)
                ));
                continue;
            }
            self.outputs.write(
                file,
                letter::LETTER,
                letter::to(results, row.entrant).as_bytes(),
            )?;
            is_private = is_private.and(os::make_private(file));
        }
        let maps =
            Vec::from_iter(BTreeSet::from_iter(shown.values().map(|game| game.map.as_str())))
                .join(", ");
        let notice = format!("The games on the entrants' pages show these maps in full: {maps}.");
        let parts = SiteExtras { links: &links, notice: (!shown.is_empty()).then_some(&notice) };
        let index = self.folder.join(INDEX);
        self.outputs
            .clone()
            .create(&index, page::PAGE)?
            .fill(|file| html::write(file, standings, Some(&parts)))?;

        let games = Vec::from_iter(shown.keys().map(|&game| self.game_page(game)));
        for (name, current) in [(ENTRANTS, own_pages), (GAMES, &games)] {
            let others = outputs::remove_stale(&self.folder.join(name), SITE_PAGE, current);
            if let Some(first) = others.first() {
                inform(format_args!(
                    "the site also has {} that you added or edited, such as {}",
                    text::count(others.len() as u64, "file"),
                    text::path(first)
                ));
            }
        }
        outputs::remove_stale(&self.private, letter::LETTER, own_letters);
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

    /// Writes the games' pages, skipping any game that is damaged or too large.
    fn write_games(&self, results: &Results) -> Result<Shown> {
        let listed = results.entrants.iter().flat_map(entrant::listed_games).flatten();
        let games = listed.filter(|_| self.shows_games).map(|listed| &*listed.game);
        let games = BTreeMap::from_iter(games.map(|game| (game.record.game, game)));
        games.keys().try_for_each(|&game| self.outputs.check(&self.game_page(game), SITE_PAGE))?;
        let bar = progress(games.len() as u64, "{wide_bar} {pos}/{len} pages of games");
        let shown = parallel::map(processors(), &Vec::from_iter(games), |&(number, game)| {
            bar.inc(1);
            let Some((html, about)) = game_page(results, game) else { return Ok(None) };
            self.outputs.write(&self.game_page(number), SITE_PAGE, html.as_bytes())?;
            Ok(Some((number, about)))
        })?;
        Ok(shown.into_iter().flatten().collect())
    }
}

/// Builds the page of a game that has a usable replay. Bots' notes are private, and are left out.
fn game_page(results: &Results, game: &Game) -> Option<(String, ShownGame)> {
    let replay = Replay::from_bytes(replays::without_notes(&game.replay()?.ok()?).ok()?).ok()?;
    let seat = |Seated { entrant, player }: &Seated| viewer::SiteSeat {
        name: results.games.names[*entrant].clone(),
        no_move: FailureSummary::of(game.record.game, player)
            .filter(|_| player.moves == 0)
            .map(|failure| format!("Your bot made no move: it {}.", failure.redacted().reason)),
    };
    let map = results.games.setting(game.pairing.setting).public_map;
    let about = viewer::SiteGame {
        number: game.record.game,
        map: map.clone(),
        seats: game.players().iter().map(seat).collect(),
    };
    let html = viewer::export(&replay, viewer::Origin::Site(&about), GAME_PAGE_BYTES).ok()?.html;
    let first_findings =
        replay.review().players.into_iter().zip(about.seats).map(|(mut review, seat)| {
            seat.no_move.unwrap_or_else(|| review.findings.swap_remove(0).text)
        });
    Some((html, ShownGame { first_findings: first_findings.collect(), map }))
}
