use arbitrary::Arbitrary;

/// A change to a well-formed file or line, which leaves the rest of it well-formed.
#[derive(Arbitrary, Debug)]
pub struct Mutation<'a> {
    at: u16,
    removed: u8,
    inserted: &'a [u8],
}

pub fn mutate(mut bytes: Vec<u8>, mutations: &[Mutation<'_>]) -> Vec<u8> {
    for mutation in mutations {
        let start = usize::from(mutation.at) % (bytes.len() + 1);
        let end = bytes.len().min(start + usize::from(mutation.removed % 8));
        bytes.splice(start..end, mutation.inserted.iter().copied());
    }
    bytes
}
