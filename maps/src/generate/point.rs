//! Fixed-point geometry.

use std::ops::{Add, Neg, Sub};

/// The length of a cell's side.
pub(super) const CELL: i64 = 256;

/// A place measured from the middle of the map, so that `-point` is its twin in a half turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) x: i64,
    pub(super) y: i64,
}

impl Point {
    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(super) const fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) const fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    pub(super) const fn length_squared(self) -> i64 {
        self.dot(self)
    }

    pub(super) const fn length(self) -> i64 {
        self.length_squared().isqrt()
    }

    pub(super) const fn scaled(self, times: i64, over: i64) -> Self {
        Self::new(self.x * times / over, self.y * times / over)
    }

    pub(super) fn distance_to_segment(self, from: Self, to: Self) -> i64 {
        let along = to - from;
        let offset = self - from;
        let whole = along.length_squared().max(1);
        (offset - along.scaled(offset.dot(along).clamp(0, whole), whole)).length()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
