//! The frame that every format version shares: magic, version, body, checksum, end mark.

use super::{ReplayError, VERSION};

pub(super) const MAGIC: [u8; 8] = *b"\x89XPLORE\n";
pub(super) const END_MARK: [u8; 8] = *b"\x89XPLEND\n";

pub(super) type Checksum = crc::Digest<'static, u32>;
pub(super) static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The body of a whole replay of a known version.
pub(super) fn open(bytes: &[u8]) -> Result<&[u8], ReplayError> {
    let Some((rest, end_mark)) = bytes.split_last_chunk::<8>() else {
        let begins_well = MAGIC.starts_with(bytes);
        return Err(if begins_well { ReplayError::Truncated } else { ReplayError::NotAReplay });
    };
    let ends_well = *end_mark == END_MARK;
    if !bytes.starts_with(&MAGIC) {
        return Err(if ends_well { ReplayError::Damaged } else { ReplayError::NotAReplay });
    }
    let (checked, checksum) = rest.split_last_chunk().ok_or(ReplayError::Truncated)?;
    let sums_up = CRC.checksum(checked) == u32::from_le_bytes(*checksum);
    if !sums_up && !ends_well && !bytes.windows(END_MARK.len()).any(|part| part == END_MARK) {
        return Err(ReplayError::Truncated);
    }
    if !sums_up || !ends_well {
        return Err(ReplayError::Damaged);
    }
    let after_magic = checked.get(MAGIC.len()..).unwrap_or_default();
    let (version, body) = after_magic.split_first_chunk().ok_or(ReplayError::Truncated)?;
    match u16::from_le_bytes(*version) {
        0 => Err(ReplayError::Malformed("there is no format version 0")),
        VERSION => Ok(body),
        newer => Err(ReplayError::Newer(newer)),
    }
}
