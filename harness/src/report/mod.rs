//! What a tournament's games add up to: standings, reviews and the site.
//!
//! `games` alone reads the folders, and decides which games count. [`Results`] adds those up once, and
//! every report takes its figures from there.

pub(crate) mod coaching;
mod failures;
mod games;
mod listing;
mod results;
pub(crate) mod site;
pub(crate) mod standings;

pub(crate) use results::Results;

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
