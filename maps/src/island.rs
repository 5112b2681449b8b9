//! A map that owns its bytes.

use std::fmt;

use explorandum_core::Map;

/// A [`Map`] that owns its packed bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Island {
    packed: Box<[u8]>,
}

impl Island {
    /// The map to play on. Each call checks the bytes again, so keep the result out of hot loops.
    pub fn map(&self) -> Map<'_> {
        Map::from_bytes(&self.packed).expect("an island is only ever copied from a valid map")
    }
}

impl From<Map<'_>> for Island {
    fn from(map: Map<'_>) -> Self {
        Self { packed: map.as_bytes().into() }
    }
}

/// Draws the island as text, so that a failed comparison shows the case.
impl fmt::Debug for Island {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut drawing = Vec::new();
        crate::text::write(self.map(), &mut drawing).map_err(|_| fmt::Error)?;
        write!(f, "Island(\n{})", String::from_utf8_lossy(&drawing))
    }
}
