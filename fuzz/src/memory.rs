use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Fails if `work` ever holds more than `limit` bytes of heap. libFuzzer's `-timeout` bounds time.
pub fn within_bytes<T>(limit: usize, work: impl FnOnce() -> T) -> T {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let result = work();
    let taken = HEAP.peak_usage().saturating_sub(before);
    assert!(taken <= limit, "{taken} bytes were taken, of {limit} allowed");
    result
}
