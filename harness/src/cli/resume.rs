//! `tournament --out DIR` with no bots, or with only newcomers to a gauntlet: the folder supplies every
//! option that is left out.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::parser::ValueSource;
use clap::{Args, Command};
use explorandum_engine::Builtin;

use crate::bot::Entrant;
use crate::entrant::fingerprint;
use crate::os;
use crate::store::folder::Folder;
use crate::store::manifest::Manifest;
use crate::store::{Invocation, Shard};
use crate::util::{Usage, text, warn};

/// Returns the full command and its working directory, if the tournament in `folder` has stored them.
pub(super) fn stored_command<T: Args>(
    folder: &Path,
    names_bots: bool,
) -> Result<Option<(T, PathBuf)>> {
    let Some(manifest) = Folder::manifest(folder)? else { return Ok(None) };
    let directory = manifest.invocation.as_ref().map_or(".".into(), |it| it.directory(folder));
    // From another directory, the new bots' paths and the stored ones would have different bases.
    if names_bots && !(manifest.settings.is_gauntlet() && is_here(&directory)) {
        return Ok(None);
    }
    let shown = text::path(folder);
    ensure!(
        !manifest.settings.pairs,
        Usage(format!("{shown} holds a comparison; resume it with its `compare` command"))
    );
    let Some(Invocation { bots, mut options, .. }) =
        manifest.invocation.clone().or_else(|| of_builtins(&manifest))
    else {
        return Ok(None);
    };
    options.retain(|(option, _)| !names_bots || !["roster", "no-sandbox"].contains(&&**option));
    options.extend(settings(&manifest).into_iter().map(|(option, value)| (option.into(), value)));

    let command = T::augment_args(Command::new("explorandum tournament"));
    let mut words = Vec::from_iter(wild::args_os().skip(1));
    let given = command.clone().get_matches_from(&words);
    let is_given = |option: &str| {
        given.value_source(&option.replace('-', "_")) == Some(ValueSource::CommandLine)
    };
    options.retain(|(option, _)| !is_given(option));
    if options.iter().any(|(option, _)| option == "no-sandbox") {
        warn(format_args!(
            "{shown} was last played with --no-sandbox, and continues without a sandbox"
        ));
    }
    let word = |(option, value): (String, String)| {
        if value.is_empty() { format!("--{option}") } else { format!("--{option}={value}") }
    };
    words.splice(1..1, options.into_iter().map(word).map(OsString::from));
    if !names_bots {
        words.retain(|word| word != "--");
        words.extend(["--".into()].into_iter().chain(bots).map(OsString::from));
    }
    Ok(Some((T::from_arg_matches(&command.get_matches_from(words))?, directory)))
}

/// Changes to `directory`, after making the user's `paths` absolute.
pub(super) fn enter<'a>(
    directory: &Path,
    paths: impl Iterator<Item = &'a mut PathBuf>,
) -> Result<()> {
    if is_here(directory) {
        return Ok(());
    }
    for given in paths.filter(|given| *given != Path::new("-")) {
        *given = path::absolute(&given)?;
    }
    env::set_current_dir(directory).with_context(|| {
        format!(
            "the tournament was started in {}, so give its whole command from here",
            text::path(directory)
        )
    })
}

fn is_here(directory: &Path) -> bool {
    os::real_path(directory) == os::real_path(".".as_ref())
}

/// Returns the stored settings as options and values. A flag's value is empty.
fn settings(manifest: &Manifest) -> Vec<(&'static str, String)> {
    let settings = &manifest.settings;
    let mut options = vec![
        ("rounds", settings.rounds.to_string()),
        ("ready-ms", settings.ready_ms.to_string()),
        ("turn-ms", settings.turn_ms.to_string()),
        ("game-ms", settings.game_ms.to_string()),
        ("memory-mb", settings.memory_mb.to_string()),
    ];
    options.extend(settings.range.iter().map(|range| ("range", range.to_string())));
    options.extend(settings.hours.iter().map(|hours| ("hours", hours.to_string())));
    options.extend(settings.field.is_empty().then(|| ("seats", settings.seats.to_string())));
    options.extend((manifest.shard != Shard::WHOLE).then(|| ("shard", manifest.shard.to_string())));
    let flags = [
        ("shared-start", settings.shared_start),
        ("sandbox", settings.sandbox),
        ("reuse", settings.reuse),
    ];
    options.extend(
        flags.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| (flag, String::new())),
    );
    options
}

/// Rebuilds the command of a format 1 folder, which stored none, if all its bots are built in.
fn of_builtins(Manifest { settings, bots, .. }: &Manifest) -> Option<Invocation> {
    let matches = |(label, bot): (&String, &crate::store::manifest::BotRecord)| {
        label.parse::<Builtin>().is_ok()
            && fingerprint::of_entrant(&Entrant::built_in(label)) == bot.fingerprint
    };
    let maps = settings.map.iter().map(|map| ("map".into(), map.name.clone())).collect();
    settings
        .entrants
        .iter()
        .zip(bots)
        .all(matches)
        .then(|| Invocation::new(settings.entrants.clone(), maps))
}
