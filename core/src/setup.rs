//! Everything that is fixed before the first move.

use crate::{Game, Hour, Map, Position, Range, Seat, StorageError, chance};

/// How many explorers there are, and where they land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Starts<'a> {
    /// This many, each on an arrival point drawn from the seed.
    Dealt(usize),
    /// This many, all on one arrival point drawn from the seed.
    Shared(usize),
    /// One on each of these land cells, in seat order.
    Given(&'a [Position]),
}

/// Why a game cannot start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// There are no explorers, or too many.
    #[error("a game takes 1 to {max} explorers, not {0}", max = Seat::COUNT)]
    Players(usize),
    /// The game is too long.
    #[error("a game lasts at most {max} hours, not {0}", max = Hour::LIMIT)]
    Hours(Hour),
    /// A start is on water or mountain.
    #[error("the start {0} is not on land")]
    StartNotOnLand(Position),
    /// The sight table is for another range than the game.
    #[error("the sight table was built for another range")]
    SightTable,
    /// The lent storage is too small.
    #[error(transparent)]
    Storage(#[from] StorageError),
    /// The game's type has fewer seats than the setup has explorers.
    #[error("the game's type has too few seats for {0} explorers; raise its SEATS")]
    Seats(usize),
}

/// A map, the rules' numbers and the explorers' starts, all within the limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup<'a> {
    map: Map<'a>,
    range: Range,
    hours: Hour,
    seed: u64,
    starts: heapless::Vec<Position, { Seat::COUNT }>,
}

impl<'a> Setup<'a> {
    /// Checks the limits and places the explorers. `hours` is the last hour of the game.
    pub fn new(
        map: Map<'a>,
        range: Range,
        hours: Hour,
        seed: u64,
        starts: Starts<'_>,
    ) -> Result<Self, SetupError> {
        let players = match starts {
            Starts::Dealt(players) | Starts::Shared(players) => players,
            Starts::Given(cells) => cells.len(),
        };
        if !(1..=Seat::COUNT).contains(&players) {
            return Err(SetupError::Players(players));
        }
        if hours > Hour::LIMIT {
            return Err(SetupError::Hours(hours));
        }
        let mut dealt = chance::deal(map, seed);
        let starts: heapless::Vec<_, _> = match starts {
            Starts::Dealt(_) => dealt.take(players).collect(),
            Starts::Shared(_) => dealt.next().into_iter().cycle().take(players).collect(),
            Starts::Given(cells) => cells.iter().copied().collect(),
        };
        match starts.iter().find(|&&start| !map.is_land(start)) {
            Some(&start) => Err(SetupError::StartNotOnLand(start)),
            None => Ok(Self { map, range, hours, seed, starts }),
        }
    }

    /// The island.
    pub const fn map(&self) -> Map<'a> {
        self.map
    }

    /// How far explorers see.
    pub const fn range(&self) -> Range {
        self.range
    }

    /// The last hour.
    pub const fn hours(&self) -> Hour {
        self.hours
    }

    /// The game's seed, which no bot may learn.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// Where each explorer lands, in seat order.
    pub fn starts(&self) -> &[Position] {
        &self.starts
    }

    /// The same game, ended at `hour` if that is sooner. The same moves bring it to the position
    /// that the whole game has at that hour.
    #[must_use]
    pub fn until(&self, hour: Hour) -> Self {
        Self { hours: self.hours.min(hour), ..self.clone() }
    }

    /// [`Game::words_needed`] for this game.
    pub fn words_needed(&self) -> usize {
        Game::words_needed(self.map.size(), self.range, self.starts.len())
    }

    /// What the bot in `seat` is told before the game.
    pub fn briefing(&self, seat: Seat) -> Briefing {
        let seed = chance::bot_seed(self.seed, seat);
        Briefing::new(seat, self.starts.len(), self.range, self.hours, seed)
    }
}

/// What a bot is told before a game. It says nothing about the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Briefing {
    /// The bot's own seat.
    pub seat: Seat,
    /// How many explorers there are, its own included.
    pub players: usize,
    /// How far they see.
    pub range: Range,
    /// The last hour.
    pub hours: Hour,
    /// For the bot's own randomness: a hash of the game's seed and the seat.
    pub seed: u32,
}

impl Briefing {
    /// A briefing from its parts. A referee uses [`Setup::briefing`].
    pub const fn new(seat: Seat, players: usize, range: Range, hours: Hour, seed: u32) -> Self {
        Self { seat, players, range, hours, seed }
    }
}
