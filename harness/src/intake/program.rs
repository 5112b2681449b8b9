//! Finds the bot among a submission's files, and how to build and run it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;

use super::commands::Layout;
use super::sources::{self, Language, Source};
use super::unpack;
use super::uploads::pattern;
use crate::bot::starter::Crates;

const LISTED_FILES: usize = 6;
/// Each file is compared with each other.
const MOST_SOURCES: usize = 400;

static PUBLIC_CLASS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)^public\s+(?:(?:final|abstract)\s+)*(?:class|record|enum|interface)\s+(\w+)")
});

pub(crate) struct Program {
    pub(crate) language: Language,
    /// The file in which it starts, from its `folder`.
    pub(crate) entry: String,
    /// Where it runs, from the submission's folder.
    pub(super) folder: String,
    pub(super) command: String,
    pub(super) build: Option<String>,
}

/// Undoes, in a fresh copy, what handing a bot in does to it.
pub(super) fn mend(folder: &Path) -> Result<()> {
    let names = sources::names_in(folder).unwrap_or_default();
    // Java wants a public class in a file of its name, and an upload is often named after its author.
    for source in
        sources::read(folder, &names).iter().filter(|source| source.language == Language::Java)
    {
        let Some(class) = PUBLIC_CLASS.captures(&source.text) else { continue };
        let proper = folder.join(format!("{}{}.java", source.folder(), &class[1]));
        if !proper.exists() && !source.is_old() {
            fs::rename(folder.join(&source.path), proper)?;
        }
    }
    // The Rust starter finds the toolkit in its author's own checkout.
    for manifest in
        names.iter().filter(|name| name.ends_with("Cargo.toml")).map(|name| folder.join(name))
    {
        if let Some((text, crates)) =
            fs::read_to_string(&manifest).ok().zip(Crates::of_this_build())
        {
            fs::write(manifest, crates.redirect(&text))?;
        }
    }
    Ok(())
}

/// The one bot in `folder`, or words for its author on why there is none.
pub(super) fn find(folder: &Path) -> Result<Program, String> {
    let names = sources::names_in(folder)?;
    let all = sources::read(folder, &names);
    if all.len() > MOST_SOURCES {
        return Err(format!(
            "it has over {MOST_SOURCES} source files; hand in only what the bot needs"
        ));
    }
    let entry = choose(&all).map_err(|candidates| explain(&candidates, &all, &names))?;
    let parts = Vec::from_iter(entry.parts(&all).into_iter().map(|part| &all[part]));
    let root = sources::common_folder(names.iter().map(String::as_str));
    let layout = Layout { entry, parts, names: &names, root };
    match entry.language {
        Language::Python => Ok(layout.python()),
        Language::Javascript => Ok(layout.script()),
        Language::Java => Ok(layout.java()),
        Language::C => Ok(layout.c("cc")),
        Language::Cpp => Ok(layout.c("c++")),
        Language::Rust => layout.rust(folder),
    }
}

/// The file in which the bot starts, or else all that could be it.
fn choose(all: &[Source]) -> Result<&Source, Vec<&Source>> {
    let runnable = (0..all.len()).filter(|&index| all[index].could_be_run());
    let parts = BTreeMap::from_iter(runnable.map(|index| (index, all[index].parts(all))));
    let has =
        |index: usize, signs: &[&str]| signs.iter().any(|sign| all[index].text.contains(sign));
    let answers_hello = |index| has(index, &["\"ready", "'ready", "`ready", "Ready("]);
    let is_a_whole_bot =
        |index| answers_hello(index) && (all[index].has_main || has(index, &["__main__"]));

    let mut left = Vec::from_iter(parts.keys().copied());
    narrow(&mut left, |index| parts[&index].iter().copied().any(answers_hello));
    narrow(&mut left, |index| !has(index, &["subprocess", "child_process", "ProcessBuilder"]));
    narrow(&mut left, |index| !all[index].is_old());
    // What imports a bot that can run by itself is a tool, such as a trainer.
    let borrows_a_bot =
        |index| parts[&index].iter().any(|&part| part != index && is_a_whole_bot(part));
    narrow(&mut left, |index| answers_hello(index) || !borrows_a_bot(index));
    let users = left.clone();
    narrow(&mut left, |index| {
        !users.iter().any(|user| *user != index && parts[user].contains(&index))
    });
    match left[..] {
        [index] => Ok(&all[index]),
        _ => Err(left.iter().map(|&index| &all[index]).collect()),
    }
}

/// Keeps those that pass, if any does.
fn narrow(candidates: &mut Vec<usize>, passes: impl Fn(usize) -> bool) {
    if candidates.iter().copied().any(&passes) {
        candidates.retain(|&index| passes(index));
    }
}

fn explain(candidates: &[&Source], all: &[Source], names: &[String]) -> String {
    let listed = |names: Vec<&str>| {
        let more = if names.len() > LISTED_FILES { ", ..." } else { "" };
        Vec::from_iter(names.iter().take(LISTED_FILES).map(|name| format!("`{name}`"))).join(", ")
            + more
    };
    let files = listed(names.iter().map(String::as_str).collect());
    if !candidates.is_empty() {
        let paths = listed(candidates.iter().map(|source| source.path.as_str()).collect());
        format!(
            "it is not clear which file is the bot: {paths}. Hand in only one, or tell the organiser which"
        )
    } else if !all.is_empty() {
        format!("no file has a `main`: {files}. Hand in the whole bot")
    } else if names.iter().any(|name| unpack::is_unknown_archive(name)) {
        format!("only zip and tar archives can be unpacked, and it has {files}. Hand in a zip")
    } else if names.is_empty() {
        "it is empty. Hand in the bot's source".into()
    } else {
        format!(
            "it has no source in Python, JavaScript, Java, C, C++ or Rust, but only {files}. Hand in the bot's source"
        )
    }
}
