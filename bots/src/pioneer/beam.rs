//! Beam search over whole paths, hour by hour. Each path has its own layer of what its views cover,
//! so that it counts no cell twice.

use explorandum_core::Direction;

use super::views::{Spot, Views};
use crate::memory::Pool;

pub(super) const MAX_WIDTH: usize = 32;
/// The longest plan in hours, which is limited by the steps that a [`Path`] holds.
pub(super) const MAX_HOURS: u32 = 84;

const _: () =
    assert!(((MAX_HOURS / 2 + MAX_HOURS / HOURS_PER_CELL_APART) as usize) < Spot::SIDE / 2);

/// A step takes up to three hours, so paths of four hours are alive at once.
pub(super) const RING: usize = 4;

/// How many of an hour's paths may end close together. What counts as close grows with the hours.
pub(super) const NEIGHBOURS: u32 = 2;
pub(super) const HOURS_PER_CELL_APART: u32 = 5;

/// The weight of a gain that takes no time.
const FULL_WEIGHT: u32 = 1 << 12;
/// The discount rate, chosen so that a gain at the horizon weighs about a fifth as much.
const DISCOUNT_RATE: u32 = 6300;

/// The weight of a gain at each hour from the first on.
pub(super) fn discounts(horizon: u32) -> impl Iterator<Item = u32> {
    let rate = DISCOUNT_RATE / horizon;
    core::iter::successors(Some(FULL_WEIGHT), move |weight| {
        Some(weight - weight * rate / FULL_WEIGHT)
    })
    .skip(1)
}

/// A path of up to 42 steps: three bits each, the first lowest, and a set bit above the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path(u128);

impl Path {
    fn then(self, step: Direction) -> Self {
        // The step takes the place of the top bit, which moves up.
        Self(self.0 + ((7 + step as u128) << self.0.ilog2()))
    }
}

impl Default for Path {
    fn default() -> Self {
        Self(1)
    }
}

impl Iterator for Path {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        let first = (self.0 > 1).then(|| Direction::N.turned(self.0 as i32))?;
        self.0 >>= 3;
        Some(first)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    pub(super) path: Path,
    /// The sum of its gains, each discounted by its delay.
    pub(super) score: u32,
    end: Spot,
    /// The plan's layer is zero outside these indices.
    dirty: (u16, u16),
}

/// A plan of this hour, as one of an earlier hour and a step. A greater one is better: it has a
/// higher score, or else an earlier parent, or else an earlier step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(u64);

impl Candidate {
    /// Added to a candidate, this puts it above every score.
    const PINNED: u64 = 1 << 63;

    #[inline]
    fn new(score: u32, parent: usize, step: Direction, end: Spot) -> Self {
        let origin = !((parent as u16) << 3 | step as u16);
        Self(u64::from(score) << 32 | u64::from(origin) << 16 | u64::from(end.0))
    }

    fn score(self) -> u32 {
        ((self.0 & !Self::PINNED) >> 32) as u32
    }

    fn parent(self) -> usize {
        (!self.0 >> 19) as usize % MAX_WIDTH
    }

    fn step(self) -> Direction {
        Direction::N.turned((!self.0 >> 16) as i32)
    }

    fn end(self) -> Spot {
        Spot(self.0 as u16)
    }
}

pub(super) type Plans = [[Plan; MAX_WIDTH]; RING];
type Candidates = heapless::Vec<Candidate, { 8 * MAX_WIDTH }>;

pub(super) struct Beam<'a> {
    width: usize,
    /// The plans that end at each of the last hours, and how many there are.
    plans: &'a mut Plans,
    counts: [usize; RING],
    /// A layer for each of those plans.
    coverage: &'a mut [u8],
    layer_len: usize,
}

impl<'a> Beam<'a> {
    /// `coverage` has `RING * width` layers. The plans are lent, since a move would double their stack.
    #[inline]
    pub(super) fn new(
        width: usize,
        plans: &'a mut Plans,
        coverage: &'a mut [u8],
        layer_len: usize,
    ) -> Self {
        let unused = Plan { dirty: (0, layer_len as u16), ..Plan::default() };
        plans.as_flattened_mut().fill(unused);
        Self { width, plans, counts: [0; _], coverage, layer_len }
    }

    /// The best plan for `hours`. The start of `last_path` always stays in the beam, so that the
    /// explorer does not dither.
    pub(super) fn search<const PITCH: usize>(
        &mut self,
        views: &mut Views<'_, impl Pool, PITCH>,
        mut last_path: Path,
        hours: u32,
        horizon: u32,
    ) -> Plan {
        let mut best = Plan { end: Spot::HERE, dirty: (u16::MAX, 0), ..Plan::default() };
        (self.plans[0][0], self.counts[0]) = (best, 1);
        self.coverage[..self.layer_len].fill(0);
        // The next step of the last path, and the hour at which it ends.
        let mut pinned = last_path.next().map(|step| (step, step.hours()));
        let mut candidates = Candidates::new();
        for (hour, discount) in (1..=hours).zip(discounts(horizon)) {
            candidates.clear();
            self.expand::<2, PITCH>(views, hour, discount, &mut candidates);
            self.expand::<3, PITCH>(views, hour, discount, &mut candidates);
            if let Some((step, _)) = pinned.filter(|&(_, due)| due == hour) {
                // A pinned plan is the first of its hour.
                let next = candidates.iter_mut().find(|it| it.parent() == 0 && it.step() == step);
                pinned = next.and_then(|next| {
                    next.0 |= Candidate::PINNED;
                    last_path.next().map(|step| (step, hour + step.hours()))
                });
            }
            self.select(views, hour, &mut candidates);
            let now = hour as usize % RING;
            for plan in &self.plans[now][..self.counts[now]] {
                if plan.score > best.score {
                    best = *plan;
                }
            }
        }
        best
    }

    /// Scores every step of `HOURS` that ends at this hour.
    #[inline(never)]
    fn expand<const HOURS: u32, const PITCH: usize>(
        &self,
        views: &mut Views<'_, impl Pool, PITCH>,
        hour: u32,
        discount: u32,
        candidates: &mut Candidates,
    ) {
        let then = hour.wrapping_sub(HOURS) as usize % RING;
        for (parent, plan) in self.plans[then][..self.counts[then]].iter().enumerate() {
            let covered = &self.coverage[self.layer(then, parent)..][..self.layer_len];
            for quarter in 0..4 {
                let step = Direction::N.turned(2 * quarter + HOURS as i32 % 2);
                let end = plan.end.after(step);
                if let Some(view) = views.from(end) {
                    let gain = if view.is_walked { 0 } else { view.gain(covered) };
                    let score = plan.score + gain * discount / 256;
                    let _ = candidates.push(Candidate::new(score, parent, step, end));
                }
            }
        }
    }

    /// Makes plans of the best candidates, but not of many that end close together.
    #[inline(never)]
    fn select<const PITCH: usize>(
        &mut self,
        views: &mut Views<'_, impl Pool, PITCH>,
        hour: u32,
        candidates: &mut Candidates,
    ) {
        let now = hour as usize % RING;
        let spread = (hour / HOURS_PER_CELL_APART) as usize;
        let mut count = 0;
        // For each column and each row, a bit for every plan that ends close to it.
        let mut near = [[0u32; Spot::SIDE]; 2];
        candidates.sort_unstable();
        for &candidate in candidates.iter().rev() {
            let [x, y] = candidate.end().column_and_row();
            if (near[0][x] & near[1][y]).count_ones() >= NEIGHBOURS {
                continue;
            }
            for (near, along) in near.iter_mut().zip([x, y]) {
                near[along - spread..along + spread + 1]
                    .iter_mut()
                    .for_each(|plans| *plans |= 1 << count);
            }
            self.keep(views, hour, count, candidate);
            count += 1;
            if count == self.width {
                break;
            }
        }
        self.counts[now] = count;
    }

    /// Makes a candidate the plan of this hour and index.
    #[inline]
    fn keep<const PITCH: usize>(
        &mut self,
        views: &mut Views<'_, impl Pool, PITCH>,
        hour: u32,
        index: usize,
        candidate: Candidate,
    ) {
        let now = hour as usize % RING;
        let then = hour.wrapping_sub(candidate.step().hours()) as usize % RING;
        let parent = self.plans[then][candidate.parent()];
        let (from, to) = (self.layer(then, candidate.parent()), self.layer(now, index));
        let (low, high) = union(parent.dirty, self.plans[now][index].dirty);
        if low < high {
            let (low, high) = (usize::from(low), usize::from(high));
            self.coverage.copy_within(from + low..from + high, to + low);
        }
        let mut dirty = parent.dirty;
        if let Some(view) = views.from(candidate.end()) {
            view.add_to(&mut self.coverage[to..]);
            dirty = union(dirty, (view.span().start as u16, view.span().end as u16));
        }
        let path = parent.path.then(candidate.step());
        self.plans[now][index] =
            Plan { path, score: candidate.score(), end: candidate.end(), dirty };
    }

    /// Where a plan's layer starts.
    #[inline]
    fn layer(&self, ring: usize, index: usize) -> usize {
        (ring * self.width + index) * self.layer_len
    }
}

#[inline]
fn union(one: (u16, u16), other: (u16, u16)) -> (u16, u16) {
    (one.0.min(other.0), one.1.max(other.1))
}
