//! One bot: what its argument means, and how it is started, spoken to and diagnosed.
//!
//! An [`Entrant`] starts a [`Player`]. One in another process or on a device is a [`Conversation`],
//! over a `Channel` of lines, over a `Link` of bytes.

mod channel;
mod clock;
mod command;
mod conversation;
mod crashes;
mod diagnosis;
mod eagerness;
mod entrant;
mod failure;
mod interpreter;
mod limits;
mod link;
mod log;
mod log_folder;
mod machine;
mod player;
pub(crate) mod probe;
mod script;
pub(crate) mod serial;
mod serve;
pub(crate) mod starter;

pub(crate) use command::MissingProgram;
pub(crate) use conversation::Conversation;
pub(crate) use entrant::{Entrant, HUMAN, ONLY_IN_PLAY, Program};
pub(crate) use failure::{Failure, FailureReport};
pub(crate) use interpreter::{allow_windows_line_ends, by_ending};
pub(crate) use limits::{Conditions, Contains, Limit, Limits, TimeLimits};
pub(crate) use log_folder::LogFolder;
pub(crate) use machine::{missing_toolchain, rule_out_machine};
pub(crate) use player::{Greeting, Player, dismiss};
pub(crate) use serve::serve;
