//! Prices an explorer's faults in cells.
//!
//! Each hour has at most one fault. Its cost is what the hour was worth, less what it kept.

use super::FindingKind;
use super::credit::Credit;
use super::findings::Reviewer;
use super::stretch::{Densest, Stretch};
use super::walk::{Idling, Loss, Step, Walk};
use super::words::Evidence;
use crate::{Direction, Seat, Terrain};

/// An explorer shuns the shore if fewer of its new steps end beside water, while water can be won.
const SHORE_SHARE: f64 = 0.8;
/// Water can be won until the end of the quarter by which this share of it is taken for good.
const WATER_TAKEN: f64 = 0.5;

/// The kinds of poor step. A step is poor if it keeps under half of what its hours were worth.
const POOR_STEPS: [FindingKind; 4] =
    [FindingKind::Trailed, FindingKind::UnseenRival, FindingKind::Outdone, FindingKind::ThinGround];

impl Reviewer<'_> {
    /// Every fault of an explorer, and the ground that it lost to unseen rivals.
    pub(super) fn faults(&self, seat: Seat) -> Vec<Evidence> {
        let walk = &self.walks[seat.index()];
        let idling = [
            (FindingKind::Blocked, &walk.blocked),
            (FindingKind::Waited, &walk.waiting),
            (FindingKind::KnownGround, &walk.known_ground),
        ];
        let idling = idling.into_iter().map(|(kind, idling)| self.idling(kind, idling));
        let mut faults = Vec::from_iter(idling.chain(self.stop(seat)).chain(self.poor_steps(seat)));
        // An explorer that stays inland runs out of new things to see. That is one fault, not two.
        if let Some(mut shore) = self.shore(seat) {
            let thin = faults.extract_if(.., |fault| fault.kind == FindingKind::ThinGround);
            shore.cost += thin.map(|thin| thin.cost).sum::<f64>();
            faults.push(shore);
        }
        for fault in &mut faults {
            // Each further cell is harder to get.
            let open = f64::from(self.open_cells(fault, seat));
            fault.cost *= open / (fault.cost + open).max(1.0);
        }
        faults
    }

    /// How many more cells the explorer could have had without a fault.
    fn open_cells(&self, fault: &Evidence, seat: Seat) -> u32 {
        let (game, own) = (self.replay.end(), &self.credit[seat.index()]);
        let total = |part: fn(&Credit) -> u32| self.credit.iter().map(part).sum::<u32>();
        // A claim can be beaten only from a cell where nobody stood, which adds about a row of sight.
        let unwalked = game.map().packed().land_cells() - total(|each| each.walked);
        let beatable = self.unclaimed + total(|each| each.loosely_held) - own.loosely_held;
        let beatable = beatable.min(unwalked.saturating_mul(2 * game.range().radius() + 1));
        let rivals = Seat::all().zip(self.walks).filter(|&(rival, _)| rival != seat);
        let open = match fault.kind {
            FindingKind::ShunnedShore => u32::MAX,
            // Being first would have won the ties.
            FindingKind::Trailed | FindingKind::UnseenRival => beatable + own.review.lost_by.tied,
            _ => {
                beatable + rivals.map(|(_, walk)| walk.kept_after(fault.stretch.from)).sum::<u32>()
            }
        };
        open.min(self.replay.outcome().available().saturating_sub(own.review.cells))
    }

    fn idling(&self, kind: FindingKind, idling: &Idling) -> Evidence {
        let cost = self.pace.worth_of(&idling.hours);
        Evidence { total: idling.total(), ..Evidence::new(kind, cost, idling.densest.best) }
    }

    fn stop(&self, seat: Seat) -> Option<Evidence> {
        let walk = &self.walks[seat.index()];
        let has_failed = self.replay.outcome().seats()[seat.index()].failure.is_some();
        let kind = if has_failed { FindingKind::Failed } else { FindingKind::Retired };
        let (from, to) = (walk.last_hour, self.replay.end().hours().0);
        let stretch = Stretch { from, to, place: walk.position, hours: to - from };
        let cost = self.pace.worth_between(from, to);
        (has_failed || walk.has_retired).then(|| Evidence::new(kind, cost, stretch))
    }

    /// Sorts the poor steps into kinds by the nearest cell that each lost.
    fn poor_steps(&self, seat: Seat) -> impl Iterator<Item = Evidence> {
        let steps = &self.walks[seat.index()].steps;
        let none = Densest::of_a_walk(self.replay.end().hours().0);
        // Each rival has a stretch of its own, so that a finding names the one at its first step.
        let mut kinds = POOR_STEPS.map(|kind| (kind, 0.0, vec![none; self.walks.len()]));
        let mut following = None;
        for step in &steps[1..] {
            let followed = following.take();
            let worth = self.pace.at(step.from) * f64::from(step.hours());
            if f64::from(step.kept) >= worth / 2.0 {
                continue;
            }
            let saw = |loss: Loss| self.sightings.is_around(seat, loss.owner, loss.hour, step.from);
            let (kind, rival) = match step.loss {
                None => (FindingKind::ThinGround, seat),
                Some(loss) if loss.hour > step.to && saw(loss) => {
                    (FindingKind::Outdone, loss.owner)
                }
                // Nobody can know who will come later.
                Some(loss) if loss.hour > step.to => continue,
                // A trail leads on past the place where the rival was seen.
                Some(loss) if saw(loss) || followed == Some(loss.owner) => {
                    (FindingKind::Trailed, loss.owner)
                }
                Some(loss) => (FindingKind::UnseenRival, loss.owner),
            };
            following = (kind == FindingKind::Trailed).then_some(rival);
            for (_, cost, stretches) in kinds.iter_mut().filter(|each| each.0 == kind) {
                *cost += worth - f64::from(step.kept);
                stretches[rival.index()].add(step.from, step.to, step.position);
            }
        }
        kinds.into_iter().filter_map(move |(kind, cost, stretches)| {
            let best = stretches.iter().map(|each| each.best).max_by_key(Stretch::merit)?;
            let first = steps.partition_point(|step| step.to <= best.from);
            let end = steps.partition_point(|step| step.to <= best.to);
            (first < end).then(|| Evidence::of_steps(kind, cost, &steps[first..end]))
        })
    }

    /// The cost is the water that the explorer lacks for the share that it has of the land, in
    /// proportion to its steps inland while there was water to be won.
    fn shore(&self, seat: Seat) -> Option<Evidence> {
        let kept = || self.credit.iter().map(|credit| credit.review.kept);
        let land: u32 = kept().map(|kept| kept.land).sum();
        let water: u32 = kept().map(|kept| kept.water).sum();
        let mountain: u32 = kept().map(|kept| kept.mountain).sum();
        // Cells that nobody saw are taken to be water as often as those that were seen.
        let unclaimed_water = f64::from(self.unclaimed.saturating_sub(self.unclaimed_land))
            * f64::from(water + 1)
            / f64::from(water + mountain + 1);
        let all_water = f64::from(water) + unclaimed_water;
        let own = self.credit[seat.index()].review.kept;
        let cost = all_water * f64::from(own.land) / f64::from(land) - f64::from(own.water);
        if cost <= 0.0 {
            return None;
        }
        let is_taken_after = |&quarters: &usize| {
            let kept = self.credit.iter().flat_map(|each| &each.review.kept_by_quarter[..quarters]);
            f64::from(kept.map(|kept| kept.water).sum::<u32>()) >= WATER_TAKEN * all_water
        };
        let until =
            self.replay.end().hours().0 * (1..4).find(is_taken_after).unwrap_or(4) as u32 / 4;
        let Walk { steps, last_hour, .. } = &self.walks[seat.index()];
        let until = until.min(*last_hour);
        let steps = &steps[1..steps.partition_point(|step| step.to <= until)];
        let inland = Vec::from_iter(steps.split(|step| self.is_beside_water(step)));
        let on_the_shore = inland.len() - 1;
        let is_shunned = (on_the_shore as f64) < SHORE_SHARE * steps.len() as f64;
        let unbroken = inland.iter().flat_map(|run| run.chunk_by(|one, next| one.to == next.from));
        let longest = unbroken.max_by_key(|run| run.len()).filter(|_| is_shunned)?;
        let cost = cost * (1.0 - on_the_shore as f64 / steps.len() as f64);
        Some(Evidence {
            part: on_the_shore as u32,
            total: steps.len() as u32,
            until,
            ..Evidence::of_steps(FindingKind::ShunnedShore, cost, longest)
        })
    }

    fn is_beside_water(&self, step: &Step) -> bool {
        let map = self.replay.end().map();
        Direction::ALL.iter().any(|way| map.terrain(step.position + way.offset()) == Terrain::Water)
    }
}
