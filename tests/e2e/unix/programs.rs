//! The program that was meant runs, as it would from a shell.

use crate::support::*;

#[track_caller]
fn assert_plays(dir: &TestDir, arguments: &str) {
    let player = dir.player(arguments);
    assert_eq!(player["status"], "ok", "{player}");
}

#[test]
fn stray_files_do_not_shadow_the_defaults() {
    let dir = TestDir::new();
    for name in ["pioneer", "frontier", "random", "haven"] {
        dir.write(name, "#!/bin/sh\ntouch ran\n").shell(&format!("chmod +x {name}")).succeeded();
    }
    dir.write("coast", "an old replay");
    for command in
        ["play coast", "play", "tournament --rounds 1", "compare flood flood --max-pairs 1"]
    {
        dir.ok(&format!("{command} --hours 4"));
    }
    dir.ok("play random: --hours 4");
    assert!(!dir.path("ran").exists());
    assert_has(&dir.run("play random").stderr, "for the built-in bot write `random:`");
    assert!(dir.path("ran").exists());
}

#[test]
fn its_own_file_goes_before_the_path_but_not_before_an_interpreter() {
    let dir = TestDir::new();
    dir.write("test", format!("#!/bin/sh\n[ \"$1\" = 'a b' ] || exit; {EAST}")).write("sh", "junk");
    assert_plays(&dir, "\"test 'a b'\"");
    assert_plays(&dir, "\"sh test 'a b'\"");
    dir.write("true", b"\x7fELF").refuses("play 'true --fast'", 1, "chmod +x");
}

#[test]
fn a_source_file_takes_arguments_and_its_first_line_counts() {
    let dir = TestDir::new();
    dir.write("bot.sh", format!("[ $1 = sea=3 ] || exit; {EAST}"));
    assert_plays(&dir, "'bot.sh sea=3'");
    dir.write("marks", "#!/bin/sh\nMARKED=1 exec sh \"$@\"").shell("chmod +x marks").succeeded();
    let marks = dir.path("marks").display().to_string();
    for line in [
        format!("#!{marks}"),
        format!("#!/usr/bin/env -S {marks} -e\r"),
        "#!/usr/bin/env MARKED=1 sh".into(),
    ] {
        dir.write("bot.sh", format!("{line}\n[ $MARKED ] || exit; {EAST}"));
        assert_plays(&dir, "bot.sh");
    }
    dir.write("bot.sh", format!("#!/no/such/sh\n{EAST}"));
    assert_plays(&dir, "bot.sh");
    assert_plays(dir.write("my bots/b.sh", EAST), "'sh my bots/b.sh --fast'");
    dir.write("a=b.sh", EAST);
    assert_plays(&dir, "a=b.sh");
    dir.refuses("play 'SEA=3 sh bot.sh'", 1, "begin the command with `env`");
}

#[test]
fn a_script_plays_with_windows_line_ends() {
    let body = format!("[ $# -le 1 ] || exit\nif true\nthen\n{EAST}\nfi\n");
    for script in [
        format!("#!/bin/sh\r\n{body}"),
        format!("#!/bin/sh\n{body}").replace('\n', "\r\n"),
        format!("\u{feff}#!/usr/bin/env bash\n{body}").replace('\n', "\r\n"),
    ] {
        let dir = TestDir::new();
        dir.write("bot", &script).write("bot.sh", &script).shell("chmod +x bot").succeeded();
        for bot in ["bot", "./bot", "'./bot fast'", "bot.sh", "'sh bot.sh fast'"] {
            assert_plays(&dir, bot);
        }
    }
}

#[test]
fn runtimes_are_told_the_limit_and_the_users_own_settings_stand() {
    let dir = TestDir::new();
    dir.write("bot.sh", "echo $OPENBLAS_NUM_THREADS $JAVA_TOOL_OPTIONS > told");
    let told = |before: &str, limit| {
        let unset = "unset OPENBLAS_NUM_THREADS OMP_NUM_THREADS MKL_NUM_THREADS JAVA_TOOL_OPTIONS";
        dir.shell(&format!("{unset}; {before} explorandum play bot.sh --memory-mb {limit}"))
            .succeeded();
        dir.read("told")
    };
    assert!(told("", 300).starts_with("1 ") && told("", 300).contains("MaxRAM=300m"));
    let own = told("OPENBLAS_NUM_THREADS=7 JAVA_TOOL_OPTIONS=-Xmx9m", 300);
    assert!(own.starts_with("7 ") && own.ends_with(" -Xmx9m\n"), "{own}");
    assert_eq!(told("", 0), "\n");
}

#[test]
#[ignore = "needs bubblewrap"]
fn links_to_a_bot_and_to_its_interpreter_lead_into_the_sandbox() {
    let dir = TestDir::new();
    dir.write(
        "v2/bot.sh",
        format!("[ $USER ] && cat $(dirname $(readlink -f $0))/data || exit; {EAST}"),
    )
    .write("v2/data", "");
    let links = "mkdir -p current latest env/bin store/v1.2/bin; cp /bin/sh store/v1.2/bin/sh
        ln -s ../latest/bot.sh current; ln -s ../v2/bot.sh latest
        ln -s v1.2 store/v1; ln -s \"$PWD/store/v1/bin/sh\" env/bin/sh";
    dir.shell(links).succeeded();
    assert_plays(&dir, "current/bot.sh --sandbox");
    assert_plays(&dir, "'env/bin/sh v2/bot.sh' --sandbox");
}
