//! Maps that were made for something else.

use explorandum_maps::parse;

const ARENA: &str = "type octile\nheight 3\nwidth 5\nmap\n@@OTT\n@.GSW\nT...W\n";

fn refusal(text: &str) -> String {
    parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn an_octile_map_is_the_island_that_it_draws() {
    let drawn = parse(b"^^^^^\n^...~\n^...~\n").unwrap().island;
    let reordered = ARENA.replace("height 3\nwidth 5", "Width  5\n\nHEIGHT\t3");
    for saved in
        [ARENA.into(), ARENA.replace('\n', " \r\n"), format!("\u{feff}{}", ARENA.trim()), reordered]
    {
        assert_eq!(parse(saved.as_bytes()).unwrap().island, drawn, "{saved}");
    }
}

#[test]
fn a_damaged_octile_map_is_refused_with_the_place() {
    for (old, new, cause) in [
        ("T...W\n", "", "the header promises 3 rows of 5 cells"),
        ("T...W\n", "T...W\nT...W\n", "line 8, column 1: the header promises"),
        ("@.GSW", "@.GS", "line 6, column 1: the header promises"),
        ("@.GSW", "@.?SW", "line 6, column 3: `?` is not a symbol of the octile format"),
        ("width 5", "width 5000", "line 3, column 1: `width` is `5000`"),
        ("map\n", "", "line 4, column 1: `type octile` must be followed"),
    ] {
        let refusal = refusal(&ARENA.replace(old, new));
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn another_games_symbols_are_listed_and_a_typo_is_not() {
    for (grid, symbols) in [
        ("0110\n1001\n0000\n", "`0`, `1`;"),
        ("1,1,2\n1,0,1\n1,1,1\n", "`0`, `1`, `2`;"),
        ("%%%%%\n%P.o%\n%%%%%\n", "`%`, `P`, `o`;"),
        ("#####\n#@$.#\n# $$#\n#####\n", "`$`, `@`;"),
    ] {
        let refusal = refusal(grid);
        assert!(refusal.contains(symbols) && refusal.contains("`tr "), "{refusal}");
    }
    assert!(refusal("S..\n.o.\n").contains("`o` is not a map symbol"));
}
