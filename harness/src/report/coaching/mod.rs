//! What a tournament's games have to tell one entrant.
//!
//! A [`Study`](habits::Study) adds the reviews of the games with replays to the results, and gives
//! each entrant's [`Advice`].

mod advice;
mod habits;
mod terminal;

pub(super) use advice::{Advice, SettingResult};
