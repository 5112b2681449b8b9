//! Where the Rust starter finds Explorandum's crates, and the manifest that says so.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::util::{input, text};

/// Each is a folder of a checkout, with the crate `explorandum-FOLDER` in it.
const NEEDED: [&str; 3] = ["bots", "core", "protocol"];

pub(crate) enum Crates {
    /// An absolute path.
    Checkout(String),
    Git(String),
}

impl Crates {
    /// A checkout's path or a Git URL.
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

    /// The checkout that this program was built from, if it is still there.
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

    /// What a build reads of a checkout.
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

    /// A starter's manifest, with these crates in place of a checkout that is not on this machine.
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

    /// Cargo would take a checkout inside the bot's folder for part of the bot's workspace.
    fn exclusion(&self, folder: &Path) -> Option<String> {
        let Self::Checkout(root) = self else { return None };
        let inside = Path::new(root).strip_prefix(dunce::canonicalize(folder).ok()?).ok()?;
        Some(format!("exclude = [{}]\n", toml_string(inside.to_str()?)))
    }
}

/// The `Cargo.toml` for a bot in `folder`.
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
