//! The cells as a file gives them, and the rules that all formats share for arrival points.

use std::{fmt, mem};

use explorandum_core::{Direction, Map, MapBuilder, MapError, Position, Size, Terrain};

use crate::error::Cause;
use crate::parse::{is_packed, parse, parse_draft};
use crate::warning::WarningKind;
use crate::{Island, ParseError, Parsed, Warning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) terrain: Terrain,
    /// Whether the file calls it an arrival point, which only land can be.
    pub(crate) marked: bool,
}

impl Cell {
    pub(crate) const WATER: Self = Self { terrain: Terrain::Water, marked: false };
    pub(crate) const LAND: Self = Self { terrain: Terrain::Land, marked: false };
    pub(crate) const MOUNTAIN: Self = Self { terrain: Terrain::Mountain, marked: false };
    pub(crate) const ARRIVAL_POINT: Self = Self { terrain: Terrain::Land, marked: true };

    /// The cell in the text format, which has no mark for water or mountain.
    pub(crate) fn symbol(self) -> char {
        if self == Self::ARRIVAL_POINT { 'S' } else { self.terrain.symbol().into() }
    }
}

/// A map that is being edited. Unlike an [`Island`], it may have no land or no arrival point.
///
/// It prints in the text format. Two drafts are equal if they print the same.
///
/// ```
/// use explorandum_maps::Draft;
///
/// let draft = Draft::parse(b"~,#,.")?;
/// assert_eq!(draft.to_string(), "~^.\n");
/// assert_eq!(draft.finish()?.island.map().arrival_points().count(), 1);
/// # Ok::<(), explorandum_maps::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Draft {
    size: Size,
    cells: Vec<Cell>,
    pub(crate) warnings: Vec<Warning>,
}

impl Draft {
    /// Makes a draft that is all water.
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![Cell::WATER; size.area() as usize], warnings: Vec::new() }
    }

    /// Reads what [`parse`](crate::parse()) reads, but requires no land and adds no arrival points.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        if !is_packed(bytes) {
            return parse_draft(bytes);
        }
        let island = parse(bytes)?.island;
        let map = island.map();
        let cell = |at| Cell { terrain: map.terrain(at), marked: map.is_arrival_point(at) };
        let cells = map.size().cells().map(cell).collect();
        Ok(Self { size: map.size(), cells, warnings: Vec::new() })
    }

    /// Returns the width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns water for a position beyond the edges.
    pub(crate) fn get(&self, at: Position) -> Cell {
        self.size.index(at).map_or(Cell::WATER, |index| self.cells[index])
    }

    pub(crate) fn row(&self, y: i32) -> impl Iterator<Item = Cell> {
        (0..self.size.width() as i32).map(move |x| self.get(Position::new(x, y)))
    }

    pub(crate) fn set(&mut self, at: Position, cell: Cell) -> Result<(), Cause> {
        let outside = || Cause::OutsideBoard { x: at.x, y: at.y, size: self.size };
        let index = self.size.index(at).ok_or_else(outside)?;
        self.cells[index] = cell;
        Ok(())
    }

    /// Makes the playable map. If no arrival point is marked, every shore cell becomes one.
    ///
    /// # Errors
    /// If the draft has no land.
    pub fn finish(mut self) -> Result<Parsed, ParseError> {
        if !self.cells.iter().any(|cell| cell.terrain == Terrain::Land) {
            return Err(Cause::NoLand.into());
        }
        let mut warnings = mem::take(&mut self.warnings);
        warnings.extend(self.arrival_points_off_land());
        if !self.cells.contains(&Cell::ARRIVAL_POINT) {
            warnings.push(self.choose_arrival_points().into());
        }
        Ok(Parsed { island: self.pack().map_err(Cause::Map)?, warnings })
    }

    fn arrival_points_off_land(&self) -> Option<Warning> {
        let off_land = self.iter().filter(|(_, cell)| cell.marked && cell.terrain != Terrain::Land);
        Warning::collapse(off_land.map(|(at, _)| WarningKind::ArrivalPointOffLand(at)))
    }

    fn choose_arrival_points(&mut self) -> WarningKind {
        let has_shore = self.size.cells().any(|at| self.is_shore(at));
        for (index, at) in self.size.cells().enumerate() {
            self.cells[index].marked = !has_shore || self.is_shore(at);
        }
        WarningKind::NoArrivalPoint(if has_shore { "shore" } else { "land" })
    }

    fn is_shore(&self, at: Position) -> bool {
        let is_water = |toward: Direction| self.terrain(at + toward.offset()) == Terrain::Water;
        self.terrain(at) == Terrain::Land && Direction::ORTHOGONAL.into_iter().any(is_water)
    }

    fn terrain(&self, at: Position) -> Terrain {
        self.get(at).terrain
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Position, Cell)> {
        self.size.cells().zip(self.cells.iter().copied())
    }

    fn pack(&self) -> Result<Island, MapError> {
        let mut storage = vec![0; Map::bytes_needed(self.size)];
        let mut builder = MapBuilder::new(self.size, &mut storage)?;
        for (at, cell) in self.iter() {
            match cell {
                Cell::WATER => {}
                Cell::ARRIVAL_POINT => builder.set_arrival_point(at),
                Cell { terrain, .. } => builder.set(at, terrain),
            }
        }
        builder.finish().map(Island::from)
    }
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (&Cell, &Cell)| ours.symbol() == theirs.symbol();
        self.size == other.size && self.cells.iter().zip(&other.cells).all(is_same)
    }
}

impl Eq for Draft {}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.cells.chunks(self.size.width() as usize);
        rows.try_for_each(|row| {
            writeln!(f, "{}", String::from_iter(row.iter().map(|cell| cell.symbol())))
        })
    }
}
