//! Assigns the cells that each explorer saw to its steps, and adds up its figures.

use super::grid::Numbering;
use super::nearest::{Nearest, Sighting};
use super::walk::{Loss, Step, Walk};
use super::{HoursSpent, Kept, PlayerReview};
use crate::{Claim, Game, Hour, Position, Seat, Terrain};

pub(super) struct Credit {
    /// Everything but the costs and findings.
    pub(super) review: PlayerReview,
    /// How many of the explorer's cells a rival could still have come nearer to.
    pub(super) loosely_held: u32,
    /// How many cells it was the first to stand on.
    pub(super) walked: u32,
    /// By the owner's seat, one of the cells that it lost.
    pub(super) lost_cell: Vec<Option<Position>>,
}

pub(super) fn assign(game: &Game, walks: &mut [Walk]) -> Vec<Credit> {
    let mut nearest = Nearest::new(game);
    let cells = Numbering::new(game.map().size(), game.range().radius());
    let mut claimed_at = vec![0; cells.area];
    let seats = walks.len();
    let quarter_starts = [1, 2, 3].map(|quarter| (quarter * (game.hours().0 + 1)).div_ceil(4));
    let credit = |(seat, walk): (Seat, &mut Walk)| {
        let review = PlayerReview { lost_to: vec![0; seats], ..PlayerReview::default() };
        let mut credit =
            Credit { review, loosely_held: 0, walked: 0, lost_cell: vec![None; seats] };
        nearest.of(&mut walk.steps, |step, sighting| {
            let claim = game.claim(sighting.cell).expect("a cell that was seen has an owner");
            if claim.owner == seat {
                claimed_at[cells.index(sighting.cell)] = step.to;
                let quarter = quarter_starts.iter().filter(|&&start| start <= step.to).count();
                credit.keep(step, game.map().terrain(sighting.cell), claim, quarter);
            } else {
                credit.lose(step, &sighting, claim);
            }
        });
        walk.steps.iter_mut().fold(0, |earlier, step| {
            step.kept_so_far = earlier + step.kept;
            step.kept_so_far
        });
        let review = &mut credit.review;
        let total = |part: fn(&Kept) -> u32| review.kept_by_quarter.iter().map(part).sum();
        review.kept = Kept {
            land: total(|kept| kept.land),
            water: total(|kept| kept.water),
            mountain: total(|kept| kept.mountain),
        };
        review.cells = game.scores()[seat.index()];
        review.seen = review.cells + review.lost_to.iter().sum::<u32>();
        review.hours = hours_spent(walk, game.hours());
        review.barren_stretches = barren_stretches(walk);
        credit
    };
    let credit = Seat::all().zip(walks.iter_mut()).map(credit).collect();
    for loss in walks.iter_mut().flat_map(|walk| &mut walk.steps).flat_map(|step| &mut step.loss) {
        loss.hour = claimed_at[cells.index(loss.cell)];
    }
    credit
}

impl Credit {
    #[inline]
    fn keep(&mut self, step: &mut Step, terrain: Terrain, claim: Claim, quarter: usize) {
        let kept = &mut self.review.kept_by_quarter[quarter];
        step.kept += 1;
        kept.land += u32::from(terrain == Terrain::Land);
        kept.water += u32::from(terrain == Terrain::Water);
        kept.mountain += u32::from(terrain == Terrain::Mountain);
        let nearest_possible = u32::from(terrain != Terrain::Land);
        self.walked += u32::from(claim.distance.squared() == 0);
        self.loosely_held += u32::from(claim.distance.squared() > nearest_possible);
    }

    #[inline]
    fn lose(&mut self, step: &mut Step, sighting: &Sighting, claim: Claim) {
        let Sighting { cell, squared_distance, .. } = *sighting;
        if step.loss.is_none_or(|loss| squared_distance < loss.squared_distance) {
            step.loss = Some(Loss { cell, squared_distance, owner: claim.owner, hour: 0 });
        }
        self.lost_cell[claim.owner.index()] = Some(cell);
        self.review.lost_to[claim.owner.index()] += 1;
        let owners = claim.distance.squared();
        let excess = squared_distance - owners;
        // √own ≤ √owners + 1, squared twice.
        let is_within_a_cell = excess.saturating_sub(1).pow(2) <= 4 * owners;
        let margins = &mut self.review.lost_by;
        margins.tied += u32::from(excess == 0);
        margins.narrow += u32::from(excess > 0 && is_within_a_cell);
        margins.wide += u32::from(!is_within_a_cell);
    }
}

fn hours_spent(walk: &Walk, last: Hour) -> HoursSpent {
    let on_steps = |is_fruitful| {
        walk.steps.iter().filter(|step| (step.kept > 0) == is_fruitful).map(Step::hours).sum()
    };
    HoursSpent {
        fruitful: on_steps(true),
        fruitless: on_steps(false),
        known_ground: walk.known_ground.total(),
        blocked: walk.blocked.total(),
        waiting: walk.waiting.total(),
        unused: last.0 - walk.last_hour,
    }
}

fn barren_stretches(walk: &Walk) -> Vec<std::ops::Range<Hour>> {
    let fruitful = walk.steps.iter().filter(|step| step.kept > 0);
    let ends = [0].into_iter().chain(fruitful.clone().map(|step| step.to));
    let starts = fruitful.map(|step| step.from).chain([walk.last_hour]);
    ends.zip(starts)
        .filter(|(end, start)| end < start)
        .map(|(from, to)| Hour(from)..Hour(to))
        .collect()
}
