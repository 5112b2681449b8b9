//! Adds games up, holding only the rounds that are not yet complete.

use std::collections::BTreeMap;

use super::summary::{Sample, Summary};
use crate::game::STATUS_OK;
use crate::report::games::{Game, Games};
use crate::store::record::Seated;
use crate::store::schedule;

struct OpenRound {
    games_to_come: usize,
    is_whole: bool,
    samples: Vec<Sample>,
}

/// A group is the whole tournament, or one map, range or length, in that order.
pub(in crate::report) struct Tally<'a> {
    games: &'a Games,
    shape: [usize; 3],
    entrants: usize,
    open: BTreeMap<u64, OpenRound>,
    /// By group, then entrant.
    summaries: Vec<Summary>,
}

impl<'a> Tally<'a> {
    pub(in crate::report) fn new(games: &'a Games) -> Self {
        let (shape, entrants) = (games.manifest.settings.shape(), games.names.len());
        let summaries = vec![Summary::default(); (1 + shape.iter().sum::<usize>()) * entrants];
        Self { games, shape, entrants, open: BTreeMap::new(), summaries }
    }

    /// Each game must come once.
    pub(in crate::report) fn add(&mut self, Game { record, pairing, .. }: &Game) {
        let [map, range, hours] = schedule::split(pairing.setting, self.shape);
        let groups =
            [0, 1 + map, 1 + self.shape[0] + range, 1 + self.shape[0] + self.shape[1] + hours];
        let round = self.open.entry(pairing.round).or_insert_with(|| {
            let (games_to_come, is_whole) = self.games.counted_in(pairing.round);
            let samples = vec![Sample::default(); self.summaries.len()];
            OpenRound { games_to_come, is_whole, samples }
        });
        let players = &record.report.players;
        // Nobody is first in a game for one.
        let most =
            players.iter().map(|seated| seated.player.cells).max().filter(|_| players.len() > 1);
        for Seated { entrant, player } in players {
            for index in groups.map(|group| group * self.entrants + entrant) {
                let summary = &mut self.summaries[index];
                summary.failures += u64::from(player.status != STATUS_OK);
                round.samples[index].add(player.cells, record.report.available);
                summary.firsts += u64::from(Some(player.cells) == most);
                // The time of a turn on which it failed is in `think_ms`, but says nothing by itself.
                if player.moves > 0 {
                    summary.turns += u64::from(player.moves) + u64::from(player.failure.is_some());
                    let think = (player.think_ms.unwrap_or(0.0) * 1e3).round() as u64;
                    summary.think_microseconds = summary.think_microseconds.saturating_add(think);
                }
            }
        }
        round.games_to_come = round.games_to_come.saturating_sub(1);
        if round.games_to_come == 0 {
            self.close(pairing.round);
        }
    }

    fn close(&mut self, round: u64) {
        let Some(OpenRound { games_to_come, is_whole, samples }) = self.open.remove(&round) else {
            return;
        };
        for (summary, sample) in self.summaries.iter_mut().zip(samples) {
            summary.add_round(sample, is_whole && games_to_come == 0);
        }
    }

    /// Each group's summaries, by entrant.
    pub(in crate::report) fn finish(mut self) -> Vec<Vec<Summary>> {
        while let Some(&round) = self.open.keys().next() {
            self.close(round);
        }
        self.summaries.chunks(self.entrants).map(Vec::from).collect()
    }
}
