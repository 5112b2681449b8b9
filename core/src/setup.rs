//! Everything that is fixed before the first move.

use crate::{Game, Hour, Map, Position, Range, Seat, StorageError, random};

/// How many explorers there are, and where they land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Starts<'a> {
    /// This many explorers, each on an arrival point drawn from the seed.
    Dealt(usize),
    /// This many explorers, all on one arrival point drawn from the seed.
    Shared(usize),
    /// One explorer on each of these land cells, in seat order.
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
    /// The sight table was built for a different range from the game's.
    #[error("the sight table was built for another range")]
    SightTable,
    /// The storage is too small.
    #[error(transparent)]
    Storage(#[from] StorageError),
    /// The game's type has fewer seats than the setup has explorers.
    #[error("the game's type has too few seats for {0} explorers; raise its SEATS")]
    Seats(usize),
}

/// A game's validated settings: its map, range, length, seed and the explorers' starts.
///
/// ```
/// # use explorandum_core::*;
/// # let size = Size::new(5, 1)?;
/// # let mut bytes = vec![0; Map::bytes_needed(size)];
/// # let mut builder = MapBuilder::new(size, &mut bytes)?;
/// # size.cells().for_each(|cell| builder.set_arrival_point(cell));
/// # let map = builder.finish()?;
/// let setup = Setup::new(map, "2.5".parse()?, Hour(500), 7, Starts::Dealt(2))?;
/// assert!(setup.starts().iter().all(|&start| map.is_arrival_point(start)));
/// assert_eq!(setup.briefing(Seat::FIRST).players, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        let mut dealt = random::deal(map, seed);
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

    /// Returns how many words of storage this game needs: see [`Game::words_needed`].
    pub fn words_needed(&self) -> usize {
        Game::words_needed(self.map.size(), self.range, self.starts.len())
    }

    /// What the bot in `seat` is told before the game.
    pub fn briefing(&self, seat: Seat) -> Briefing {
        let seed = random::bot_seed(self.seed, seat);
        Briefing::new(seat, self.starts.len(), self.range, self.hours, seed)
    }
}

/// What a bot is told before a game. It says nothing about the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Briefing {
    /// The bot's own seat.
    pub seat: Seat,
    /// The number of explorers, including the bot's own.
    pub players: usize,
    /// How far explorers see.
    pub range: Range,
    /// The last hour.
    pub hours: Hour,
    /// A seed for the bot's own random numbers: a hash of the game's seed and the seat.
    pub seed: u32,
}

impl Briefing {
    /// A briefing from its parts. A referee uses [`Setup::briefing`].
    pub const fn new(seat: Seat, players: usize, range: Range, hours: Hour, seed: u32) -> Self {
        Self { seat, players, range, hours, seed }
    }
}
