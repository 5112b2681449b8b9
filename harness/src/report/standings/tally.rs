//! Adds games up, holding only the rounds that are not yet complete.

use std::collections::BTreeMap;

use super::summary::{Sample, Summary};
use crate::game::STATUS_OK;
use crate::store::Shard;
use crate::store::record::{Record, Seated};
use crate::store::schedule;
use crate::store::schedule::Pairing;

struct OpenRound {
    games_to_come: u64,
    samples: Vec<Sample>,
}

/// A group is the whole tournament, or one map, range or length, in that order.
pub(super) struct Tally {
    shape: [usize; 3],
    entrants: usize,
    shards: Vec<Shard>,
    open: BTreeMap<u64, OpenRound>,
    /// By group, then entrant.
    summaries: Vec<Summary>,
}

impl Tally {
    pub(super) fn new(shape: [usize; 3], entrants: usize, shards: Vec<Shard>) -> Self {
        let summaries = vec![Summary::default(); (1 + shape.iter().sum::<usize>()) * entrants];
        Self { shape, entrants, shards, open: BTreeMap::new(), summaries }
    }

    /// Each game must come once. Of one that is not `counted`, only the failures are.
    pub(super) fn add(&mut self, record: &Record, pairing: &Pairing, is_counted: bool) {
        let [map, range, hours] = schedule::split(pairing.setting, self.shape);
        let groups =
            [0, 1 + map, 1 + self.shape[0] + range, 1 + self.shape[0] + self.shape[1] + hours];
        let round = self.open.entry(pairing.round).or_insert_with(|| {
            let size = (self.shape.iter().product::<usize>() * self.entrants) as u64;
            let games = pairing.round * size..(pairing.round + 1) * size;
            let expected =
                games.filter(|&game| self.shards.iter().any(|shard| shard.contains(game)));
            OpenRound {
                games_to_come: expected.count() as u64,
                samples: vec![Sample::default(); self.summaries.len()],
            }
        });
        let players = &record.report.players;
        // Nobody is first in a game for one.
        let most =
            players.iter().map(|seated| seated.player.cells).max().filter(|_| players.len() > 1);
        for Seated { entrant, player } in players {
            for index in groups.map(|group| group * self.entrants + entrant) {
                let summary = &mut self.summaries[index];
                summary.failures += u64::from(player.status != STATUS_OK);
                if !is_counted {
                    continue;
                }
                round.samples[index].add(player.cells, record.report.available);
                summary.firsts += u64::from(Some(player.cells) == most);
                summary.moves += u64::from(player.moves);
                let think = (player.think_ms.unwrap_or(0.0) * 1e3).round() as u64;
                summary.think_microseconds = summary.think_microseconds.saturating_add(think);
            }
        }
        round.games_to_come = round.games_to_come.saturating_sub(is_counted.into());
        if round.games_to_come == 0 {
            self.close(pairing.round);
        }
    }

    fn close(&mut self, round: u64) {
        let Some(OpenRound { games_to_come, samples }) = self.open.remove(&round) else { return };
        for (summary, sample) in self.summaries.iter_mut().zip(samples) {
            summary.add_round(sample, games_to_come == 0);
        }
    }

    /// Each group's summaries, by entrant.
    pub(super) fn finish(mut self) -> Vec<Vec<Summary>> {
        while let Some(&round) = self.open.keys().next() {
            self.close(round);
        }
        self.summaries.chunks(self.entrants).map(Vec::from).collect()
    }
}
