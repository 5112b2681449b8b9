//! The `#!` line of a script.

use std::path::Path;

use crate::util;

pub(crate) struct Shebang {
    /// The program and its arguments, without any `env` in front.
    pub(crate) words: Vec<String>,
    /// Whether the kernel would honour the line, which it does not with a CRLF or a byte-order mark.
    pub(crate) is_followed: bool,
}

impl Shebang {
    pub(crate) fn of(file: &Path) -> Option<Self> {
        // Opening a pipe would block.
        let head = file.is_file().then(|| util::outputs::head(file))?.ok()?;
        let head = String::from_utf8_lossy(&head);
        let line = head.trim_start_matches('\u{feff}').strip_prefix("#!")?.split('\n').next()?;
        let mut words = Vec::from_iter(line.split_whitespace().map(String::from));
        if words.first()?.ends_with("/env") {
            let program = words.iter().skip(1).position(|word| word != "-S")? + 1;
            if !words[program].contains('=') && !words[program].starts_with('-') {
                words.drain(..program);
            }
        }
        Some(Self { words, is_followed: head.starts_with("#!") && !line.ends_with('\r') })
    }
}
