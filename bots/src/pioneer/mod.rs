//! The strongest built-in bot. `docs/strategies.md` says how it plays.
//!
//! Each module uses only those below it in this table.
//!
//! | Module | Job |
//! | --- | --- |
//! | `training` | What `bots/train` needs |
//! | `bot` | Decides when to plan, when to travel and when to retire |
//! | `planner` | Makes one plan |
//! | `effort` | The size of a search, and of its workspace |
//! | `beam` | Searches for the path whose views add the most |
//! | `views` | Caches what the view from each cell is worth |
//! | `evaluator` | Turns the network's outputs for a cell into its curve |
//! | `values` | Stores each cell's curve: its worth by the distance that it is seen from |
//! | `features` | The network's inputs |
//! | `distances` | How far each cell is from land and from rivals |
//! | `extrapolate` | Predicts a rival's steps |
//! | `context` | What a plan knows besides the chart |
//! | `chart` | The terrain around the explorer, known or guessed |
//! | `rivals` | Where rivals were seen |
//! | `progress` | Tells when no land is left to stand on |
//! | `island` | Running totals of what was seen and walked |
//! | `network` | The neural network |
//! | `transform` | Distance transforms |
//! | `frame` | The square that a plan covers, and its layers in the workspace |

mod beam;
mod bot;
mod chart;
mod context;
mod distances;
mod effort;
mod evaluator;
mod extrapolate;
mod features;
mod frame;
mod island;
mod network;
mod planner;
mod progress;
mod rivals;
#[cfg(test)]
mod tests;
pub mod training;
mod transform;
mod values;
mod views;

pub use bot::{Pioneer, WorkspaceError};
pub use effort::Effort;
