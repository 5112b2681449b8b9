//! Plays one probe's games with one process or device.

use std::fmt::Display;

use anyhow::Result;
use explorandum_engine::{Action, Bot, Fault, Game, Hour, NoNotes, Random, Seat};
use explorandum_protocol::{End, Hello, TurnLine};

use super::{Extension, Request};
use crate::bot::serial::Symptom;
use crate::bot::{Entrant, Failure, FailureReport, Limit, RunConfig, Session, TimeLimits};
use crate::util::text;

pub(super) struct Trial {
    bot: Box<Session>,
    limits: TimeLimits,
    extension: Extension,
    last_hour: Hour,
    has_retired: bool,
    /// The latest request that the bot was sent.
    pub(super) request: Option<Request>,
    pub(super) own_name: String,
    pub(super) advice: Vec<String>,
}

impl Trial {
    pub(super) fn start(
        entrant: &Entrant,
        config: &RunConfig,
        extension: Extension,
    ) -> Result<Self> {
        let bot = super::start_session(entrant, config)?;
        Ok(Self {
            bot,
            limits: config.time,
            extension,
            last_hour: Hour(0),
            has_retired: false,
            request: None,
            own_name: String::new(),
            advice: Vec::new(),
        })
    }

    /// Plays a game with the bot in the last seat and `random` in the others.
    pub(super) fn play(&mut self, mut game: Game) -> Result<(), Failure> {
        let briefing = *game.briefings().last().expect("a game has a player");
        let seat = briefing.seat;
        let hello = Hello::new(briefing, self.limits.turn_ms, self.limits.game_ms);
        let hello = self.extend(hello);
        self.request = Some(Request::Hello);
        let greeting = self.bot.greet(hello, Limit::Ready(self.limits.ready_ms), &mut NoNotes)?;
        (self.own_name, self.has_retired) = (greeting.name, greeting.retires);

        self.take_turns(&mut game, seat)?;
        let blocked = game.explorers()[seat.index()].blocked;
        if blocked > 0 {
            self.advice.push(
                "it walked into water or mountain; a step is open where `around` has a `.`".into(),
            );
        }
        let end = End::new(game.scores()[seat.index()], game.available());
        let end = self.extend(end);
        self.bot.notify(end);
        self.last_hour = game.hours();
        Ok(())
    }

    fn take_turns(&mut self, game: &mut Game, own_seat: Seat) -> Result<(), Failure> {
        let rival = |briefing| {
            let mut rival = Random::default();
            rival.begin(briefing);
            rival
        };
        let mut rivals = Vec::from_iter(game.briefings().iter().map(rival));
        while let Some((seat, observation)) = game.turn() {
            let action = if seat != own_seat {
                rivals[seat.index()].turn(&observation, &mut NoNotes)
            } else if self.has_retired {
                Action::Retire
            } else {
                let turn = self.extend(TurnLine(&observation));
                let radius = observation.view.radius();
                self.request = Some(Request::Turn { radius, length: turn.len() });
                let action = self.bot.ask(turn, observation.hour, self.limits, &mut NoNotes)?;
                self.has_retired = action == Action::Retire;
                action
            };
            game.submit(action).expect("it is someone's turn");
        }
        Ok(())
    }

    /// Closes the bot's input, collects advice, and fails if the bot printed extra moves.
    pub(super) fn finish(&mut self) -> Result<(), Failure> {
        let shutdown = self.bot.close();
        if let Some(line) = &self.bot.quirks.first_stray {
            self.advice.push(match Symptom::in_text(line) {
                Some(Symptom::Echo) => "it echoes what it is sent, which takes time".into(),
                _ => format!(
                    "it printed {}, which is not a reply; print debug output to stderr",
                    text::quoted(line)
                ),
            });
        }
        if self.bot.quirks.omits_hour {
            self.advice
                .push("add `hour=H` to each move, to be told if it ever gets out of step".into());
        }
        if shutdown.is_still_running {
            self.advice.push(
                "it did not exit when its input ended, which adds a second to each game".into(),
            );
        }
        if shutdown.extra_moves == 0 {
            return Ok(());
        }
        let extra = text::count(shutdown.extra_moves, "move");
        let fix = "print exactly one move for each `turn` line, and none for any other line";
        let report =
            FailureReport::new(format!("printed {extra} more than it had turns"), fix, Vec::new());
        Err(Failure {
            fault: Fault::Invalid,
            report: FailureReport { hour: self.last_hour.0, ..report },
        })
    }

    /// Formats a line with this probe's protocol extension.
    fn extend(&self, line: impl Display) -> String {
        match self.extension {
            Extension::None => line.to_string(),
            Extension::Fields => format!("{line} tide=low max=-3 wind_x=7"),
            Extension::Lines => format!("weather wind=NW rain=0\n{line}"),
        }
    }
}
