//! A class's untidy uploads, through the three commands.

use std::fs;

use crate::intake::{in_roster, zipped};
use crate::support::*;

/// The entrants that must fail, in the roster's order, with part of the message for each.
const BROKEN: [(&str, &str); 9] = [
    ("baddamaged", "cannot be unpacked"),
    ("badessay", "no source with a `main`"),
    ("badimport", "No module named 'lost_helper'"),
    ("badjava", "could not be built"),
    ("badlink", "undefined reference"),
    ("badloop", "FAIL"),
    ("badrust", "error"),
    ("badslip", "leads out of its folder"),
    ("badtwins", "not clear which is the bot"),
];

fn starter(path: &str) -> String {
    // An unedited starter would lose to any other program in its folder.
    let comment = if path.ends_with(".py") { "#" } else { "//" };
    fs::read_to_string(repository(&format!("harness/starters/{path}"))).unwrap()
        + comment
        + " mine\n"
}

fn zip(dir: &TestDir, name: &str, files: &[(&str, &str)]) {
    let files = Vec::from_iter(files.iter().map(|&(name, text)| (name, text.as_bytes())));
    dir.write(&format!("uploads/{name}"), zipped(&files));
}

fn folder(dir: &TestDir, name: &str, files: &[(&str, &str)]) {
    for (file, text) in files {
        dir.write(&format!("uploads/{name}/{file}"), text);
    }
}

fn hand_in_python(dir: &TestDir) {
    let bot = &starter("python/bot.py");
    let test = "import bot\nassert bot.FAR\n";
    folder(dir, ".", &[("ames_LATE_1_90_bot-1.py", bot), (".DS_Store", "\0")]);
    let user = format!("{}\nimport helper\n", "from __future__ import annotations");
    let user = &bot.replace("from __future__ import annotations", &user);
    folder(dir, ".", &[("baker_2_91_main.py", user), ("baker_2_92_helper.py", "X = 1")]);
    let junk = ("__MACOSX/hw/._bot.py", "\0\x05");
    zip(dir, "chen_3_93_hw.zip", &[("hw/hw/bot.py", bot), ("hw/hw/test_bot.py", test), junk]);
    let crlf = &format!("\u{feff}{}", bot.replace('\n', "\r\n"));
    zip(dir, "diaz_4_94_My Bot.zip", &[("My Bot\\my bot.py", crlf), ("My Bot\\Thumbs.db", "")]);
    let moodle = "Zoë Ng_5_assignsubmission_file_";
    folder(dir, moodle, &[("bot.py", bot), ("bot_old.py", bot), ("train.py", test)]);
    let relative = &user.replace("import helper", "from . import helper");
    let package = [("x/__init__.py", ""), ("x/helper.py", ""), ("x/run.py", relative)];
    folder(dir, "hw1-emil", &[&package[..], &[(".git/HEAD", "")]].concat());
    let inner = zipped(&[("bot.py", bot.as_bytes())]);
    dir.write("uploads/fox_6_95_outer.zip", zipped(&[("final.zip", &inner)]));
}

fn hand_in_the_other_languages(dir: &TestDir) {
    let bot = &starter("javascript/bot.mjs");
    folder(dir, ".", &[("gray_7_1_bot.mjs", bot)]);
    let junk = [("node_modules/x/index.js", ""), ("bot.test.mjs", ""), (".git/HEAD", "")];
    folder(dir, "hw1-hana", &[&junk[..], &[("src/bot.mjs", bot)]].concat());
    zip(dir, "Ivo O'Dea_8_assignsubmission_file_/b.zip", &[("a/b/c/index.mjs", bot)]);

    let bot = &starter("java/Bot.java");
    folder(dir, ".", &[("jung_9_2_Bot-2.java", bot), ("kaur_10_3_kaur_hw1.java", bot)]);
    let packaged = &format!("package edu.uni.g4;\n{bot}");
    let test = ("src/test/java/edu/uni/g4/BotTest.java", "import org.junit.Test;");
    let maven = [("src/main/java/edu/uni/g4/Bot.java", packaged.as_str()), test, (".git/HEAD", "")];
    folder(dir, "hw1-lee-2", &maven);
    zip(dir, "moss_11_4_g4.zip", &[("g4/Bot.java", packaged), ("g4/Bot.class", "stale")]);

    let bot = &starter("c/bot.c");
    folder(dir, ".", &[("nair_12_5_bot.c", bot)]);
    let user = &format!("#include \"util.h\"\n{bot}\nint spare(void) {{ return one(); }}\n");
    let util =
        [("p/include/util.h", "int one(void);"), ("p/src/util.c", "int one(void){return 1;}")];
    let test = ("p/tests/check.c", "int main(void) { return 0; }");
    zip(dir, "okafor_13_6_p.zip", &[util[0], util[1], test, ("p/src/main.c", user)]);
    folder(dir, "Pia Roth_14_assignsubmission_file_", &[("bot.c", bot), ("a.out", "\x7fELF")]);

    let bot = &starter("rust/plain.rs");
    folder(dir, ".", &[("quinn_15_7_main.rs", bot)]);
    let manifest = "[package]\nname = 'rover'\nversion = '0.1.0'\nedition = '2024'\n";
    let project = [("Cargo.toml", manifest), ("src/main.rs", bot), ("target/debug/rover", "old")];
    folder(dir, "hw1-ruiz", &[&project[..], &[(".git/HEAD", "")]].concat());
    zip(dir, "sato_16_8_rover.zip", &project);
    folder(dir, "tar", &[("bot.py", &starter("python/bot.py"))]);
    dir.shell("cd uploads; tar czf tran_17_9_bot.tar.gz tar; rm -r tar").succeeded();
}

fn hand_in_the_broken(dir: &TestDir) {
    let python = &starter("python/bot.py");
    let loose = [
        ("baddamaged_20_1_bot.zip", "PK\x03\x04 cut short"),
        ("badessay_21_1_report.pdf", "%PDF-1.4"),
        ("badimport_22_1_bot.py", "import lost_helper  # SECRET_LINE\nprint('ready')\n"),
        ("badjava_23_1_Bot.java", "public class Bot { public static void main(String[] a) { x } }"),
        ("badlink_24_1_bot.c", "int lost(void);\nint main(void) { return lost(); }"),
        ("badloop_25_1_bot.mjs", "console.log('ready'); console.log('SECRET_LINE');"),
        ("badrust_26_1_main.rs", "fn main() { let x: u8 = \"SECRET_LINE\"; }"),
    ];
    folder(dir, ".", &loose);
    let careful = &format!("{python}# careful\n");
    zip(dir, "badslip_27_1_bot.zip", &[("../../bot.py", python)]);
    zip(dir, "badtwins_28_1_bot.zip", &[("greedy.py", python), ("careful.py", careful)]);
}

#[test]
#[ignore = "needs every starter's language"]
fn thirty_untidy_submissions_become_a_site_with_no_edit_by_hand() {
    let dir = TestDir::new();
    hand_in_python(&dir);
    hand_in_the_other_languages(&dir);
    hand_in_the_broken(&dir);
    let uploads = || dir.shell("find uploads -type f -exec cksum {} + | sort").succeeded();
    let before = uploads();

    dir.ok("roster uploads -o roster.toml");
    let limits = "--ready-ms 20000 --turn-ms 5000";
    dir.ok(&format!(
        "tournament --roster roster.toml --out results --seats 2 --rounds 1 --hours 30 {limits}"
    ));
    dir.ok("standings results --site site");

    assert_eq!(uploads(), before);
    let mut languages = in_roster(&dir, "language");
    languages.sort();
    languages.dedup();
    assert_eq!(languages, ["", "c", "java", "javascript", "python", "rust"]);
    let overall = standings(&dir, "results")["overall"].take();
    let failed = overall.as_array().unwrap().iter().filter(|row| row["failures"] != 0);
    let mut failed = Vec::from_iter(failed.map(|row| row["name"].as_str().unwrap()));
    failed.sort();
    assert_eq!(failed, BROKEN.map(|(name, _)| name), "{}", dir.read("roster.toml"));
    assert_eq!(dir.list("site/entrants").len(), 30);
    for name in ["emil", "Ivo O'Dea", "lee-2", "Zoë Ng"] {
        assert_has(&dir.read("site/index.html"), &format!(">{name}<"));
    }
    let home = dir.path("").display().to_string();
    let secrets = format!("-e SECRET_LINE -e lost_helper -e roster-bots -e '{home}'");
    assert_eq!(dir.shell(&format!("grep -rl {secrets} site")).stdout, "");
    assert_has(&dir.shell("cat site-private/*badimport.txt").succeeded(), "SECRET_LINE");

    let roster = dir.read("roster.toml");
    let broken = roster.split("# From ").filter(|entry| entry.starts_with(['a', 'b']));
    dir.write("few.toml", String::from_iter(broken.map(|entry| format!("# {entry}"))));
    let report = dir.run(&format!("check --roster few.toml {limits}")).stdout;
    assert_has(&report, "2 of 11 entrants passed");
    assert!(!report.contains(&home), "{report}");
    for (name, cause) in BROKEN {
        assert_has(report.split("== ").find(|part| part.starts_with(name)).unwrap(), cause);
    }
}
