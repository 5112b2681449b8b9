//! Saving a draft over an existing file.

use crate::support::{FORMATS, any_rows, drawing, island, saved, seeded};
use explorandum_core::Offset;
use explorandum_maps::{Draft, Format};
use proptest::prelude::*;

fn draft(file: impl AsRef<[u8]>) -> Draft {
    Draft::parse(file.as_ref()).unwrap()
}

#[track_caller]
fn assert_rewrites(file: &str, cells: &str, (x, y): (i32, i32), expected: &str) {
    let changed = draft(cells).rewrite(file.as_bytes(), Offset::new(x, y)).unwrap();
    assert_eq!(String::from_utf8(changed).unwrap(), expected);
}

#[test]
fn changing_one_cell_changes_one_cell_of_the_file() {
    for (file, cells, mountain) in [
        ("// Zoë's\r\n~~~~\r\n// the bay\n~S?~\r\n~~\r\n", "~~~~\n~S^~\n~~~~", "^"),
        ("My island\n\n  ~ ~ #\n  ~ s ?", "~~^\n~S^", "#"),
        ("\u{feff}\u{feff}sep=;\n;;;\n~;s;?;\n~;~;~;\n;;;\n\u{1a}", "~S^\n~~~", "^"),
        (",,,\n,\"S\", \"?\",\n,,,\n", "~~~~\n~S^~\n~~~~", "^"),
        ("\"~\" \"S\" \"?\"\r", "~S^", "^"),
        ("type octile\nheight 2\nwidth 3\nmap\nWTW\nSG?\n", "~^~\n..^", "@"),
    ] {
        assert_rewrites(&file.replace('?', "."), cells, (0, 0), &file.replace('?', mountain));
    }
}

#[test]
fn the_encoding_is_kept() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    let changed = |file: &[u8]| draft("S^").rewrite(file, Offset::new(0, 0)).unwrap();
    for (encoding, name) in [
        (WINDOWS_1252, "Hélène"),
        (WINDOWS_1251, "Иван Петров"),
        (SHIFT_JIS, "山田太郎"),
        (GBK, "张伟"),
    ] {
        let file = |row| encoding.encode(&format!("// {name}\n{row}\n")).0.into_owned();
        assert_eq!(changed(&file("S.")), file("S^"));
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let file =
            |row| Vec::from_iter(format!("\u{feff}{row}\r\n").encode_utf16().flat_map(to_bytes));
        assert_eq!(changed(&file("S\t.")), file("S\t^"));
    }
}

#[test]
fn a_comment_stays_with_its_row() {
    let file = "// top\nS.\n// hills\n^^\n// end";
    for (cells, shift, expected) in [
        ("~~~~\n~S.~\n~^^~\n~~~~", (1, 1), "// top\n~~~~\n~S.~\n// hills\n~^^~\n~~~~\n// end"),
        ("~~\n~~\nS.\n^^", (0, 2), "// top\n~~\n~~\nS.\n// hills\n^^\n// end"),
        ("S.\n^^\n~~", (0, 0), "// top\nS.\n// hills\n^^\n~~\n// end"),
        ("^", (-1, -1), "// top\n// hills\n^\n// end"),
        ("S.", (0, 0), "// top\nS.\n// hills\n// end"),
        (".", (i32::MAX, i32::MIN), "// top\n// hills\n.\n// end"),
    ] {
        assert_rewrites(file, cells, shift, expected);
    }
}

#[test]
fn a_resize_keeps_the_style_of_the_rows() {
    let cells = "~~~\n~S.";
    assert_rewrites(" S .\r\n", cells, (1, 1), " ~ ~ ~\r\n ~ S .\r\n");
    assert_rewrites("s;.", cells, (1, 1), ";;\n;s;.");
    for margin in ["", ",,\n"] {
        let grown = format!("~,~,~,~\n~,~,S,.\n{margin}");
        assert_rewrites(&format!("~,S,.\n{margin}"), "~~~~\n~~S.", (1, 1), &grown);
    }
    let octile = "type octile\nheight 1\nwidth 2\nmap\nGT\n";
    assert_rewrites(octile, "~~~\n~.^", (1, 1), "type octile\nheight 2\nwidth 3\nmap\nWWW\nWGT\n");
}

#[test]
fn a_layout_that_cannot_hold_the_draft_becomes_plain_text() {
    // Without a `~`, the empty rows of this sheet would count as water.
    assert_rewrites(",,\nS,~\n// bay\n.,.\n,,\n", "S.\n..", (0, 0), "\nS.\n// bay\n..\n\n");
    let octile = "type octile\nheight 1\nwidth 2\nmap\n..\n";
    assert!(!Draft::can_mark_arrival_points(octile.as_bytes()));
    assert_rewrites(octile, "S.", (0, 0), "S.\n");
}

#[test]
fn a_board_keeps_its_comments_and_each_stays_with_its_cell() {
    let board = |size: &str, cells: &[&str]| {
        format!(
            "<BOARD>\r\n<Dimensions {size}/>\r\n<CELLS>\r\n  {}\r\n</CELLS></BOARD>",
            cells.join("\r\n  ")
        )
    };
    let file = board(
        "width='2' height='1'",
        &[
            "<CELL x='0' y='0' terrain='land'></CELL>",
            "<!-- <CELL x='9'/> -->",
            "<CELL note=\"x='7'\" X = '1' y='0' terrain='LAND' startable='1'/>",
        ],
    );
    let grown = board(
        "width='3' height='2'",
        &[
            "<CELL x='1' y='1' terrain='LAND' startable=\"true\"></CELL>",
            "<!-- <CELL x='9'/> -->",
            "<CELL note=\"x='7'\" X = '2' y='1' terrain='LAND' startable='1'/>",
            "<CELL x=\"0\" y=\"0\" terrain=\"MOUNTAIN\" startable=\"false\"/>",
        ],
    );
    assert_rewrites(&file, "^~~\n~SS", (1, 1), &grown);
    let cut = board(
        "width='1' height='1'",
        &[
            "<!-- <CELL x='9'/> -->",
            "<CELL note=\"x='7'\" X = '0' y='0' terrain='WATER' startable='false'/>",
        ],
    );
    assert_rewrites(&file, "~", (-1, 0), &cut);
}

#[test]
fn only_the_packed_form_needs_land() {
    let sea = draft("~~");
    assert_eq!(
        [Format::Text, Format::Xml].map(|format| draft(sea.to_bytes(format).unwrap())),
        [sea.clone(), sea.clone()]
    );
    assert!(sea.to_bytes(Format::Packed).unwrap_err().to_string().contains("no land"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_format_takes_any_draft(old in any_rows(), new in any_rows(), x in -9..9, y in -9..9) {
        let (old, new) = (drawing(&old), drawing(&new));
        for format in FORMATS {
            let file = saved(&island(&old), format);
            prop_assert_eq!(&draft(&old).to_bytes(format).unwrap(), &file);
            prop_assert_eq!(&draft(&old).rewrite(&file, Offset::new(0, 0)).unwrap(), &file);
            let changed = draft(&new).rewrite(&file, Offset::new(x, y)).unwrap();
            prop_assert_eq!(island(&changed), island(&new));
            prop_assert!(format == Format::Text || changed[..4] == file[..4]);
        }
    }

    #[test]
    fn comments_keep_their_rows_in_every_layout(
        old in any_rows(),
        new in any_rows(),
        x in -9..9,
        y in -9..9,
        separator in prop::sample::select(&["", " ", ",", "\t", "; "][..]),
    ) {
        let line = |row: &Vec<char>| Vec::from_iter(row.iter().map(char::to_string)).join(separator);
        let file: String = old.iter().enumerate().map(|(y, row)| format!("// {y}\n{}\n", line(row))).collect();
        let changed = draft(drawing(&new)).rewrite(file.as_bytes(), Offset::new(x, y)).unwrap();
        prop_assert_eq!(draft(&changed), draft(drawing(&new)));
        let changed = String::from_utf8(changed).unwrap();
        for old_y in 1..old.len() as i32 {
            let (above, _) = changed.split_once(&format!("// {old_y}\n")).unwrap();
            let rows_above = above.lines().filter(|line| !line.starts_with("//")).count();
            prop_assert_eq!(rows_above as i32, (old_y + y).clamp(0, new.len() as i32), "{}", changed);
        }
    }
}
