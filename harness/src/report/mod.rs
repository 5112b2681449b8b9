//! What a tournament's games add up to: standings, reviews and the site.

pub(crate) mod coaching;
pub(crate) mod site;
pub(crate) mod standings;
