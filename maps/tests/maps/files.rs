//! Round trips, limits, wrong files and damaged ones.

use std::fs;

use crate::support::{CAPE, FORMATS, any_rows, assert_refuses, drawing, island, saved, seeded};
use explorandum_maps::{Format, Island, MAX_FILE_BYTES, ReadError, parse, read, write};
use proptest::prelude::*;
use proptest::sample::{Index, select};

#[test]
fn wrong_files_are_named() {
    assert_refuses(b"PK\x03\x04\x14\0", "save the sheet as CSV");
    assert_refuses(b"\x89PNG\r\n\x1a\n", "this is a PNG image");
    assert_refuses(br"{\rtf1\ansi", "rich text");
    assert_refuses(b"\xff\xfe\0\0S\0\0\0", "UTF-32");
    assert_refuses(b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0", "this is binary data");
}

#[test]
fn the_packed_form_is_checked() {
    let mut packed = saved(&island(CAPE), Format::Packed);
    assert_refuses(&packed[..20], "truncated or damaged");
    packed[4] = 200;
    assert_refuses(packed, "needs a newer Explorandum");
}

#[test]
fn the_longest_sides_load_in_every_format() {
    for drawing in ["S".repeat(4096), "S\n".repeat(4096)] {
        let long = island(drawing);
        for format in FORMATS {
            assert_eq!(island(saved(&long, format)), long);
        }
    }
}

#[test]
fn longer_sides_are_refused_with_the_limit() {
    assert_refuses("S".repeat(4097), "line 1, column 4097: the row has more than 4096 cells");
    assert_refuses(format!("S{}", ",".repeat(4096)), "more than 4096 cells");
    assert_refuses("S\n".repeat(4097), "more than 4096 rows");
    assert_refuses(format!("S,\n{}", ",\n".repeat(4096)), "more than 4096 rows");
    for side in ["0", "-1", "4097", "4000000000", "99999999999999999999999"] {
        let board = format!("<BOARD><DIMENSIONS width='9' height='{side}'/></BOARD>");
        assert_refuses(board, "from 1 to 4096");
    }
}

#[test]
fn the_largest_map_as_xml_is_within_the_file_limit() {
    let length = |drawing| saved(&island(drawing), Format::Xml).len() as u64;
    let longest_cell = length("S^") - length("S~") + 2 * "095".len() as u64;
    assert!(longest_cell * 4096 * 4096 + length("S") <= MAX_FILE_BYTES);
}

#[test]
fn read_loads_a_file_in_any_format() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let tall = island(CAPE.repeat(1000));
    for format in FORMATS {
        fs::write(&file, saved(&tall, format)).unwrap();
        assert_eq!(read(file.path()).unwrap().island, tall);
    }
}

#[test]
fn read_reports_a_missing_file() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(read(&folder.path().join("lost.txt")), Err(ReadError::Io(_))));
}

#[cfg(unix)]
#[test]
fn read_refuses_huge_and_endless_files() {
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(read(sparse.path()).unwrap_err().to_string().contains("limit of 1280 MiB"));
    assert!(read("/dev/zero".as_ref()).unwrap_err().to_string().contains("binary data"));
}

#[test]
fn write_reports_a_full_disk() {
    for format in FORMATS {
        assert!(write(island(CAPE).map(), format, &mut [0; 5][..]).is_err());
    }
}

/// A place, how many bytes to take out there, and what to put in.
fn any_edit() -> impl Strategy<Value = (Index, usize, Vec<u8>)> {
    let pieces = [",", "\t", " ", "\"", "\n", "\r", "//", "<", ">", "&", "…", "\u{1b}", "\u{9b}"];
    let piece = select(pieces.map(Vec::from).to_vec());
    (
        any::<Index>(),
        0..4_usize,
        prop_oneof![3 => piece, 1 => prop::collection::vec(any::<u8>(), 0..3)],
    )
}

fn samples() -> Vec<Vec<u8>> {
    let sheet = "Cape,,\n\"~\",S,\n,,\n.,^,~\n";
    let utf16 = format!("\u{feff}{sheet}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let formats = FORMATS.map(|format| saved(&island(CAPE), format));
    formats.into_iter().chain([sheet.into(), utf16]).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_reads_back(rows in any_rows()) {
        let original = island(drawing(&rows));
        prop_assert_eq!(saved(&original, Format::Text), drawing(&rows).into_bytes());
        prop_assert_eq!(&Island::from(original.map()), &original);
        for format in FORMATS {
            prop_assert_eq!(&island(saved(&original, format)), &original);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn a_damaged_file_gives_a_map_or_a_printable_message(
        mut file in select(samples()),
        edits in prop::collection::vec(any_edit(), 1..6),
    ) {
        for (place, removed, inserted) in edits {
            let start = place.index(file.len() + 1);
            file.splice(start..file.len().min(start + removed), inserted);
        }
        let messages = match parse(&file) {
            Ok(parsed) => parsed.warnings.iter().map(ToString::to_string).collect(),
            Err(error) => error.to_string(),
        };
        prop_assert!(!messages.contains(char::is_control), "{messages:?}");
    }
}
