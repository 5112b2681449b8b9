use explorandum_maps::{Format, Island, parse, write};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) const CAPE: &str = "~~S...~\n~..^^.~\n~~...S~\n";

pub(crate) const FORMATS: [Format; 3] = [Format::Text, Format::Xml, Format::Packed];

pub(crate) fn saved(island: &Island, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(island.map(), format, &mut bytes).unwrap();
    bytes
}

/// The island of a file that must load without a warning.
#[track_caller]
pub(crate) fn island(file: impl AsRef<[u8]>) -> Island {
    let parsed = parse(file.as_ref()).unwrap();
    assert_eq!(parsed.warnings, []);
    parsed.island
}

/// Asserts that `file` gives the map `drawing`, and one warning for each of `warnings`, holding it.
#[track_caller]
pub(crate) fn assert_reads(file: impl AsRef<[u8]>, drawing: &str, warnings: &[&str]) {
    let shown = file.as_ref().escape_ascii();
    let parsed = parse(file.as_ref()).unwrap_or_else(|error| panic!("{shown}: {error}"));
    assert_eq!(parsed.island, island(drawing), "{shown}");
    let given: Vec<_> = parsed.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(given.len(), warnings.len(), "{shown}: {given:?}");
    for (given, expected) in given.iter().zip(warnings) {
        assert!(given.contains(expected), "{shown}: {given}");
    }
}

/// Asserts that `file` is refused with a message that holds `expected`.
#[track_caller]
pub(crate) fn assert_refuses(file: impl AsRef<[u8]>, expected: &str) {
    let message = parse(file.as_ref()).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2009);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// The rows of any small map that has an arrival point.
pub(crate) fn any_rows() -> impl Strategy<Value = Vec<Vec<char>>> {
    (1..20_usize, 1..12_usize).prop_flat_map(|(width, height)| {
        let symbol = prop::sample::select(b"........~~~~^^^S".map(char::from).to_vec());
        let cells = prop::collection::vec(symbol, width * height);
        (cells, 0..width * height).prop_map(move |(mut cells, point)| {
            cells[point] = 'S';
            cells.chunks(width).map(<[char]>::to_vec).collect()
        })
    })
}

pub(crate) fn drawing(rows: &[Vec<char>]) -> String {
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}
