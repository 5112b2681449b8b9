//! The bots that come with the game.

use anyhow::{Result, ensure};
use explorandum_bots::{Bot, Random};

use crate::text;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Builtin {
    name: &'static str,
    about: &'static str,
    create: fn() -> Box<dyn Bot>,
}

impl Builtin {
    pub(crate) const ALL: &[Self] = &[Self {
        name: "random",
        about: "Takes any open step",
        create: || Box::new(Random::default()),
    }];

    /// The built-in bot that `NAME` or `NAME:SETTINGS` means, if there is one of that name.
    pub(crate) fn parse(text: &str) -> Result<Option<Self>> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let Some(builtin) = Self::ALL.iter().find(|builtin| builtin.name == name) else {
            return Ok(None);
        };
        ensure!(settings.is_empty(), "{name} has no settings; remove {}", text::quoted(settings));
        Ok(Some(*builtin))
    }

    pub(crate) fn names() -> String {
        Self::ALL.iter().map(Self::name).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    pub(crate) fn about(&self) -> &'static str {
        self.about
    }

    pub(crate) fn create(&self) -> Box<dyn Bot> {
        (self.create)()
    }
}
