use arbitrary::{Arbitrary, Unstructured};
use explorandum_core::{Map, Size};
use explorandum_maps::{Format, parse, write};

use crate::{Landscape, Mutation, mutate, within_bytes};

/// A few bytes of XML describe the largest map, whose packed form is held twice while it is made.
const FIXED_BYTES: usize = 2 * Map::bytes_needed(LARGEST) + (1 << 20);
const BYTES_PER_INPUT_BYTE: usize = 32;
const LARGEST: Size = match Size::new(Size::MAX_SIDE, Size::MAX_SIDE) {
    Ok(size) => size,
    Err(_) => unreachable!(),
};
/// Larger maps are too slow to print for each input.
const PRINTED_CELLS: u32 = 4096;

/// Takes `input` as a file, and also as an island to print in `format` with some mutations.
pub fn check_map_format(format: Format, input: &[u8]) {
    check_file(input);
    let Ok((landscape, mutations)) =
        <(Landscape, Vec<Mutation>)>::arbitrary(&mut Unstructured::new(input))
    else {
        return;
    };
    let packed = landscape.draw(12).0.packed();
    check_file(&mutate(print_and_parse(Map::from_bytes(&packed).unwrap(), format), &mutations));
}

fn check_file(bytes: &[u8]) {
    let said = match within_bytes(FIXED_BYTES + BYTES_PER_INPUT_BYTE * bytes.len(), || parse(bytes))
    {
        Err(error) => vec![error.to_string()],
        Ok(parsed) => {
            let map = parsed.island.map();
            if map.size().width() * map.size().height() <= PRINTED_CELLS {
                for format in [Format::Text, Format::Xml, Format::Packed] {
                    print_and_parse(map, format);
                }
            }
            parsed.warnings.iter().map(ToString::to_string).collect()
        }
    };
    for text in said {
        assert!(text.len() < 2000, "a message is short: {text}");
        let is_plain = |symbol: char| symbol == '\n' || !symbol.is_control();
        assert!(text.chars().all(is_plain), "a message is safe in a terminal: {text:?}");
    }
}

fn print_and_parse(map: Map<'_>, format: Format) -> Vec<u8> {
    let mut printed = Vec::new();
    write(map, format, &mut printed).unwrap();
    assert_eq!(parse(&printed).unwrap().island, map.into());
    printed
}
