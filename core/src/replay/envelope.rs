//! The frame that every format version shares: magic, version, body, checksum, end mark.

use super::{ReplayError, VERSION};

/// The bytes that every replay begins with.
pub const START_MARK: [u8; 8] = *b"\x89XPLORE\n";
/// The bytes that every replay ends with.
pub const END_MARK: [u8; 8] = *b"\x89XPLEND\n";

/// The start mark and the version.
pub(super) const BEFORE_BODY: usize = 10;
/// The checksum and the end mark.
pub(super) const AFTER_BODY: usize = 12;

/// Each slice is 1 KiB of table, which a chip cannot spare.
type Table = crc::Table<{ if crate::bits::HAS_SIMD { 16 } else { 1 } }>;
pub(super) type Checksum = crc::Digest<'static, u32, Table>;
pub(super) static CRC: crc::Crc<u32, Table> = crc::Crc::<u32, Table>::new(&crc::CRC_32_ISO_HDLC);
/// The CRC-32 of any bytes that end with their own CRC-32.
const RESIDUE: u32 = 0x2144_df1c;

/// Checks the frame of a replay that arrives in pieces.
pub(super) struct Frame {
    start: [u8; BEFORE_BODY],
    /// The last eight bytes, with the latest in the lowest bits.
    last: u64,
    /// The checksum of all but the last eight bytes.
    checksum: Checksum,
    /// The length so far. It saturates, since only short lengths matter.
    length: usize,
    has_end_mark: bool,
}

impl Frame {
    pub(super) fn new() -> Self {
        let checksum = CRC.digest();
        Self { start: [0; BEFORE_BODY], last: 0, checksum, length: 0, has_end_mark: false }
    }

    pub(super) fn update(&mut self, bytes: &[u8]) {
        let last = self.last.to_be_bytes();
        let held = &last[last.len().saturating_sub(self.length)..];
        let released = (held.len() + bytes.len()).saturating_sub(last.len());
        self.checksum.update(&held[..released.min(held.len())]);
        self.checksum.update(&bytes[..released.saturating_sub(held.len())]);

        self.start.iter_mut().skip(self.length).zip(bytes).for_each(|(to, from)| *to = *from);
        self.length = self.length.saturating_add(bytes.len());
        for &byte in bytes {
            self.last = self.last << 8 | u64::from(byte);
            self.has_end_mark |= self.is_at_end_mark();
        }
    }

    pub(super) fn is_at_end_mark(&self) -> bool {
        self.last == u64::from_be_bytes(END_MARK)
    }

    /// Whether the bytes so far begin a replay of a known version.
    pub(super) fn has_known_body(&self) -> bool {
        self.start.starts_with(&START_MARK) && self.version() == VERSION
    }

    /// Whether the bytes so far are a whole replay of a known version.
    pub(super) fn check(&self) -> Result<(), ReplayError> {
        let is_at_end = self.is_at_end_mark();
        if !START_MARK.starts_with(&self.start[..self.length.min(START_MARK.len())]) {
            return Err(if is_at_end { ReplayError::Damaged } else { ReplayError::NotAReplay });
        }
        let checksum_matches = self.checksum.clone().finalize() == RESIDUE;
        if !checksum_matches && !self.has_end_mark {
            return Err(ReplayError::Truncated);
        }
        if !checksum_matches || !is_at_end {
            return Err(ReplayError::Damaged);
        }
        match self.version() {
            _ if self.length < BEFORE_BODY + AFTER_BODY => Err(ReplayError::Truncated),
            0 => Err(ReplayError::Malformed("there is no format version 0")),
            VERSION => Ok(()),
            newer => Err(ReplayError::Newer(newer)),
        }
    }

    fn version(&self) -> u16 {
        let [.., low, high] = self.start;
        u16::from_le_bytes([low, high])
    }
}
