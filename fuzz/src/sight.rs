use std::sync::OnceLock;

use arbitrary::Arbitrary;
use explorandum_core::{Range, SightTable};

/// Zero, fractions, and both sides of where cells get wide and of where the window gains a ring.
const RANGES: [&str; 16] = [
    "0", "0.9", "1", "1.5", "2", "2.9", "3", "3.7", "4", "5", "11.5", "12", "19.9", "20", "30",
    "64",
];
/// The ranges from here on are slow in the model, so one byte each stands for them.
const COMMON: usize = 12;

/// One of a few ranges, whose tables are built once.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Sight(u8);

impl Sight {
    pub const COUNT: usize = RANGES.len();

    pub fn table(self) -> SightTable<'static> {
        table(self.index())
    }

    pub fn index(self) -> usize {
        let rare = usize::from(self.0).checked_sub(256 - RANGES.len()).filter(|&at| at >= COMMON);
        rare.unwrap_or(usize::from(self.0) % COMMON)
    }
}

/// The table for `range`, if it is one of the few.
pub fn table_for(range: Range) -> Option<SightTable<'static>> {
    RANGES.iter().position(|text| text.parse() == Ok(range)).map(table)
}

fn table(index: usize) -> SightTable<'static> {
    static TABLES: [OnceLock<SightTable>; RANGES.len()] = [const { OnceLock::new() }; _];
    *TABLES[index].get_or_init(|| {
        let range = RANGES[index].parse().unwrap();
        SightTable::build(range, vec![0; SightTable::words_needed(range)].leak()).unwrap()
    })
}
