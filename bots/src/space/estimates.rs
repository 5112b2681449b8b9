use super::Turn;

/// Thousandths in a cell: enough to keep apart any two means over up to 1,000 walkers.
const CELL: u64 = 1000;

/// `cells / parts`, in thousandths of a cell.
pub(super) fn divide(cells: u32, parts: u32) -> u32 {
    (u64::from(cells) * CELL / u64::from(parts)) as u32
}

/// An [`Estimator`](super::Estimator)'s estimates for a cycle's three moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimates {
    rooms: [Option<u32>; 3],
    /// The room of the move to take.
    wanted: Option<u32>,
}

impl Estimates {
    pub(super) fn taking_largest(rooms: [Option<u32>; 3]) -> Self {
        Self { rooms, wanted: rooms.into_iter().flatten().max() }
    }

    pub(super) fn taking_second_largest(rooms: [Option<u32>; 3]) -> Self {
        let mut ranked = rooms;
        ranked.sort_unstable();
        let [_, second, largest] = ranked;
        Self { rooms, wanted: second.or(largest) }
    }

    /// The room that `turn` leads to, in thousandths of a cell, or `None` if it hits a wall.
    pub const fn thousandths(&self, turn: Turn) -> Option<u32> {
        self.rooms[turn as usize]
    }

    /// The move to take, or `None` if all three hit walls. Among equal estimates it is forward,
    /// then left, then right.
    pub fn choice(&self) -> Option<Turn> {
        let wanted = self.wanted?;
        Turn::PREFERRED.into_iter().find(|&turn| self.thousandths(turn) == Some(wanted))
    }
}
