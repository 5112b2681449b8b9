//! Loads and builds a `BOT` from the command line, for a game outside a tournament.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::declaration::Recipe;
use super::workspace::{self, Workspace};
use super::{Builder, Entry, discovery, files};
use crate::bot::Entrant;
use crate::os::Scope;
use crate::util::{atomic, inform, input, json, text};

/// The state of a folder after its last successful build.
#[derive(Default, Serialize, Deserialize)]
struct Stamp {
    build: String,
    files: BTreeMap<String, String>,
    /// The files that builds have created. A change to any other during a build may be an edit.
    outputs: BTreeSet<String>,
}

/// Loads a bot. A folder with a `bot.toml` is built and played in place. An archive or any other
/// folder is copied first, since several programs in it may have to be tried.
pub(crate) fn load(argument: &str, builder: &Builder) -> Result<Entrant> {
    let Some(entry) = Entry::of_argument(argument) else {
        return Entrant::parse_or_human(argument);
    };
    let unplayable = |problem: String| {
        anyhow!("{} cannot play: {}", entry.name, text::printable_lines(&problem))
    };
    let copy = || Workspace::new(&entry, &entry.folder, builder)?.map_err(unplayable);
    let unpacked = entry.folder.is_file().then(copy).transpose()?;
    let source = unpacked.as_ref().map_or(&entry.folder, |it| &it.folder);
    let found = discovery::find(&entry, source, builder)?.map_err(unplayable)?;
    found.advice.iter().for_each(|advice| inform(format_args!("{}: {advice}", entry.name)));
    let recipe = &found.recipe;
    let workspace = match unpacked {
        None if !found.is_declared && recipe.build.is_some() => Some(copy()?),
        unpacked => unpacked,
    };
    let folder = workspace.as_ref().map_or(&entry.folder, |it| &it.folder).join(&recipe.folder);
    match &recipe.build {
        Some(_) if workspace.is_some() => build(&entry, recipe, &folder, builder)?,
        Some(command) => build_if_stale(&entry, recipe, command, &folder, builder)?,
        None => {}
    }
    let entrant = entry.resolve(&recipe.command, &folder).with_context(|| entry.name.clone())?;
    Ok(match workspace {
        Some(workspace) => entrant.with_temp_dir(workspace.scratch),
        None => entrant.with_scope(Scope::default()),
    })
}

fn build_if_stale(
    entry: &Entry,
    recipe: &Recipe,
    command: &str,
    folder: &Path,
    builder: &Builder,
) -> Result<()> {
    let cannot_read = || format!("cannot read {}", text::path(folder));
    let hashes = || {
        workspace::list(entry, folder, builder).and_then(|it| it.hashes()).with_context(cannot_read)
    };
    let file = folder.join(files::BUILD_STAMP);
    let stamp = input::bytes(&file, 64).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let mut stamp: Stamp = stamp.unwrap_or_default();
    let before = hashes()?;
    if stamp.build == command
        && stamp.files == before
        && entry.resolve(&recipe.command, folder).is_ok()
    {
        return Ok(());
    }
    // `make` misses an edit during a build, and one to a header that its rules do not name.
    stamp.outputs.iter().for_each(|output| files::backdate(&folder.join(output)));
    // A failed build may leave an old or partial program.
    stamp.build.clear();
    atomic::write(&file, |file| json::write_line(file, &stamp))?;
    build(entry, recipe, folder, builder)?;
    stamp.files = hashes()?;
    stamp.outputs.extend(stamp.files.keys().filter(|name| !before.contains_key(*name)).cloned());
    for (name, hash) in stamp.files.iter_mut().filter(|(name, _)| !stamp.outputs.contains(*name)) {
        hash.clone_from(&before[name]);
    }
    stamp.build = command.into();
    atomic::write(&file, |file| json::write_line(file, &stamp))
}

fn build(entry: &Entry, recipe: &Recipe, folder: &Path, builder: &Builder) -> Result<()> {
    inform(format_args!("building {}", entry.name));
    if let Some(failure) = builder.build(entry, recipe, folder)? {
        bail!("{} {}{}", entry.name, failure.reason, failure.quoted_stderr());
    }
    Ok(())
}
