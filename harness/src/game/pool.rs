//! Keeps idle bots for reuse in later games.

use std::collections::VecDeque;

use crate::bot::{self, Player};

/// Each idle process holds four file descriptors, and each built-in bot its memory.
const MAX_IDLE: usize = 48;

/// The idle bots of one thread. Dropping the pool shuts them down.
pub(crate) struct BotPool {
    keeps_processes: bool,
    /// The players with their entrants' indices, longest idle first.
    waiting: VecDeque<(usize, Player)>,
}

impl BotPool {
    /// Creates a pool. It always keeps in-process bots, which reset for each game, and never keeps
    /// a device, which another thread may be waiting for.
    pub(crate) fn new(keeps_processes: bool) -> Self {
        Self { keeps_processes, waiting: VecDeque::new() }
    }

    pub(super) fn keeps(&self, player: &Player) -> bool {
        (self.keeps_processes && !player.is_device()) || matches!(player, Player::InProcess { .. })
    }

    pub(super) fn take(&mut self, entrant: usize) -> Option<Player> {
        let place = self.waiting.iter().position(|(index, _)| *index == entrant)?;
        self.waiting.remove(place).map(|(_, player)| player)
    }

    /// Adds a player, which the entrant's next game uses instead of starting one.
    pub(crate) fn put(&mut self, entrant: usize, player: Player) {
        if self.waiting.len() == MAX_IDLE {
            bot::shut_down(self.waiting.pop_front().iter_mut().map(|(_, player)| player));
        }
        self.waiting.push_back((entrant, player));
    }
}

impl Drop for BotPool {
    fn drop(&mut self) {
        bot::shut_down(self.waiting.iter_mut().map(|(_, player)| player));
    }
}
