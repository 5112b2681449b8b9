//! What a tournament's games have to tell one entrant.
//!
//! A [`Season`] has the scores of every game. A [`Study`] adds the reviews of the games that have
//! replays, and gives each entrant's [`Advice`].

mod advice;
mod habits;
mod season;
mod terminal;

pub(crate) use advice::{Advice, SettingResult};
pub(crate) use season::{Appearance, Failures, Season, WATCHABLE_GAMES};
pub(crate) use terminal::percent;
