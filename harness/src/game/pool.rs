//! Bots that wait between games.

use std::collections::VecDeque;

use crate::bot;
use crate::bot::Player;

/// Each waiting process holds four descriptors, and each built-in bot its memory.
const MAX_IDLE: usize = 48;

/// Dropping it dismisses them.
pub(crate) struct BotPool {
    keeps_processes: bool,
    /// With its entrant's index, longest idle first.
    waiting: VecDeque<(usize, Player)>,
}

impl BotPool {
    /// Bots in process are always kept, since they start afresh in each game.
    /// A device never is, since another thread may be waiting for it.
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

    /// The entrant's next game takes this player, and starts none.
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
