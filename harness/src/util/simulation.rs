//! Simulated scores with known means, for testing the statistics.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) struct TestRng(Xoshiro256PlusPlus);

impl TestRng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 2f64.powi(32)
    }
}

/// A name, a way to draw a score, and its mean.
pub(crate) type Shape = (&'static str, fn(&mut TestRng) -> f64, f64);

pub(crate) const SHAPES: [Shape; 3] = [
    ("bell", |rng| 0.05 + 0.1 * (0..4).map(|_| rng.unit()).sum::<f64>(), 0.25),
    ("skewed", |rng| 0.15 + 0.3 * rng.unit().powi(2), 0.25),
    ("two peaks", |rng| 0.1 * rng.unit() + if rng.unit() < 0.5 { 0.1 } else { 0.3 }, 0.25),
];
