//! One process or device, put through the games of one probe.

use std::fmt::Display;

use anyhow::{Result, bail};
use explorandum_engine::{Action, Bot, Fault, Game, Hour, NoNotes, Random, Seat};
use explorandum_protocol::{End, Hello, TurnLine};

use super::{Novelty, Question};
use crate::bot::serial::Symptom;
use crate::bot::{Conditions, Conversation, Entrant, Failure, Limit, Player, TimeLimits};
use crate::util::text;

pub(super) struct Trial {
    bot: Box<Conversation>,
    limits: TimeLimits,
    novelty: Novelty,
    last_hour: Hour,
    has_retired: bool,
    /// The latest that the bot was asked.
    pub(super) question: Option<Question>,
    pub(super) own_name: String,
    pub(super) advice: Vec<String>,
}

impl Trial {
    pub(super) fn start(
        entrant: &Entrant,
        conditions: &Conditions,
        novelty: Novelty,
    ) -> Result<Self> {
        let Player::External(bot) = entrant.start(&conditions.containment)? else {
            bail!("a bot inside the harness speaks no protocol to probe");
        };
        Ok(Self {
            bot,
            limits: conditions.time,
            novelty,
            last_hour: Hour(0),
            has_retired: false,
            question: None,
            own_name: String::new(),
            advice: Vec::new(),
        })
    }

    /// The bot has the last seat, and random walkers the others.
    pub(super) fn play(&mut self, mut game: Game) -> Result<(), Failure> {
        let briefing = *game.briefings().last().expect("a game has a player");
        let seat = briefing.seat;
        let hello = Hello::new(briefing, self.limits.turn_ms, self.limits.game_ms);
        let hello = self.with_novelty(hello);
        self.question = Some(Question::Hello);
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
        let end = self.with_novelty(end);
        self.bot.tell(end);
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
                let turn = self.with_novelty(TurnLine(&observation));
                let radius = observation.view.radius();
                self.question = Some(Question::Turn { radius, length: turn.len() });
                let action = self.bot.ask(turn, observation.hour, self.limits, &mut NoNotes)?;
                self.has_retired = action == Action::Retire;
                action
            };
            game.submit(action).expect("it is someone's turn");
        }
        Ok(())
    }

    /// Ends the bot's input, and looks at what it has left to say.
    pub(super) fn finish(&mut self) -> Result<(), Failure> {
        let parting = self.bot.part();
        if let Some(line) = &self.bot.habits().first_stray {
            self.advice.push(match Symptom::in_text(line) {
                Some(Symptom::Echo) => "it echoes what it is sent, which takes time".into(),
                _ => format!(
                    "it printed {}, which is no reply; print debug output to stderr",
                    text::quoted(line)
                ),
            });
        }
        if self.bot.habits().omits_hour {
            self.advice
                .push("add `hour=H` to each move, to be told if it ever gets out of step".into());
        }
        if parting.lingers {
            self.advice.push(
                "it did not exit when its input ended, which adds a second to each game".into(),
            );
        }
        if parting.surplus_moves == 0 {
            return Ok(());
        }
        Err(Failure {
            fault: Fault::Invalid,
            hour: self.last_hour,
            reason: format!(
                "printed {} more than it had turns",
                text::count(parting.surplus_moves, "move")
            ),
            fix: "print exactly one move for each `turn` line, and none for any other line".into(),
            stderr: Vec::new(),
            was_killed: false,
        })
    }

    /// A line as a later release might send it.
    fn with_novelty(&self, line: impl Display) -> String {
        match self.novelty {
            Novelty::None => line.to_string(),
            Novelty::Fields => format!("{line} tide=low max=-3 wind_x=7"),
            Novelty::Lines => format!("weather wind=NW rain=0\n{line}"),
        }
    }
}
