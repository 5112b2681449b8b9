//! The machine's faults are never an entrant's.

use std::os::unix::process::CommandExt;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::sandbox::{Kind, enter};
use crate::support::*;

const PLAY: &str = "tournament --roster roster.toml --hours 6 --rounds 2 --out t";

/// Runs a command with bubblewrap denied, on a kernel that says that it has no Landlock.
fn without_any_sandbox(dir: &TestDir, arguments: &str) -> Run {
    let step = |code: u32, k: u32, jf| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    let mut filter = [
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JEQ, libc::SYS_landlock_create_ruleset as u32, 1),
        step(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
        step(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
    ];
    let mut command = Kind::Landlock.command(dir, arguments);
    #[expect(unsafe_code)]
    // SAFETY: the closure makes two system calls, and the kernel only reads the filter.
    unsafe {
        command.pre_exec(move || {
            rustix::thread::set_no_new_privs(true)?;
            let program = libc::sock_fprog { len: 4, filter: filter.as_mut_ptr() };
            libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &raw const program);
            Ok(())
        });
    }
    Run::from(command.output().unwrap())
}

#[test]
fn without_a_sandbox_every_command_refuses_before_any_work() {
    let dir = TestDir::new();
    enter(&dir, "a", &format!("touch {}; {EAST}", dir.path("ran").display()), "");
    dir.write("up/b/bot.sh", EAST);
    for command in [
        PLAY,
        "check --roster roster.toml",
        "roster up -o new.toml",
        "tournament --roster roster.toml --seed 1 --game 0",
    ] {
        let run = without_any_sandbox(&dir, command);
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""), "{command}");
        for part in
            ["uid map: Permission denied", "Linux 6.2", "--no-sandbox", "change the results"]
        {
            assert_has(&run.stderr, part);
        }
        assert_eq!(dir.list(""), [".bin", "a", "roster.toml", "up"]);
    }
    assert_has(&without_any_sandbox(&dir, "play a --sandbox").stderr, "leave out --sandbox");
    without_any_sandbox(&dir, "play a").succeeded();
    assert_has(
        &without_any_sandbox(&dir, &format!("{PLAY} --no-sandbox")).succeeded(),
        "not contained",
    );
    assert_eq!(without_any_sandbox(&dir, PLAY).status, Some(1));
    let alone = without_any_sandbox(&dir, "tournament --out t");
    assert_has(&alone.stderr, "was last played with --no-sandbox");
    alone.succeeded();
}

#[test]
fn one_game_without_a_sandbox_is_on_the_record() {
    let dir = TestDir::new();
    enter(&dir, "a", EAST, "");
    dir.ok(PLAY);
    let contained =
        |options| dir.json(&format!("tournament --out t --json {options}"))["contained"].take();
    assert_eq!(contained("--no-sandbox"), true);
    assert_eq!(contained("--no-sandbox --rounds 3"), false);
    assert_eq!(contained("--rounds 4"), false);
}

#[test]
fn a_missing_compiler_or_interpreter_stops_the_tournament_until_it_is_there() {
    for (more, program) in [
        ("build='kompile bot.sh'", "kompile"),
        ("command='interprete bot.sh'", "interprete"),
        ("command='bot.lua'", "lua"),
        ("build='sh make.sh'", "kotlinc"),
        ("command='run.sh'", "node"),
    ] {
        let dir = TestDir::new();
        dir.write("a/bot.lua", EAST).write("a/make.sh", "kotlinc bot.sh");
        dir.write("a/run.sh", "exec node bot.sh");
        enter(&dir, "a", EAST, more);
        enter(&dir, "b", EAST, "");
        let play = || dir.shell(&format!("PATH=$PWD/tools {BINARY} {PLAY}"));
        dir.shell("mkdir tools; ln -s /bin/sh tools").succeeded();
        let run = play();
        assert_eq!(run.status, Some(1), "{more}");
        assert_has(&run.stderr, &format!("a needs `{program}`, which is not on PATH"));
        assert!(!dir.path("t/tournament.json").exists());
        let tool = "#!/bin/sh\\ncase $1 in -*) ;; *) exec sh $1;; esac";
        dir.shell(&format!("printf '{tool}' > tools/{program}; chmod +x tools/{program}"))
            .succeeded();
        play().succeeded();
        assert_eq!(standings(&dir, "t")["overall"][1]["failures"], 0, "{more}");
        assert_eq!(standings(&dir, "t")["overall"][0]["failures"], 0, "{more}");
    }
}

#[test]
fn windows_names_for_python_mean_python3_where_they_are_missing() {
    let dir = TestDir::new();
    enter(&dir, "a", EAST, "command='py bot.sh'");
    enter(&dir, "b", EAST, "command='python bot.sh'");
    dir.write("tools/python3", "#!/bin/sh\n[ $1 = --version ] || . ./$1");
    let run = dir.shell(&format!(
        "cp tools/python3 new; chmod +x new; mv new tools/python3; PATH=$PWD/tools {BINARY} {PLAY}"
    ));
    assert!(!run.succeeded().contains("failed"));
}

#[test]
fn a_toolchain_that_fails_in_the_sandbox_is_the_organisers_to_fix() {
    let dir = TestDir::new();
    dir.write("a/bot.rb", "").write("manager/version", "3");
    enter(&dir, "a", "", "command='bot.rb'");
    let shim = format!(
        "mkdir tools; printf '#!/bin/sh\\ncat {}' > tools/ruby",
        dir.path("manager/version").display()
    );
    let run = dir
        .shell(&format!("{shim}; chmod +x tools/ruby; PATH=$PWD/tools:$PATH explorandum {PLAY}"));
    assert_has(&run.stderr, "a needs `ruby`, which does not work in the sandbox");
    assert!(!dir.path("t").exists());
}

/// Runs a command twice with an 8 MiB disk at `small`. For the first run, only `free` KiB of it is free.
fn with_a_small_disk(dir: &TestDir, free: u32, command: &str) -> Run {
    let script = format!(
        "mkdir -p small; mount -t tmpfs -o size=8m none small; head -c {}k /dev/zero > small/filler
        {command} > /dev/null && exit 9; echo ---- >&2; rm small/filler; {command} --json",
        8192 - free
    );
    dir.write("disk.sh", script).shell("unshare --user --map-root-user --mount sh disk.sh")
}

#[test]
#[ignore = "needs user namespaces"]
fn a_full_disk_stops_the_tournament_and_costs_nobody_a_game() {
    let write = "head -c 2000000 /dev/zero > large";
    let (in_temporary, in_results) = (
        format!("TMPDIR=$PWD/small explorandum {PLAY}"),
        format!("explorandum {}", PLAY.replace("out t", "out small/t")),
    );
    for (build, start, command) in [
        (format!("{write} 2> /dev/null"), "", &in_temporary),
        (format!("{write} || {{ rm large; exit 1; }}"), "", &in_temporary),
        (format!("{write}; true"), "test $(wc -c < large) = 2000000 || exit 1;", &in_temporary),
        (write.into(), "", &in_results),
        ("true".into(), &format!("{write} || exit 1;"), &in_temporary),
    ] {
        let dir = TestDir::new();
        dir.write("a/make.sh", &build);
        enter(&dir, "a", &format!("{start} {EAST}"), "build='sh make.sh'");
        let run = with_a_small_disk(&dir, 1024, &format!("{command} --jobs 1"));
        let first = run.stderr.split("----").next().unwrap().to_owned();
        assert!(first.contains("is full") || first.contains("No space left"), "{first}");
        let standings: serde_json::Value = serde_json::from_str(&run.succeeded()).unwrap();
        assert_eq!(
            (&standings["games"], &standings["overall"][0]["failures"]),
            (&json!(2), &json!(0)),
            "{build}"
        );
    }
}

#[test]
fn a_build_that_only_says_that_the_disk_is_full_stops_nobody() {
    let dir = TestDir::new();
    dir.write("a/make.sh", "echo 'No space left on device' >&2; exit 1");
    enter(&dir, "a", EAST, "build='sh make.sh'");
    assert_eq!(dir.json(&format!("{PLAY} --json"))["overall"][0]["failures"], 2);
}

#[test]
fn a_pipe_that_a_build_leaves_holds_nothing_up() {
    let dir = TestDir::new();
    enter(&dir, "a", EAST, "build='mkfifo pipe'\ncommand='sh bot.sh pipe'");
    assert_eq!(dir.json(&format!("{PLAY} --json"))["overall"][0]["failures"], 0);
}

#[test]
fn a_kill_leaves_no_temporary_files_after_the_next_run() {
    let dir = TestDir::new();
    dir.write("a/make.sh", "echo > begun; sleep 600").write("tmp/mine", "");
    enter(&dir, "a", EAST, "build='sh make.sh'");
    let command = || {
        let mut command = dir.command(PLAY);
        command.env("TMPDIR", dir.path("tmp")).stderr(std::process::Stdio::null());
        command
    };
    let mut run = command().spawn().unwrap();
    eventually(|| !dir.shell("find t -name begun").stdout.is_empty());
    kill_process(Pid::from_child(&run), Signal::KILL).unwrap();
    run.wait().unwrap();
    assert!(dir.list("tmp").len() > 1);
    dir.write("a/make.sh", "");
    Run::from(command().output().unwrap()).succeeded();
    eventually(|| dir.list("tmp") == ["mine"]);
    assert_eq!(dir.list("t/snapshots/0-0"), ["files", "snapshot.json"]);
}
