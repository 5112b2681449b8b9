//! Text maps as people type them and editors save them.

use crate::support::{CAPE, assert_reads, assert_refuses, island};
use explorandum_core::{Position, Size, Terrain};

#[test]
fn symbols_land_on_their_coordinates() {
    let cape = island(CAPE);
    let map = cape.map();
    assert_eq!(map.size(), Size::new(7, 3).unwrap());
    let terrain = [0, 1, 3].map(|x| map.terrain(Position::new(x, 1)));
    assert_eq!(terrain, [Terrain::Water, Terrain::Land, Terrain::Mountain]);
    assert!(map.arrival_points().eq([Position::new(2, 0), Position::new(5, 2)]));
}

#[test]
fn typing_habits_change_nothing() {
    for file in [
        "// A cape\n~~S...~\n  // its crag\n~..^^.~\n~~...S~\n// end",
        "~~S...~\r\n~..^^.~\r\n~~...S~\r\n",
        "~~S...~\r~..^^.~\r~~...S~\r",
        "~~S...~\n~..^^.~\n~~...S~",
        "~~S...~  \n~..^^.~\t\n~~...S~\u{a0}\n",
        "\n\n~~S...~\n \t\n~..^^.~\n\n~~...S~\n\n",
        "~~s...~\n~..##.~\n~~...s~\n",
        "    ~~S...~\n    ~..^^.~\n    ~~...S~\n",
        "\t~~S...~\n\t~..^^.~\n\t~~...S~\n",
        "~~S…~\n~..^^.~\n~~…S~\n",
        "~~S.\u{200b}..~\n~..^^.~\n~~...S~\n\u{1a}",
        "~ ~ S . . . ~\n~ . . ^ ^ . ~\n~ ~ . . . S ~\n",
        "~  ~  S  .  .  .  ~\n~  .  .  ^  ^  .  ~\n~  ~  .  .  .  S  ~\n",
        "~\u{a0}~\u{a0}S . . . ~\n~ . . ^ ^ . ~\n~ ~ . . . S\t~\n",
    ] {
        assert_reads(file, CAPE, &[]);
    }
}

#[test]
fn encodings_change_nothing() {
    for mark in ["", "\u{feff}", "\u{feff}\u{feff}"] {
        let text = format!("{mark}// Île, 岬\r\n{CAPE}");
        assert_reads(&text, CAPE, &[]);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16: Vec<_> = text.encode_utf16().flat_map(order).collect();
            if mark.is_empty() {
                assert_refuses(utf16, "UTF-16 without a byte-order mark");
            } else {
                assert_reads(utf16, CAPE, &[]);
            }
        }
    }
    assert_reads(b"// \xcele\n~~S\x85~\xa0\n~..^^.~\n~~...S~", CAPE, &[]);
    assert_reads([b"\xcele d\x92or\n", CAPE.as_bytes()].concat(), CAPE, &["`Île d’or`"]);
}

#[test]
fn a_legacy_encoding_is_detected() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (encoding, text) in [
        (WINDOWS_1252, "………\n..^….^~\nS…~..S^\n~~…~~^S\n…~..~..\n"),
        (WINDOWS_1252, "name = 'Hélène'"),
        (WINDOWS_1252, "name = 'Anaïs'"),
        (WINDOWS_1251, "name = 'Иван Петров'"),
        (SHIFT_JIS, "name = '山田太郎'"),
        (GBK, "name = '张伟'"),
    ] {
        let file = encoding.encode(text).0;
        assert_eq!(explorandum_maps::decode(&file), text);
    }
}

#[test]
fn the_first_line_of_content_may_be_a_title() {
    for title in ["Cape", "# Sam's cape, v2.", "<Cape>", "======="] {
        assert_reads(format!("// mine\n\n{title}\n\n{CAPE}"), CAPE, &["line 3: skipped `"]);
    }
    assert_refuses(format!("Cape\nby me\n{CAPE}"), "line 2, column 1: `b`");
    assert_refuses(format!("{CAPE}The end"), "line 4, column 1: `T`");
}

#[test]
fn a_typo_does_not_make_the_first_row_a_title() {
    assert_refuses("~~oo\n~S.~", "line 1, column 3: `o`");
}

#[test]
fn an_unknown_symbol_gives_its_place_and_the_legend() {
    assert_refuses("// é\r\n~S.\r\n…é.", "line 3, column 2: `é` is not a map symbol");
    assert_refuses("```\nS..\n```", "line 3, column 1: a backtick");
    assert_refuses("S.x", "`.` land, `~` water, `^` or `#` mountain, `S` arrival point");
    assert_refuses("S..\n... // beach", "`//` at the start of a comment line");
}

#[test]
fn messages_escape_and_shorten_what_they_quote() {
    assert_refuses("S..\u{1b}", r"`\u{1b}`");
    assert_refuses("S..\u{202e}", r"`\u{202e}`");
    assert_reads("\u{1b}[2JCape\nS", "S", &[r"`\u{1b}[2JCape`"]);
    assert_reads(format!("{}\nS", "x".repeat(9999)), "S", &[&format!("`{}...`", "x".repeat(100))]);
}

#[test]
fn short_rows_are_filled_with_one_warning() {
    let short = "line 1: the row is shorter than the 7 cells of line 2";
    assert_reads("~~S...\n~..^^.~\n~~...S~", CAPE, &[short]);
    assert_reads("~~S...\n~..^^.~\n~~...S", CAPE, &["(and 1 more like it)"]);
}

#[test]
fn spaces_are_never_silently_taken_for_nothing() {
    assert_refuses("  S...\n ..^^.\n  ...S", "line 2, column 2: the cells are spaced unevenly");
    assert_refuses("S....\n.. ..\n.....", "line 2, column 4: the cells are spaced unevenly");
    assert_refuses("S . .\n.   .", "line 2, column 5: the cells are spaced unevenly");
    assert_reads("~~S...~\n  ~..^^.~\n  ~~...S~", CAPE, &["line 2, column 3: the cells are"]);
}

#[test]
fn a_comma_typed_for_a_dot_is_refused() {
    assert_refuses("~~S...~\n~,.^^.~\n~~...S~", "line 2, column 3: the cells are spaced unevenly");
}

#[test]
fn a_file_needs_rows_and_land() {
    assert_refuses("", "the file is empty");
    assert_refuses("\u{feff} \r\n", "the file is empty");
    assert_refuses("// soon\nCape\n,,,\n", "no rows of cells");
    assert_refuses("~^~", "no land");
}

#[test]
fn without_arrival_points_the_shore_serves() {
    let shore = ["every shore cell is one"];
    assert_reads("~...\n....\n....\n^...", "~SSS\nS..S\nS..S\n^SSS", &shore);
    assert_reads("^^^^\n^..^\n^^^^", "^^^^\n^SS^\n^^^^", &["every land cell is one"]);
}
