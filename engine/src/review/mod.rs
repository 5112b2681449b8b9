//! Why a game went as it did.
//!
//! `walk` follows each explorer's moves and `sightings` when it saw its rivals. `nearest` finds the
//! step from which it saw each cell best, and `credit` assigns the cells to those steps. That much
//! is exact. `pace` then estimates what an hour was worth, `faults` prices the wasted hours by it,
//! `findings` picks what to report, and `words` writes the sentences.

mod credit;
mod faults;
mod findings;
mod grid;
mod nearest;
mod pace;
mod sightings;
mod stretch;
mod walk;
mod words;

use std::ops::Range;

use crate::{Hour, Position, Replay, Seat};
use findings::Reviewer;

/// What each explorer kept and lost, where its hours went, and what cost it most.
///
/// ```
/// # use explorandum_engine::*;
/// # let mut game = Game::new(&Map::load("haven")?, "3".parse()?, Hour(100), 7, Starts::Dealt(1))?;
/// # let mut recorder = Recorder::new(Vec::new(), &game, ["east"])?;
/// # while recorder.submit(&mut game, Action::Step(Direction::E)).is_ok() {}
/// # let bytes = recorder.finish(&game)?;
/// // Of an explorer who only ever steps east.
/// let review = Replay::from_bytes(bytes)?.review();
/// let player = &review.players[0];
/// assert_eq!(player.findings[0].kind, FindingKind::Blocked);
/// assert_eq!(player.seen, player.cells + player.lost_to.iter().sum::<u32>());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// In seat order.
    pub players: Vec<PlayerReview>,
    /// How many available cells nobody saw.
    pub unclaimed: u32,
    /// How many of those are land.
    pub unclaimed_land: u32,
}

/// One explorer's game. A kept cell is credited to the first of its steps that came nearest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerReview {
    /// How many cells it owns at the end.
    pub cells: u32,
    /// Those cells by terrain.
    pub kept: Kept,
    /// Those cells by the quarter of the game in which the credited step ended.
    pub kept_by_quarter: [Kept; 4],
    /// How many cells it saw, whoever owns them.
    pub seen: u32,
    /// The cells that it saw and another explorer owns, by the owner's seat.
    pub lost_to: Vec<u32>,
    /// The same cells, by how much nearer the owner came.
    pub lost_by: Margins,
    /// Where its hours went.
    pub hours: HoursSpent,
    /// The stretches between steps that kept something, in order, up to its last move.
    pub barren_stretches: Vec<Range<Hour>>,
    /// The estimated cost in cells of each fault, however small, the costliest first.
    pub costs: Vec<(FindingKind, u32)>,
    /// Three to five findings: the faults that matter, the costliest first, and then remarks.
    pub findings: Vec<Finding>,
}

/// Cells by terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the terrains")]
pub struct Kept {
    pub land: u32,
    pub water: u32,
    pub mountain: u32,
}

/// Lost cells, by how much nearer their owner came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Margins {
    /// No nearer: the owner was earlier, or won the draw.
    pub tied: u32,
    /// Nearer by at most one cell.
    pub narrow: u32,
    /// Nearer by more.
    pub wide: u32,
}

/// The game's hours, each counted once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HoursSpent {
    /// Hours on steps that are credited with a cell.
    pub fruitful: u32,
    /// Hours on steps to a new cell that are credited with none.
    pub fruitless: u32,
    /// Hours on steps to a cell where the explorer had stood before.
    pub known_ground: u32,
    /// Hours on steps into water or mountain.
    pub blocked: u32,
    /// Hours on waits.
    pub waiting: u32,
    /// Hours after a failure or retirement, or on a last move that the end cut short.
    pub unused: u32,
}

impl HoursSpent {
    /// The hours of all the steps that kept nothing, blocked ones included.
    pub const fn barren(&self) -> u32 {
        self.fruitless + self.known_ground + self.blocked
    }
}

/// One fault in an explorer's game, or one remark on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is about.
    pub kind: FindingKind,
    /// An estimate of the cells that the fault cost in the whole game, or 0 for a remark.
    pub cells: u32,
    /// The first and last hour of the stretch that shows it best.
    pub hours: Range<Hour>,
    /// Where the explorer stood at the first of those hours. For [`FindingKind::ChiefRival`] and
    /// [`FindingKind::Unclaimed`], it is the cell that the text names.
    pub place: Position,
    /// The rival that the text names.
    pub rival: Option<Seat>,
    /// Sentences for the bot's author. They may hold a rival's name, which is not trusted.
    pub text: String,
}

/// What a [`Finding`] is about. The kinds that have [`advice`](Self::advice) are faults, and the
/// rest are remarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingKind {
    /// The bot failed.
    Failed,
    /// The explorer retired with cells still to be won.
    Retired,
    /// It stepped into water or mountain.
    Blocked,
    /// It waited.
    Waited,
    /// It walked where it had stood before.
    KnownGround,
    /// It walked on ground that a rival had taken, although it saw that rival pass.
    Trailed,
    /// It kept away from the water.
    ShunnedShore,
    /// A rival that it had in sight later came nearer to cells that it had only seen.
    Outdone,
    /// It walked new cells from which there was little new to see.
    ThinGround,
    /// The stretch in which it gained most.
    BestStretch,
    /// The rival that took most of what it lost.
    ChiefRival,
    /// The cells that nobody claimed.
    Unclaimed,
    /// It walked on ground that a rival had taken, and had not seen that rival pass.
    UnseenRival,
}

impl Replay {
    /// Reviews the game. It takes a few times as long as playing the moves does.
    pub fn review(&self) -> Review {
        let end = self.end();
        let (mut walks, sightings) = walk::follow(self);
        let credit = credit::assign(end, &mut walks);
        let claimed_land: u32 = credit.iter().map(|credit| credit.review.kept.land).sum();
        let unclaimed = self.outcome().available().saturating_sub(end.scores().iter().sum());
        let unclaimed_land = end.map().packed().land_cells() - claimed_land;
        let reviewer = Reviewer::new(self, &walks, &sightings, &credit, unclaimed, unclaimed_land);
        let players = Seat::all().take(walks.len()).map(|seat| reviewer.review(seat)).collect();
        Review { players, unclaimed, unclaimed_land }
    }
}
