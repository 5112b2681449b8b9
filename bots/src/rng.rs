use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

/// Random numbers that are the same on every platform.
#[derive(Clone, Debug)]
pub(crate) struct SeededRng(Xoshiro128PlusPlus);

impl SeededRng {
    pub(crate) fn new(seed: u32) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed.into()))
    }

    /// Returns a number from 0 to `bound - 1`.
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// Picks one of `choices`, if there are any.
    #[inline]
    pub(crate) fn choose<T>(&mut self, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = choices.clone().count();
        choices.nth(self.below(count as u32) as usize)
    }
}
