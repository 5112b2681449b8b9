//! A map that owns its bytes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use explorandum_core::Map;

self_cell::self_cell! {
    struct Checked {
        owner: Box<[u8]>,
        #[covariant]
        dependent: Map,
    }
}

/// A [`Map`] that owns its packed bytes. Its clones share them.
#[derive(Clone)]
pub struct Island(Arc<Checked>);

impl Island {
    /// The map to play on.
    #[inline]
    pub fn map(&self) -> Map<'_> {
        *self.as_map()
    }

    /// Borrows the map, which saves the copy that [`map`](Self::map) makes.
    #[inline]
    pub fn as_map(&self) -> &Map<'_> {
        self.0.borrow_dependent()
    }
}

impl From<Map<'_>> for Island {
    fn from(map: Map<'_>) -> Self {
        let checked = Checked::try_new(map.as_bytes().into(), |bytes| Map::from_bytes(bytes));
        Self(Arc::new(checked.expect("the bytes are those of a valid map")))
    }
}

impl PartialEq for Island {
    fn eq(&self, other: &Self) -> bool {
        self.0.borrow_owner() == other.0.borrow_owner()
    }
}

impl Eq for Island {}

impl Hash for Island {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.borrow_owner().hash(state);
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
