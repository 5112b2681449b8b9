//! Utilities that every module uses, and that know nothing about the game.

pub(crate) mod atomic;
pub(crate) mod disk;
pub(crate) mod input;
pub(crate) mod json;
mod message;
pub(crate) mod outputs;
pub(crate) mod parallel;
#[cfg(test)]
pub(crate) mod simulation;
pub(crate) mod text;

use std::num::NonZeroUsize;

use indicatif::{ProgressBar, ProgressStyle};
pub(crate) use message::{Usage, inform, print_error, warn};
pub(crate) use outputs::{OutputKind, Outputs};

/// Returns a random seed below 2^53, which JSON readers that use floating point keep exact.
pub(crate) fn random_seed() -> anyhow::Result<u64> {
    let random =
        getrandom::u64().map_err(|error| anyhow::anyhow!("cannot get a random seed: {error}"))?;
    Ok(random >> 11)
}

pub(crate) fn processors() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Returns a progress bar, which is drawn only on a terminal and is cleared when it is dropped.
pub(crate) fn progress(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length).with_style(style)
}
