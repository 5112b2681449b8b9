//! Course XML.

use crate::support::{CAPE, assert_reads, assert_refuses, island, saved};
use explorandum_maps::{Format, parse};

const POINT: &str = r#"<CELL startable="true" terrain="LAND" x="0" y="0"></CELL>"#;

/// A 3 x 2 board with an arrival point at 0,0, and `cells` on line 3.
fn board(cells: &str) -> String {
    let dimensions = r#"<DIMENSIONS height="2" width="3"></DIMENSIONS>"#;
    format!("<?xml version=\"1.0\"?>\n<BOARD>{dimensions}<CELLS>{POINT}\n{cells}</CELLS></BOARD>")
}

fn cell(x: i32, y: i32, terrain: &str, startable: bool) -> String {
    format!(r#"<CELL x="{x}" y="{y}" terrain="{terrain}" startable="{startable}"/>"#)
}

#[test]
fn unlisted_cells_are_water() {
    let cells = cell(2, 0, "MOUNTAIN", false) + &cell(1, 1, "LAND", false);
    assert_reads(board(&cells), "S~^\n~.~", &[]);
}

#[test]
fn the_last_duplicate_wins() {
    let cells = [cell(0, 0, "LAND", false), cell(1, 0, "WATER", true), cell(1, 0, "LAND", true)];
    assert_reads(board(&cells.concat()), ".S~\n~~~", &[]);
}

#[test]
fn spelling_and_order_change_nothing() {
    let cells = "<!-- c --><cell\r\n Y = '1' X=' &#49; ' terrain='Land'/>";
    assert_reads(board(cells), "S~~\n~.~", &[]);
    assert_reads(format!("<BOARD>{POINT}<DIMENSIONS width='2' height='1'/></BOARD>"), "S~", &[]);
    let marked = format!("\u{feff}{}", board(""));
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_reads(utf16, "S~~\n~~~", &[]);
}

#[test]
fn an_inland_arrival_point_and_unreachable_land_are_kept() {
    let drawing = "...~.\n.S.~.\n...~.";
    assert_reads(saved(&island(drawing), Format::Xml), drawing, &[]);
}

#[test]
fn arrival_points_off_land_are_ignored() {
    let cells = cell(1, 0, "WATER", true) + &cell(2, 0, "MOUNTAIN", true);
    assert_reads(board(&cells), "S~^\n~~~", &["(and 1 more like it)"]);
    let cells = cell(0, 0, "WATER", true) + &cell(1, 1, "LAND", false);
    assert_reads(board(&cells), "~~~\n~S~", &["arrival point at 0,0", "every shore cell"]);
}

#[test]
fn what_may_be_a_misspelt_cell_warns() {
    let sea = "S~~\n~~~";
    assert_reads(board("<CEL/><CEL/>"), sea, &["line 3, column 1: ignored `CEL`"]);
    assert_reads(board(" CELL x='1'/>"), sea, &["line 3, column 2: ignored `CELL x='1'/>`"]);
    assert_reads(board("<CELL x='1' y='1' terrain='WATER' start='1'/>"), sea, &["`start`"]);
}

#[test]
fn a_bad_cell_is_refused_at_its_place() {
    for (cells, expected) in [
        (&*cell(3, 0, "LAND", false), "cell 3,0 lies outside the 3 x 2 board"),
        (&cell(0, -1, "WATER", false), "cell 0,-1 lies outside"),
        (&cell(0, 0, "SAND", false), "`terrain` is `SAND`; it must be LAND, WATER or MOUNTAIN"),
        ("<CELL x='1.5' y='0' terrain='LAND'/>", "`x` is `1.5`; it must be a whole number"),
        ("<CELL x='1' y='0' terrain='LAND' startable='y'/>", "`startable` is `y`"),
        ("<CELL x='1' terrain='LAND'/>", "the element has no `y` attribute"),
        ("<CELL x='1' x='2'/>", "the element has two `x` attributes"),
        ("<CELL x=1/>", "the XML is broken"),
        ("</CELL\u{1b}>", "the XML is broken"),
        ("<DIMENSIONS width='1' height='1'/>", "this is a second <DIMENSIONS>"),
    ] {
        assert_refuses(board(cells), &format!("line 3, column 1: {expected}"));
    }
}

#[test]
fn a_board_needs_dimensions_land_and_one_root() {
    assert_refuses("<html><p>Not found</p></html>", "not a course board");
    assert_refuses(board(&cell(0, 0, "WATER", false)), "no land");
    assert_refuses(board("") + POINT, "outside the root element");
}

#[test]
fn every_truncation_is_refused() {
    let file = saved(&island(CAPE), Format::Xml);
    for length in 0..file.trim_ascii_end().len() {
        let message = parse(&file[..length]).unwrap_err().to_string();
        assert!(length < 2 || message.contains("cut short"), "{length}: {message}");
    }
}
