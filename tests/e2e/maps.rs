use crate::support::*;

#[test]
fn every_bundled_map_is_listed_shown_checked_and_played() {
    let desk = Desk::new();
    let list = desk.ok("map list");
    for name in bundled_maps() {
        assert_has(&list, name);
        // The legend has an `S` too, in brackets.
        assert_has(&desk.ok(&format!("map show {name}")).replace("[S]", ""), "S");
        assert_has(&desk.ok(&format!("map check {name} --strict")), "No findings");
        assert_eq!(desk.json(&format!("play random --map {name} --json"))["map"], name);
    }
}

#[test]
fn every_format_gives_the_same_game() {
    let desk = Desk::new();
    let digest = |map: &str| {
        desk.json(&format!("play random random --map {map} --seed 2 --json"))["digest"].clone()
    };
    for file in ["copy.txt", "copy.xml", "copy.bin"] {
        desk.ok(&format!("map convert passes {file}"));
        assert_eq!(digest(file), digest("passes"));
    }
    let text = desk.ok("map convert copy.bin");
    assert_eq!(text, desk.read("copy.txt"));
    let row =
        |line: &str| line.chars().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(";");
    let sheet =
        format!("\u{feff}My island\r\n{}", text.lines().map(row).collect::<Vec<_>>().join("\r\n"));
    desk.write("sheet.csv", sheet.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(digest("sheet.csv"), digest("passes"));
    assert_has(&desk.run("map show sheet.csv").stderr, "warning: sheet.csv");
}

#[test]
fn the_stored_map_formats_still_open() {
    let desk = Desk::new();
    std::fs::copy(repository("tests/fixtures/v1.map.bin"), desk.path("packed")).unwrap();
    assert_eq!(desk.ok("map convert packed"), "~S..^....~\n..~~^^..S.\n");
}

#[test]
fn check_reports_what_may_be_a_mistake() {
    let desk = Desk::new();
    desk.write("map", "...~.\n.S.~.\n...~~\n");
    let check = desk.json("map check map --json --range 0");
    assert!(
        check["unreachable_land"] == 2
            && check["inland_arrival_points"] == 1
            && check["available"] == 11
    );
    assert_has(&desk.ok("map check map"), "2 land cells cannot be reached");
    assert_eq!(desk.run("map check map --strict").status, Some(1));
}

#[test]
fn a_bad_map_is_refused_with_the_cause() {
    let desk = Desk::new();
    desk.write("typo", "S..\n.x.\n").write("sea", "~~\n").write("wide", ".".repeat(4097));
    desk.refuses("play --map typo", 1, "line 2, column 2");
    desk.refuses("play --map sea", 1, "no land");
    desk.refuses("play --map wide", 1, "4096");
    desk.refuses("play --map atlantis", 1, "the bundled maps are");
}

#[test]
fn an_embedded_map_is_named_after_its_header() {
    let desk = Desk::new();
    desk.ok("map embed cape 2nd-cape.h --range 2.5");
    let header = desk.read("2nd-cape.h");
    assert_has(&header, "#define ISLAND_2ND_CAPE_RANGE UINT32_C(163840)");
    assert_has(&header, "uint8_t island_2nd_cape_map[] = {\n    0x89, 0x58, 0x4d, 0x50,");
    assert_has(&desk.ok("map embed cape - --range 3"), "uint64_t cape_sight[]");
    desk.ok("map embed tiny 2nd-cape.h --range 3");
    desk.write("mine.h", "int mine;\n").refuses("map embed cape mine.h --range 3", 2, "--force");
    desk.refuses("map embed cape cape.h", 2, "--range");
}
