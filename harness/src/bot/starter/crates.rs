//! Locates Explorandum's crates for the Rust starter, and writes its `Cargo.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::util::{input, text};

/// The starter's dependencies. Each is a folder of a checkout, with the crate `explorandum-FOLDER`.
const NEEDED: [&str; 3] = ["bots", "core", "protocol"];

pub(crate) enum Crates {
    /// The absolute path of a checkout.
    Checkout(String),
    Git(String),
}

impl Crates {
    /// Parses a checkout's path or a Git URL.
    pub(crate) fn parse(place: &str) -> Result<Self> {
        if place.contains("://") {
            return Ok(Self::Git(place.into()));
        }
        Self::checkout(place.as_ref()).with_context(|| {
            format!(
                "--crates needs a checkout of Explorandum or a Git URL that begins as https://, \
                 ssh:// or file:// does, and {} is neither",
                text::quoted(place)
            )
        })
    }

    /// Returns the checkout that this program was built from, if it is still there.
    pub(crate) fn of_this_build() -> Option<Self> {
        Self::checkout(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).ok()
    }

    fn checkout(root: &Path) -> Result<Self> {
        let root = dunce::canonicalize(root)?;
        for folder in NEEDED {
            let manifest = root.join(folder).join("Cargo.toml");
            let name = format!("name = \"explorandum-{folder}\"");
            let is_ours = input::read_text(&manifest, 1)?.lines().any(|line| line == name);
            ensure!(is_ours, "{} belongs to another crate", text::path(&manifest));
        }
        Ok(Self::Checkout(root.to_str().context("Cargo needs a path in UTF-8")?.into()))
    }

    /// Returns the paths in the checkout that a build reads.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        let Self::Checkout(root) = self else { return Vec::new() };
        NEEDED.iter().chain(&["Cargo.toml"]).map(|part| Path::new(root).join(part)).collect()
    }

    fn dependency(&self, name: &str) -> String {
        match self {
            Self::Checkout(root) => {
                format!("{{ path = {} }}", toml_string(&format!("{root}/{name}")))
            }
            Self::Git(url) => format!("{{ git = {} }}", toml_string(url)),
        }
    }

    /// Points the path dependencies in a starter's manifest at these crates.
    pub(crate) fn redirect(&self, manifest: &str) -> String {
        let line = |line: &str| {
            let is_for = |name: &&str| line.starts_with(&format!("explorandum-{name} = {{ path"));
            match NEEDED.into_iter().find(is_for) {
                Some(name) => format!("explorandum-{name} = {}\n", self.dependency(name)),
                None => line.into(),
            }
        };
        manifest.split_inclusive('\n').map(line).collect()
    }

    /// Returns an `exclude` line for a checkout inside `folder`, which Cargo would add to the bot's
    /// workspace.
    fn exclusion(&self, folder: &Path) -> Option<String> {
        let Self::Checkout(root) = self else { return None };
        let inside = Path::new(root).strip_prefix(dunce::canonicalize(folder).ok()?).ok()?;
        Some(format!("exclude = [{}]\n", toml_string(inside.to_str()?)))
    }
}

/// Returns the `Cargo.toml` for a bot in `folder`.
pub(super) fn manifest(crates: Option<&Crates>, folder: &Path) -> String {
    let line = |name| Some(format!("explorandum-{name} = {}\n", crates?.dependency(name)));
    format!(
        "[package]\nname = \"bot\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
         [dependencies]\n{}\n\
         # Keeps the bot out of any workspace in a folder above it.\n[workspace]\n{}",
        String::from_iter(NEEDED.into_iter().filter_map(line)),
        crates.and_then(|crates| crates.exclusion(folder)).unwrap_or_default()
    )
}

fn toml_string(text: &str) -> String {
    toml::Value::from(text).to_string()
}
