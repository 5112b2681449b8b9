//! A copy of the game's claims that knows what has changed since the last kept hour.

use std::mem;

use explorandum_engine::{Claim, Distance, Range, Seat};

use super::cell_set::CellSet;

pub(super) struct ClaimChanges {
    /// For each cell, its distance's number times the number of seats plus its owner, or 0.
    claims: Vec<u16>,
    changed: CellSet,
    cells_owned: [usize; Seat::COUNT],
    /// The distances met so far, numbered from 1. Fewer than 2048 are within the longest range.
    pub(super) distances: Vec<Distance>,
    number_of_squared: Vec<u16>,
}

const SEATS: u16 = Seat::COUNT as u16;

impl ClaimChanges {
    pub(super) fn new(area: usize, range: Range) -> Self {
        Self {
            claims: vec![0; area],
            changed: CellSet::new(area),
            cells_owned: [0; Seat::COUNT],
            distances: Vec::new(),
            number_of_squared: vec![0; range.squared() as usize + 1],
        }
    }

    #[inline]
    pub(super) fn update(&mut self, cell: usize, claim: Claim) {
        let packed = self.number(claim.distance) * SEATS + claim.owner.index() as u16;
        let before = mem::replace(&mut self.claims[cell], packed);
        if before != packed {
            self.changed.insert(cell);
            self.cells_owned[claim.owner.index()] += 1;
            self.cells_owned[usize::from(before % SEATS)] -= usize::from(before != 0);
        }
    }

    #[inline]
    fn number(&mut self, distance: Distance) -> u16 {
        let number = &mut self.number_of_squared[distance.squared() as usize];
        if *number == 0 {
            self.distances.push(distance);
            *number = self.distances.len() as u16;
        }
        *number
    }

    pub(super) fn distance_number(&self, cell: usize) -> usize {
        usize::from(self.claims[cell] / SEATS)
    }

    pub(super) fn cells_owned(&self, seat: Seat) -> usize {
        self.cells_owned[seat.index()]
    }

    /// For each seat, the cells that it has won or come nearer to since the last call.
    pub(super) fn take_gains(&mut self) -> [Vec<usize>; Seat::COUNT] {
        let mut gains = [const { Vec::new() }; Seat::COUNT];
        for cell in self.changed.take() {
            gains[usize::from(self.claims[cell] % SEATS)].push(cell);
        }
        gains
    }
}
