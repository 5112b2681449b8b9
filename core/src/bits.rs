//! Helpers for bit sets, and the choice between SIMD and scalar code.

/// True on a "host": a desktop or server, which has SIMD, room for large tables and costly branch
/// mispredictions. False on a "chip": a microcontroller, which runs the scalar code.
pub(crate) const HAS_SIMD: bool = cfg!(any(target_feature = "sse2", target_feature = "neon"));

/// Unrolls a loop. A build for size would keep the loop, and run twice the instructions.
macro_rules! unrolled {
    ($item:ident in [$($value:expr),*] => $body:block) => {$(
        let $item = $value;
        $body
    )*};
}

/// The indices of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    core::iter::from_fn(move || {
        (word != 0).then(|| {
            let index = word.trailing_zeros();
            word &= word - 1;
            index
        })
    })
}
