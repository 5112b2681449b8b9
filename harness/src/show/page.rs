//! Builds a page that needs no other file, and may run and load nothing but its own parts.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::Render;
use sha2::{Digest, Sha256};

use crate::util::OutputKind;

/// The contents of files in `pages/`.
macro_rules! sources {
    ($folder:literal: $($name:literal),*) => {
        [$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/", $folder, "/", $name))),*]
    };
}
pub(crate) use sources;

pub(crate) const PAGE: OutputKind = OutputKind { name: "page", is_text: true };

/// It prints as HTML.
pub(crate) struct Page<'a> {
    /// Plain text.
    pub(crate) title: &'a str,
    pub(crate) style: &'a str,
    /// Markup, from the `<body>` tag on.
    pub(crate) body: &'a str,
    /// JavaScript, each after those that it imports.
    pub(crate) modules: &'a [&'a str],
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_policy(""))
    }
}

impl Page<'_> {
    /// `allowed` is added to what the page may do.
    pub(crate) fn with_policy(&self, allowed: &str) -> String {
        // The modules share a scope, so their imports, each on one line, can go.
        let lines = self.modules.iter().flat_map(|module| module.lines());
        let script: String = lines
            .filter(|line| !line.starts_with("import "))
            .flat_map(|line| [line, "\n"])
            .collect();
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; {allowed}\
             script-src {}; style-src {}; img-src data:; base-uri 'none'; form-action 'none'; \
             require-trusted-types-for 'script'\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>{}</style>\n{}",
            hash(&script),
            hash(self.style),
            self.title.render().into_string(),
            self.style,
            self.body
        );
        if !script.is_empty() {
            page.extend(["<script type=\"module\">", &script, "</script>\n"]);
        }
        page + "</html>\n"
    }
}

fn hash(source: &str) -> String {
    // A browser hashes the text with its line endings made plain.
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source.replace("\r\n", "\n"))))
}
