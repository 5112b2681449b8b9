//! The bots that come with the game.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::space::{Cyclist, Estimator};
use explorandum_bots::{Bot, Coast, Effort, Frontier, Pioneer, Random};

use crate::growing::GrowableStorage;
use crate::quoted::Quoted;

/// A bot that can be cloned behind a `Box`, along with its state.
pub trait CloneableBot: Bot + Send + Sync {
    /// Clones the bot into a new box. `Clone` for `Box<dyn CloneableBot>` calls it.
    fn boxed_clone(&self) -> Box<dyn CloneableBot>;
}

impl<B: Bot + Clone + Send + Sync + 'static> CloneableBot for B {
    fn boxed_clone(&self) -> Box<dyn CloneableBot> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn CloneableBot> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// A numeric option of a [`Builtin`].
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The `KEY` in `NAME:KEY=VALUE`.
    pub key: &'static str,
    /// The default value.
    pub default: u32,
    /// The valid values.
    pub allowed: RangeInclusive<u32>,
    /// A one-line description.
    pub about: &'static str,
}

const EFFORT: Setting = Setting {
    key: "effort",
    default: Effort::DEFAULT.level(),
    allowed: 1..=5,
    about: "How many paths it weighs, from 1 to 5",
};
const TILES: Setting = Setting {
    key: "tiles",
    default: 8192,
    allowed: 1..=65_535,
    about: "Tiles of 8 x 8 cells that it can remember",
};
const SLOTS: Setting = Setting {
    key: "slots",
    default: 32_768,
    allowed: 16..=1 << 22,
    about: "Storage for a search: 4 slots for each 3 cells",
};
const WALKERS: Setting = Setting {
    key: "walkers",
    default: Estimator::DEFAULT_WALKERS as u32,
    allowed: 1..=1000,
    about: "Random walkers sent along each of three moves",
};

#[derive(Debug)]
struct Kind {
    name: &'static str,
    about: &'static str,
    settings: &'static [Setting],
    create: fn(&Builtin) -> Box<dyn CloneableBot>,
}

const KINDS: &[Kind] = &[
    Kind {
        name: "pioneer",
        about: "Plans whole paths for the cells it expects to keep",
        settings: &[EFFORT, TILES, SLOTS],
        create: |bot| {
            let effort = Effort::new(bot.get(&EFFORT)).unwrap_or(Effort::DEFAULT);
            let workspace = vec![0; effort.workspace_needed()];
            Box::new(
                Pioneer::new(effort, bot.tiles(), bot.slots(), workspace)
                    .expect("it has what it needs"),
            )
        },
    },
    Kind {
        name: "frontier",
        about: "Walks to the nearest place that shows it something new",
        settings: &[TILES, SLOTS],
        create: |bot| Box::new(Frontier::new(bot.tiles(), bot.slots())),
    },
    Kind {
        name: "coast",
        about: "Follows the shore, and then works inland",
        settings: &[TILES, SLOTS],
        create: |bot| Box::new(Coast::new(bot.tiles(), bot.slots())),
    },
    Kind {
        name: "sectors",
        about: "Turns to the side with the second most room",
        settings: &[TILES, SLOTS],
        create: |bot| bot.cyclist(Estimator::Sectors),
    },
    Kind {
        name: "scouts",
        about: "Turns where random walkers get furthest",
        settings: &[WALKERS, TILES, SLOTS],
        create: |bot| bot.cyclist(Estimator::Scouts { walkers: bot.get(&WALKERS) as u16 }),
    },
    Kind {
        name: "cardinal",
        about: "Turns where two diagonal scans find the most room",
        settings: &[TILES, SLOTS],
        create: |bot| bot.cyclist(Estimator::Cardinal),
    },
    Kind {
        name: "flood",
        about: "Turns where a flood and a deep walk find the most room",
        settings: &[TILES, SLOTS],
        create: |bot| bot.cyclist(Estimator::Flood),
    },
    Kind {
        name: "random",
        about: "Takes any open step",
        settings: &[],
        create: |_| Box::new(Random::default()),
    },
];

/// A built-in bot with its settings. It parses from `NAME` or `NAME:KEY=VALUE,...`, and prints so.
///
/// ```
/// # use explorandum_engine::*;
/// let quick: Builtin = "pioneer:effort=1".parse()?;
/// let mut bots = [quick.create(), quick.create()];
/// let mut game = Game::new(&Map::load("tiny")?, "2".parse()?, Hour(40), 7, Starts::Dealt(2))?;
/// game.play_out(&mut bots);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builtin {
    kind: &'static Kind,
    chosen: Vec<(&'static str, u32)>,
}

/// Why text cannot be parsed as a [`Builtin`].
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuiltinError {
    /// No bot has this name.
    #[error("there is no built-in bot {}; there are {}", Quoted(.0), list(KINDS, |kind| kind.name.into()))]
    Name(String),
    /// The bot has no settings, but was given one.
    #[error("{} has no settings; remove {}", .0.name(), Quoted(.1))]
    NoSettings(Builtin, String),
    /// The bot has no setting with this key.
    #[error(
        "{} has no setting {}; it has {}",
        .0.name(),
        Quoted(.1),
        list(.0.settings(), |setting| format!("{}=N", setting.key))
    )]
    Key(Builtin, String),
    /// The value is not valid for the setting.
    #[error(
        "in {}, {} must be a whole number from {} to {}",
        Quoted(.1),
        .0.key,
        .0.allowed.start(),
        .0.allowed.end()
    )]
    Value(&'static Setting, String),
}

fn list<T>(items: &[T], word: fn(&T) -> String) -> String {
    Vec::from_iter(items.iter().map(word)).join(", ")
}

impl Builtin {
    /// Each built-in bot, with its default settings.
    ///
    /// ```
    /// # use explorandum_engine::Builtin;
    /// assert!(Builtin::all().any(|bot| bot.name() == "frontier"));
    /// ```
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|kind| Self { kind, chosen: Vec::new() })
    }

    /// Parses `text` and makes that bot.
    ///
    /// ```
    /// # use explorandum_engine::Builtin;
    /// assert!(Builtin::create_named("scouts:walkers=5").is_ok());
    /// assert!(Builtin::create_named("scouts:walkers=0").is_err());
    /// ```
    pub fn create_named(text: &str) -> Result<Box<dyn Bot + Send>, BuiltinError> {
        text.parse().map(|builtin: Self| builtin.create())
    }

    /// Creates the bot. It can play any number of games, one after another.
    pub fn create(&self) -> Box<dyn Bot + Send> {
        self.create_cloneable()
    }

    /// Creates a bot that can be cloned, for a search that copies its opponents along with the
    /// game.
    ///
    /// ```
    /// # use explorandum_engine::*;
    /// let bot = "coast".parse::<Builtin>()?.create_cloneable();
    /// let twin = bot.clone();
    /// # Ok::<(), BuiltinError>(())
    /// ```
    pub fn create_cloneable(&self) -> Box<dyn CloneableBot> {
        (self.kind.create)(self)
    }

    /// The bot's name, in lower case.
    pub fn name(&self) -> &'static str {
        self.kind.name
    }

    /// A number that goes up when a release changes the bot's moves, so that stored results can be
    /// recognised as out of date.
    pub fn revision(&self) -> u32 {
        if self.name() == "pioneer" { 2 } else { 0 }
    }

    /// A one-line description of how the bot plays.
    pub fn about(&self) -> &'static str {
        self.kind.about
    }

    /// The bot's settings.
    pub fn settings(&self) -> &'static [Setting] {
        self.kind.settings
    }

    /// Applies one `KEY=VALUE`.
    fn choose(mut self, choice: &str) -> Result<Self, BuiltinError> {
        if self.settings().is_empty() {
            return Err(BuiltinError::NoSettings(self, choice.into()));
        }
        let (key, value) = choice.split_once('=').unwrap_or((choice, ""));
        let Some(setting) =
            self.settings().iter().find(|setting| setting.key.eq_ignore_ascii_case(key.trim()))
        else {
            return Err(BuiltinError::Key(self, choice.into()));
        };
        let value = value.trim().parse().ok().filter(|value| setting.allowed.contains(value));
        let value = value.ok_or_else(|| BuiltinError::Value(setting, choice.into()))?;
        self.chosen.push((setting.key, value));
        Ok(self)
    }

    fn get(&self, setting: &Setting) -> u32 {
        let chosen = self.chosen.iter().rfind(|(key, _)| *key == setting.key);
        chosen.map_or(setting.default, |&(_, value)| value)
    }

    fn cyclist(&self, estimator: Estimator) -> Box<dyn CloneableBot> {
        Box::new(Cyclist::new(estimator, self.tiles(), self.slots()))
    }

    fn tiles(&self) -> GrowableStorage<Tile> {
        GrowableStorage::up_to(self.get(&TILES) as usize)
    }

    fn slots(&self) -> GrowableStorage<Slot> {
        GrowableStorage::up_to(self.get(&SLOTS) as usize)
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name)?;
        let mut separators = [':'].into_iter().chain(std::iter::repeat(','));
        self.chosen
            .iter()
            .zip(&mut separators)
            .try_for_each(|((key, value), separator)| write!(f, "{separator}{key}={value}"))
    }
}

impl FromStr for Builtin {
    type Err = BuiltinError;

    fn from_str(text: &str) -> Result<Self, BuiltinError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let plain = Self::all().find(|builtin| builtin.name().eq_ignore_ascii_case(name.trim()));
        let plain = plain.ok_or_else(|| BuiltinError::Name(text.into()))?;
        settings.split(',').filter(|choice| !choice.trim().is_empty()).try_fold(plain, Self::choose)
    }
}
