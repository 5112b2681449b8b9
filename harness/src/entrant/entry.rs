//! One bot with a folder, as a roster or the command line names it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, anyhow, ensure};
use explorandum_engine::Builtin;
use serde::Deserialize;

use super::unpack;
use crate::bot::{Entrant, FailureReport, HUMAN};
use crate::os::{self, Scope};
use crate::util::{inform, input, text};

/// The details may name its files or the organiser's, so they go where a bot's stderr does.
pub(super) const ASK_THE_ORGANISER: &str =
    "ask the organiser for the details, and hand in a corrected bot";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// Without it, the folder says how it is run.
    pub(super) command: Option<String>,
    /// Relative to the roster, until that has been read. From the command line it may be an archive.
    #[serde(default, alias = "dir")]
    pub(crate) folder: PathBuf,
    pub(super) build: Option<String>,
    /// Why it cannot play.
    pub(super) problem: Option<String>,
    /// Whether to play from a copy. Once read, it is never `None`.
    pub(super) snapshot: Option<bool>,
    /// What it may read besides its folder. Once read, they are absolute.
    #[serde(default)]
    pub(super) reads: Vec<PathBuf>,
    #[expect(dead_code, reason = "it is there for the reader")]
    language: Option<String>,
    /// The student's id in the system that the upload came from.
    pub(crate) id: Option<String>,
    /// Whether that system marked the upload as late.
    #[serde(default)]
    pub(crate) late: bool,
    /// For the user's own bot: any `NAME=`, and the path that means its folder.
    #[serde(skip)]
    argument: Option<(Option<String>, String)>,
}

impl Entry {
    /// The entry for a `BOT` argument, if that is a folder or an archive.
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

    /// A stranger's folder, of which nothing more is known.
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

    /// The bot that `command` runs, with its files in `folder`.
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

    /// The bot where it lies, with no build.
    pub(crate) fn in_place(&self) -> Result<Entrant> {
        let command = self.command.as_deref().unwrap_or_default();
        anyhow::Context::with_context(self.resolve(command, &self.folder), || self.name.clone())
    }

    /// The same, or else a bot that keeps its seat until it has been built or mended.
    pub(crate) fn resolve_or_absent(&self) -> Entrant {
        let found = self.in_place().ok().filter(|_| self.problem.is_none());
        found.unwrap_or_else(|| self.absent(FailureReport::default()))
    }

    pub(super) fn absent(&self, mut why: FailureReport) -> Entrant {
        if !self.is_untrusted() && why.fix == ASK_THE_ORGANISER {
            why.fix = "mend that, and give the command again with --replace-changed".into();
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

/// One spelling for `me`, `./me` and `$PWD/me`, by which a tournament knows the bot. A `.` gets its name.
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

/// Whether a `BOT` would not be read as a folder's name.
fn is_reserved(word: &str) -> bool {
    word.parse::<Builtin>().is_ok()
        || word.eq_ignore_ascii_case(HUMAN)
        || word.starts_with('-')
        || word.contains('=')
}
