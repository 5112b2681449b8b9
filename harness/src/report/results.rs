//! Adds up the games that count: the standings, and each entrant's settings, games and failures.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::failures::Failures;
use super::games::{Game, Games};
use super::standings::{Sample, Standings, Tally};
use crate::entrant::names;
use crate::util::Usage;

/// How many of an entrant's worst games are kept, and how many of its best.
const KEPT_GAMES: usize = 3;

pub(crate) struct Results {
    pub(crate) standings: Standings,
    pub(super) games: Games,
    pub(super) entrants: Vec<EntrantResults>,
    /// Everyone's scores, by setting.
    pub(super) field: HashMap<usize, Sample>,
}

#[derive(Clone, Default)]
pub(super) struct EntrantResults {
    pub(super) by_setting: BTreeMap<usize, Sample>,
    /// Its worst few games and then its best few, in rising order.
    pub(super) extremes: Vec<Appearance>,
    /// Its lowest and highest score.
    pub(super) score_range: Option<[f64; 2]>,
    pub(super) failures: Failures,
    /// Whether it got as far as a move, or to the end of a game.
    has_played: bool,
}

/// One entrant in one game.
#[derive(Clone)]
pub(super) struct Appearance {
    pub(super) game: Arc<Game>,
    pub(super) seat: usize,
    pub(super) score: f64,
    /// The mean score in that game.
    pub(super) field: f64,
}

impl Results {
    /// Reads a tournament's folder, or those of its shards.
    pub(crate) fn read(folders: &[PathBuf]) -> Result<Self> {
        let (games, coverage) = Games::open(folders)?;
        let mut tally = Tally::new(&games);
        let mut entrants = vec![EntrantResults::default(); games.names.len()];
        let mut field = HashMap::<usize, Sample>::new();
        games.for_each(|game| {
            tally.add(&game);
            let seats = game.players().len();
            let mean = (0..seats).map(|seat| game.score(seat)).sum::<f64>() / seats as f64;
            let game = Arc::new(game);
            for (seat, seated) in game.players().iter().enumerate() {
                let everyone = field.entry(game.pairing.setting).or_default();
                everyone.add(seated.player.cells, game.record.report.available);
                let score = game.score(seat);
                let appearance = Appearance { game: game.clone(), seat, score, field: mean };
                entrants[seated.entrant].add(appearance);
            }
            Ok(())
        })?;
        let standings = Standings::new(&games, coverage, &tally.finish(), &entrants);
        Ok(Self { standings, games, entrants, field })
    }

    pub(crate) fn find(&self, name: Option<&str>) -> Result<usize, Usage> {
        names::find(&self.games.names, name, "--entrant")
    }
}

impl EntrantResults {
    fn add(&mut self, appearance: Appearance) {
        let Appearance { game, seat, score, .. } = &appearance;
        let player = &game.players()[*seat].player;
        let setting = self.by_setting.entry(game.pairing.setting).or_default();
        setting.add(player.cells, game.record.report.available);
        self.failures.add(game.record.game, player);
        self.has_played |= player.moves > 0 || player.failure.is_none();
        let [low, high] = self.score_range.unwrap_or([*score; 2]);
        self.score_range = Some([low.min(*score), high.max(*score)]);

        // Games come in any order, so their numbers settle ties.
        let merit =
            |each: &Appearance| (each.score - each.field, each.score, each.game.record.game);
        let place = self.extremes.partition_point(|worse| merit(worse) < merit(&appearance));
        self.extremes.insert(place, appearance);
        if self.extremes.len() > 2 * KEPT_GAMES {
            self.extremes.remove(KEPT_GAMES);
        }
    }

    /// The very worst first.
    pub(super) fn worst_games(&self) -> &[Appearance] {
        &self.extremes[..self.extremes.len().min(KEPT_GAMES)]
    }

    /// Whether it failed before its first move in every game, as a bot that did not build does.
    pub(super) fn never_moved(&self) -> bool {
        !self.has_played && !self.extremes.is_empty()
    }
}
