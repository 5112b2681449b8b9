//! Finds the bot in a folder: the one that it declares, or else the program that answers `hello`.
//!
//! `candidates` lists what could be run, `trial` builds and tests each, and `problem` writes the
//! message if that does not find exactly one bot.

mod candidates;
pub(super) mod problem;
mod trial;

use std::path::Path;

use anyhow::{Context, Result};

pub(crate) use super::declaration::Recipe;
use super::{Builder, Entry, declaration, workspace};
use crate::bot::{MissingProgram, starter};
use crate::util::{input, text};
use candidates::Candidate;
use trial::{Outcome, Search};

pub(crate) struct Found {
    pub(crate) recipe: Recipe,
    /// The bot's main source file, or its project file.
    pub(crate) file: String,
    pub(crate) language: &'static str,
    pub(crate) is_declared: bool,
    /// Warnings for the author, such as about files that the contest will ignore.
    pub(crate) advice: Vec<String>,
}

/// Finds the bot in `root`. The inner error is a message for its author, of one or more lines. The
/// outer error is the machine's fault, such as a [`MissingProgram`].
pub(crate) fn find(entry: &Entry, root: &Path, builder: &Builder) -> Result<Result<Found, String>> {
    let listing = workspace::list(entry, root, builder);
    let listing = listing.with_context(|| format!("cannot read {}", text::path(root)))?;
    let names = candidates::own_files(listing.names());
    let is_starter = |name: &String| {
        input::bytes(&root.join(name), 1).is_ok_and(|it| starter::is_unchanged(&it))
    };
    let declared = match declaration::find(root, &names) {
        Ok(declared) => declared,
        Err(problem) => return Ok(Err(problem)),
    };
    let untrusted = declared
        .as_ref()
        .filter(|_| (entry.is_untrusted() || entry.folder.is_file()) && entry.reads.is_empty());
    if let Some(file) = untrusted.and_then(|recipe| recipe.outside_file(root)) {
        return Ok(Err(problem::outside(&file)));
    }
    // A `bot.toml` that runs an unedited starter may just be left over from `new`.
    let starter = declared.as_ref().and_then(|recipe| {
        names.iter().find(|name| {
            let inside = Path::new(name).strip_prefix(&recipe.folder).ok().and_then(Path::to_str);
            inside.is_some_and(|it| {
                starter::is_declared(it, recipe.build.as_deref(), &recipe.command)
            }) && is_starter(name)
        })
    });
    let mut candidates = Vec::new();
    if declared.is_none() || starter.is_some() {
        candidates = candidates::list(root, &names);
    }
    let (starters, mut others): (Vec<_>, Vec<_>) = candidates
        .into_iter()
        .partition(|it| !it.sources.is_empty() && it.sources.iter().all(is_starter));
    // Binaries beside the starter are the output of its own build.
    others.retain(|it| starter.is_none() || !it.is_binary);

    // These programs are undeclared, so sandbox them if possible.
    let is_exposed = !builder.is_sandboxed(entry) && (!others.is_empty() || declared.is_none());
    let sandboxed = is_exposed.then(|| builder.sandboxed()).flatten();
    let search = Search::new(entry, root, sandboxed.as_ref().unwrap_or(builder));
    let mut outcomes = search.try_all(&others)?;
    if outcomes.iter().all(|(_, outcome)| outcome.is_not_a_bot()) {
        if let Some(recipe) = declared {
            if let Err(error) = builder.require(entry, &recipe, &root.join(&recipe.folder)) {
                return Ok(Err(problem::unknown_program(error)?));
            }
            let file = declaration::FILE.into();
            let advice = problem::advice(&names)
                .into_iter()
                .chain(starter.map(|it| problem::starter_plays(it)))
                .collect();
            return Ok(Ok(Found { recipe, file, language: "declared", is_declared: true, advice }));
        }
        outcomes.extend(search.try_all(&starters)?);
    }
    let found = pick_bot(outcomes, &names, starters.first().filter(|_| !others.is_empty()))?;
    Ok(found.map(|mut found| {
        let is_a_starter = starters.iter().any(|it| it.file == found.file);
        found.advice.extend(is_a_starter.then(|| problem::starter_plays(&found.file)));
        found
    }))
}

fn pick_bot(
    outcomes: Vec<(&Candidate, Outcome)>,
    names: &[String],
    starter: Option<&Candidate>,
) -> Result<Result<Found, String>> {
    let (mut bots, mut failures, mut missing) = (Vec::new(), Vec::new(), None::<MissingProgram>);
    let mut is_cut_short = false;
    for (candidate, outcome) in outcomes {
        match outcome {
            Outcome::Answered(recipes) => {
                bots.extend(recipes.into_iter().map(|it| (candidate, it)))
            }
            Outcome::Failed(recipe, failure) => failures.push((candidate, recipe, failure)),
            Outcome::Untried(program) => missing = Some(program),
            Outcome::OutOfTime => is_cut_short = true,
        }
    }
    Ok(match (&bots[..], missing) {
        _ if is_cut_short => Err(problem::too_many(bots.first().map(|(_, recipe)| recipe))),
        ([], Some(program)) => return Err(program.into()),
        ([], None) => Err(problem::none(&failures, names, starter)),
        ([(Candidate { file, language, .. }, recipe)], _) => Ok(Found {
            recipe: recipe.clone(),
            file: file.clone(),
            language,
            is_declared: false,
            advice: problem::advice(names)
                .into_iter()
                .chain(problem::skipped(&failures, file))
                .collect(),
        }),
        _ => Err(problem::several(&bots)),
    })
}
