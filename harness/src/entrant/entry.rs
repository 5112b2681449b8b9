//! A bot with a folder, as a roster or the command line describes it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};
use explorandum_engine::Builtin;
use serde::Deserialize;

use super::unpack;
use crate::bot::{Entrant, FailureReport, HUMAN};
use crate::os::{self, Scope};
use crate::util::{inform, input, text};

/// The generic fix. Details may name private files, so they go with the bot's stderr.
pub(super) const ASK_THE_ORGANISER: &str =
    "ask the organiser for the details, and hand in a corrected bot";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// The command that runs the bot. Without one, it is discovered from the folder.
    pub(super) command: Option<String>,
    /// The bot's folder, relative to the roster until that is loaded. On the command line it may be
    /// an archive.
    #[serde(default, alias = "dir")]
    pub(crate) folder: PathBuf,
    pub(super) build: Option<String>,
    /// The reason why the bot cannot play.
    pub(super) problem: Option<String>,
    /// Whether to play from a copy of the folder. It is never `None` after loading.
    pub(super) snapshot: Option<bool>,
    /// Extra paths that the bot may read. They are absolute after loading.
    #[serde(default)]
    pub(super) reads: Vec<PathBuf>,
    #[expect(dead_code, reason = "it is there for the reader")]
    language: Option<String>,
    /// The student's id in the system that the upload came from.
    pub(crate) id: Option<String>,
    /// Whether that system marked the upload as late.
    #[serde(default)]
    pub(crate) late: bool,
    /// For a bot from the command line, its `NAME=` and the argument for its folder.
    #[serde(skip)]
    argument: Option<(Option<String>, String)>,
}

impl Entry {
    /// Returns the entry for a `BOT` argument, if that is a folder or an archive.
    pub(crate) fn of_argument(argument: &str) -> Option<Self> {
        let (given_name, bot) = Entrant::split(argument);
        let folder = PathBuf::from_iter(Path::new(bot).components());
        let is_archive = folder.is_file() && unpack::is_archive(bot);
        if !folder.is_dir() && !is_archive {
            return None;
        }
        if bot.parse::<Builtin>().is_ok() || bot.eq_ignore_ascii_case(HUMAN) {
            if folder.join(super::declaration::FILE).exists() {
                inform(format_args!("the built-in {bot} plays; for the folder write ./{bot}"));
            }
            return None;
        }
        let named =
            if folder.file_name().is_some() { folder.clone() } else { os::real_path(&folder) };
        let name = named.file_name().unwrap_or_default().to_string_lossy();
        let name = text::name(unpack::archive_stem(&name).unwrap_or(&name));
        Some(Self {
            name: given_name.clone().unwrap_or(name),
            argument: Some((
                given_name,
                os::with_slashes(&canonical_argument(&folder).to_string_lossy()),
            )),
            folder,
            snapshot: Some(true),
            ..Self::default()
        })
    }

    /// Returns the entry for an untrusted folder.
    pub(crate) fn of_upload(name: &str, folder: &Path) -> Self {
        Self {
            name: text::name(name),
            folder: folder.into(),
            snapshot: Some(true),
            ..Self::default()
        }
    }

    pub(crate) fn is_untrusted(&self) -> bool {
        self.argument.is_none()
    }

    pub(super) fn scope(&self, folder: &Path) -> Scope {
        let is_copy = folder != self.folder || self.command.is_none();
        // A virtual environment's scripts hold the path at which it was made.
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let environments = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir()));
        let environments = environments
            .map(|it| os::real_path(&it.path()))
            .filter(|it| is_copy && it.join("pyvenv.cfg").is_file());
        let reads = self.reads.iter().cloned().chain(environments).collect();
        Scope { is_untrusted: self.is_untrusted(), is_snapshot: is_copy, reads }
    }

    /// Resolves `command` with the bot's files in `folder`.
    pub(super) fn resolve(&self, command: &str, folder: &Path) -> Result<Entrant> {
        let found = || {
            ensure!(folder.is_dir(), "there is no folder {}", text::path(folder));
            Entrant::resolve(Some(self.name.clone()), command, Some(folder))
        };
        let has_escape =
            [command, &*folder.to_string_lossy()].iter().any(|it| it.contains(char::is_control));
        let explain =
            |error| if has_escape { anyhow!("{error:#}; {}", input::BACKSLASH) } else { error };
        Ok(self.named(found().map_err(explain)?.with_scope(self.scope(folder))))
    }

    /// Resolves the bot in its original folder, without building it.
    pub(crate) fn in_place(&self) -> Result<Entrant> {
        let command = self.command.as_deref().unwrap_or_default();
        anyhow::Context::with_context(self.resolve(command, &self.folder), || self.name.clone())
    }

    /// Resolves the bot in place, or else returns a placeholder until it has been built or fixed.
    pub(crate) fn resolve_or_absent(&self) -> Entrant {
        let found = self.in_place().ok().filter(|_| self.problem.is_none());
        found.unwrap_or_else(|| self.absent(FailureReport::default()))
    }

    pub(super) fn absent(&self, mut why: FailureReport) -> Entrant {
        if !self.is_untrusted() && why.fix == ASK_THE_ORGANISER {
            why.fix = "fix that, and give the command again with --replace-changed".into();
        }
        self.named(Entrant::absent(&self.name, why))
    }

    fn named(&self, entrant: Entrant) -> Entrant {
        match &self.argument {
            Some((given_name, typed)) => entrant.with_names(given_name.clone(), &self.name, typed),
            None => entrant,
        }
    }
}

/// Returns one spelling for `me`, `./me` and `$PWD/me`, which identifies the bot in a tournament.
fn canonical_argument(folder: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    let whole = PathBuf::from_iter(here.join(folder).components());
    match whole.strip_prefix(&here) {
        Ok(inside) if inside == Path::new("") => {
            Path::new("..").join(here.file_name().unwrap_or_default())
        }
        Ok(inside) if inside.to_str().is_some_and(is_reserved) => Path::new(".").join(inside),
        Ok(inside) => inside.into(),
        Err(_) => whole,
    }
}

/// Returns whether a `BOT` argument would be parsed as something other than a folder.
fn is_reserved(word: &str) -> bool {
    word.parse::<Builtin>().is_ok()
        || word.eq_ignore_ascii_case(HUMAN)
        || word.starts_with('-')
        || word.contains('=')
}
