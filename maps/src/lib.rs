//! Map formats, map checks and the bundled islands of Explorandum.
//!
//! [`read`] and [`parse`] turn text, course XML, the octile format or the packed form into an [`Island`], which lends
//! the [`Map`](explorandum_core::Map) that the engine plays on. [`write()`] goes the other way,
//! [`survey()`] measures a map, and [`bundled()`] lists the islands that come with the game.
//! A [`Recipe`] makes a new island from a seed. A [`Draft`] is a map that is being edited.
//!
//! ```
//! use explorandum_maps::{Format, parse, survey, write};
//!
//! let pasted = b",,S,.,.,.,\r\n,.,.,#,#,.,\r\n,,.,.,.,s,\r\n";
//! let island = parse(pasted)?.island;
//! assert_eq!(survey(island.map()).arrival_points, 2);
//!
//! let mut text = Vec::new();
//! write(island.map(), Format::Text, &mut text)?;
//! assert_eq!(text, b"~~S...~\n~..^^.~\n~~...S~\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bundled;
mod c_header;
mod decode;
mod draft;
mod error;
mod excerpt;
mod generate;
mod island;
mod octile;
mod parse;
mod place;
mod read;
mod rewrite;
mod survey;
mod text;
mod warning;
mod write;
mod xml;

pub use bundled::{Bundled, bundled};
pub use c_header::write_c_header;
pub use decode::decode;
pub use draft::Draft;
pub use error::ParseError;
pub use generate::{Recipe, RecipeError, RecipePattern, Style};
pub use island::Island;
pub use parse::{Parsed, parse};
pub use read::{MAX_FILE_BYTES, ReadError, read, resembles_a_map};
pub use survey::{Regions, Survey, survey};
pub use warning::Warning;
pub use write::{Format, write};
