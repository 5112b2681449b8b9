//! Loads the maps in a folder, and skips its other files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use explorandum_engine::Map;

use crate::util::{self, OutputKind, inform, text};

/// A file with one of these extensions must load as a map.
const MAP_EXTENSIONS: [&str; 7] = ["map", "bin", "xml", "xlsx", "xls", "ods", "rtf"];
/// A file with one of these extensions must load as a map, unless it holds ordinary text.
const TEXT_EXTENSIONS: [&str; 4] = ["", "txt", "csv", "tsv"];
const DOCUMENTS: [&str; 5] = ["readme", "license", "licence", "copying", "changelog"];

pub(crate) const MAP: OutputKind = OutputKind { name: "map", is_text: true };

/// Returns a folder's entries, sorted and without the hidden ones.
pub(super) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let shown = |entry: &fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut paths =
        Vec::from_iter(fs::read_dir(folder)?.flatten().filter(shown).map(|entry| entry.path()));
    paths.sort();
    Ok(paths)
}

pub(super) fn load_folder(folder: &Path) -> Result<Vec<(Map, PathBuf)>> {
    let shown = text::path(folder);
    let mut maps = Vec::new();
    for path in entries(folder).with_context(|| format!("cannot read {shown}"))? {
        // A dangling link is a missing map, and opening a pipe would block.
        let is_file = (path.is_file() || !path.exists()) && !is_document(&path);
        match is_file.then(|| super::load(&path)) {
            Some(Ok(map)) => maps.push((map, path)),
            Some(Err(damage)) if may_be_a_map(&path) => return Err(damage),
            _ => inform(format_args!("skipped {}: not a map", text::path(&path))),
        }
    }
    ensure!(!maps.is_empty(), "the folder {shown} has no map files");
    Ok(maps)
}

/// Returns whether a file is documentation, which is skipped even if it would load as a map.
fn is_document(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default();
    text::extension(file) == "md"
        || DOCUMENTS.iter().any(|document| stem.eq_ignore_ascii_case(document))
}

/// Returns whether a file that failed to load was probably meant as a map.
fn may_be_a_map(file: &Path) -> bool {
    let suffix = text::extension(file);
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_backup = name.starts_with("~$") || name.ends_with('~');
    if is_backup {
        return false;
    }
    let Ok(head) = util::outputs::head(file) else { return true };
    let text = explorandum_maps::decode(&head);
    let is_stub = ["<?xml", "version https://git-lfs"].iter().any(|start| text.starts_with(start));
    let holds_no_prose = is_stub || text.trim().is_empty() || text.contains('\0');
    MAP_EXTENSIONS.contains(&&*suffix)
        || (TEXT_EXTENSIONS.contains(&&*suffix) && holds_no_prose)
        || explorandum_maps::resembles_a_map(file)
}
