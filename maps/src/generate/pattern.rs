//! Recipes whose seed is missing or is a range.

use std::ops::RangeInclusive;

use super::{Recipe, RecipeError};

/// A family of recipes that differ only in their seeds, such as `gen:lakes,seed=1..20`, or
/// `gen:lakes` for any seed.
///
/// ```
/// use explorandum_maps::RecipePattern;
///
/// let pattern = RecipePattern::of("gen:lakes,seed=1..20").unwrap();
/// assert_eq!(pattern.seed_range()?, Some(1..=20));
/// assert_eq!(pattern.with_seed(3)?.to_string(), "gen:lakes,size=64,seed=3");
/// # Ok::<(), explorandum_maps::RecipeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RecipePattern(String);

impl RecipePattern {
    /// Returns `None` unless `text` starts with `gen:`. The other methods validate the rest.
    pub fn of(text: &str) -> Option<Self> {
        let text = Vec::from_iter(text.to_lowercase().split(',').map(trim_spaces)).join(",");
        text.starts_with(Recipe::PREFIX).then_some(Self(text))
    }

    /// Returns the text after `seed=`, if there is any.
    pub fn seed(&self) -> Option<&str> {
        self.0.split(',').find_map(|part| part.strip_prefix("seed="))
    }

    /// Returns the range of seeds, or `None` if there is one seed or none.
    pub fn seed_range(&self) -> Result<Option<RangeInclusive<u64>>, RecipeError> {
        let Some((first, last)) = self.seed().and_then(|seed| seed.split_once("..")) else {
            return Ok(None);
        };
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Some(first..=last)),
            _ => Err(RecipeError::invalid_range(self.seed().unwrap_or_default())),
        }
    }

    /// Parses the pattern as one recipe, which fails unless it has exactly one seed.
    pub fn as_written(&self) -> Result<Recipe, RecipeError> {
        self.0.parse()
    }

    /// Returns the recipe with this seed in place of the pattern's.
    pub fn with_seed(&self, seed: u64) -> Result<Recipe, RecipeError> {
        let text = match self.seed() {
            Some(old) => self.0.replacen(&format!("seed={old}"), &format!("seed={seed}"), 1),
            None => format!("{},seed={seed}", self.0),
        };
        text.parse()
    }
}

/// Removes the spaces around a setting's `=` and `..`.
fn trim_spaces(setting: &str) -> String {
    let trimmed = |text: &str, joint| Vec::from_iter(text.split(joint).map(str::trim)).join(joint);
    trimmed(&trimmed(setting, "="), "..")
}
