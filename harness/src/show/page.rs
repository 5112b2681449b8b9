//! Builds a self-contained HTML page, whose content security policy allows only its own script and style.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::Render;
use sha2::{Digest, Sha256};

use crate::util::OutputKind;

/// Includes files from `pages/` as strings.
macro_rules! sources {
    ($folder:literal: $($name:literal),*) => {
        [$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/", $folder, "/", $name))),*]
    };
}
pub(crate) use sources;

pub(crate) const PAGE: OutputKind = OutputKind { name: "page", is_text: true };

/// A page, which `Display` formats as HTML.
pub(crate) struct Page<'a> {
    /// The title, as plain text.
    pub(crate) title: &'a str,
    pub(crate) style: &'a str,
    /// The markup, from the `<body>` tag on.
    pub(crate) body: &'a str,
    /// The JavaScript modules, each after those that it imports.
    pub(crate) modules: &'a [&'a str],
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_policy(""))
    }
}

impl Page<'_> {
    /// Formats the page, with the `allowed` directives added to its content security policy.
    pub(crate) fn with_policy(&self, allowed: &str) -> String {
        // The modules are concatenated, so their one-line imports are dropped.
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
    // A browser normalizes line endings before it hashes.
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source.replace("\r\n", "\n"))))
}
