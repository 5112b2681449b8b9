//! Without a declaration, the bot is the program that answers `hello`.

use crate::intake::in_roster;
use crate::support::*;

const PLAY: &str = "tournament --roster roster.toml --hours 4 --seats 1 --rounds 1 --out t";
const C_BOT: &str = r#"
#include <stdio.h>
int main(void) {
    static char line[99999];
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] != 'e') puts(line[0] == 'h' ? "ready" : MOVE);
        fflush(stdout);
    }
}
"#;

fn class(files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    files.iter().for_each(|(name, text)| _ = dir.write(&format!("up/{name}"), text));
    dir
}

/// Returns the entrants that fail in a tournament of the roster.
fn failing(dir: &TestDir) -> Vec<String> {
    dir.ok(PLAY);
    let rows = standings(dir, "t")["overall"].take();
    let failed = rows.as_array().unwrap().iter().filter(|row| row["failures"] != 0);
    let mut names = Vec::from_iter(failed.map(|row| row["name"].as_str().unwrap().to_owned()));
    names.sort();
    names
}

#[test]
fn the_bot_is_found_by_its_answer_and_not_by_its_name() {
    let dir = class(&[
        ("a/bot.sh", "echo training"),
        ("a/test_old copy.sh", EAST),
        ("b/-it's \"v2\".sh", EAST),
        ("b/train.sh", "sleep 600"),
        ("c/run", &format!("#!/bin/sh\r\n{EAST}\r\n")),
    ]);
    dir.ok("roster up --ready-ms 3000");
    assert_eq!(in_roster(&dir, "command"), ["test_old copy.sh", "./-it's \"v2\".sh", "./run"]);
    assert_eq!(dir.list("roster-bots/a"), ["bot.sh", "test_old copy.sh"]);
    assert_eq!(failing(&dir), [""; 0]);
}

#[test]
fn the_bot_toml_that_a_problem_suggests_solves_it() {
    let other = format!("{EAST} # other");
    let dir = class(&[("a/one.sh", EAST), ("a/two.sh", &other), ("b/x.sh", "exit 3")]);
    dir.ok("roster up");
    let problems = in_roster(&dir, "problem");
    assert_has(&problems[0], "`one.sh`, `two.sh` all answer");
    assert_has(&problems[1], "`x.sh` exited with status 3");
    assert_has(&problems[1], "command = \"x.sh\"");
    dir.write("up/a/bot.toml", problems[0].split_once("such as:").unwrap().1).ok("roster up");
    assert_eq!(failing(&dir), ["b"]);
}

#[test]
fn an_unchanged_starter_gives_way_even_if_it_is_declared() {
    let dir = class(&[("a/mine.sh", EAST), ("b/mine.sh", "exit 3")]);
    dir.ok("new --lang c up/a");
    dir.ok("new --lang python up/b");
    dir.ok("roster up");
    assert_eq!(in_roster(&dir, "command"), ["mine.sh", ""]);
    assert_has(&in_roster(&dir, "problem")[1], "`bot.py` is the starter, unchanged");
}

#[test]
fn requirements_and_notebooks_get_advice() {
    let dir = class(&[("a/bot.sh", EAST), ("a/requirements.txt", "numpy"), ("b/hw.ipynb", "{}")]);
    assert_has(&dir.ok("roster up"), "Nothing in `requirements.txt` is installed");
    assert_has(&in_roster(&dir, "problem")[1], "`hw.ipynb` is a notebook");
}

#[test]
fn no_declaration_stops_the_class_or_runs_what_is_outside_its_folder() {
    let dir = class(&[("good/bot.sh", EAST)]);
    let secret = dir.write("secret.sh", format!("#!/SECRET\n{EAST}")).path("secret.sh");
    let secret = secret.display();
    let mut declarations = vec![
        "command = 'script:../../moves'".into(),
        "command = ' Coast :'".into(),
        "command = 'serial:port'".into(),
        "command = 'no-such-program bot.sh'".into(),
        "command = ''".into(),
        "build = \"sh \\u0000\"\ncommand = 'bot.sh'".into(),
        "build = 'no-such-compiler'\ncommand = 'bot.sh'".into(),
        "build = 'touch out'\ncommand = 'no-such-program out'".into(),
        "build = 'mkfifo pipe'\ncommand = 'sh -c false pipe'".into(),
        "command = 'sh ../good/bot.sh'".into(),
        format!("command = '{secret}'"),
    ];
    declarations
        .extend(HAS_SANDBOX.then(|| format!("build = 'ln -s {secret} run'\ncommand = './run'")));
    let names = Vec::from_iter((10..10 + declarations.len()).map(|number| format!("bad{number}")));
    for (name, declaration) in names.iter().zip(&declarations) {
        dir.write(&format!("up/{name}/bot.toml"), declaration);
        dir.write(&format!("up/{name}/bot.sh"), EAST);
    }
    dir.ok("roster up");
    assert_eq!(failing(&dir), names);
    assert_eq!(dir.shell("grep -rl SECRET t roster.toml").stdout, "");

    // For an entry with only a folder, the tournament itself finds the bot.
    let entry = |name: &str| format!("[[entrant]]\nname = '{name}'\nfolder = 'up/{name}'\n");
    let entries = String::from_iter(names.iter().map(|name| entry(name))) + &entry("good");
    dir.write("roster.toml", entries).shell("rm -r t").succeeded();
    assert_eq!(failing(&dir), names);
}

#[test]
#[ignore = "needs make, C and C++ compilers and a JDK"]
fn sources_are_built_as_their_authors_tools_would() {
    let java = "package a; public class Main { public static void main(String[] x) throws Exception { \
        var move = new String(Main.class.getResourceAsStream(\"/move\").readAllBytes()); \
        for (var in = new java.util.Scanner(System.in); in.hasNextLine();) { var line = in.nextLine(); \
        if (line.charAt(0) != 'e') System.out.println(line.charAt(0) == 'h' ? \"ready\" : move); } } }";
    let user = |top: &str| format!("{top}\n#define MOVE way()\n{C_BOT}");
    let way = "const char *way(void) { return \"move E\"; }";
    let dir = class(&[
        ("make/code/Makefile", "bot: m.c\r\n\tcc '-DMOVE=\"move E\"' -o bot m.c\r\n"),
        ("make/code/m.c", C_BOT),
        ("root/src/main.cpp", &user("#include \"lib/way.h\"\nconsteval int one() { return 1; }")),
        ("root/lib/way.h", way),
        ("unity/main.cpp", &user("#include \"way.cpp\"")),
        ("unity/way.cpp", way),
        ("mixed/main.cpp", &user("extern \"C\" const char *way();")),
        ("mixed/way.c", &format!("int class; {way}")),
        ("maven/src/main/java/a/Main.java", &format!("\u{feff}{java}")),
        ("maven/src/main/resources/move", "move E"),
        ("maven/src/test/java/a/MainTest.java", "import org.junit.Test;"),
    ]);
    let utf16 = format!("\u{feff}{}", user(way));
    dir.write("up/utf16/bot.c", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    dir.ok("roster up");
    assert_eq!(failing(&dir), [""; 0], "{}", dir.read("roster.toml"));
}

#[test]
#[ignore = "needs Python"]
fn a_failed_program_beside_the_bot_and_an_unchanged_starter_are_named() {
    let dir = class(&[("a/bot.sh", "if"), ("a/backup/old.sh", EAST)]);
    let told = "`backup/old.sh` plays, and not `bot.sh`, which exited with status 2";
    assert_has(&dir.ok("roster up"), told);
    assert_has(&dir.run("play up/a --hours 4").stderr, told);
    dir.ok("new --lang python starter");
    assert_has(&dir.run("play starter --hours 4").stderr, "the starter in `bot.py`, unchanged");
}

#[test]
fn a_students_later_upload_counts_whatever_its_form_and_name() {
    let (east, south) = (EAST.as_bytes(), &EAST.replace("move E", "move S"));
    let dir = class(&[
        ("ada_1_10_bot.sh", EAST),
        ("bob_2_11_bot.sh", EAST),
        ("bobby_LATE_2_21_mine.sh", south),
        ("cy_3_13_plot.sh", "true"),
    ]);
    dir.write("up/ada_LATE_1_20_hw.zip", crate::intake::zipped(&[("new.sh", south.as_bytes())]));
    dir.write("up/cy_3_12_hw.zip", crate::intake::zipped(&[("bot.sh", east)]));
    dir.ok("roster up");
    assert_eq!(in_roster(&dir, "id"), ["1", "2", "3"]);
    assert_eq!(in_roster(&dir, "command"), ["new.sh", "mine.sh", "hw/bot.sh"]);
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_program_from_an_earlier_build_never_plays() {
    let dir = TestDir::new();
    dir.write("a/bot.c", format!("#include \"move.h\"\n{C_BOT}"));
    dir.write("a/Makefile", "bot: bot.c\n\tcc -o bot bot.c\n");
    dir.write("a/bot.toml", "build = 'make'\ncommand = './bot'");
    for (step, status) in [("E", "ok"), ("X", "invalid")] {
        dir.write("a/move.h", format!("#define MOVE \"move {step}\""));
        assert_eq!(dir.player("a")["status"], status);
    }
    dir.write("a/bot.toml", "build = 'cc -o other bot.c'\ncommand = './bot'");
    let cause = "the build wrote `other`, and the command runs an older file";
    (0..2).for_each(|_| dir.refuses("play a", 1, cause));
    assert_has(&dir.ok("tournament a --hours 4 --rounds 1 --out t"), "runs an older file");
}
