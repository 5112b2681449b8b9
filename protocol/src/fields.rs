//! The `key=value` fields of a line to a bot.

use core::str::{FromStr, SplitAsciiWhitespace};

use crate::MessageError;

/// Fields are always present and in order, so they are read in one pass. Extra fields at the end
/// come from a later release.
pub(crate) struct Fields<'a>(pub(crate) SplitAsciiWhitespace<'a>);

impl<'a> Fields<'a> {
    pub(crate) fn read<T>(
        &mut self,
        key: &'static str,
        convert: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, MessageError> {
        let value = self.0.next().and_then(|field| field.strip_prefix(key)?.strip_prefix('='));
        convert(value.ok_or(MessageError::Missing(key))?).ok_or(MessageError::Malformed(key))
    }

    pub(crate) fn parse<T: FromStr>(&mut self, key: &'static str) -> Result<T, MessageError> {
        self.read(key, |value| value.parse().ok())
    }
}
