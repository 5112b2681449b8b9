//! Adds up the reviews of a tournament's games.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::Result;
use explorandum_engine::Replay;

use super::totals::{Samples, Totals};
use crate::report::Results;
use crate::report::games::Game;
use crate::report::standings::Row;
use crate::util::{parallel, progress};

const LEADERS: usize = 3;
/// How many games are held in memory and reviewed at a time.
const BATCH: usize = 512;

pub(crate) struct Study<'a> {
    pub(super) results: &'a Results,
    /// By entrant.
    pub(super) samples: Vec<Samples>,
    /// How many of each entrant's replays are damaged, or of another game.
    pub(super) unusable: Vec<u64>,
}

impl Results {
    /// The best three of those who rank above an entrant. The winner has the runners-up, and the
    /// only entrant of a gauntlet has the field.
    pub(super) fn leaders(&self, entrant: usize) -> Vec<usize> {
        if self.games.entrants().len() == 1 {
            return (0..entrant).collect();
        }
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
        let (samples, unusable) = (vec![Samples::default(); entrants], vec![0; entrants]);
        let mut study = Study { results: self, samples, unusable };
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
            Vec::from_iter(replay.review().players.iter().map(|player| Totals::of(player, &replay)))
        };
        parallel::run(
            std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            0..games.len() as u64,
            || (),
            |(), index| Ok(games[index as usize].replay().map(|replay| replay.map(review))),
            |index, seats| {
                let pairing = &games[index as usize].pairing;
                let sample = (pairing.round, pairing.setting);
                for (seat, &entrant) in pairing.lineup.iter().enumerate() {
                    match &seats {
                        Some(Ok(seats)) => self.samples[entrant].add(sample, &seats[seat]),
                        Some(Err(_)) => self.unusable[entrant] += 1,
                        None => {}
                    }
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }
}
