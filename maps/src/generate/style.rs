//! The kinds of island, and their names.

use std::fmt;
use std::str::FromStr;

use super::RecipeError;

/// A kind of generated island.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    // A style's number picks its random stream, so new ones go last.
    /// A rugged coast of capes and inlets.
    Coast,
    /// Land strewn with lakes.
    Lakes,
    /// Valleys between mountain ranges, with passes.
    Ranges,
    /// A maze of canyons.
    Maze,
    /// Isles joined by isthmuses.
    Isles,
    /// Open ground.
    Plain,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] =
        &[Self::Coast, Self::Lakes, Self::Ranges, Self::Maze, Self::Isles, Self::Plain];

    /// The style's name in a recipe.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Coast => "coast",
            Self::Lakes => "lakes",
            Self::Ranges => "ranges",
            Self::Maze => "maze",
            Self::Isles => "isles",
            Self::Plain => "plain",
        }
    }

    pub(super) fn list() -> String {
        Self::ALL.iter().map(|style| style.name()).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Style {
    type Err = RecipeError;

    fn from_str(name: &str) -> Result<Self, RecipeError> {
        let found = Self::ALL.iter().copied().find(|style| style.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| RecipeError::unknown_style(name))
    }
}
