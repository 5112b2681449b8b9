//! Resolves, starts, talks to and diagnoses one bot.
//!
//! An [`Entrant`] starts a [`Player`]. For a subprocess or a serial device, that is a [`Session`],
//! which uses a `Channel` of lines over a `Transport` of bytes.

mod backoff;
mod channel;
mod clock;
mod command;
mod crashes;
mod diagnosis;
mod entrant;
mod failure;
mod interpreter;
mod limits;
mod log;
mod log_folder;
mod machine_fault;
mod player;
pub(crate) mod probe;
mod script;
pub(crate) mod serial;
mod serve;
mod session;
pub(crate) mod starter;
mod transport;

pub(crate) use command::MissingProgram;
pub(crate) use entrant::{Entrant, HUMAN, ONLY_IN_PLAY, Program};
pub(crate) use failure::{Failure, FailureReport};
pub(crate) use interpreter::{allow_windows_line_ends, by_extension};
pub(crate) use limits::{Limit, Limits, RunConfig, SandboxMode, TimeLimits};
pub(crate) use log_folder::LogFolder;
pub(crate) use machine_fault::{check_machine, missing_toolchain};
pub(crate) use player::{HelloReply, Player, shut_down};
pub(crate) use serve::serve;
pub(crate) use session::Session;
