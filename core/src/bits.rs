//! Sets kept as the bits of a word.

/// A host has vectors and room for tables, and pays for each branch that it guesses wrong.
pub(crate) const IS_HOST: bool = cfg!(any(target_feature = "sse2", target_feature = "neon"));

/// A loop that is written out, since a build for size would keep it and take twice the instructions.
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
