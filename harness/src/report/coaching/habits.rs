//! Adds up the reviews of a tournament's games.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::Result;
use explorandum_engine::{FindingKind, PlayerReview, Replay};

use crate::report::Results;
use crate::report::games::Game;
use crate::report::standings::Row;
use crate::util::{parallel, progress};

const LEADERS: usize = 3;
/// How many games are held in memory and reviewed at a time.
const BATCH: usize = 512;
/// A share of 1. Sums are whole numbers, so that the order of the games makes no difference.
const UNIT: f64 = (1 << 30) as f64;

/// A figure of a review, as a share of something.
pub(super) struct Measure {
    pub(super) key: &'static str,
    pub(super) label: &'static str,
    share: fn(&PlayerReview, &Replay) -> (u32, u32),
}

fn of_cells(cells: u32, replay: &Replay) -> (u32, u32) {
    (cells, replay.outcome().available())
}

fn of_hours(hours: u32, replay: &Replay) -> (u32, u32) {
    (hours, replay.end().hours().0)
}

pub(super) const MEASURES: [Measure; 9] = [
    Measure {
        key: "land",
        label: "Score from land",
        share: |hers, game| of_cells(hers.kept.land, game),
    },
    Measure {
        key: "water",
        label: "Score from water",
        share: |hers, game| of_cells(hers.kept.water, game),
    },
    Measure {
        key: "mountain",
        label: "Score from mountains",
        share: |hers, game| of_cells(hers.kept.mountain, game),
    },
    Measure {
        key: "lost",
        label: "Cells seen that were lost",
        share: |hers, _| (hers.seen - hers.cells, hers.seen),
    },
    Measure {
        key: "fruitless",
        label: "Hours on new ground that kept nothing",
        share: |hers, game| of_hours(hers.hours.fruitless, game),
    },
    Measure {
        key: "known_ground",
        label: "Hours on known ground",
        share: |hers, game| of_hours(hers.hours.known_ground, game),
    },
    Measure {
        key: "blocked",
        label: "Hours blocked",
        share: |hers, game| of_hours(hers.hours.blocked, game),
    },
    Measure {
        key: "waiting",
        label: "Hours waiting",
        share: |hers, game| of_hours(hers.hours.waiting, game),
    },
    Measure {
        key: "unused",
        label: "Hours unused",
        share: |hers, game| of_hours(hers.hours.unused, game),
    },
];

/// One entrant's reviews, or those of several.
#[derive(Clone, Default)]
pub(super) struct Habits {
    pub(super) games: u64,
    measures: [u64; MEASURES.len()],
    costs: BTreeMap<FindingKind, u64>,
}

impl Habits {
    fn of(review: &PlayerReview, replay: &Replay) -> Self {
        let share =
            |(part, whole): (u32, u32)| (UNIT * f64::from(part) / f64::from(whole.max(1))) as u64;
        let costs =
            review.findings.iter().map(|each| (each.kind, share(of_cells(each.cells, replay))));
        Self {
            games: 1,
            measures: MEASURES.map(|measure| share((measure.share)(review, replay))),
            costs: costs.collect(),
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.measures.iter_mut().zip(other.measures).for_each(|(sum, more)| *sum += more);
        other.costs.iter().for_each(|(&kind, cost)| *self.costs.entry(kind).or_default() += cost);
    }

    /// The mean of each of [`MEASURES`].
    pub(super) fn means(&self) -> [f64; MEASURES.len()] {
        self.measures.map(|sum| self.mean(sum))
    }

    pub(super) fn kinds(&self) -> impl Iterator<Item = FindingKind> {
        self.costs.keys().copied()
    }

    /// The score that a fault cost in a mean game.
    pub(super) fn cost(&self, kind: FindingKind) -> f64 {
        self.mean(self.costs.get(&kind).copied().unwrap_or(0))
    }

    fn mean(&self, sum: u64) -> f64 {
        sum as f64 / UNIT / self.games.max(1) as f64
    }
}

pub(crate) struct Study<'a> {
    pub(super) results: &'a Results,
    /// By entrant.
    pub(super) habits: Vec<Habits>,
    /// How many of each entrant's replays are damaged, or of another game.
    pub(super) unusable: Vec<u64>,
}

impl Results {
    /// The best three of those who rank above an entrant. The winner has the runners-up.
    pub(super) fn leaders(&self, entrant: usize) -> Vec<usize> {
        let Some(own) = self.standings.row(entrant).rank else { return Vec::new() };
        let leads = |row: &&Row| {
            row.entrant != entrant
                && !self.entrants[row.entrant].never_moved()
                && row.rank.is_some_and(|rank| rank < own || own == 1)
        };
        self.standings.overall.iter().filter(leads).take(LEADERS).map(|row| row.entrant).collect()
    }

    /// Reviews the games that one entrant's advice needs, or all of them.
    pub(crate) fn study(&self, only: Option<usize>) -> Result<Study<'_>> {
        let wanted = only.map(|entrant| [self.leaders(entrant), vec![entrant]].concat());
        let entrants = self.entrants.len();
        let (habits, unusable) = (vec![Habits::default(); entrants], vec![0; entrants]);
        let mut study = Study { results: self, habits, unusable };
        let bar =
            progress(self.standings.coverage.counted, "{wide_bar} {pos}/{len} games reviewed");
        let mut batch = Vec::new();
        self.games.for_each(|game| {
            bar.inc(1);
            let has =
                |wanted: &Vec<usize>| game.pairing.lineup.iter().any(|who| wanted.contains(who));
            if wanted.as_ref().is_none_or(has) {
                batch.push(game);
            }
            if batch.len() == BATCH { study.add(&std::mem::take(&mut batch)) } else { Ok(()) }
        })?;
        study.add(&batch)?;
        bar.finish_and_clear();
        Ok(study)
    }
}

impl Study<'_> {
    fn add(&mut self, games: &[Game]) -> Result<()> {
        let review = |replay: Replay| {
            Vec::from_iter(replay.review().players.iter().map(|player| Habits::of(player, &replay)))
        };
        parallel::run(
            std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            0..games.len() as u64,
            || (),
            |(), index| Ok(games[index as usize].replay().map(|replay| replay.map(review))),
            |index, seats| {
                for (seat, &entrant) in games[index as usize].pairing.lineup.iter().enumerate() {
                    match &seats {
                        Some(Ok(seats)) => self.habits[entrant].add(&seats[seat]),
                        Some(Err(_)) => self.unusable[entrant] += 1,
                        None => {}
                    }
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }
}
