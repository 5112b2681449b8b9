use explorandum_core::Range;

use super::beam::{MAX_HOURS, MAX_WIDTH, RING};
use super::chart::Chart;
use super::frame::OVERHANG;
use super::values::Values;
use super::views;

/// How much work [`Pioneer`](crate::Pioneer) puts into a move, from 1 to 5. It is a count of paths
/// and not a time, so a game is the same on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(u8);

impl Effort {
    /// The lowest effort, which fits a microcontroller.
    pub const LEAST: Self = Self(1);
    /// The built-in bot's default effort.
    pub const DEFAULT: Self = Self(3);

    /// The effort of this level, if there is one.
    pub const fn new(level: u32) -> Option<Self> {
        if 1 <= level && level <= 5 { Some(Self(level as u8)) } else { None }
    }

    /// The effort's level, from 1 to 5.
    pub const fn level(self) -> u32 {
        self.0 as u32
    }

    /// The bytes of workspace that this effort needs, at any range.
    pub const fn workspace_needed(self) -> usize {
        let area = self.max_side() * self.max_side();
        let cached = [8, 200, 500, 1000, 1000][self.0 as usize - 1] * views::MAX_BYTES;
        (Chart::LAYERS + Values::LAYERS + RING * self.width()) * (area + OVERHANG) + cached
    }

    /// The paths kept for each hour.
    pub(super) const fn width(self) -> usize {
        [4, 6, 10, 16, MAX_WIDTH][self.0 as usize - 1]
    }

    /// The hours to plan ahead, if the game and the chart have room for them.
    pub(super) fn horizon(self, range: Range) -> u32 {
        MAX_HOURS.min(if self.0 <= 3 { 39 } else { 76 } + range.radius())
    }

    pub(super) const fn max_side(self) -> usize {
        if self.0 == 1 { 49 } else { 101 }
    }

    /// The most steps between plans while the explorer sees new ground.
    pub(super) const fn steps_per_plan(self) -> u32 {
        if self.0 <= 2 { 2 } else { 1 }
    }
}
