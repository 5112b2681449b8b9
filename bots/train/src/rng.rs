use rand_core::{Rng as _, SeedableRng};
use rand_xoshiro::SplitMix64;

/// Hashes a number, so that neighbouring seeds give unrelated choices.
pub(crate) fn mix(seed: u64) -> u64 {
    SplitMix64::seed_from_u64(seed).next_u64()
}

/// A seeded random number generator.
pub(crate) struct Rng(pub(crate) u64);

impl Rng {
    pub(crate) fn below(&mut self, count: u32) -> u32 {
        self.0 = mix(self.0.wrapping_add(1));
        (self.0 >> 32) as u32 % count
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub(crate) fn fork(&mut self) -> Self {
        Self(self.below(u32::MAX).into())
    }
}
