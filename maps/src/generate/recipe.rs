//! A generated map's parameters, and their text form.

use std::fmt;
use std::str::FromStr;

use explorandum_core::Size;

use super::Style;
use crate::Island;
use crate::excerpt::Excerpt;

/// The parameters that determine a generated map. A recipe is written
/// `gen:STYLE,size=N,seed=S[,symmetric]`.
///
/// A recipe gives the same map on every platform and in every release.
///
/// ```
/// use explorandum_maps::{Recipe, survey};
///
/// let recipe: Recipe = "gen:lakes,seed=7".parse()?;
/// assert_eq!(recipe.to_string(), "gen:lakes,size=64,seed=7");
/// assert_eq!(survey(recipe.generate().map()).regions, 1);
/// # Ok::<(), explorandum_maps::RecipeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    style: Style,
    size: u32,
    seed: u64,
    is_symmetric: bool,
}

impl Recipe {
    /// The prefix of the text form.
    pub const PREFIX: &str = "gen:";
    /// The smallest size.
    pub const MIN_SIZE: u32 = 12;
    /// The largest size.
    pub const MAX_SIZE: u32 = Size::MAX_SIDE;
    /// The size when the written form gives none.
    pub const DEFAULT_SIZE: u32 = 64;

    /// A recipe for a map of `size` columns and `size` rows, unless that is out of bounds.
    pub fn new(style: Style, size: u32, seed: u64) -> Result<Self, RecipeError> {
        if !(Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size) {
            return Err(Problem::Size(Excerpt::new(&size.to_string())).into());
        }
        Ok(Self { style, size, seed, is_symmetric: false })
    }

    /// Makes the terrain and the arrival points symmetric under a half turn.
    #[must_use]
    pub const fn symmetric(self) -> Self {
        Self { is_symmetric: true, ..self }
    }

    /// The width of the map, which is also its height.
    pub const fn size(self) -> u32 {
        self.size
    }

    /// Makes the map, in time and memory that grow with its area.
    ///
    /// All its land is connected, and its arrival points are spread along the outer coast.
    pub fn generate(self) -> Island {
        super::island(self.style, self.size, self.seed, self.is_symmetric)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { style, size, seed, is_symmetric } = *self;
        let symmetric = if is_symmetric { ",symmetric" } else { "" };
        write!(f, "{}{style},size={size},seed={seed}{symmetric}", Self::PREFIX)
    }
}

/// The settings come in any order, and `size` may be left out.
impl FromStr for Recipe {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, RecipeError> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.strip_prefix(Self::PREFIX).ok_or(Problem::NoPrefix)?.split(',');
        let style = parts.next().unwrap_or_default().trim().parse()?;
        let mut settings = Settings::default();
        parts.try_for_each(|part| settings.read(part.trim()))?;
        let size = settings.size.unwrap_or(Self::DEFAULT_SIZE);
        let recipe = Self::new(style, size, settings.seed.ok_or(Problem::NoSeed)?)?;
        Ok(Self { is_symmetric: settings.symmetric.is_some(), ..recipe })
    }
}

#[derive(Default)]
struct Settings {
    size: Option<u32>,
    seed: Option<u64>,
    symmetric: Option<()>,
}

impl Settings {
    fn read(&mut self, part: &str) -> Result<(), Problem> {
        match part.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("size", size)) => set_once(&mut self.size, number(size, Problem::Size)?, "size"),
            Some(("seed", seed)) => set_once(&mut self.seed, number(seed, Problem::Seed)?, "seed"),
            None if part == "symmetric" => set_once(&mut self.symmetric, (), "symmetric"),
            _ => Err(Problem::Setting(Excerpt::new(part))),
        }
    }
}

fn number<T: FromStr>(text: &str, problem: fn(Excerpt) -> Problem) -> Result<T, Problem> {
    text.parse().map_err(|_| problem(Excerpt::new(text)))
}

fn set_once<T>(setting: &mut Option<T>, value: T, name: &'static str) -> Result<(), Problem> {
    setting.replace(value).map_or(Ok(()), |_| Err(Problem::Repeated(name)))
}

/// Why a recipe is invalid. The message says how to fix it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RecipeError(#[from] Problem);

impl RecipeError {
    pub(super) fn unknown_style(name: &str) -> Self {
        Problem::Style(Excerpt::new(name)).into()
    }

    pub(super) fn invalid_range(seeds: &str) -> Self {
        Problem::Range(Excerpt::new(seeds)).into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("a recipe begins with `gen:`, as in gen:coast,size=64,seed=1")]
    NoPrefix,
    #[error("there is no map style `{0}`; the styles are {styles}", styles = Style::list())]
    Style(Excerpt),
    #[error("a recipe has no setting `{0}`; its settings are size=N, seed=S and symmetric")]
    Setting(Excerpt),
    #[error("the recipe gives `{0}` twice; remove one")]
    Repeated(&'static str),
    #[error(
        "a generated map cannot have the size `{0}`; give a whole number from {min} to {max}",
        min = Recipe::MIN_SIZE,
        max = Recipe::MAX_SIZE
    )]
    Size(Excerpt),
    #[error("`{0}` is not a seed; give a whole number from 0 to {max}", max = u64::MAX)]
    Seed(Excerpt),
    #[error("the recipe has no seed; add one, such as `,seed=1`")]
    NoSeed,
    #[error("`{0}` is not a range of seeds; give the first and the last, as in seed=1..20")]
    Range(Excerpt),
}
