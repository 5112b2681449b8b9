//! A game's review, as JSON has it.

use std::path::Path;

use explorandum_engine::{Finding, PlayerReview, Review};
use serde::Serialize;

use crate::game::{GameReport, PlayerReport};
use crate::os;
use crate::util::text;

/// Room for the longest sentence with a name in it.
const FINDING_CHARS: usize = 400;

/// The object that `review --json` prints. Its keys are a contract, and its texts are safe to print.
#[derive(Serialize)]
pub(crate) struct ReviewReport {
    #[serde(flatten)]
    pub(crate) game: GameReport<Reviewed>,
    pub(crate) unclaimed: u32,
    pub(crate) unclaimed_land: u32,
}

#[derive(Serialize)]
pub(crate) struct Reviewed {
    pub(crate) seat: usize,
    #[serde(flatten)]
    pub(crate) player: PlayerReport,
    pub(crate) kept: Kept,
    pub(crate) seen: u32,
    pub(crate) lost_to: Vec<u32>,
    pub(crate) lost_by: Margins,
    pub(crate) hours: HoursSpent,
    pub(crate) barren_hours: u32,
    pub(crate) findings: Vec<FindingReport>,
}

#[derive(Serialize)]
pub(crate) struct Kept {
    pub(crate) land: u32,
    pub(crate) water: u32,
    pub(crate) mountain: u32,
}

#[derive(Serialize)]
pub(crate) struct Margins {
    pub(crate) tied: u32,
    pub(crate) narrow: u32,
    pub(crate) wide: u32,
}

#[derive(Serialize)]
pub(crate) struct HoursSpent {
    pub(crate) fruitful: u32,
    pub(crate) fruitless: u32,
    pub(crate) known_ground: u32,
    pub(crate) blocked: u32,
    pub(crate) waiting: u32,
    pub(crate) unused: u32,
}

#[derive(Serialize)]
pub(crate) struct FindingReport {
    kind: &'static str,
    cells: u32,
    hours: [u32; 2],
    place: [i32; 2],
    rival: Option<usize>,
    pub(crate) text: String,
    pub(crate) advice: Option<&'static str>,
    /// For a fault, the command that lets `pioneer` play on from its first hour.
    pub(crate) command: Option<String>,
}

impl ReviewReport {
    pub(crate) fn new(game: GameReport, review: &Review, file: &Path) -> Self {
        let mut seats = review.players.iter().enumerate();
        let game = game.map_players(|player| {
            let (seat, own) = seats.next().expect("the review is of the same game");
            let mut reviewed = Reviewed::new(seat, player, own);
            for fault in reviewed.findings.iter_mut().filter(|finding| finding.advice.is_some()) {
                let (file, hour) = (os::quote_path(file), fault.hours[0]);
                fault.command = Some(format!(
                    "explorandum replay rerun {file} --seat {seat} --from {hour} pioneer"
                ));
            }
            reviewed
        });
        Self { game, unclaimed: review.unclaimed, unclaimed_land: review.unclaimed_land }
    }
}

impl Reviewed {
    fn new(seat: usize, player: PlayerReport, review: &PlayerReview) -> Self {
        let PlayerReview { kept, lost_by, hours, .. } = review;
        Self {
            seat,
            player,
            kept: Kept { land: kept.land, water: kept.water, mountain: kept.mountain },
            seen: review.seen,
            lost_to: review.lost_to.clone(),
            lost_by: Margins { tied: lost_by.tied, narrow: lost_by.narrow, wide: lost_by.wide },
            hours: HoursSpent {
                fruitful: hours.fruitful,
                fruitless: hours.fruitless,
                known_ground: hours.known_ground,
                blocked: hours.blocked,
                waiting: hours.waiting,
                unused: hours.unused,
            },
            barren_hours: hours.barren(),
            findings: review.findings.iter().map(FindingReport::from).collect(),
        }
    }
}

impl From<&Finding> for FindingReport {
    fn from(finding: &Finding) -> Self {
        Self {
            kind: finding.kind.name(),
            cells: finding.cells,
            hours: [finding.hours.start.0, finding.hours.end.0],
            place: [finding.place.x, finding.place.y],
            rival: finding.rival.map(|rival| rival.index()),
            text: text::printable(&finding.text, FINDING_CHARS),
            advice: finding.kind.advice(),
            command: None,
        }
    }
}
