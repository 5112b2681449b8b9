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
    /// The results by bot. A bot of the field has only its failures.
    pub(super) entrants: Vec<EntrantResults>,
    /// The scores of all the entrants, by setting.
    everyone: HashMap<usize, Sample>,
}

#[derive(Clone, Default)]
pub(super) struct EntrantResults {
    pub(super) by_setting: BTreeMap<usize, Sample>,
    /// The field's scores in this entrant's games, by setting.
    rivals: HashMap<usize, Sample>,
    /// The entrant's worst few games and then its best few, in ascending order.
    pub(super) extremes: Vec<Appearance>,
    /// The entrant's lowest and highest score.
    pub(super) score_range: Option<[f64; 2]>,
    pub(super) failures: Failures,
    /// Whether the entrant ever made a move or finished a game.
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
        let (mut games, mut coverage) = Games::open(folders)?;
        let mut tally = Tally::new(&games);
        let mut entrants = vec![EntrantResults::default(); games.names.len()];
        let mut everyone = HashMap::<usize, Sample>::new();
        games.count(&mut coverage, |games, game| {
            tally.add(games, &game);
            let seats = game.players().len();
            let mean = (0..seats).map(|seat| game.score(seat)).sum::<f64>() / seats as f64;
            let (game, field) = (Arc::new(game), games.entrants().start);
            for (seat, seated) in game.players().iter().enumerate() {
                let own = &mut entrants[seated.entrant];
                own.failures.add(game.record.game, &seated.player);
                if seated.entrant >= field {
                    let all = everyone.entry(game.pairing.setting).or_default();
                    all.add(seated.player.cells, game.record.report.available);
                    let score = game.score(seat);
                    own.add(Appearance { game: game.clone(), seat, score, field: mean }, field);
                }
            }
        })?;
        let failures = Vec::from_iter(entrants.iter().map(|entrant| &entrant.failures));
        let standings = Standings::new(&games, coverage, &tally.finish(), &failures);
        Ok(Self { standings, games, entrants, everyone })
    }

    pub(crate) fn find(&self, name: Option<&str>) -> Result<usize, Usage> {
        let entrants = self.games.entrants();
        Ok(entrants.start + names::find(&self.games.names[entrants], name, "--entrant")?)
    }

    /// Returns the field's mean in an entrant's games of one setting, or everyone's mean if there
    /// is no field.
    pub(super) fn field_mean(&self, entrant: usize, setting: usize) -> f64 {
        self.entrants[entrant].rivals.get(&setting).unwrap_or(&self.everyone[&setting]).mean()
    }
}

impl EntrantResults {
    /// Adds one game. `field` is the number of bots in the field.
    fn add(&mut self, appearance: Appearance, field: usize) {
        let Appearance { game, seat, score, .. } = &appearance;
        let player = &game.players()[*seat].player;
        let setting = self.by_setting.entry(game.pairing.setting).or_default();
        setting.add(player.cells, game.record.report.available);
        for rival in game.players().iter().filter(|seated| seated.entrant < field) {
            let rivals = self.rivals.entry(game.pairing.setting).or_default();
            rivals.add(rival.player.cells, game.record.report.available);
        }
        self.has_played |= player.moves > 0 || player.failure.is_none();
        let [low, high] = self.score_range.unwrap_or([*score; 2]);
        self.score_range = Some([low.min(*score), high.max(*score)]);

        // Games come in any order, so their numbers break ties.
        let sort_key =
            |each: &Appearance| (each.score - each.field, each.score, each.game.record.game);
        let place = self.extremes.partition_point(|worse| sort_key(worse) < sort_key(&appearance));
        self.extremes.insert(place, appearance);
        if self.extremes.len() > 2 * KEPT_GAMES {
            self.extremes.remove(KEPT_GAMES);
        }
    }

    /// Returns the entrant's worst games, worst first.
    pub(super) fn worst_games(&self) -> &[Appearance] {
        &self.extremes[..self.extremes.len().min(KEPT_GAMES)]
    }

    /// Returns whether the bot failed before its first move in every game, as one that did not build does.
    pub(super) fn never_moved(&self) -> bool {
        !self.has_played && !self.extremes.is_empty()
    }
}
