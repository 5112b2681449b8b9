//! A game's result, as it is written in JSON.

use explorandum_engine::{Game, Outcome};
use serde::{Deserialize, Serialize};

use crate::bot::{Failure, FailureReport, Player};
use crate::util::{json, text};

pub(crate) const STATUS_OK: &str = "ok";

/// The object that `play --json` prints. Its keys are stable, and its strings are safe to print.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameReport<P = PlayerReport> {
    pub(crate) map: String,
    pub(crate) range: serde_json::Number,
    pub(crate) hours: u32,
    pub(crate) seed: u64,
    pub(crate) available: u32,
    pub(crate) digest: String,
    pub(crate) players: Vec<P>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlayerReport {
    pub(crate) name: String,
    pub(crate) start: [i32; 2],
    pub(crate) cells: u32,
    pub(crate) score: f64,
    pub(crate) moves: u32,
    pub(crate) blocked: u32,
    pub(crate) status: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) think_ms: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<FailureReport>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) dropped_notes: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) stopped_reading: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl GameReport {
    /// Reports `game` at its current hour, with the failures in `outcome` that have happened by then.
    pub(crate) fn new<'n>(
        game: &Game,
        names: impl Iterator<Item = &'n str>,
        outcome: &Outcome,
    ) -> Self {
        let seats = names.zip(game.explorers()).zip(game.scores()).zip(outcome.seats());
        let players = seats.map(|(((name, explorer), &cells), seat)| {
            let failure = seat.failure.filter(|&(_, hour)| hour <= game.hour());
            PlayerReport {
                // This is longer than a name's limit, to fit a `#2`.
                name: text::printable(name, 50),
                start: [explorer.start.x, explorer.start.y],
                cells,
                score: json::rounded(f64::from(cells) / f64::from(outcome.available().max(1)), 4),
                moves: explorer.moves,
                blocked: explorer.blocked,
                status: failure.map_or(STATUS_OK, |(fault, _)| fault.name()).into(),
                think_ms: None,
                failure: failure
                    .map(|(_, hour)| FailureReport { hour: hour.0, ..Default::default() }),
                dropped_notes: seat.dropped_notes,
                stopped_reading: false,
            }
        });
        Self {
            map: text::printable(game.map().name(), 80),
            range: json::range(game.range()),
            hours: game.hours().0,
            seed: game.seed(),
            available: outcome.available(),
            digest: outcome.digest().to_string(),
            players: players.collect(),
        }
    }
}

impl<P> GameReport<P> {
    /// Converts each player's report to another type.
    pub(crate) fn map_players<Q>(self, convert: impl FnMut(P) -> Q) -> GameReport<Q> {
        let Self { map, range, hours, seed, available, digest, players } = self;
        let players = players.into_iter().map(convert).collect();
        GameReport { map, range, hours, seed, available, digest, players }
    }
}

impl PlayerReport {
    /// Adds the details that a replay does not store.
    pub(crate) fn add_live_details(&mut self, player: &Player, failure: Option<Failure>) {
        self.think_ms = Some(json::rounded(player.think_time().as_secs_f64() * 1e3, 3));
        self.stopped_reading = player.stopped_reading();
        self.failure = failure.map(|failure| failure.report);
    }
}
