//! Counts items, and keeps only the first few for reports.

use std::fmt::Display;

use serde::Serialize;

use crate::util::text;

/// A total count, and the first hundred items.
#[derive(Debug, Default, Serialize)]
pub(crate) struct ShortList<T> {
    pub(crate) count: u64,
    first: Vec<T>,
}

impl<T: Display> ShortList<T> {
    pub(super) fn push(&mut self, item: T) {
        self.count += 1;
        if self.first.len() < 100 {
            self.first.push(item);
        }
    }

    pub(super) fn sentence(&self, noun: &str, problem: &str, is_listed: bool) -> Option<String> {
        let shown: Vec<_> = self.first.iter().take(20).map(T::to_string).collect();
        let more = if self.first.len() > shown.len() { ", ..." } else { "" };
        (self.count > 0).then(|| {
            let list =
                if is_listed { format!(": {}{more}", shown.join(", ")) } else { String::new() };
            format!("{} {problem}{list}.", text::count(self.count, noun))
        })
    }
}
