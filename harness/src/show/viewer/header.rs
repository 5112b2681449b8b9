//! What the page is told besides the streams. `pages/viewer/game.js` has the same types.

use explorandum_engine::{PlayerReview, Review};
use serde::Serialize;

use super::numbering::{CellNumbering, TERRAINS};
use super::timeline::Timeline;
use super::{Origin, SiteSeat};
use crate::game::review::FindingReport;
use crate::game::{GameReport, PlayerReport, maps};
use crate::show::picture::palette::Rgb;
use crate::show::picture::{Spot, palette};

#[derive(Serialize)]
pub(super) struct Header<'a> {
    map: String,
    range: &'a serde_json::Number,
    hours: u32,
    available: u32,
    file: Option<&'a str>,
    /// Its number in a tournament's site.
    game: Option<u64>,
    grid: CellNumbering,
    step: u32,
    frames: u32,
    changes: usize,
    /// Squared, from number 1 on.
    distances: Vec<u32>,
    terrains: [Rgb; 3],
    players: Vec<Player<'a>>,
}

#[derive(Serialize)]
struct Player<'a> {
    name: &'a str,
    letter: char,
    colour: Rgb,
    ink: Rgb,
    /// The seat's colour on each terrain.
    tints: [Rgb; 3],
    status: &'a str,
    /// The hour at which the bot failed or retired.
    stopped: Option<u32>,
    dropped: u32,
    findings: Vec<FindingReport>,
    /// The first and last hour of each barren stretch that is long enough to show.
    barren: Vec<[u32; 2]>,
}

impl<'a> Header<'a> {
    pub(super) fn new(
        report: &'a GameReport,
        review: &Review,
        origin: Origin<'a>,
        grid: CellNumbering,
        timeline: &Timeline,
    ) -> Self {
        let (file, site) = match origin {
            Origin::File(file) => (file, None),
            Origin::Site(game) => (None, Some(game)),
        };
        let players = report.players.iter().zip(&timeline.explorers).enumerate();
        let players = players.map(|(seat, (player, streams))| {
            Player::new(
                seat,
                player,
                streams.retired.map(|hour| hour.0),
                &review.players[seat],
                timeline.step,
            )
            .with_site(site.map(|site| &site.seats[seat]))
        });
        Self {
            map: site.map_or_else(|| maps::without_seed(&report.map), |site| site.map.clone()),
            range: &report.range,
            hours: report.hours,
            available: report.available,
            file,
            game: site.map(|site| site.number),
            grid,
            step: timeline.step,
            frames: timeline.frames,
            changes: timeline.changes,
            distances: timeline.claims.distances.iter().map(|each| each.squared()).collect(),
            terrains: TERRAINS.map(palette::terrain),
            players: players.collect(),
        }
    }
}

impl<'a> Player<'a> {
    fn with_site(mut self, site: Option<&'a SiteSeat>) -> Self {
        let Some(SiteSeat { name, no_move }) = site else { return self };
        self.name = name;
        if let Some(why) = no_move {
            self.status = "failed";
            self.findings.truncate(1);
            self.findings.iter_mut().for_each(|finding| finding.text.clone_from(why));
        }
        self
    }

    fn new(
        seat: usize,
        report: &'a PlayerReport,
        retired: Option<u32>,
        review: &PlayerReview,
        step: u32,
    ) -> Self {
        let barren = review.barren_stretches.iter().map(|hours| [hours.start.0, hours.end.0]);
        let colour = palette::seat(seat);
        Self {
            name: &report.name,
            letter: palette::letter(seat),
            colour,
            ink: palette::ink(colour),
            tints: TERRAINS.map(|terrain| palette::spot(Spot { terrain, owner: Some(seat) })),
            status: &report.status,
            stopped: report.failure.as_ref().map(|failure| failure.hour).or(retired),
            dropped: report.dropped_notes,
            findings: review.findings.iter().map(FindingReport::from).collect(),
            barren: barren.filter(|[from, to]| to - from >= step).collect(),
        }
    }
}
