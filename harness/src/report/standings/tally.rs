//! Adds games up, holding only the rounds that are not yet complete.

use std::collections::BTreeMap;
use std::ops::Range;

use super::summary::{Sample, Summary};
use crate::game::STATUS_OK;
use crate::report::games::{Game, Games};
use crate::store::record::Seated;
use crate::store::schedule;

/// A round's number, and in a gauntlet its entrant. Separate keys let a round close without waiting
/// for a newcomer's games.
type RoundKey = (u64, Option<usize>);

struct OpenRound {
    games_left: usize,
    is_whole: bool,
    /// The bots that play in this round.
    bots: Range<usize>,
    /// The samples, indexed by bot and then by group.
    samples: Vec<Sample>,
}

/// Sums results by group. The groups are the whole tournament, then each map, range and length.
pub(in crate::report) struct Tally {
    shape: [usize; 3],
    open: BTreeMap<RoundKey, OpenRound>,
    /// The summaries, indexed by group and then by bot.
    summaries: Vec<Vec<Summary>>,
}

impl Tally {
    pub(in crate::report) fn new(games: &Games) -> Self {
        let shape = games.manifest.settings.shape();
        let group = vec![Summary::default(); games.names.len()];
        Self {
            shape,
            open: BTreeMap::new(),
            summaries: vec![group; 1 + shape.iter().sum::<usize>()],
        }
    }

    /// Adds a game, which must not have been added before.
    pub(in crate::report) fn add(&mut self, games: &Games, Game { record, pairing, .. }: &Game) {
        let [map, range, hours] = schedule::split(pairing.setting, self.shape);
        let groups =
            [0, 1 + map, 1 + self.shape[0] + range, 1 + self.shape[0] + self.shape[1] + hours];
        let (owner, group_count) = (games.owner(record.game), self.summaries.len());
        let round = self.open.entry((pairing.round, owner)).or_insert_with(|| {
            let (games_left, is_whole) = games.counted_in(pairing.round, owner);
            let bots = owner.map_or(games.entrants(), |bot| bot..bot + 1);
            let samples = vec![Sample::default(); bots.len() * group_count];
            OpenRound { games_left, is_whole, bots, samples }
        });
        let players = &record.report.players;
        // Nobody is first in a game for one.
        let most =
            players.iter().map(|seated| seated.player.cells).max().filter(|_| players.len() > 1);
        for Seated { entrant, player } in
            players.iter().filter(|it| round.bots.contains(&it.entrant))
        {
            for group in groups {
                let summary = &mut self.summaries[group][*entrant];
                let index = (entrant - round.bots.start) * group_count + group;
                summary.failures += u64::from(player.status != STATUS_OK);
                round.samples[index].add(player.cells, record.report.available);
                summary.firsts += u64::from(Some(player.cells) == most);
                // `think_ms` includes a failed turn, so count that turn, but only for a bot that made a move.
                if player.moves > 0 {
                    summary.turns += u64::from(player.moves) + u64::from(player.failure.is_some());
                    let think_time = (player.think_ms.unwrap_or(0.0) * 1e3).round() as u64;
                    summary.think_microseconds =
                        summary.think_microseconds.saturating_add(think_time);
                }
            }
        }
        round.games_left = round.games_left.saturating_sub(1);
        if round.games_left == 0 {
            self.close((pairing.round, owner));
        }
    }

    fn close(&mut self, key: RoundKey) {
        let Some(OpenRound { games_left, is_whole, bots, samples }) = self.open.remove(&key) else {
            return;
        };
        for (bot, samples) in bots.zip(samples.chunks(self.summaries.len())) {
            for (group, &sample) in self.summaries.iter_mut().zip(samples) {
                group[bot].add_round(sample, is_whole && games_left == 0);
            }
            if let (round, Some(_)) = key {
                self.summaries[0][bot].round_scores.add(round, samples[0]);
            }
        }
    }

    /// Returns each group's summaries, by bot.
    pub(in crate::report) fn finish(mut self) -> Vec<Vec<Summary>> {
        while let Some(&key) = self.open.keys().next() {
            self.close(key);
        }
        self.summaries
    }
}
