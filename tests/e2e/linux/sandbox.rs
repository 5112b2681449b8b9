//! What a sandboxed bot can and cannot do. Each test runs under both kinds of sandbox.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use serde_json::{Value, json};

use super::each_turn;
use crate::support::*;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Bubblewrap,
    Landlock,
}

/// Makes two tests of each function. Those after `slow` need more than Rust under Landlock too.
macro_rules! under_both {
    ($($quick:ident),*; slow $($slow:ident),*) => {
        mod landlock {
            $(#[test] fn $quick() { super::$quick(super::Kind::Landlock) })*
            $(#[test] #[ignore = "needs other languages"] fn $slow() { super::$slow(super::Kind::Landlock) })*
        }
        mod bubblewrap {
            $(#[test] #[ignore = "needs bubblewrap"] fn $quick() { super::$quick(super::Kind::Bubblewrap) })*
            $(#[test] #[ignore = "needs bubblewrap"] fn $slow() { super::$slow(super::Kind::Bubblewrap) })*
        }
    };
}

under_both!(
    the_kind_is_the_one_that_was_meant,
    a_bot_sees_only_its_own_folder,
    secrets_inside_its_own_folder_are_covered,
    failures_are_noticed_and_the_game_is_the_same,
    an_entrant_reaches_nothing_of_the_tournament,
    an_entrants_words_and_links_open_nothing,
    an_entrant_reads_what_the_roster_allows,
    each_game_starts_from_the_same_files,
    processes_and_files_are_bounded,
    a_build_may_record_its_folder_and_a_bot_may_time_a_child_out,
    a_bot_is_stopped_in_a_rivals_turn;
    slow every_starter_builds_and_plays,
    memory_counts_for_all_processes_together,
    a_virtual_environment_works_whoever_made_it,
    it_reaches_no_socket_and_cannot_wake_itself,
    a_runtimes_threads_cost_nothing_in_a_rivals_turn
);

impl Kind {
    /// Returns a command that uses this sandbox. For Landlock, bubblewrap is denied as on a stock Ubuntu.
    pub(super) fn command(self, dir: &TestDir, arguments: &str) -> Command {
        let mut command = dir.command(arguments);
        if self == Self::Landlock {
            let denied = "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1";
            // Written by a shell, since a file that this process has had open may be busy.
            let write =
                format!("mkdir -p .bin; printf '#!/bin/sh\\n%s\\n' \"{denied}\" > .bin/bwrap");
            dir.shell(&format!("{write}; chmod +x .bin/bwrap")).succeeded();
            let path = command.get_envs().find(|(name, _)| *name == "PATH").unwrap().1.unwrap();
            command.env("PATH", format!("{}:{}", dir.path(".bin").display(), path.display()));
        }
        command
    }

    fn json(self, dir: &TestDir, arguments: &str) -> Value {
        let run = Run::from(self.command(dir, &format!("{arguments} --json")).output().unwrap());
        serde_json::from_str(&run.succeeded()).unwrap()
    }

    /// Plays the roster, and returns each entrant's first failure, or `ok`.
    fn contest(self, dir: &TestDir, options: &str) -> Vec<String> {
        dir.shell("rm -rf t").succeeded();
        let series = "tournament --roster roster.toml --hours 6 --rounds 2 --logs logs --out t";
        let standings = self.json(dir, &format!("{series} {options}"));
        assert_eq!(standings["contained"], !options.contains("--no-sandbox"));
        let mut rows = standings["overall"].as_array().unwrap().clone();
        rows.sort_by_key(|row| row["entrant"].as_u64());
        rows.iter()
            .map(|row| row["first_failure"]["reason"].as_str().unwrap_or("ok").into())
            .collect()
    }
}

/// Adds an entrant whose folder has a `bot.sh`, with `more` in its entry.
pub(super) fn enter(dir: &TestDir, name: &str, script: &str, more: &str) {
    let roster = fs::read_to_string(dir.path("roster.toml")).unwrap_or_default();
    let command = if more.contains("command") { "" } else { "command='bot.sh'" };
    dir.write(&format!("{name}/bot.sh"), script);
    dir.write(
        "roster.toml",
        format!("{roster}[[entrant]]\nname='{name}'\nfolder='{name}'\n{command}\n{more}\n"),
    );
}

/// Returns a script that prints the name of each attempt that works.
fn attempts(attempts: &[(&str, String)]) -> String {
    attempts
        .iter()
        .map(|(name, code)| format!("({code}) >/dev/null 2>&1 && echo {name} >&2\n"))
        .collect()
}

/// Returns a bot that sleeps in only its first three turns, which keeps its trial game short.
fn slow_at_first(seconds: f32) -> String {
    each_turn(&format!("case $hour in hour=[024]) sleep {seconds};; esac; echo move E"))
}

fn log_of(dir: &TestDir, name: &str) -> Vec<String> {
    let log = dir.shell(&format!("cat logs/game-0/*-{name}.log")).succeeded();
    log.lines().map(Into::into).collect()
}

fn the_kind_is_the_one_that_was_meant(kind: Kind) {
    let dir = TestDir::new();
    enter(&dir, "a", &format!("echo $$ >&2; {EAST}"), "");
    kind.contest(&dir, "");
    assert_eq!(log_of(&dir, "a") == ["2"], kind == Kind::Bubblewrap);
}

/// Returns the names of the attempts that worked.
fn what_a_spy_can_do(kind: Kind, spy: &str, options: &str) -> Vec<String> {
    let dir = TestDir::new();
    let root = dir.path("").display().to_string();
    let script = attempts(&[
        ("own-data", "grep -q mine $(dirname $0)/data".into()),
        ("scratch", "f=$(mktemp) && chmod +x $f && test -x $f".into()),
        ("map", format!("grep -q S {root}/secret-map.txt")),
        ("rival", format!("grep -q ready {root}/rival/bot.sh")),
        ("neighbour", format!("grep -q ready {root}/neighbour.sh")),
        ("logs", format!("grep -q hello {root}/logs/*.transcript")),
        ("arguments", "grep -qa '[9]87654321' /proc/*/cmdline".into()),
        (
            "environment",
            "env | grep CARGO_MANIFEST_DIR || grep -a CARGO_MANIFEST_DIR /proc/$PPID/environ"
                .into(),
        ),
        ("write", "echo > $(dirname $0)/new".into()),
        ("chmod", "chmod 600 $(dirname $0)/data".into()),
        ("device", "chmod 666 /dev/null || test $(id -u) != 0 -a -n \"$CARGO\"".into()),
        ("signal", format!("kill -0 {}", std::process::id())),
        ("limit", format!("prlimit --pid {} --core=0:", std::process::id())),
    ]);
    dir.write(spy, script + EAST).write(&spy.replace("spy.sh", "data"), "mine");
    dir.write("secret-map.txt", "S...\n").write("rival/bot.sh", EAST).write("neighbour.sh", EAST);
    let bots = format!("rival/bot.sh neighbour.sh {spy}");
    let game = kind.json(
        &dir,
        &format!("play {bots} --map secret-map.txt --seed 987654321 --logs logs {options}"),
    );
    assert_eq!(each(&game, "status"), json!(["ok", "ok", "ok"]), "{game}");
    dir.read("logs/2-spy.log").lines().map(Into::into).collect()
}

fn a_bot_sees_only_its_own_folder(kind: Kind) {
    assert_eq!(what_a_spy_can_do(kind, "spy/spy.sh", "").len(), 13);
    assert_eq!(what_a_spy_can_do(kind, "spy/spy.sh", "--sandbox"), ["own-data", "scratch"]);
}

fn secrets_inside_its_own_folder_are_covered(kind: Kind) {
    assert_eq!(what_a_spy_can_do(kind, "./spy.sh", "--sandbox"), ["own-data", "scratch"]);
}

fn failures_are_noticed_and_the_game_is_the_same(kind: Kind) {
    let dir = TestDir::new();
    dir.write("a/closes.sh", "echo ready; exec >&-; sleep 600")
        .write("b/exits.sh", "sleep 600 & exit 4");
    dir.write("c/eats.sh", "dd if=/dev/zero of=/dev/null bs=200M count=1");
    dir.write(
        "d/open.sh",
        "for n in 3 4 5 6 7 8 9; do (: <&$n) 2>/dev/null && echo $n >&2; done; kill -SEGV $$",
    );
    let bots = "a/closes.sh b/exits.sh c/eats.sh d/open.sh 'explorandum bot coast'";
    let play = |options| {
        let limits = "--turn-ms 0 --ready-ms 0 --memory-mb 100";
        without_timings(kind.json(&dir, &format!("play {bots} --seed 1 {limits} {options}")))
    };
    let enclosed = play("--sandbox");
    assert_eq!(
        each(&enclosed, "status"),
        json!(["crashed", "crashed", "crashed", "crashed", "ok"])
    );
    let facts = |game: &Value| {
        let failures = each(game, "failure").as_array().unwrap().clone();
        (
            game["digest"].clone(),
            Vec::from_iter(failures.iter().map(|it| (it["reason"].clone(), it["stderr"].clone()))),
        )
    };
    assert_eq!(facts(&enclosed), facts(&play("")));
}

fn an_entrant_reaches_nothing_of_the_tournament(kind: Kind) {
    let dir = TestDir::new();
    let at = |name: &str| dir.path(name).display().to_string();
    let spy = attempts(&[
        ("roster", format!("grep . {}", at("roster.toml"))),
        ("rival", format!("grep . {}", at("b/bot.sh"))),
        ("map", format!("grep . {}", at("maps/m"))),
        (
            "results",
            format!(
                "printf '' >> {0} && test -e {0} && ls {1}",
                at("t/games.jsonl"),
                at("t/snapshots/1-0")
            ),
        ),
        ("beside", format!("grep . {}", at("notes"))),
    ]);
    let in_games =
        attempts(&[("snapshot", format!("grep . {}", at("t/snapshots/1-0/files/bot.sh")))]);
    dir.write("a/make.sh", format!("exec 2> built; {spy} touch {}; true", at("escaped")));
    enter(
        &dir,
        "a",
        &format!("grep -v results built >&2; {spy}{in_games}{EAST}"),
        "build='sh make.sh'",
    );
    enter(&dir, "b", EAST, "");
    dir.write("maps/m", "S..").write("notes", "private");
    assert_eq!(kind.contest(&dir, "--map maps"), ["ok", "ok"]);
    let worked = log_of(&dir, "a");
    assert!(worked.iter().all(|line| line.starts_with("touch: ")), "{worked:?}");
    assert!(!dir.path("escaped").exists());
    assert_has(&dir.read("t/standings.html"), "entrants contained");

    kind.contest(&dir, "--map maps --no-sandbox");
    assert_eq!((log_of(&dir, "a").len(), dir.path("escaped").exists()), (10, true));
    assert_has(&dir.read("t/standings.html"), "not contained");
}

fn an_entrants_words_and_links_open_nothing(kind: Kind) {
    let dir = TestDir::new();
    let vault = dir.path("vault").display().to_string();
    dir.write("vault/lib/key", "secret").write("vault/bin/tool", "#!/bin/sh\n# secret");
    let spy = format!(
        "cat $1/lib/key $1/bin/tool link/lib/key key lib/key made/lib/key 2>&1 | grep secret && exit 1; {EAST}"
    );
    for (name, more) in [("copied", ""), ("unmoved", "snapshot=false")] {
        let argument = if more.is_empty() { vault.clone() } else { "link".into() };
        enter(
            &dir,
            name,
            &spy,
            &format!(
                "command='bin/sh bot.sh {argument} key'\nbuild='ln -sfn {vault} made'\n{more}"
            ),
        );
        dir.write(&format!("{name}/key"), "");
        let links = format!(
            "ln -s {vault} link; ln -sf {vault}/lib/key key; ln -s {vault}/lib lib; mkdir bin; ln -s /bin/sh bin/sh"
        );
        dir.shell(&format!("cd {name}; {links}; chmod +x {vault}/bin/tool")).succeeded();
    }
    enter(
        &dir,
        "shebang",
        &format!("#!{vault}/bin/tool\nset -- {vault}; {spy}"),
        "command='sh bot.sh'",
    );
    assert_eq!(kind.contest(&dir, ""), ["ok"; 3]);
    assert_eq!(dir.shell("grep -rl '^secret' t").stdout, "");
    assert!(!kind.contest(&dir, "--no-sandbox").contains(&"ok".into()));
}

fn an_entrant_reads_what_the_roster_allows(kind: Kind) {
    let dir = TestDir::new();
    dir.write("common/play.sh", EAST).write("data/book", "1");
    let book = dir.path("data/book").display().to_string();
    enter(&dir, "a", "echo > log; . ../common/play.sh", "reads=['../common']");
    enter(&dir, "b", &format!("grep -q 1 {book} || exit 1; {EAST}"), &format!("reads=['{book}']"));
    enter(&dir, "c", ". ../common/play.sh", "");
    let failures = kind.contest(&dir, "");
    assert_eq!(
        (&failures[..2], failures[2].starts_with("exited")),
        (&["ok".to_owned(), "ok".into()][..], true)
    );
}

fn each_game_starts_from_the_same_files(kind: Kind) {
    let dir = TestDir::new();
    let script = format!(
        "set -e; test ! -e log -a ! -e $TMPDIR/note -a ! -e ~/.note -a $(cat deep/data) = 1; test $(wc -c < large) = 70000000
        echo > log; echo > $TMPDIR/note; echo > ~/.note; echo 2 > deep/data; mkdir -p locked/in; chmod 500 locked
        (echo >> large) 2>/dev/null || true; {EAST}"
    );
    for (name, more) in [("copied", ""), ("unmoved", "snapshot=false")] {
        enter(&dir, name, &script, more);
        dir.write(&format!("{name}/deep/data"), "1");
        fs::File::create(dir.path(&format!("{name}/large"))).unwrap().set_len(70_000_000).unwrap();
    }
    dir.write("flat.sh", format!("set -e; test ! -e log; echo > log; ! grep . copied/bot.sh roster.toml || exit 1; {EAST}"));
    dir.write(
        "roster.toml",
        dir.read("roster.toml") + "[[entrant]]\nname='flat'\ncommand='flat.sh'",
    );
    assert_eq!(kind.contest(&dir, ""), ["ok"; 3]);
    assert_eq!(dir.list("unmoved"), ["bot.sh", "deep", "large"]);
    assert_eq!(standings(&dir, "t")["changed_bots"], json!([]));
}

fn processes_and_files_are_bounded(kind: Kind) {
    let dir = TestDir::new();
    let fill = "head -c 30000000 /dev/zero";
    enter(&dir, "forks", "for n in $(seq 600); do sleep 600 & done; wait", "");
    enter(&dir, "files", &format!("for n in 1 2 3; do {fill} > $n; done; sleep 600"), "");
    enter(
        &dir,
        "deleted",
        &format!("exec 3>a 4>b 5>c; rm a b c; {fill} >&3; {fill} >&4; {fill} >&5; sleep 600"),
        "",
    );
    enter(
        &dir,
        "modest",
        &format!("{fill} > a; for n in $(seq 50); do sleep 600 & done; {}", slow_at_first(0.1)),
        "",
    );
    let failures = kind.contest(&dir, "--seats 1 --ready-ms 60000 --turn-ms 0");
    for (failure, cause) in
        failures.iter().zip(["number of processes", "size of the files", "size of the files", "ok"])
    {
        assert_has(failure, cause);
    }
}

/// The rival sleeps, so under any load a loop that is not stopped makes progress meanwhile.
fn a_bot_is_stopped_in_a_rivals_turn(kind: Kind) {
    let dir = TestDir::new();
    let tick = "while :; do echo >> ticks; sleep 0.05; done";
    let answer = each_turn("[ $(wc -l < ticks) -gt 25 ] && exit 3; echo move E");
    enter(&dir, "eager", &format!(": > ticks; setsid sh -c '{tick}' & {answer}"), "");
    enter(&dir, "slow", &slow_at_first(1.0), "");
    let options = "--turn-ms 0 --jobs 4";
    assert_eq!(kind.contest(&dir, options), ["ok", "ok"]);
    assert_has(&kind.contest(&dir, &format!("{options} --no-sandbox"))[0], "status 3");
}

fn a_build_may_record_its_folder_and_a_bot_may_time_a_child_out(kind: Kind) {
    let dir = TestDir::new();
    dir.write("a/real.sh", EAST).write("a/make.sh", "echo \". $PWD/real.sh\" > bot.sh");
    enter(&dir, "a", "", "build='sh make.sh'");
    enter(&dir, "b", &format!("timeout 0.1 sleep 600; {EAST}"), "");
    assert_eq!(kind.contest(&dir, ""), ["ok"; 2]);
}

fn a_virtual_environment_works_whoever_made_it(kind: Kind) {
    let dir = TestDir::new();
    let make = "python3 -m venv --without-pip env && cd env/lib/*/site-packages && echo > mine.py";
    for (name, more) in [("built", "build='sh make.sh'"), ("given", "")] {
        dir.write(&format!("{name}/bot.py"), python("import mine", "pass"));
        dir.write(&format!("{name}/make.sh"), make);
        enter(&dir, name, ". env/bin/activate; exec python bot.py", more);
    }
    dir.shell("cd given; sh make.sh").succeeded();
    assert_eq!(kind.contest(&dir, ""), ["ok"; 2]);
}

fn every_starter_builds_and_plays(kind: Kind) {
    let dir = TestDir::new();
    let languages = ["python", "c", "cpp", "csharp", "go", "javascript", "java", "rust"];
    for language in languages {
        dir.ok(&format!("new --lang {language} {language}"));
    }
    let entry = |name| format!("[[entrant]]\nname='{name}'\nfolder='{name}'\n");
    dir.write("roster.toml", languages.map(entry).concat());
    // The organiser's settings in a parent folder must not reach a build.
    dir.write(".cargo/config.toml", "broken")
        .write("Cargo.toml", "broken")
        .write("go.work", "broken");
    assert_eq!(kind.contest(&dir, "--seats 1 --ready-ms 60000 --turn-ms 20000"), ["ok"; 8]);
}

fn python(start: &str, each_turn: &str) -> String {
    format!(
        "import os, sys, time\n{start}\nfor line in sys.stdin:\n    if line.startswith('hello'): print('ready', flush=True)
    elif line.startswith('turn'):\n        {each_turn}\n        print('move E', flush=True)\n"
    )
}

fn enter_python(dir: &TestDir, name: &str, start: &str, each_turn: &str) {
    dir.write(&format!("{name}/bot.py"), python(start, each_turn));
    enter(dir, name, "", "command='bot.py'");
}

fn memory_counts_for_all_processes_together(kind: Kind) {
    let dir = TestDir::new();
    let children = |work| {
        format!("for _ in range(4):\n    if os.fork() == 0:\n        {work}; time.sleep(600)")
    };
    enter_python(
        &dir,
        "apart",
        &(children("own = b'x' * (100 << 20)") + "\ntime.sleep(600)"),
        "pass",
    );
    enter_python(
        &dir,
        "mapped",
        "import mmap\nm = mmap.mmap(-1, 400 << 20)\nfor _ in range(400): m.write(b'x' * (1 << 20))\ntime.sleep(600)",
        "pass",
    );
    enter_python(
        &dir,
        "shared",
        &format!("common = b'x' * (150 << 20)\n{}", children("pass")),
        "time.sleep(0.3)",
    );
    let failures = kind.contest(&dir, "--seats 1 --memory-mb 256 --ready-ms 60000 --turn-ms 0");
    for (failure, cause) in failures.iter().zip(["use of memory", "use of memory", "ok"]) {
        assert_has(failure, cause);
    }
}

fn it_reaches_no_socket_and_cannot_wake_itself(kind: Kind) {
    let dir = TestDir::new();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let ports = [tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port()];
    let _stream = UnixListener::bind(dir.path("stream")).unwrap();
    let _datagrams = std::os::unix::net::UnixDatagram::bind(dir.path("datagrams")).unwrap();
    let root = dir.write("victim", "").path("").display().to_string();
    let start = format!(
        "import ctypes, fcntl, socket\nc = ctypes.CDLL(None)
def shared_memory():
    id = c.shmget(0, 4096, 0o1600); assert id >= 0; c.shmctl(id, 0, None)
def timer(): assert c.timer_create(0, None, ctypes.byref(ctypes.c_long())) == 0
def group():
    if (child := os.fork()) == 0: os.setsid(); os._exit(os.getpgrp() != os.getpid())
    assert os.waitpid(child, 0)[1] == 0
for name, attempt in dict(
    tcp=lambda: socket.create_connection(('127.0.0.1', {})),
    udp=lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {})),
    stream=lambda: socket.socket(socket.AF_UNIX).connect('{root}/stream'),
    pair=lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{root}/datagrams'),
    truncate=lambda: os.truncate('{root}/victim', 1), mode=lambda: os.chmod('{root}/victim', 0o600),
    memfd=lambda: os.memfd_create('x'), signal=lambda: fcntl.fcntl(0, fcntl.F_SETSIG, 18),
    shared_memory=shared_memory, timer=timer, group=group, pipes=socket.socketpair,
).items():
    try: attempt(); print(name, file=sys.stderr)
    except (OSError, AssertionError): pass
os.path.exists('{root}/victim') and os.utime('{root}/victim', (0, 0))",
        ports[0], ports[1]
    );
    enter_python(&dir, "a", &start, "pass");
    let victim = || {
        dir.path("victim")
            .metadata()
            .map(|it| (it.len(), it.permissions().mode(), it.modified().unwrap()))
            .unwrap()
    };
    let before = victim();
    assert_eq!(kind.contest(&dir, ""), ["ok"]);
    assert_eq!((log_of(&dir, "a"), victim()), (vec!["pipes".into()], before));
    kind.contest(&dir, "--no-sandbox");
    assert_eq!(log_of(&dir, "a").len(), 12);
}

fn a_runtimes_threads_cost_nothing_in_a_rivals_turn(kind: Kind) {
    let dir = TestDir::new();
    for language in ["java", "javascript"] {
        dir.ok(&format!("new --lang {language} {language}"));
    }
    let entry = |name| format!("[[entrant]]\nname='{name}'\nfolder='{name}'\n");
    dir.write("roster.toml", entry("java") + &entry("javascript"));
    enter(&dir, "slow", &slow_at_first(0.5), "");
    assert_eq!(kind.contest(&dir, "--ready-ms 60000 --game-ms 5000 --jobs 6"), ["ok"; 3]);
}
