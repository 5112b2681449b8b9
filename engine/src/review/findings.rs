//! Picks an explorer's findings: the faults that matter, and then remarks.

use std::cmp::Reverse;

use super::credit::Credit;
use super::pace::Pace;
use super::sightings::Sightings;
use super::stretch::Stretch;
use super::walk::Walk;
use super::words::Evidence;
use super::{FindingKind, PlayerReview};
use crate::{Game, Position, Replay, Seat, Terrain};

const FEWEST: usize = 3;
const MOST: usize = 5;
/// A fault that costs less than this share of the players' mean score is left out.
const LEAST_COST: f64 = 0.05;
/// The map is cut into this many blocks a side, to say where most of the unclaimed land is.
const BLOCKS: u32 = 4;

pub(super) struct Reviewer<'a> {
    pub(super) replay: &'a Replay,
    pub(super) walks: &'a [Walk],
    pub(super) sightings: &'a Sightings,
    pub(super) credit: &'a [Credit],
    pub(super) pace: Pace,
    pub(super) unclaimed: u32,
    pub(super) unclaimed_land: u32,
    unclaimed_cell: Option<Position>,
}

impl<'a> Reviewer<'a> {
    pub(super) fn new(
        replay: &'a Replay,
        walks: &'a [Walk],
        sightings: &'a Sightings,
        credit: &'a [Credit],
        unclaimed: u32,
        unclaimed_land: u32,
    ) -> Self {
        let pace = Pace::of(replay.end(), walks);
        let unclaimed_cell = (unclaimed_land > 0).then(|| unclaimed_cell(replay.end())).flatten();
        Self { replay, walks, sightings, credit, pace, unclaimed, unclaimed_land, unclaimed_cell }
    }

    pub(super) fn review(&self, seat: Seat) -> PlayerReview {
        let (mut faults, unseen): (Vec<_>, Vec<_>) =
            self.faults(seat).into_iter().partition(|fault| fault.kind.advice().is_some());
        faults.sort_by_key(|fault| (Reverse(fault.cells()), fault.kind));
        let costs = faults.iter().map(|fault| (fault.kind, fault.cells()));
        let costs = costs.filter(|&(_, cells)| cells > 0).collect();

        let claimed: u32 = self.replay.end().scores().iter().sum();
        let least = (LEAST_COST * f64::from(claimed) / self.walks.len() as f64).max(1.0);
        let matters = |each: &Evidence| each.cost >= least || each.kind == FindingKind::Failed;
        faults.retain(matters);
        while faults.len() > MOST {
            let cheapest = faults.iter().rposition(|fault| fault.kind != FindingKind::Failed);
            faults.remove(cheapest.expect("a bot fails only once"));
        }
        let unseen = unseen.into_iter().filter(matters).map(|each| Evidence { cost: 0.0, ..each });
        let mut told = Vec::from_iter(faults.into_iter().chain(unseen).take(MOST));
        let remarks = [self.best_stretch(seat), self.chief_rival(seat), self.unclaimed(seat)];
        told.extend(remarks.into_iter().take(FEWEST.saturating_sub(told.len())));

        let review = self.credit[seat.index()].review.clone();
        let findings = told.iter().map(|each| each.finding(self.replay, seat, &review)).collect();
        PlayerReview { costs, findings, ..review }
    }

    /// The steps that kept most within an eighth of the game. The landing counts only if it is alone.
    fn best_stretch(&self, seat: Seat) -> Evidence {
        let all = &self.walks[seat.index()].steps;
        let (steps, length) = (&all[1..], self.replay.end().hours().0 / 8);
        let (mut first, mut kept, mut best) = (0, 0, (0, &all[..1]));
        for (last, step) in steps.iter().enumerate() {
            kept += step.kept;
            while step.to - steps[first].to > length || first < last && steps[first].kept == 0 {
                kept -= steps[first].kept;
                first += 1;
            }
            if kept > best.0 {
                best = (kept, &steps[first..=last]);
            }
        }
        Evidence::of_steps(FindingKind::BestStretch, 0.0, best.1)
    }

    fn chief_rival(&self, seat: Seat) -> Evidence {
        let Credit { review, lost_cell, .. } = &self.credit[seat.index()];
        let rivals = Seat::all().zip(&review.lost_to).filter(|&(_, &cells)| cells > 0);
        let rival = rivals.max_by_key(|&(seat, cells)| (cells, Reverse(seat))).map(|each| each.0);
        let cell = rival.and_then(|rival| lost_cell[rival.index()]);
        Evidence { rival, ..self.of_the_whole_game(FindingKind::ChiefRival, cell, seat) }
    }

    fn unclaimed(&self, seat: Seat) -> Evidence {
        Evidence {
            part: self.unclaimed_land,
            total: self.unclaimed,
            ..self.of_the_whole_game(FindingKind::Unclaimed, self.unclaimed_cell, seat)
        }
    }

    /// A remark about a `cell`, or else about where the explorer ended.
    fn of_the_whole_game(&self, kind: FindingKind, cell: Option<Position>, seat: Seat) -> Evidence {
        let place = cell.unwrap_or(self.walks[seat.index()].position);
        let to = self.replay.end().hours().0;
        Evidence::new(kind, 0.0, Stretch { from: 0, to, place, hours: to })
    }
}

/// An unclaimed land cell: in the block that has most in a sample, or else the first of all.
fn unclaimed_cell(game: &Game) -> Option<Position> {
    const SAMPLES_A_SIDE: u32 = 32;
    let size = game.map().size();
    let is_wanted =
        |&cell: &_| game.map().terrain(cell) == Terrain::Land && game.claim(cell).is_none();
    let along = |side: u32| (0..side).step_by(side.div_ceil(SAMPLES_A_SIDE) as usize);
    let mut blocks = [const { Vec::new() }; (BLOCKS * BLOCKS) as usize];
    for (x, y) in along(size.height()).flat_map(|y| along(size.width()).map(move |x| (x, y))) {
        let block = y * BLOCKS / size.height() * BLOCKS + x * BLOCKS / size.width();
        blocks[block as usize].extend(Some(Position::new(x as i32, y as i32)).filter(is_wanted));
    }
    let fullest = blocks.iter().max_by_key(|cells| cells.len())?;
    fullest.get(fullest.len() / 2).copied().or_else(|| size.cells().find(is_wanted))
}
