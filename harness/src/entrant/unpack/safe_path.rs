//! Validates every path that comes from an upload. It is fuzzed, and uses only `std`.

/// The most components in a path.
pub(crate) const MAX_DEPTH: usize = 32;
const MAX_NAME_BYTES: usize = 255;
/// macOS allows 1,024 bytes, and the destination folder needs some of them.
const MAX_PATH_BYTES: usize = 700;

/// Splits a path at slashes, and at the backslashes that zips from Windows have.
pub(crate) fn components(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !["", "."].contains(part))
}

/// Returns `path` inside `folder`, with slashes, such that it cannot lead out of `folder` on any
/// system. `folder` is empty or an earlier result. An error is a message for the upload's author.
pub(crate) fn join(folder: &str, path: &str) -> Result<String, String> {
    let has_drive =
        components(path).next().is_some_and(|first| first.len() == 2 && first.ends_with(':'));
    // Windows ignores dots and spaces at the end of a name.
    let climbs = components(path).any(|part| part.trim_end_matches(['.', ' ']).is_empty());
    if path.starts_with(['/', '\\']) || has_drive || climbs {
        return Err(format!(
            "the path `{path}` leads out of its folder; hand in a plain zip of the bot's folder"
        ));
    }
    let parts = Vec::from_iter(components(folder).chain(components(path)));
    if parts.len() > MAX_DEPTH {
        return Err(format!(
            "its folders are over {MAX_DEPTH} deep; hand in only what the bot needs"
        ));
    }
    // On Windows a colon would name a drive or a stream.
    let joined = parts.join("/").replace([':', '\0'], "_");
    if joined.len() > MAX_PATH_BYTES || parts.iter().any(|part| part.len() > MAX_NAME_BYTES) {
        let start = String::from_iter(path.chars().take(60));
        return Err(format!("the path that begins `{start}` is too long; shorten it"));
    }
    Ok(joined)
}
