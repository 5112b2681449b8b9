//! Text maps as spreadsheets save them.

use crate::support::{CAPE, any_rows, assert_reads, assert_refuses, drawing, seeded};
use proptest::prelude::*;
use proptest::sample::select;

const SPELT: &str = "~,~,S,.,.,.,~\n~,.,.,^,^,.,~\n~,~,.,.,.,S,~\n";
const BLANK: &str = ",,S,.,.,.,\n,.,.,^,^,.,\n,,.,.,.,S,\n";

/// Asserts with each separator in place of the commas.
#[track_caller]
fn assert_sheet(file: &str, drawing: &str, warnings: &[&str]) {
    for separator in [",", ";", "\t", ", "] {
        assert_reads(file.replace(',', separator), drawing, warnings);
    }
}

#[test]
fn an_empty_field_is_water() {
    assert_sheet(BLANK, CAPE, &[]);
    assert_sheet("~,,S,.,.,.,\n,.,.,^,^,.,\n,,.,.,.,S,", CAPE, &[]);
    assert_sheet(",,\n,S,\n,,\n,.,\n,,", "~~~\n~S~\n~~~\n~.~\n~~~", &[]);
    assert_reads("\"S\" \"\" \".\"\n\"\" \"\" \"\"\n\"\" \".\" \"\"", "S~.\n~~~\n~.~", &[]);
}

#[test]
fn padding_around_a_fully_spelt_grid_is_dropped() {
    assert_sheet(&SPELT.replace('\n', ",,\n"), CAPE, &[]);
    assert_sheet(&SPELT.replacen('\n', ",\n", 1), CAPE, &[]);
    assert_sheet(&format!(",,,,,,\n{SPELT}{}", ",,,,,,\n".repeat(5000)), CAPE, &[]);
}

#[test]
fn empty_fields_that_move_a_fully_spelt_grid_warn() {
    assert_sheet("~,S\n,\n.,.\n,", "~S\n~~\n..", &["line 2: the row of empty fields"]);
    assert_sheet(",~,S\n,.,.", "~~S\n~..", &["every row starts with an empty field"]);
}

#[test]
fn titles_and_comments_may_be_cells() {
    for grid in [SPELT, BLANK] {
        assert_sheet(&format!(",,,,,,\nMy cape,,,,,,\n{grid}"), CAPE, &["skipped `My cape`"]);
        assert_sheet(&format!("A,B,C,D,E,F,G\n{grid}"), CAPE, &["as a title"]);
        assert_sheet(&format!("\"// a \"\"cape\"\", small\",,,,,,\n{grid}"), CAPE, &[]);
        assert_sheet(&format!("sep=,\r\n{grid}"), CAPE, &[]);
    }
}

#[test]
fn whole_rows_may_be_cells() {
    assert_sheet("~~S...~,,\n,,\n\"~..^^.~\",,\n~~...S~,,\n", CAPE, &[]);
    assert_reads("\"~,S\";;\n\".,^\";;", "~S\n.^", &[]);
}

#[test]
fn a_short_row_warns() {
    assert_sheet(",,S,.,.,.\n,.,.,^,^,.,\n,,.,.,.,S,", CAPE, &["line 1: the row is shorter"]);
}

#[test]
fn a_field_of_several_symbols_is_pointed_out() {
    assert_refuses("S,.,.\n.,..,.", "line 2, column 4: the cells are spaced unevenly");
    assert_refuses("S,.,.\n.,…,.", "line 2, column 3: the cells are spaced unevenly");
    assert_reads("S,.,.\n. ^ .", "S..\n.^.", &["line 2, column 3: the cells are spaced unevenly"]);
}

#[test]
fn an_open_quote_is_refused() {
    assert_refuses("S,.\n.,\"^\n", "line 2, column 3: this quote is never closed");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_map_survives_any_sheet(
        rows in any_rows(),
        separator in select(&[",", ";", "\t", " "][..]),
        quote in select(&["", "\"", "'"][..]),
        ending in select(&["\n", "\r\n", "\r"][..]),
        blank_water: bool,
    ) {
        // With one column, or between bare spaces, an empty field leaves no trace.
        let blank_water = blank_water && rows[0].len() > 1 && (separator, quote) != (" ", "");
        let field = |&symbol: &char| match symbol {
            '~' if blank_water => quote.repeat(2),
            _ => format!("{quote}{symbol}{quote}"),
        };
        let line = |row: &Vec<char>| row.iter().map(field).collect::<Vec<_>>().join(separator);
        assert_reads(rows.iter().map(line).collect::<Vec<_>>().join(ending), &drawing(&rows), &[]);
    }
}
