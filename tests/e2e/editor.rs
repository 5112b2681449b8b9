//! `map edit` as a command. The page itself is driven in `tests/browser`.

use crate::support::*;

#[test]
fn a_new_name_starts_a_blank_sea_and_makes_no_map_file() {
    let desk = Desk::new();
    assert_has(&desk.ok("map edit --no-open"), "a blank sea named island");
    assert_has(&desk.ok("map edit cove.txt --no-open"), "a blank sea named cove");
    assert_has(&desk.ok("map edit cape --no-open"), "with cape, 7 x 3");
    assert_eq!(desk.list(""), ["cape-editor.html", "cove-editor.html", "island-editor.html"]);
}

#[test]
fn a_recipe_is_generated_and_not_taken_for_a_new_name() {
    let said = Desk::new().ok("map edit gen:lakes,size=32,seed=1 --no-open");
    assert_has(&said, "with gen:lakes");
}

#[test]
#[cfg(unix)]
fn the_page_never_replaces_a_map() {
    let desk = Desk::new();
    desk.write("map.html", "S.").write("map.txt", "S.").write("broken.txt", "S.\n.?");
    desk.shell("ln -s map.html link.html").succeeded();
    for arguments in ["map.html -o ./map.html", "map.html -o link.html", "new.html -o new.html"] {
        desk.refuses(&format!("map edit {arguments}"), 2, "which this command reads");
    }
    desk.refuses("map edit -o map.txt", 2, "not a map");
    desk.refuses("map edit broken.txt", 1, "cannot load the map");
    assert_eq!([desk.read("map.html"), desk.read("map.txt")], ["S.", "S."]);
}

#[test]
#[cfg(unix)]
fn the_page_goes_to_the_browser() {
    let desk = Desk::new();
    desk.write("browser", "#!/bin/sh\necho \"$1\" > heard; mv heard opened");
    desk.shell("chmod +x browser; BROWSER=./browser explorandum map edit -o page.html").succeeded();
    eventually(|| desk.path("opened").exists());
    assert_has(&desk.read("opened"), "/page.html");
}
