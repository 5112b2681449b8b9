use arbitrary::Arbitrary;

/// A change to a well-formed file or line, which leaves the rest of it well-formed.
#[derive(Arbitrary, Debug)]
pub struct Slip<'a> {
    at: u16,
    removed: u8,
    inserted: &'a [u8],
}

pub fn with_slips(mut bytes: Vec<u8>, slips: &[Slip<'_>]) -> Vec<u8> {
    for slip in slips {
        let start = usize::from(slip.at) % (bytes.len() + 1);
        let end = bytes.len().min(start + usize::from(slip.removed % 8));
        bytes.splice(start..end, slip.inserted.iter().copied());
    }
    bytes
}
