//! The messages for an author whose folder does not hold exactly one bot.

use anyhow::Result;

use super::Recipe;
use super::candidates::Candidate;
use crate::bot::{FailureReport, MissingProgram};
use crate::entrant::builder::BUILD_FAILED;
use crate::entrant::unpack;
use crate::os::toolchains;
use crate::util::text;

const LISTED_FILES: usize = 8;
const EXPLAINED_FAILURES: usize = 3;
const QUOTED_LINES: usize = 8;

pub(super) fn several(bots: &[(&Candidate, Recipe)]) -> String {
    let name =
        |(candidate, recipe): &(&Candidate, Recipe)| match candidate.attempts[0].command.is_empty()
        {
            true => recipe.command.clone(),
            false => candidate.file.clone(),
        };
    let names = Vec::from_iter(bots.iter().map(name));
    format!(
        "it is not clear which is the bot, since {} all answer `hello`.\n{}",
        listed(&names),
        suggest_bot_toml(Some(&bots[0].1))
    )
}

pub(super) fn exited_cleanly(failure: &FailureReport) -> bool {
    failure.reason.starts_with("exited with status 0")
}

/// Turns a missing program that is not a known toolchain into a message for the author, since a
/// typo must not stop a whole class. Any other error is returned.
pub(crate) fn unknown_program(error: anyhow::Error) -> Result<String> {
    match error.downcast_ref::<MissingProgram>() {
        Some(MissingProgram { program, .. }) if !toolchains::includes(program.as_ref()) => {
            Ok(format!(
                "it needs the program {}, which this machine does not have. If that is spelt right, it has to be installed",
                text::quoted(program)
            ))
        }
        _ => Err(error),
    }
}

pub(crate) fn outside(file: &str) -> String {
    format!(
        "it runs {}, which is outside its folder. Hand in every file that it runs",
        text::quoted(file)
    )
}

pub(super) fn too_many(example: Option<&Recipe>) -> String {
    format!("there was not enough time to try every program in it.\n{}", suggest_bot_toml(example))
}

pub(super) fn none(
    failures: &[(&Candidate, Recipe, FailureReport)],
    names: &[String],
    starter: Option<&Candidate>,
) -> String {
    let mut relevant =
        Vec::from_iter(failures.iter().filter(|(_, _, failure)| !exited_cleanly(failure)));
    if relevant.is_empty() {
        relevant.extend(failures);
    }
    let tried = Vec::from_iter(failures.iter().map(|(candidate, ..)| candidate.file.clone()));
    let mut lines = vec![if names.is_empty() {
        return "it is empty. Hand in the bot's source".into();
    } else if failures.is_empty() && names.iter().any(|name| unpack::is_unknown_archive(name)) {
        return format!(
            "only zip and tar archives can be unpacked, and it has {}. Hand in a zip",
            listed(names)
        );
    } else if failures.is_empty() {
        format!("it has no script and no source with a `main`, but only {}.", listed(names))
    } else if relevant.iter().all(|(_, _, failure)| failure.reason.starts_with(BUILD_FAILED)) {
        format!("it {BUILD_FAILED}, from {}.", listed(&tried))
    } else {
        format!("no program in it answers `hello`, of {}.", listed(&tried))
    }];
    lines
        .extend(starter.map(|it| format!("{} is the starter, unchanged.", text::quoted(&it.file))));
    for (candidate, _, FailureReport { reason, fix, stderr, .. }) in
        relevant.iter().take(EXPLAINED_FAILURES)
    {
        lines.push(format!("{} {reason}.", text::quoted(&candidate.file)));
        lines.extend(stderr.iter().take(QUOTED_LINES + 2).map(|line| format!("    | {line}")));
        lines.extend((!fix.is_empty()).then(|| format!("  Fix: {fix}.")));
    }
    lines.extend(advice(names).into_iter().map(|advice| advice + "."));
    lines.push(suggest_bot_toml(
        relevant.first().map(|(_, recipe, _)| recipe).filter(|it| !it.command.is_empty()),
    ));
    lines.join("\n")
}

pub(super) fn starter_plays(file: &str) -> String {
    format!("The bot is the starter in {}, unchanged", text::quoted(file))
}

/// Returns warnings about programs that failed while `file` answered, since one may be the real bot.
pub(super) fn skipped(failures: &[(&Candidate, Recipe, FailureReport)], file: &str) -> Vec<String> {
    let about = |(candidate, _, failure): &(&Candidate, Recipe, FailureReport)| {
        let (file, other) = (text::quoted(file), text::quoted(&candidate.file));
        format!("{file} plays, and not {other}, which {}", failure.reason)
    };
    failures
        .iter()
        .filter(|(_, _, failure)| !exited_cleanly(failure))
        .take(EXPLAINED_FAILURES)
        .map(about)
        .collect()
}

/// Returns warnings about files that a contest ignores.
pub(super) fn advice(names: &[String]) -> Vec<String> {
    let about = |name: &String| {
        let shown = text::quoted(name);
        match &*name.rsplit('/').next()?.to_lowercase() {
            "requirements.txt" => Some(format!(
                "Nothing in {shown} is installed: ask the organiser to install it, or put the modules beside the bot"
            )),
            own if own.ends_with(".ipynb") => Some(format!(
                "{shown} is a notebook, which is not run: export the bot as a .py file"
            )),
            _ => None,
        }
    };
    names.iter().filter_map(about).take(EXPLAINED_FAILURES).collect()
}

fn suggest_bot_toml(example: Option<&Recipe>) -> String {
    let usual =
        Recipe { folder: String::new(), build: Some("make".into()), command: "./bot".into() };
    let example = example.unwrap_or(&usual);
    let place = if example.folder.is_empty() {
        String::new()
    } else {
        format!(" in {}", text::quoted(&example.folder))
    };
    format!(
        "To say how the bot is built and run, add a file `bot.toml`{place} with two lines such as:\n{}",
        example.lines()
    )
}

fn listed(names: &[String]) -> String {
    let more = if names.len() > LISTED_FILES { ", ..." } else { "" };
    Vec::from_iter(names.iter().take(LISTED_FILES).map(|name| text::quoted(name))).join(", ") + more
}
