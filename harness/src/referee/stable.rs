//! Bots that wait between games.

use std::collections::VecDeque;

use crate::player::{self, Player};

/// Each waiting process holds four descriptors, and each built-in bot its memory.
const MAX_IDLE: usize = 48;

/// Dropping it dismisses them.
pub(crate) struct Stable {
    keeps_processes: bool,
    /// With its entrant's index, longest idle first.
    idle: VecDeque<(usize, Player)>,
}

impl Stable {
    /// Bots in process are always kept, since they start afresh in each game.
    /// A device never is, since another thread may be waiting for it.
    pub(crate) fn new(keeps_processes: bool) -> Self {
        Self { keeps_processes, idle: VecDeque::new() }
    }

    pub(super) fn keeps(&self, player: &Player) -> bool {
        (self.keeps_processes && !player.is_device()) || matches!(player, Player::InProcess { .. })
    }

    pub(super) fn take(&mut self, entrant: usize) -> Option<Player> {
        let place = self.idle.iter().position(|(index, _)| *index == entrant)?;
        self.idle.remove(place).map(|(_, player)| player)
    }

    pub(super) fn put(&mut self, entrant: usize, player: Player) {
        if self.idle.len() == MAX_IDLE {
            player::dismiss(self.idle.pop_front().iter_mut().map(|(_, player)| player));
        }
        self.idle.push_back((entrant, player));
    }
}

impl Drop for Stable {
    fn drop(&mut self) {
        player::dismiss(self.idle.iter_mut().map(|(_, player)| player));
    }
}
