//! The bots that come with the game.

use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::space::{Cyclist, Estimator};
use explorandum_bots::{Bot, Coast, Effort, Frontier, Pioneer, Random};

use crate::text;

/// A number that `NAME:KEY=VALUE,...` can set.
#[derive(Debug)]
pub(crate) struct Setting {
    pub(crate) key: &'static str,
    pub(crate) default: u32,
    allowed: RangeInclusive<u32>,
    pub(crate) about: &'static str,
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
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) settings: &'static [Setting],
    create: fn(&Builtin) -> Box<dyn Bot>,
}

pub(crate) const KINDS: &[Kind] = &[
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

/// A built-in bot with its settings.
#[derive(Clone, Debug)]
pub(crate) struct Builtin {
    kind: &'static Kind,
    chosen: Vec<(&'static str, u32)>,
}

impl Builtin {
    /// The built-in bot that `NAME` or `NAME:SETTINGS` means, if there is one of that name.
    pub(crate) fn parse(text: &str) -> Result<Option<Self>> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let Some(kind) = KINDS.iter().find(|kind| kind.name == name) else { return Ok(None) };
        let chosen =
            settings.split(',').filter(|choice| !choice.is_empty()).map(|choice| kind.read(choice));
        Ok(Some(Self { kind, chosen: chosen.collect::<Result<_>>()? }))
    }

    pub(crate) fn names() -> String {
        KINDS.iter().map(|kind| kind.name).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn name(&self) -> &'static str {
        self.kind.name
    }

    pub(crate) fn create(&self) -> Box<dyn Bot> {
        (self.kind.create)(self)
    }

    fn get(&self, setting: &Setting) -> u32 {
        let chosen = self.chosen.iter().rfind(|(key, _)| *key == setting.key);
        chosen.map_or(setting.default, |&(_, value)| value)
    }

    fn cyclist(&self, estimator: Estimator) -> Box<dyn Bot> {
        Box::new(Cyclist::new(estimator, self.tiles(), self.slots()))
    }

    fn tiles(&self) -> Vec<Tile> {
        vec![Tile::EMPTY; self.get(&TILES) as usize]
    }

    fn slots(&self) -> Vec<Slot> {
        vec![Slot::EMPTY; self.get(&SLOTS) as usize]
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

impl Kind {
    fn read(&self, choice: &str) -> Result<(&'static str, u32)> {
        let (name, shown) = (self.name, text::quoted(choice));
        ensure!(!self.settings.is_empty(), "{name} has no settings; remove {shown}");
        let (key, value) = choice.split_once('=').unwrap_or((choice, ""));
        let Setting { key, allowed, .. } =
            self.settings.iter().find(|setting| setting.key == key.trim()).with_context(|| {
                let keys: Vec<_> =
                    self.settings.iter().map(|setting| format!("{}=N", setting.key)).collect();
                format!("{name} has no setting {shown}; it has {}", keys.join(", "))
            })?;
        let value = value.trim().parse().ok().filter(|value| allowed.contains(value));
        let (least, most) = (allowed.start(), allowed.end());
        Ok((
            key,
            value.with_context(|| {
                format!("in {shown}, {key} must be a whole number from {least} to {most}")
            })?,
        ))
    }
}
