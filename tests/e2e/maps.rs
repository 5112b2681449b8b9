use crate::support::*;

#[test]
fn every_bundled_map_is_listed_shown_checked_and_played() {
    let dir = TestDir::new();
    let list = dir.ok("map list");
    for name in bundled_maps() {
        assert_has(&list, name);
        // The legend has an `S` too, in brackets.
        assert_has(&dir.ok(&format!("map show {name}")).replace("[S]", ""), "S");
        assert_has(&dir.ok(&format!("map check {name} --strict")), "No findings");
        assert_eq!(dir.json(&format!("play random --map {name} --json"))["map"], name);
    }
}

#[test]
fn every_format_gives_the_same_game() {
    let dir = TestDir::new();
    let digest = |map: &str| {
        dir.json(&format!("play random random --map {map} --seed 2 --json"))["digest"].clone()
    };
    for file in ["copy.txt", "copy.xml", "copy.bin"] {
        dir.ok(&format!("map convert passes {file}"));
        assert_eq!(digest(file), digest("passes"));
    }
    let text = dir.ok("map convert copy.bin");
    assert_eq!(text, dir.read("copy.txt"));
    let row =
        |line: &str| line.chars().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(";");
    let sheet =
        format!("\u{feff}My island\r\n{}", text.lines().map(row).collect::<Vec<_>>().join("\r\n"));
    dir.write("sheet.csv", sheet.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(digest("sheet.csv"), digest("passes"));
    assert_has(&dir.run("map show sheet.csv").stderr, "warning: sheet.csv");
}

#[test]
fn the_stored_map_formats_still_open() {
    let dir = TestDir::new();
    std::fs::copy(repository("tests/fixtures/v1.map.bin"), dir.path("packed")).unwrap();
    assert_eq!(dir.ok("map convert packed"), "~S..^....~\n..~~^^..S.\n");
}

#[test]
fn check_reports_what_may_be_a_mistake() {
    let dir = TestDir::new();
    dir.write("map", "...~.\n.S.~.\n...~~\n");
    let check = dir.json("map check map --json --range 0");
    assert!(
        check["unreachable_land"] == 2
            && check["inland_arrival_points"] == 1
            && check["available"] == 11
    );
    assert_has(&dir.ok("map check map"), "2 land cells cannot be reached");
    assert_eq!(dir.run("map check map --strict").status, Some(1));
}

#[test]
fn a_bad_map_is_refused_with_the_cause() {
    let dir = TestDir::new();
    dir.write("typo", "S..\n.x.\n").write("sea", "~~\n").write("wide", ".".repeat(4097));
    dir.refuses("play --map typo", 1, "line 2, column 2");
    dir.refuses("play --map sea", 1, "no land");
    dir.refuses("play --map wide", 1, "4096");
    dir.refuses("play --map atlantis", 1, "the bundled maps are");
}

#[test]
fn an_embedded_map_is_named_after_its_header() {
    let dir = TestDir::new();
    dir.ok("map embed cape 2nd-cape.h --range 2.5");
    let header = dir.read("2nd-cape.h");
    assert_has(&header, "#define ISLAND_2ND_CAPE_RANGE UINT32_C(163840)");
    assert_has(&header, "uint8_t island_2nd_cape_map[] = {\n    0x89, 0x58, 0x4d, 0x50,");
    assert_has(&dir.ok("map embed cape - --range 3"), "uint64_t cape_sight[]");
    dir.ok("map embed tiny 2nd-cape.h --range 3");
    dir.write("mine.h", "int mine;\n").refuses("map embed cape mine.h --range 3", 2, "--force");
    dir.refuses("map embed cape cape.h", 2, "--range");
}
