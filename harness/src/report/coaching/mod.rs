//! What a tournament's games have to tell one entrant.
//!
//! A [`Study`](study::Study) adds the reviews of the games with replays to the results, and gives
//! each entrant's [`Advice`].

mod advice;
mod study;
mod terminal;
mod totals;

pub(super) use advice::{Advice, PHASE_HEADINGS, SettingResult};
