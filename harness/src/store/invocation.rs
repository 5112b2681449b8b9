//! The parts of a tournament's command that its settings do not record.

use std::env;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::bot::Entrant;
use crate::os;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Invocation {
    /// The command's working directory. It is relative to the tournament's folder if it contains that folder.
    directory: String,
    pub(crate) bots: Vec<String>,
    /// The options that name files or that the settings leave out, each with one value.
    pub(crate) options: Vec<(String, String)>,
}

impl Invocation {
    pub(crate) fn new(bots: Vec<String>, options: Vec<(String, String)>) -> Self {
        Self { directory: String::new(), bots, options }
    }

    /// Records the current directory.
    pub(crate) fn locate(&mut self, folder: &Path) {
        let here = os::real_path(&env::current_dir().unwrap_or_default());
        let place: PathBuf = match os::real_path(folder).strip_prefix(&here) {
            Ok(inside) => inside.components().map(|_| Component::ParentDir).collect(),
            Err(_) => here,
        };
        self.directory = os::with_slashes(&place.to_string_lossy());
    }

    pub(crate) fn directory(&self, folder: &Path) -> PathBuf {
        os::real_path(&folder.join(&self.directory))
    }

    /// Merges a gauntlet's `earlier` bots and roster, so that its folder can still play them all.
    /// Paths from two directories do not mix, so a command from another directory is kept only if
    /// it `names_all` the bots.
    pub(crate) fn add_bots_of(&mut self, earlier: &Self, names_all: bool) {
        if self.directory != earlier.directory {
            if !names_all {
                self.clone_from(earlier);
            }
            return;
        }
        let name = |bot: &str| Entrant::split(bot).0.unwrap_or_else(|| bot.into());
        let is_named = |bot: &&String| self.bots.iter().any(|it| name(it) == name(bot));
        let others = Vec::from_iter(earlier.bots.iter().filter(|bot| !is_named(bot)).cloned());
        self.bots.splice(..0, others);
        let is_roster = |(option, _): &&(String, String)| option == "roster";
        if !self.options.iter().any(|it| is_roster(&it)) {
            self.options.extend(earlier.options.iter().find(is_roster).cloned());
        }
    }
}
