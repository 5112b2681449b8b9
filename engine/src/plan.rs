//! The cheapest path in a position.

use explorandum_bots::search::{Grid, Search, Slot, hours};

use crate::{Game, Position, Seat, Terrain};

/// The extra cost of entering a cell that a rival has stood on.
const MAX_CLAIM_COST: u64 = 8;
/// How many cells the first attempt at a search may discover, besides its sources.
const FIRST_NODES: usize = 4096;

/// The cost that a path minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// Each step costs 1.
    Steps,
    /// A straight step costs 2, and a diagonal one 3.
    Hours,
    /// A cell that no rival owns costs 1. A rival's costs 2 to 10: the nearer the claim, the more.
    Difficulty,
}

/// Where a path begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The path starts on this cell.
    Cell(Position),
    /// The path starts on whichever of the seat's land cells is cheapest.
    Best,
}

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The source is water or mountain.
    #[error("the source {0} is {kind}; choose a land cell", kind = kind(*.1))]
    SourceNotLand(Position, Terrain),
    /// The target is water or mountain.
    #[error("the target {0} is {kind}; choose a land cell", kind = kind(*.1))]
    TargetNotLand(Position, Terrain),
    /// A raid's source does not belong to the raiding seat. The last field is its owner, if any.
    #[error("a raid's source must be seat {0}'s, and {1} {holder} at this hour", holder = holder(*.2))]
    SourceNotOwn(Seat, Position, Option<Seat>),
    /// A raid would end on a cell that no rival holds.
    #[error("a raid's target must be a rival's, and {0} {holder} at this hour", holder = holder(*.1))]
    TargetNotRivals(Position, Option<Seat>),
    /// [`Source::Best`] has no cell to choose from.
    #[error("seat {0} holds no land at this hour")]
    NoLand(Seat),
    /// Paths exist, but each re-enters the seat's own land, which a raid may not.
    #[error(
        "every way from {from} to {2} enters a cell of seat {0}'s own, which a raid may not",
        from = origin(*.0, *.1)
    )]
    ThroughOwnLand(Seat, Source, Position),
    /// Water and mountains cut the target off.
    #[error("there is no way over land from {from} to {2}", from = origin(*.0, *.1))]
    NoWay(Seat, Source, Position),
}

fn kind(terrain: Terrain) -> &'static str {
    if terrain == Terrain::Water { "water" } else { "a mountain" }
}

fn holder(owner: Option<Seat>) -> String {
    owner.map_or("is unclaimed".into(), |owner| format!("is seat {owner}'s"))
}

fn origin(seat: Seat, source: Source) -> String {
    match source {
        Source::Cell(cell) => cell.to_string(),
        Source::Best => format!("seat {seat}'s land"),
    }
}

/// A path finder for one seat. Unlike a bot, it knows the whole map and all the claims.
///
/// ```
/// # use explorandum_engine::*;
/// let start = Position::new(2, 0);
/// let game = Game::new(&Map::load("cape")?, "1".parse()?, Hour(9), 7, Starts::Given(&[start]))?;
/// let planner = Planner::new(&game, Seat::FIRST);
/// let path = planner.path(Source::Cell(start), Position::new(5, 1), Cost::Hours)?;
/// assert_eq!(planner.total(&path, Cost::Hours), 2 + 2 + 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Planner<'a> {
    game: &'a Game,
    seat: Seat,
    is_raid: bool,
}

impl<'a> Planner<'a> {
    /// A planner for the position as it stands.
    pub fn new(game: &'a Game, seat: Seat) -> Self {
        Self { game, seat, is_raid: false }
    }

    /// Allows only raids: paths from the seat's land to a rival's that do not re-enter its own.
    #[must_use]
    pub fn raiding(self) -> Self {
        Self { is_raid: true, ..self }
    }

    /// Returns the cheapest path from a source to `target`, both included.
    pub fn path(
        &self,
        source: Source,
        target: Position,
        cost: Cost,
    ) -> Result<Vec<Position>, PlanError> {
        self.check_target(target)?;
        let sources = self.sources(source)?;
        self.search(&sources, target, cost).ok_or_else(|| {
            let unrestricted = Self::new(self.game, self.seat);
            if self.is_raid && unrestricted.search(&sources, target, Cost::Steps).is_some() {
                PlanError::ThroughOwnLand(self.seat, source, target)
            } else {
                PlanError::NoWay(self.seat, source, target)
            }
        })
    }

    /// What a path costs by one measure.
    pub fn total(&self, path: &[Position], cost: Cost) -> u32 {
        path.windows(2).map(|step| self.step_cost(step[0], step[1], cost)).sum()
    }

    fn step_cost(&self, from: Position, to: Position, cost: Cost) -> u32 {
        match cost {
            Cost::Steps => 1,
            Cost::Hours => hours(from, to),
            Cost::Difficulty => self.difficulty(to),
        }
    }

    fn difficulty(&self, cell: Position) -> u32 {
        let Some(claim) = self.game.claim(cell).filter(|claim| claim.owner != self.seat) else {
            return 1;
        };
        let range = u64::from(self.game.range().to_bits()).max(1);
        let closed = range.saturating_sub(claim.distance.to_bits().into());
        2 + ((MAX_CLAIM_COST * closed + range / 2) / range) as u32
    }

    fn owner(&self, cell: Position) -> Option<Seat> {
        self.game.claim(cell).map(|claim| claim.owner)
    }

    fn is_land(&self, cell: Position) -> bool {
        self.game.map().packed().is_land(cell)
    }

    fn check_target(&self, target: Position) -> Result<(), PlanError> {
        let owner = self.owner(target);
        if !self.is_land(target) {
            Err(PlanError::TargetNotLand(target, self.game.map().terrain(target)))
        } else if self.is_raid && owner.is_none_or(|owner| owner == self.seat) {
            Err(PlanError::TargetNotRivals(target, owner))
        } else {
            Ok(())
        }
    }

    fn sources(&self, source: Source) -> Result<Vec<Position>, PlanError> {
        match source {
            Source::Cell(cell) if !self.is_land(cell) => {
                Err(PlanError::SourceNotLand(cell, self.game.map().terrain(cell)))
            }
            Source::Cell(cell) if self.is_raid && self.owner(cell) != Some(self.seat) => {
                Err(PlanError::SourceNotOwn(self.seat, cell, self.owner(cell)))
            }
            Source::Cell(cell) => Ok(vec![cell]),
            Source::Best => {
                let own = self.game.claims().filter(|(_, claim)| claim.owner == self.seat);
                let land = Vec::from_iter(own.map(|(cell, _)| cell).filter(|&at| self.is_land(at)));
                if land.is_empty() { Err(PlanError::NoLand(self.seat)) } else { Ok(land) }
            }
        }
    }

    /// Starts with little storage and tries again with more, so that a short path on a large map
    /// is quick.
    fn search(&self, sources: &[Position], target: Position, cost: Cost) -> Option<Vec<Position>> {
        let can_enter =
            |cell| self.is_land(cell) && !(self.is_raid && self.owner(cell) == Some(self.seat));
        let mut nodes = sources.len() + FIRST_NODES;
        loop {
            let mut slots = vec![Slot::EMPTY; Slot::needed(nodes)];
            let mut search = Search::new(
                Grid::new(can_enter),
                |from, to| self.step_cost(from, to, cost),
                &mut slots,
            );
            sources.iter().for_each(|&source| search.add_source(source));
            if search.any(|reached| reached.node == target) {
                let mut path: Vec<_> = search.path_back(target).collect();
                path.reverse();
                return Some(path);
            } else if !search.ran_out() {
                return None;
            }
            nodes = (8 * nodes).min(self.game.map().packed().land_cells() as usize);
        }
    }
}
