//! Lines from a stream of bytes, in fixed storage.

use explorandum_core::Seat;

/// A buffer that collects bytes into lines of at most `N` bytes, not counting the newline. A longer
/// line is discarded whole, so that no part of it is mistaken for a message.
///
/// ```
/// use explorandum_protocol::LineBuffer;
///
/// let mut buffer = LineBuffer::<8>::new();
/// assert_eq!(buffer.push(b'a'), None);
/// assert_eq!(buffer.push(b'\n'), Some(Ok(&b"a"[..])));
/// ```
#[derive(Clone, Debug)]
pub struct LineBuffer<const N: usize> {
    bytes: [u8; N],
    /// The length of the line so far, which is past `N` if it is being discarded.
    length: usize,
}

/// A line did not fit in its [`LineBuffer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line was too long and has been discarded")]
#[non_exhaustive]
pub struct Overlong;

impl<const N: usize> LineBuffer<N> {
    /// An empty buffer.
    pub const fn new() -> Self {
        Self { bytes: [0; N], length: 0 }
    }

    /// Appends a byte. If it is a newline, returns the finished line without it.
    pub fn push(&mut self, byte: u8) -> Option<Result<&[u8], Overlong>> {
        if byte == b'\n' {
            return Some(self.bytes.get(..core::mem::take(&mut self.length)).ok_or(Overlong));
        }
        if let Some(place) = self.bytes.get_mut(self.length) {
            *place = byte;
        }
        self.length = self.length.saturating_add(1);
        None
    }

    /// Appends the bytes before the first newline, faster than `push` would, and returns the rest.
    pub fn extend<'b>(&mut self, bytes: &'b [u8]) -> &'b [u8] {
        // Most often only the last byte can be a newline, and `contains` checks many at a time.
        let length = match bytes.split_last() {
            Some((&last, rest)) if !rest.contains(&b'\n') => {
                rest.len() + usize::from(last != b'\n')
            }
            _ => bytes.iter().take_while(|&&byte| byte != b'\n').count(),
        };
        let (part, rest) = bytes.split_at(length);
        let end = self.length.saturating_add(length);
        if let Some(place) = self.bytes.get_mut(self.length..end) {
            place.copy_from_slice(part);
        }
        self.length = end;
        rest
    }
}

impl<const N: usize> Default for LineBuffer<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// A [`LineBuffer`] of this size holds any line that this release sends in a game of this radius.
pub const fn longest_line(radius: u32) -> usize {
    const FIELDS: &str = "turn hour=10000000 x=-4095 y=-4095 around=........ view= others=";
    const RIVAL: &str = "31:-4095,-4095;";
    let side = 2 * radius as usize + 1;
    FIELDS.len() + side * (side + 1) + (Seat::COUNT - 1) * RIVAL.len()
}
