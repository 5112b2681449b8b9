//! The island as a graph.

use core::marker::PhantomData;
use core::ops::{Add, Sub};

use explorandum_core::{Direction, Offset, Position};

use super::{Graph, Node};

/// A node of a [`Grid`]: a bot's [`Offset`] or a map's [`Position`]. Its key holds 16 bits of each
/// coordinate, which is eight times the largest map.
pub trait Cell: Node + Add<Offset, Output = Self> + Sub<Output = Offset> {}

macro_rules! cell {
    ($name:ident) => {
        impl Node for $name {
            #[inline]
            fn key(self) -> u32 {
                u32::from(self.y as u16) << 16 | u32::from(self.x as u16)
            }

            #[inline]
            fn from_key(key: u32) -> Self {
                Self::new((key as i16).into(), ((key >> 16) as i16).into())
            }
        }

        impl Cell for $name {}
    };
}
cell!(Offset);
cell!(Position);

/// Cells joined by the game's eight steps.
#[derive(Clone, Copy, Debug)]
pub struct Grid<N, F> {
    can_enter: F,
    cells: PhantomData<N>,
}

impl<N: Cell, F: Fn(N) -> bool> Grid<N, F> {
    /// A step is possible if `can_enter` accepts the cell where it ends.
    pub const fn new(can_enter: F) -> Self {
        Self { can_enter, cells: PhantomData }
    }
}

impl<N: Cell, F: Fn(N) -> bool> Graph for Grid<N, F> {
    type Node = N;

    #[inline]
    fn successors(&self, cell: N) -> impl Iterator<Item = N> {
        let neighbours = Direction::ALL.into_iter().map(move |direction| cell + direction.offset());
        neighbours.filter(|&neighbour| (self.can_enter)(neighbour))
    }
}

/// The step cost that gives the quickest walk on a [`Grid`].
#[inline]
pub fn hours<N: Cell>(from: N, to: N) -> u32 {
    let step = to - from;
    if step.x != 0 && step.y != 0 { Direction::NE.hours() } else { Direction::N.hours() }
}
