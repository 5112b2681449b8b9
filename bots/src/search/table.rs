//! The nodes that a search has discovered: a hash table and a binary heap, sharing one array.

use super::Slots;

const VACANT: u32 = u32::MAX;
const SETTLED: u32 = u32::MAX - 1;
const NO_PARENT: u32 = u32::MAX;

/// Storage for a [`Search`](super::Search): 20 bytes. A search leaves its slots empty again.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    key: u32,
    cost: u32,
    parent: u32,
    /// This node's place in the heap, or `SETTLED`, or `VACANT`.
    place: u32,
    /// Unrelated to this node: an array of slot indices runs through this field. It has the heap at
    /// its start and the settled nodes at its end, so that only used slots need clearing.
    listed: u32,
}

impl Slot {
    /// An unused slot, with which to fill new storage.
    pub const EMPTY: Self = Self { key: 0, cost: 0, parent: 0, place: VACANT, listed: 0 };

    /// How many slots a search needs to discover this many nodes.
    pub const fn needed(nodes: usize) -> usize {
        nodes.div_ceil(3).saturating_mul(4)
    }

    /// How many nodes a search can discover in this many slots.
    pub(crate) const fn capacity(slots: usize) -> usize {
        slots / 4 * 3
    }
}

#[derive(Debug)]
pub(super) struct Table<'a> {
    slots: &'a mut [Slot],
    queued: usize,
    settled: usize,
}

impl<'a> Table<'a> {
    pub(super) fn new(slots: &'a mut [Slot]) -> Self {
        let usable = slots.len().min(i32::MAX as usize);
        Self { slots: &mut slots[..usable], queued: 0, settled: 0 }
    }

    pub(super) fn entry(&self, index: usize) -> (u32, u32) {
        (self.slots[index].key, self.slots[index].cost)
    }

    /// Records a path to `key` if it is the cheapest so far. Returns false if there is no room for
    /// it.
    #[must_use]
    #[inline]
    pub(super) fn offer(&mut self, key: u32, cost: u32, parent: Option<usize>) -> bool {
        let Some(index) = self.probe(key) else { return false };
        let has_room = self.queued + self.settled < Slot::capacity(self.slots.len());
        let slot = &mut self.slots[index];
        let place = match slot.place {
            VACANT if !has_room => return false,
            VACANT => {
                self.queued += 1;
                self.queued - 1
            }
            SETTLED => return true,
            _ if slot.cost <= cost => return true,
            place => place as usize,
        };
        (slot.key, slot.cost) = (key, cost);
        slot.parent = parent.map_or(NO_PARENT, |parent| parent as u32);
        self.sift_up(index, place);
        true
    }

    pub(super) fn settle_cheapest(&mut self) -> Option<usize> {
        self.queued = self.queued.checked_sub(1)?;
        let cheapest = self.listed(0);
        self.sift_down(self.listed(self.queued));
        self.slots[cheapest].place = SETTLED;
        self.settled += 1;
        self.slots[self.slots.len() - self.settled].listed = cheapest as u32;
        Some(cheapest)
    }

    pub(super) fn keys_back_from(&self, key: u32) -> impl Iterator<Item = u32> + Clone {
        keys_back(self.slots, self.settled_slot(key))
    }

    pub(super) fn settled_slot(&self, key: u32) -> Option<usize> {
        self.probe(key).filter(|&index| self.slots[index].place == SETTLED)
    }

    pub(super) fn len(&self) -> usize {
        self.queued + self.settled
    }

    /// The slot that has `key`, or the vacant one where it belongs.
    #[inline]
    fn probe(&self, key: u32) -> Option<usize> {
        let mut index = bucket(key, self.slots.len());
        for _ in 0..self.slots.len() {
            let slot = self.slots.get(index)?;
            if slot.place == VACANT || slot.key == key {
                return Some(index);
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        None
    }

    #[inline]
    fn listed(&self, place: usize) -> usize {
        self.slots[place].listed as usize
    }

    #[inline]
    fn priority(&self, index: usize) -> u64 {
        u64::from(self.slots[index].cost) << 32 | u64::from(self.slots[index].key)
    }

    #[inline]
    fn put(&mut self, index: usize, place: usize) {
        self.slots[place].listed = index as u32;
        self.slots[index].place = place as u32;
    }

    fn sift_up(&mut self, index: usize, mut place: usize) {
        let priority = self.priority(index);
        while place > 0 {
            let above = self.listed((place - 1) / 2);
            if self.priority(above) < priority {
                break;
            }
            self.put(above, place);
            place = (place - 1) / 2;
        }
        self.put(index, place);
    }

    /// Puts `index` into the hole at the top of the heap. It came from the bottom and most likely
    /// belongs there, so the hole sinks all the way first.
    fn sift_down(&mut self, index: usize) {
        let (mut place, mut child) = (0, 1);
        while child < self.queued {
            let priority = |place| self.priority(self.listed(place));
            child += usize::from(child + 1 < self.queued && priority(child + 1) < priority(child));
            self.put(self.listed(child), place);
            (place, child) = (child, 2 * child + 1);
        }
        self.sift_up(index, place);
    }
}

/// Spreads keys over `0..buckets`, without dividing.
#[inline]
fn bucket(key: u32, buckets: usize) -> usize {
    let hash = (key ^ key >> 15).wrapping_mul(0x9e37_79b9);
    match u16::try_from(buckets) {
        // The smallest chips have no instruction for a wider product.
        Ok(buckets) => (((hash >> 16) * u32::from(buckets)) >> 16) as usize,
        Err(_) => ((u64::from(hash) * buckets as u64) >> 32) as usize,
    }
}

/// Emptying a slot leaves its key and its parent as they were.
pub(super) fn keys_back(slots: &[Slot], end: Option<usize>) -> impl Iterator<Item = u32> + Clone {
    let last = end.and_then(|end| slots.get(end));
    core::iter::successors(last, |slot| slots.get(slot.parent as usize)).map(|slot| slot.key)
}

/// Stores a path in vacant slots as a search would leave it, with its end in the first slot.
pub(super) fn store_keys(storage: &mut impl Slots, keys_back: impl Iterator<Item = u32>) {
    for (index, key) in keys_back.enumerate() {
        while storage.slots().len() <= index && storage.grow() {}
        let slots = storage.slots();
        (slots[index].key, slots[index].parent) = (key, NO_PARENT);
        if let Some(later) = index.checked_sub(1) {
            slots[later].parent = index as u32;
        }
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        for place in (0..self.queued).chain(self.slots.len() - self.settled..self.slots.len()) {
            self.slots[self.listed(place)].place = VACANT;
        }
    }
}
