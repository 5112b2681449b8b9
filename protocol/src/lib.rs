//! The lines between the Explorandum harness and a bot, for both ends, without `std` or allocation.
//!
//! Each kind of line is written with [`Display`](core::fmt::Display), without its newline. A bot
//! reads with [`Message::parse`], and a harness with [`Reply::parse`].
//!
//! ```
//! use explorandum_core::Action;
//! use explorandum_protocol::{Message, Reply};
//!
//! let line = b"turn hour=4 x=1 y=0 around=~~.~~~.~ view=?~?/.../?~? others=2:0,0\n";
//! let Some(Message::Turn(turn)) = Message::parse(line)? else { panic!() };
//! let observation = turn.observation();
//!
//! let way = observation.around.open().next().unwrap();
//! let reply = Reply::Act { action: Action::Step(way), hour: Some(observation.hour) };
//! assert_eq!(reply.to_string(), "move E hour=4");
//! # Ok::<(), explorandum_protocol::MessageError>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod colour;
mod fields;
mod line_buffer;
mod message;
mod reply;
mod turn;

pub use line_buffer::{LineBuffer, Overlong, longest_line};
pub use message::{End, Hello, Message, MessageError};
pub use reply::{Reply, ReplyError};
pub use turn::{Turn, TurnLine};

/// The version that `hello` announces.
pub const VERSION: u32 = 1;
