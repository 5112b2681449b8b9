//! The names of a site's files, and where its letters go.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use explorandum_engine::files;

use crate::os::real_path;

/// Returns a page's file name, which is unique and needs no escaping in a URL.
pub(super) fn page_name(entrant: usize, name: &str) -> String {
    stem(entrant, name, |ch| ch.is_ascii_alphanumeric()) + ".html"
}

/// Returns a letter's file name. It keeps non-ASCII letters, which no file system or shell treats specially.
pub(super) fn letter_name(entrant: usize, name: &str) -> String {
    let is_kept = |ch: char| ch.is_ascii_alphanumeric() || !(ch.is_ascii() || ch.is_whitespace());
    stem(entrant, name, is_kept) + ".txt"
}

fn stem(entrant: usize, name: &str, is_kept: fn(char) -> bool) -> String {
    let words = name.split(|ch| !is_kept(ch)).filter(|word| !word.is_empty());
    Vec::from_iter([entrant.to_string()].into_iter().chain(words.map(str::to_lowercase))).join("-")
}

/// Returns the default folder for letters. It is beside the site if that is in the current folder
/// or above the tournament. Any other place may be a web root, so then it is inside the
/// tournament's folder.
pub(super) fn default_letters(site: &Path, tournament: &Path) -> Result<PathBuf> {
    let named = if site.file_name().is_some() { site.into() } else { real_path(site) };
    let mut name = named.file_name().context("--site cannot be the root folder")?.to_owned();
    name.push("-private");
    let parent = real_path(files::folder(&named));
    let is_yours = parent == real_path(Path::new(".")) || real_path(tournament).starts_with(parent);
    Ok(if is_yours { named.with_file_name(name) } else { tournament.join(name) })
}
