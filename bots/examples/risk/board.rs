//! The classic board.

use explorandum_bots::search::Graph;

/// Each territory, with those of its neighbours that come later in the list.
const BORDERS: [(&str, &[&str]); 42] = [
    ("Alaska", &["Northwest Territory", "Alberta", "Kamchatka"]),
    ("Northwest Territory", &["Greenland", "Alberta", "Ontario"]),
    ("Greenland", &["Ontario", "Quebec", "Iceland"]),
    ("Alberta", &["Ontario", "Western United States"]),
    ("Ontario", &["Quebec", "Western United States", "Eastern United States"]),
    ("Quebec", &["Eastern United States"]),
    ("Western United States", &["Eastern United States", "Central America"]),
    ("Eastern United States", &["Central America"]),
    ("Central America", &["Venezuela"]),
    ("Venezuela", &["Peru", "Brazil"]),
    ("Peru", &["Brazil", "Argentina"]),
    ("Brazil", &["Argentina", "North Africa"]),
    ("Argentina", &[]),
    ("Iceland", &["Scandinavia", "Great Britain"]),
    ("Scandinavia", &["Great Britain", "Northern Europe", "Ukraine"]),
    ("Great Britain", &["Northern Europe", "Western Europe"]),
    ("Northern Europe", &["Western Europe", "Southern Europe", "Ukraine"]),
    ("Western Europe", &["Southern Europe", "North Africa"]),
    ("Southern Europe", &["Ukraine", "North Africa", "Egypt", "Middle East"]),
    ("Ukraine", &["Ural", "Afghanistan", "Middle East"]),
    ("North Africa", &["Egypt", "East Africa", "Congo"]),
    ("Egypt", &["East Africa", "Middle East"]),
    ("East Africa", &["Congo", "South Africa", "Madagascar", "Middle East"]),
    ("Congo", &["South Africa"]),
    ("South Africa", &["Madagascar"]),
    ("Madagascar", &[]),
    ("Ural", &["Siberia", "Afghanistan", "China"]),
    ("Siberia", &["Yakutsk", "Irkutsk", "Mongolia", "China"]),
    ("Yakutsk", &["Kamchatka", "Irkutsk"]),
    ("Kamchatka", &["Irkutsk", "Mongolia", "Japan"]),
    ("Irkutsk", &["Mongolia"]),
    ("Mongolia", &["Japan", "China"]),
    ("Japan", &[]),
    ("Afghanistan", &["China", "Middle East", "India"]),
    ("China", &["India", "Siam"]),
    ("Middle East", &["India"]),
    ("India", &["Siam"]),
    ("Siam", &["Indonesia"]),
    ("Indonesia", &["New Guinea", "Western Australia"]),
    ("New Guinea", &["Western Australia", "Eastern Australia"]),
    ("Western Australia", &["Eastern Australia"]),
    ("Eastern Australia", &[]),
];

pub(crate) fn territories() -> impl Iterator<Item = u32> {
    0..BORDERS.len() as u32
}

pub(crate) fn name(territory: u32) -> &'static str {
    BORDERS[territory as usize].0
}

pub(crate) fn find(wanted: &str) -> Result<u32, String> {
    let found =
        territories().find(|&territory| name(territory).eq_ignore_ascii_case(wanted.trim()));
    found.ok_or(format!(
        "{wanted:?} is not a territory; position.csv beside this example names all 42"
    ))
}

pub(crate) fn borders(one: u32, other: u32) -> bool {
    BORDERS[one.min(other) as usize].1.contains(&name(one.max(other)))
}

/// The board as an attacker sees it: a move goes only into a territory that the function accepts.
pub(crate) struct Attacks<F>(pub(crate) F);

impl<F: Fn(u32) -> bool> Graph for Attacks<F> {
    type Node = u32;

    fn successors(&self, from: u32) -> impl Iterator<Item = u32> {
        territories().filter(move |&to| borders(from, to) && self.0(to))
    }
}
