//! One refereed game: its map, its seats, its result and its replay.

pub(crate) mod export;
pub(crate) mod maps;
mod notes;
pub(crate) mod playback;
mod pool;
pub(crate) mod receive;
mod referee;
mod report;
pub(crate) mod rerun;
pub(crate) mod review;
mod seated;
pub(crate) mod takeover;

pub(crate) use pool::BotPool;
pub(crate) use referee::{Observer, Referee};
pub(crate) use report::{GameReport, PlayerReport, STATUS_OK};
pub(crate) use seated::SeatedBot;
