//! Turns a replay into one self-contained page.
//!
//! The page holds no rules. `timeline` plays the game again and writes down what core says at
//! each kept hour, `stream` gives that its bytes, `header` describes the rest, and `assemble` joins it
//! all with the sources in `pages/viewer`.

mod assemble;
mod cell_set;
mod changes;
mod explorer;
mod header;
mod numbering;
mod stream;
mod timeline;
mod waypoints;

use anyhow::{Result, anyhow, ensure};
use explorandum_engine::{PlayerReview, Replay};

use crate::game::{GameReport, playback};
use header::Header;
use numbering::CellNumbering;
use timeline::Timeline;

/// A page keeps at most this many hours after hour 0, besides those of the findings.
const MAX_KEPT_HOURS: u32 = 100_000;
/// How many cells an export may look at, for the claims and again for the views.
const MAX_CELLS_LOOKED_AT: u64 = 4_000_000_000;

pub(crate) struct Export {
    pub(crate) html: String,
    /// The page keeps one hour in this many, the last, and the findings' hours if they fit.
    pub(crate) step: u32,
}

/// Where a page's game comes from.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// A replay's path, if it has one, for the commands that the page suggests.
    File(Option<&'a str>),
    Site(&'a SiteGame),
}

/// What a tournament's site knows of a game, and its replay does not.
pub(crate) struct SiteGame {
    pub(crate) number: u64,
    pub(crate) map: String,
    pub(crate) seats: Vec<SiteSeat>,
}

pub(crate) struct SiteSeat {
    pub(crate) name: String,
    /// A sentence on why the bot failed before its first move, if it did.
    pub(crate) no_move: Option<String>,
}

/// The page that keeps the most hours within `max_bytes`.
pub(crate) fn export(replay: &Replay, origin: Origin<'_>, max_bytes: usize) -> Result<Export> {
    let report = &playback::report(replay);
    let game = replay.end();
    ensure!(
        cells_looked_at(replay, report, game.map().packed().land_cells()) <= MAX_CELLS_LOOKED_AT,
        "the game has too many moves for a page at range {}; `explorandum replay show --hour H` \
         draws any one hour",
        game.range()
    );
    let grid = CellNumbering::around(game);
    let review = &replay.review();
    let attempt = |step, reviews: &[PlayerReview]| {
        let timeline = Timeline::of(replay, grid, step, reviews)?;
        let header = Header::new(report, review, origin, grid, &timeline);
        let html = assemble::html(&header, &grid.terrain(game.map()), &timeline);
        (html.len() <= max_bytes).then_some(Export { html, step })
    };
    let steps = steps(replay, report);
    let finest = |reviews| first_success(&steps, |step| attempt(step, reviews));
    // A page without the findings' hours is better than none.
    finest(&review.players).or_else(|| finest(&[])).ok_or_else(|| {
        anyhow!(
            "even its first and last hours alone do not fit in a page of {} MB; raise --max-mb, or \
             draw one hour with `explorandum replay show --hour H`",
            max_bytes as f64 / 1e6
        )
    })
}

/// An upper bound for a pass in which each explorer looks around at most `max_looks` times.
fn cells_looked_at(replay: &Replay, report: &GameReport, max_looks: u32) -> u64 {
    let side = u64::from(2 * replay.end().range().radius() + 1);
    let looks = report.players.iter().map(|player| (player.moves - player.blocked).min(max_looks));
    looks.map(u64::from).sum::<u64>() * side * side
}

/// Those of 1, 2, 5, 10, 20 and so on that are worth a try, up to the one that keeps two hours.
fn steps(replay: &Replay, report: &GameReport) -> Vec<u32> {
    let whole_game = report.hours.max(1);
    let is_affordable = |&step: &u32| {
        let kept = whole_game.div_ceil(step);
        kept <= MAX_KEPT_HOURS && cells_looked_at(replay, report, kept) <= MAX_CELLS_LOOKED_AT
    };
    let round = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
    round.take_while(|&step| step < whole_game).filter(is_affordable).chain([whole_game]).collect()
}

/// Tries the first step, which nearly always fits, and then bisects the rest.
fn first_success<T>(mut steps: &[u32], attempt: impl Fn(u32) -> Option<T>) -> Option<T> {
    let mut best = None;
    let mut index = 0;
    while let Some(&step) = steps.get(index) {
        match attempt(step) {
            Some(success) => (best, steps) = (Some(success), &steps[..index]),
            None => steps = &steps[index + 1..],
        }
        index = steps.len() / 2;
    }
    best
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::first_success;

    #[test]
    fn the_finest_step_that_fits_is_found_in_six_attempts() {
        let steps = Vec::from_iter(0..22);
        for finest in 0..=22 {
            let attempts = Cell::new(0);
            let found = first_success(&steps, |step| {
                attempts.set(attempts.get() + 1);
                (step >= finest).then_some(step)
            });
            assert_eq!(found, (finest < 22).then_some(finest));
            assert!(attempts.get() <= if finest == 0 { 1 } else { 6 });
        }
    }
}
