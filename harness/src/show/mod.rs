//! Output for people: tables, pictures and pages.

pub(crate) mod editor;
mod frame;
pub(crate) mod human;
pub(crate) mod map_check;
pub(crate) mod page;
pub(crate) mod picture;
pub(crate) mod prose;
pub(crate) mod review;
pub(crate) mod scoreboard;
pub(crate) mod table;
pub(crate) mod verdicts;
pub(crate) mod viewer;
pub(crate) mod watch;
