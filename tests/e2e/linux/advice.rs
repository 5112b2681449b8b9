//! Advice fits the cause.

use super::each_turn;
use crate::support::*;
use crate::unix::docs::block;

#[track_caller]
fn fix(dir: &TestDir, arguments: &str) -> String {
    let player = dir.player(arguments);
    player["failure"]["fix"].as_str().unwrap_or_else(|| panic!("{player}")).into()
}

#[test]
fn only_a_bot_that_waits_for_its_input_is_told_to_flush() {
    for (turn, cause, is_told_to_flush) in [
        ("echo thinking; while :; do :; done", "still computing", false),
        ("sleep 600", "asleep", false),
        (":", "waiting for the next line", true),
    ] {
        let dir = TestDir::new();
        let fix = fix(dir.write("bot.sh", each_turn(turn)), "bot.sh --turn-ms 300");
        assert!(fix.contains(cause) && fix.contains("flush") == is_told_to_flush, "{fix}");
    }
}

#[test]
fn debug_output_is_not_named_as_the_cause() {
    for output in ["echo moves so far: 1", "echo move chosen at last", "echo N", "printf thinking"]
    {
        for (then, cause) in [
            ("exit 3", "debugger"),
            ("exit 0", "keep reading"),
            ("while :; do :; done", "still computing"),
        ] {
            let dir = TestDir::new();
            dir.write("bot.sh", each_turn(&format!("{output}; {then}")));
            assert_has(&fix(&dir, "bot.sh --turn-ms 300"), cause);
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_told_when_its_memory_is_too_small() {
    let dir = TestDir::new();
    dir.write("Bot.java", "class Bot { public static void main(String[] a) {} }");
    for limit in [4, 16, 32, 64] {
        assert_has(&fix(&dir, &format!("Bot.java --memory-mb {limit}")), "raise --memory-mb");
    }
    assert_eq!(dir.list(""), ["Bot.java"]);
}

#[test]
#[ignore = "needs Python, Node.js, Java, a C compiler and bubblewrap"]
fn first_failures_in_each_language_get_their_own_advice() {
    let java = |body| {
        format!(
            "public class Bot {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        )
    };
    for (file, source, advice) in [
        ("bot.py", "import no_such_package", "install the missing module"),
        ("bot.py", "if True print(1)", "syntax error"),
        ("bot.py", "open('weights.json')", "a file is missing"),
        ("bot.py", "open('a/debug.log', 'w')", "in $TMPDIR"),
        ("bot.py", "def deep(): deep()\ndeep()", "recursed too deeply"),
        ("bot.py", "[][0]", "debugger"),
        ("bot.py", "import sys; print('No module named x', file=sys.stderr)\n[][0]", "debugger"),
        ("bot.py", "import sqlite3; sqlite3.connect('a/book.db')", "in $TMPDIR"),
        ("bot.mjs", "import './util'", "path and extension"),
        ("bot.mjs", "JSON.parse('x')", "debugger"),
        ("bot.mjs", "import 'no-such-package'", "install the missing module"),
        ("bot.mjs", "require('fs')", "in .cjs"),
        ("bot.mjs", "let let", "syntax error"),
        ("bot.cjs", "require('fs').writeFileSync('a/log', '')", "in $TMPDIR"),
        ("Bot.java", &java("int x = y;"), "does not compile"),
        ("Bot.java", &java("main(a);"), "recursed too deeply"),
        ("Bot.java", "public class Bot {}", "`main`"),
        ("Bot.java", &format!("import org.missing.Thing; {}", java("")), "class path"),
    ] {
        let dir = TestDir::new();
        dir.write(&format!("a/{file}"), source);
        assert_has(&fix(&dir, &format!("a/{file} --sandbox --ready-ms 0")), advice);
    }
    let dir = TestDir::new();
    dir.write("bot.c", "int f(void); int main(void) { return f(); }")
        .write("f.c", "int f(void) { return 0; }");
    dir.shell("cc -shared -o libf.so f.c && cc -o bot bot.c -L. -lf").succeeded();
    assert_has(&fix(&dir, "./bot"), "install the missing library");
}

#[test]
#[ignore = "needs Python"]
fn the_manuals_debugger_stops_at_a_breakpoint_and_at_a_crash() {
    let dir = TestDir::new();
    let bot = "import sys
for line in sys.stdin:
    if 'hour=2 ' in line and 'DEBUG' in open('mode').read():
        breakpoint()
    if 'hour=4 ' in line:
        [][0]
    print('ready' if line.startswith('hello') else 'move E', flush=True)";
    dir.write("bot.py", bot).write("mode", "").ok("play bot.py --logs logs");
    dir.write("debug.py", block("docs/writing-a-bot.md", "debug.py")).write("mode", "DEBUG");
    let typed = r"p line[:11]\nc\np line[:11]\nq\n";
    let shown = dir.shell(&format!("printf '{typed}' | python3 debug.py")).succeeded();
    assert_has(&shown, "(Pdb) 'turn hour=2'");
    assert_has(&shown, "(Pdb) 'turn hour=4'");
}
