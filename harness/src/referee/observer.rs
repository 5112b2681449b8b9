//! A way to look on while a game is played.

use explorandum_core::Game;

use super::Place;

/// Sees a game, and cannot change it.
pub(crate) trait Observer {
    /// No bot's clock runs during this call, so it may take as long as it likes.
    fn before_turn(&mut self, game: &Game<'_>, names: &[String], places: &[Place]);
}

/// It has no values, so the referee's calls to it compile to nothing.
pub(super) enum Nobody {}

impl Observer for Nobody {
    fn before_turn(&mut self, _: &Game<'_>, _: &[String], _: &[Place]) {
        match *self {}
    }
}
