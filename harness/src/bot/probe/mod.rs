//! Short games that check whether a bot follows the protocol.

mod greeting;
mod trial;

use std::iter;
use std::time::Duration;

use anyhow::{Result, bail};
use explorandum_engine::{Fault, Game, Hour, Map, Range, Starts};
use explorandum_maps::Bundled;
use serde::Serialize;

use crate::bot::serial::Troubleshooter;
use crate::bot::{Entrant, FailureReport, Player, RunConfig, Session};
pub(crate) use greeting::{HelloOutcome, say_hello};
use trial::Trial;

const MIN_TIMEOUT: Duration = Duration::from_millis(300);

/// The seed of every probe game.
pub(crate) const SEED: u64 = 4;

/// The settings of a probe game. The bot has the last seat and `random` the others, and all share a
/// start, so that the bot meets them.
pub(crate) struct Setting {
    pub(crate) map: Map,
    pub(crate) range: Range,
    pub(crate) hours: Hour,
    pub(crate) players: usize,
}

impl Setting {
    pub(crate) fn game(&self) -> Result<Game> {
        Ok(Game::new(&self.map, self.range, self.hours, SEED, Starts::Shared(self.players))?)
    }
}

/// A [`Setting`] that can be written as a constant.
#[derive(Clone, Copy)]
struct GameSpec {
    /// The name of a bundled map, or a map as text.
    map: &'static str,
    range: &'static str,
    hours: u32,
    players: usize,
}

impl GameSpec {
    fn setting(&self) -> Setting {
        const VALID: &str = "the probes' own settings are valid";
        let drawn = || explorandum_maps::parse(self.map.as_bytes()).expect(VALID).island;
        let map = Map::new(self.map, Bundled::find(self.map).map_or_else(drawn, Bundled::island));
        let range = self.range.parse().expect(VALID);
        Setting { map, range, hours: Hour(self.hours), players: self.players }
    }
}

const ORDINARY: GameSpec = GameSpec { map: "tiny", range: "3", hours: 60, players: 3 };

/// An extension to the protocol that a later release might send.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extension {
    None,
    Fields,
    Lines,
}

pub(crate) struct Probe {
    pub(crate) name: &'static str,
    /// What the bot must handle to pass. Unless it is empty, it replaces the failure's fix.
    hint: &'static str,
    specs: &'static [GameSpec],
    extension: Extension,
}

const fn probe(name: &'static str, specs: &'static [GameSpec], hint: &'static str) -> Probe {
    Probe { name, hint, specs, extension: Extension::None }
}

/// The short probes. If the first fails, the rest are skipped.
pub(crate) const PROBES: [Probe; 8] = [
    probe("an ordinary game", &[ORDINARY], ""),
    probe(
        "range 0",
        &[GameSpec { range: "0", hours: 20, players: 1, ..ORDINARY }],
        "at range 0 the view is one cell; find open steps in `around`",
    ),
    probe(
        "range 2.5",
        &[GameSpec { range: "2.5", hours: 20, ..ORDINARY }],
        "`range` may have decimals; `radius` is the whole number",
    ),
    probe(
        "range 64",
        &[GameSpec { map: "plain", range: "64", hours: 10, players: 32 }],
        "at range 64 with 32 players a turn is a line of 17 KB; read whole lines, of any length",
    ),
    probe(
        "an island of one cell",
        &[GameSpec { map: "S", hours: 6, players: 1, ..ORDINARY }],
        "there may be no open step; answer `move WAIT` or `retire`",
    ),
    Probe {
        extension: Extension::Fields,
        ..probe(
            "unknown fields",
            &[ORDINARY],
            "a line may end in fields that are new to you; skip them",
        )
    },
    Probe {
        extension: Extension::Lines,
        ..probe(
            "unknown lines",
            &[ORDINARY],
            "a line may have a keyword that is new to you; skip it without answering",
        )
    },
    probe(
        "a second hello",
        &[
            GameSpec { hours: 0, ..ORDINARY },
            ORDINARY,
            GameSpec { map: "haven", range: "5", ..ORDINARY },
        ],
        "another `hello` may follow `end`; keep reading until the input ends, and start afresh at each `hello`",
    ),
];

/// The last probe, which plays the settings from the command line.
const WHOLE_GAME: Probe = probe("a whole game", &[], "");

fn start_session(entrant: &Entrant, config: &RunConfig) -> Result<Box<Session>> {
    match entrant.start(&config.containment)? {
        Player::External(session) => Ok(session),
        _ => bail!("an in-process bot has no protocol to probe"),
    }
}

/// Returns the setting of the first probe.
pub(crate) fn ordinary_game() -> Setting {
    ORDINARY.setting()
}

/// The result of one probe. Its strings are safe to print.
#[derive(Debug, Serialize)]
pub(crate) struct Verdict {
    pub(crate) name: &'static str,
    pub(crate) passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<FailureReport>,
    /// Warnings about behaviour that is allowed, but probably unintended.
    pub(crate) advice: Vec<String>,
    /// The name from `ready`, which is not safe to print.
    #[serde(skip)]
    pub(crate) own_name: String,
    #[serde(skip)]
    unanswered: Option<Request>,
}

#[derive(Clone, Copy, Debug)]
enum Request {
    Hello,
    Turn { radius: u32, length: usize },
}

impl Probe {
    /// Runs the probe. An error is never the bot's fault.
    pub(crate) fn run(&self, entrant: &Entrant, config: &RunConfig) -> Result<Verdict> {
        let games = self.specs.iter().map(|spec| spec.setting().game());
        self.play(games.collect::<Result<_>>()?, entrant, config)
    }

    fn play(&self, games: Vec<Game>, entrant: &Entrant, config: &RunConfig) -> Result<Verdict> {
        let mut trial = Trial::start(entrant, config, self.extension)?;
        let played = games.into_iter().try_for_each(|game| trial.play(game));
        let failure = played.and_then(|()| trial.finish()).err();
        let is_late = failure.as_ref().is_some_and(|failure| failure.fault == Fault::Timeout);
        let mut failure = failure.map(|failure| failure.report);
        if let Some(failure) = failure.as_mut().filter(|_| !self.hint.is_empty()) {
            failure.fix = self.hint.into();
        }
        Ok(Verdict {
            name: self.name,
            passed: failure.is_none(),
            failure,
            advice: trial.advice,
            own_name: trial.own_name,
            unanswered: trial.request.filter(|_| is_late),
        })
    }
}

/// Runs the probes, calling `report` with each verdict and the earlier ones. It stops if the first fails.
pub(crate) fn run_all(
    entrant: &Entrant,
    config: &RunConfig,
    whole_game: &Setting,
    mut report: impl FnMut(&mut Verdict, &[Verdict]) -> Result<()>,
) -> Result<Vec<Verdict>> {
    let mut verdicts: Vec<Verdict> = Vec::new();
    let short = PROBES.iter().map(|probe| probe.run(entrant, config));
    let whole = iter::once_with(|| WHOLE_GAME.play(vec![whole_game.game()?], entrant, config));
    for verdict in short.chain(whole) {
        let mut verdict = verdict?;
        verdict.troubleshoot_board(entrant, config);
        report(&mut verdict, &verdicts)?;
        verdicts.push(verdict);
        if !verdicts[0].passed {
            break;
        }
    }
    Ok(verdicts)
}

impl Verdict {
    /// Tests a board that did not answer, and replaces the fix with any cause that it finds.
    fn troubleshoot_board(&mut self, entrant: &Entrant, config: &RunConfig) {
        let (Some(device), Some(failure)) = (entrant.device(), &mut self.failure) else { return };
        let timeout = Duration::from_millis(config.time.turn_ms.into()).max(MIN_TIMEOUT);
        let cause = match self.unanswered {
            Some(Request::Hello) => Troubleshooter::of(device).unanswered_hello(),
            Some(Request::Turn { radius, length }) => {
                Troubleshooter::of(device).unanswered_turn(radius, length, timeout)
            }
            None => None,
        };
        if let Some(cause) = cause {
            failure.fix = cause;
        }
    }
}
