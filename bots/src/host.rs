/// Whether the target has vector instructions, and room for tables and bit planes. Other targets
/// take the plain paths, which give the same moves in less flash and RAM.
pub(crate) const IS_HOST: bool =
    cfg!(all(any(target_feature = "sse2", target_feature = "neon"), target_endian = "little"));
