use super::Slot;

/// The slots of a [`Navigator`](crate::Navigator), such as `Vec<Slot>`, `[Slot; 200]` or
/// `&mut [Slot]`.
///
/// Implement it for storage that starts small and grows with use. A navigator plans the same routes
/// with such storage as with one that has its final size from the start.
pub trait Slots {
    /// Returns the current slots.
    fn slots(&mut self) -> &mut [Slot];

    /// Returns the number of slots once the storage has stopped growing.
    fn final_len(&mut self) -> usize {
        self.slots().len()
    }

    /// Appends some [`Slot::EMPTY`], or returns `false` if the storage has its final size.
    fn grow(&mut self) -> bool {
        false
    }
}

impl<S: AsMut<[Slot]>> Slots for S {
    #[inline]
    fn slots(&mut self) -> &mut [Slot] {
        self.as_mut()
    }
}
