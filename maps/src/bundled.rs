//! The islands that come with the game.

use crate::{Island, parse};

/// An island that is built into the program.
#[derive(Debug, PartialEq, Eq)]
pub struct Bundled {
    name: &'static str,
    about: &'static str,
    text: &'static str,
}

macro_rules! islands {
    ($($name:literal: $about:literal,)*) => {
        &[$(Bundled {
            name: $name,
            about: $about,
            text: include_str!(concat!("../islands/", $name, ".txt")),
        }),*]
    };
}

static ISLANDS: &[Bundled] = islands! {
    "atoll": "Fits a microcontroller; see both shores of a narrow reef",
    "caldera": "Walled by a crater rim; be first through a breach",
    "cape": "The smallest example; follow a game by hand",
    "continent": "Too large to finish; keep moving into new country",
    "fjords": "Long inlets; look across and choose which arms to walk",
    "haven": "Bays, a lake and a ridge; a little of everything",
    "isles": "Joined by isthmuses; know when to cross to the next",
    "lakes": "Open views but few straight ways; plan around the water",
    "maze": "Blind canyons; remember the junctions and backtrack well",
    "passes": "Valleys between ranges; find the gaps early",
    "plain": "Open ground; sweep it in well spaced lanes",
    "ring": "One loop around an inland sea; outrun your neighbours",
    "tiny": "Soon all seen; win by getting closest first",
};

/// Every bundled island, in order of name.
pub fn bundled() -> &'static [Bundled] {
    ISLANDS
}

impl Bundled {
    /// The island called `name`, in upper or lower case.
    pub fn find(name: &str) -> Option<&'static Self> {
        ISLANDS.iter().find(|island| island.name.eq_ignore_ascii_case(name))
    }

    /// The island's name, in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A one-line description of the play that the island rewards.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Parses and returns the island's map.
    pub fn island(&self) -> Island {
        parse(self.text.as_bytes()).expect("the tests load every bundled island").island
    }
}
