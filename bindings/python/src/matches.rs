//! A game with its players: built-in bots, and seats that Python moves for.

use std::sync::Arc;

use explorandum_engine::{
    Action, Briefing, Builtin, CloneableBot, Game, GameOver, Hour, NoNotes, Observation,
};

use crate::buffers::ObservationBuffers;

/// Who plays a match, and what Python's seats are shown.
pub struct Lineup {
    /// The built-in bot in each seat, or `None` where Python moves.
    pub bots: Vec<Option<Builtin>>,
    pub teacher: Option<Builtin>,
    /// The radius of an observation's view, which is at least the game's.
    pub radius: u32,
    pub memory: u32,
}

impl Lineup {
    pub fn python_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.bots.len()).filter(|&seat| self.bots[seat].is_none())
    }

    pub fn bot_names(&self) -> Vec<Option<String>> {
        self.bots.iter().map(|bot| bot.as_ref().map(Builtin::to_string)).collect()
    }

    pub fn teacher_name(&self) -> Option<String> {
        self.teacher.as_ref().map(Builtin::to_string)
    }
}

#[derive(Clone)]
pub struct PythonSeat {
    pub buffers: ObservationBuffers,
    teacher: Option<Box<dyn CloneableBot>>,
    advice: Action,
    /// The explorer's count of finished moves at its latest turn, and that turn's hour.
    latest_turn: Option<(u32, Hour)>,
}

impl PythonSeat {
    /// The teacher's move at the latest turn. It is `Wait` once the teacher has retired.
    pub fn advice(&self) -> Action {
        if self.advice == Action::Retire { Action::Wait } else { self.advice }
    }

    fn begin(&mut self, briefing: &Briefing) {
        self.buffers.begin(briefing);
        self.teacher.iter_mut().for_each(|teacher| teacher.begin(briefing));
        (self.advice, self.latest_turn) = (Action::Wait, None);
    }

    /// Records a turn, unless the explorer has finished no move since the last.
    #[inline]
    fn observe(&mut self, observation: &Observation<'_>, moves: u32) {
        if self.latest_turn.is_some_and(|(known, _)| known == moves) {
            return;
        }
        self.latest_turn = Some((moves, observation.hour));
        self.buffers.observe(observation);
        if let Some(teacher) = self.teacher.as_mut().filter(|_| self.advice != Action::Retire) {
            self.advice = teacher.turn(observation, &mut NoNotes);
        }
    }
}

#[derive(Clone)]
enum Player {
    Python(PythonSeat),
    Builtin(Box<dyn CloneableBot>),
}

#[derive(Clone)]
pub struct Match {
    pub game: Game,
    pub lineup: Arc<Lineup>,
    /// Every seat's moves, in the order of the turns.
    pub history: Vec<Action>,
    players: Box<[Player]>,
}

impl Match {
    pub fn new(game: Game, lineup: Arc<Lineup>) -> Self {
        let player = |bot: &Option<Builtin>| match bot {
            Some(bot) => Player::Builtin(bot.create_cloneable()),
            None => Player::Python(PythonSeat {
                buffers: ObservationBuffers::new(lineup.radius, lineup.memory),
                teacher: lineup.teacher.as_ref().map(Builtin::create_cloneable),
                advice: Action::Wait,
                latest_turn: None,
            }),
        };
        let players = lineup.bots.iter().map(player).collect();
        let mut new = Self { game, lineup, history: Vec::new(), players };
        new.brief();
        new
    }

    /// Seats the same players at another game.
    pub fn begin(&mut self, game: Game) {
        self.game = game;
        self.history.clear();
        self.brief();
    }

    fn brief(&mut self) {
        for (player, briefing) in self.players.iter_mut().zip(self.game.briefings()) {
            match player {
                Player::Builtin(bot) => bot.begin(briefing),
                Player::Python(seat) => seat.begin(briefing),
            }
        }
        self.observe_arrivals();
        self.end_if_over();
    }

    pub fn python_seat(&self, seat: usize) -> Option<&PythonSeat> {
        match self.players.get(seat)? {
            Player::Python(seat) => Some(seat),
            Player::Builtin(_) => None,
        }
    }

    /// Whose turn it is.
    #[inline]
    pub fn seat(&self) -> Option<usize> {
        self.game.turn().map(|(seat, _)| seat.index())
    }

    /// Python's seats that have arrived in this hour and have yet to move.
    pub fn seats_to_move(&self) -> Vec<usize> {
        let has_arrived = |&seat: &usize| {
            let latest_turn = self.python_seat(seat).and_then(|seat| seat.latest_turn);
            latest_turn.is_some_and(|(_, hour)| hour == self.game.hour())
        };
        let count = self.players.len();
        (self.seat().unwrap_or(count)..count).filter(has_arrived).collect()
    }

    /// Gives Python's seats that have arrived their observations, ahead of their turns in this hour.
    pub fn observe_arrivals(&mut self) {
        let seated = self.players.iter_mut().zip(self.game.briefings());
        for ((player, briefing), explorer) in seated.zip(self.game.explorers()) {
            if let (Player::Python(seat), Some(observation)) =
                (player, self.game.observation(briefing.seat))
            {
                seat.observe(&observation, explorer.moves);
            }
        }
    }

    /// Gives the player to move its observation. A built-in bot answers with its move.
    #[inline]
    pub fn ask(&mut self) -> Option<Action> {
        let (seat, observation) = self.game.turn()?;
        match &mut self.players[seat.index()] {
            Player::Builtin(bot) => Some(bot.turn(&observation, &mut NoNotes)),
            Player::Python(python) => {
                python.observe(&observation, self.game.explorers()[seat.index()].moves);
                None
            }
        }
    }

    #[inline]
    pub fn submit(&mut self, action: Action) -> Result<(), GameOver> {
        self.game.submit(action)?;
        self.history.push(action);
        self.end_if_over();
        Ok(())
    }

    /// Makes the move of the built-in bot whose turn it is. Returns whether there was one.
    #[inline]
    pub fn move_bot(&mut self) -> bool {
        self.ask().is_some_and(|action| self.submit(action).is_ok())
    }

    #[inline]
    fn end_if_over(&mut self) {
        if self.game.is_over() {
            for player in &mut self.players {
                if let Player::Python(seat) = player {
                    seat.buffers.end();
                }
            }
        }
    }
}
