//! The options that set up one game.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use explorandum_engine::{Hour, Map, Range};

use super::common;
use crate::game::maps;

#[derive(Args)]
pub(super) struct SettingFlags {
    /// A map file, a bundled map, or a recipe such as gen:lakes,size=64,seed=1 [default: haven]
    #[arg(long)]
    pub(super) map: Option<PathBuf>,
    /// How far explorers see, from 0 to 64
    #[arg(long, value_name = "D", default_value = "5", value_parser = common::parse_range, allow_negative_numbers = true)]
    pub(super) range: Range,
    /// How long the game lasts
    #[arg(long, value_name = "N", default_value = "500", value_parser = common::parse_hour, allow_negative_numbers = true)]
    pub(super) hours: Hour,
}

impl SettingFlags {
    pub(super) fn load_map(&self) -> Result<Map> {
        self.map.as_deref().map_or_else(|| Ok(maps::bundled(maps::DEFAULT)), maps::load)
    }

    /// Returns a `MAP` argument that reproduces the loaded `map`, including any random seed.
    pub(super) fn map_argument(&self, map: &Map) -> PathBuf {
        self.map.clone().filter(|map| !maps::is_recipe(map)).unwrap_or_else(|| map.name().into())
    }
}
