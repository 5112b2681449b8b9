//! The cheapest path in a recorded position. It knows the whole map, as no bot does.

use anyhow::{Result, bail, ensure};
use explorandum_bots::search::{Grid, Search, Slot, hours};
use explorandum_core::{Claims, Map, Position, Range, Seat, Terrain};
use serde::Serialize;

/// What entering a rival's cell adds when she has stood on it.
const FIRMEST: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cost {
    /// 1 for each step
    Steps,
    /// 2 for a straight step and 3 for a diagonal one
    Hours,
    /// 1 for a cell that no rival holds, and 2 to 10 for one that a rival does, by how near she came
    Difficulty,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Cell(Position),
    /// Whichever of the player's land cells is cheapest.
    Best,
}

pub(crate) struct Planner<'a> {
    pub(crate) map: Map<'a>,
    pub(crate) claims: &'a Claims<'a>,
    pub(crate) range: Range,
    pub(crate) seat: Seat,
    /// From her own land to a rival's, without entering her own again.
    pub(crate) is_raid: bool,
}

impl Planner<'_> {
    /// The cells from a source to `target`, or why there are none.
    pub(crate) fn path(
        &self,
        source: Source,
        target: Position,
        cost: Cost,
    ) -> Result<Vec<Position>> {
        self.check_target(target)?;
        let sources = self.sources(source)?;
        if let Some(path) = self.search(&sources, target, cost) {
            return Ok(path);
        }
        let from = match source {
            Source::Cell(cell) => cell.to_string(),
            Source::Best => format!("seat {}'s land", self.seat),
        };
        let peaceful = Self { is_raid: false, ..*self };
        if self.is_raid && peaceful.search(&sources, target, Cost::Steps).is_some() {
            bail!(
                "every way from {from} to {target} enters a cell of seat {}'s own, which a raid may \
                 not; try --from best",
                self.seat
            );
        }
        bail!("there is no way over land from {from} to {target}")
    }

    /// What a path costs by one measure.
    pub(crate) fn total(&self, path: &[Position], cost: Cost) -> u32 {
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
        let Some(claim) = self.claims.get(cell).filter(|claim| claim.owner != self.seat) else {
            return 1;
        };
        let range = u64::from(self.range.to_bits()).max(1);
        let closed = range.saturating_sub(claim.distance.to_bits().into());
        2 + ((FIRMEST * closed + range / 2) / range) as u32
    }

    fn owner(&self, cell: Position) -> Option<Seat> {
        self.claims.get(cell).map(|claim| claim.owner)
    }

    fn holder(&self, cell: Position) -> String {
        self.owner(cell).map_or("is unclaimed".into(), |owner| format!("is seat {owner}'s"))
    }

    fn check_land(&self, role: &str, cell: Position) -> Result<()> {
        match self.map.terrain(cell) {
            Terrain::Land => Ok(()),
            Terrain::Water => bail!("the {role} {cell} is water; choose a land cell"),
            Terrain::Mountain => bail!("the {role} {cell} is a mountain; choose a land cell"),
        }
    }

    fn check_target(&self, target: Position) -> Result<()> {
        self.check_land("target", target)?;
        let is_rivals = self.owner(target).is_some_and(|owner| owner != self.seat);
        ensure!(
            !self.is_raid || is_rivals,
            "a raid's target must be a rival's, and {target} {} at this hour",
            self.holder(target)
        );
        Ok(())
    }

    fn sources(&self, source: Source) -> Result<Vec<Position>> {
        let seat = self.seat;
        if let Source::Cell(cell) = source {
            self.check_land("source", cell)?;
            ensure!(
                !self.is_raid || self.owner(cell) == Some(seat),
                "a raid's source must be seat {seat}'s, and {cell} {} at this hour; try --from best",
                self.holder(cell)
            );
            return Ok(vec![cell]);
        }
        let own = self
            .claims
            .iter()
            .filter(|&(cell, claim)| claim.owner == seat && self.map.is_land(cell));
        let sources: Vec<_> = own.map(|(cell, _)| cell).collect();
        ensure!(!sources.is_empty(), "seat {seat} holds no land at this hour; give --from X,Y");
        Ok(sources)
    }

    /// Starts with little storage and tries again with more, so that a short path on a large map
    /// is quick.
    fn search(&self, sources: &[Position], target: Position, cost: Cost) -> Option<Vec<Position>> {
        let can_enter =
            |cell| self.map.is_land(cell) && !(self.is_raid && self.owner(cell) == Some(self.seat));
        let mut nodes = sources.len() + (1 << 12);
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
            nodes = (8 * nodes).min(self.map.land_cells() as usize);
        }
    }
}
