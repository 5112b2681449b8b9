/// Spreads the keys of neighbouring cells over `0..buckets`, without dividing.
#[inline]
pub(crate) fn bucket(key: u32, buckets: usize) -> usize {
    let hash = (key ^ key >> 15).wrapping_mul(0x9e37_79b9);
    ((u64::from(hash) * buckets as u64) >> 32) as usize
}
