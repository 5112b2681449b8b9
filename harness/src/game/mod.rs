//! One refereed game: its map, its seats, its result and its replay.

pub(crate) mod export;
mod idle;
pub(crate) mod maps;
mod notebook;
pub(crate) mod playback;
pub(crate) mod receive;
mod referee;
mod report;
pub(crate) mod rerun;
pub(crate) mod review;
mod seated;

pub(crate) use idle::IdleBots;
pub(crate) use referee::{Observer, Referee};
pub(crate) use report::{GameReport, PlayerReport, STATUS_OK};
pub(crate) use seated::SeatedBot;
