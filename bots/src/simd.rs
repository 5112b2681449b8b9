/// True on a "host": a target with SIMD, and room for tables and bit planes. A "chip" runs the
/// scalar code, which gives the same moves in less flash and RAM.
pub(crate) const HAS_SIMD: bool =
    cfg!(all(any(target_feature = "sse2", target_feature = "neon"), target_endian = "little"));
