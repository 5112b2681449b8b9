//! Sets of game indices.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A bit set of game indices.
pub(crate) struct GameSet(Vec<u64>);

impl GameSet {
    pub(crate) fn new(games: u64) -> Self {
        Self(vec![0; games.div_ceil(64) as usize])
    }

    pub(crate) fn contains(&self, game: u64) -> bool {
        self.0.get((game / 64) as usize).is_some_and(|word| word >> (game % 64) & 1 != 0)
    }

    pub(crate) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Adds a game, and returns whether it was new.
    pub(crate) fn insert(&mut self, game: u64) -> bool {
        let is_new = !self.contains(game);
        self.0[(game / 64) as usize] |= 1 << (game % 64);
        is_new
    }
}

/// Every `count`-th game, from `index` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };

    pub(crate) fn contains(self, game: u64) -> bool {
        game.checked_rem(self.count) == Some(self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(index, count): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(read).filter(|shard| shard.index < shard.count);
        shard.ok_or("a shard is K/N with K from 0 to N - 1, such as 0/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
