use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use serde_json::Value;

#[cfg(unix)]
pub(crate) use crate::unix::EAST;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_explorandum");

/// Whether this system has a sandbox. If not, [`TestDir`] adds `--no-sandbox` to commands with a roster.
pub(crate) const HAS_SANDBOX: bool = cfg!(target_os = "linux");
#[cfg(unix)]
const WITHOUT_SANDBOX: &str = r#"explorandum() {
    case "$*" in *-sandbox*) ;; roster\ *|*--roster\ *) set -- "$@" --no-sandbox;; esac
    command explorandum "$@"
}
"#;

/// The steps of a well-behaved puppet that goes east.
pub(crate) const GOES_EAST: &str = "play say move E";

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A temporary folder to run commands in.
pub(crate) struct TestDir(tempfile::TempDir);

impl TestDir {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Makes a program that takes the `steps` of `tests/puppet.rs`.
    pub(crate) fn bot(&self, name: &str, steps: &str) -> &Self {
        self.write(&format!("{name}.steps"), steps);
        let puppet = Path::new(BINARY).with_file_name(format!("examples/puppet{EXE_SUFFIX}"));
        assert!(puppet.exists(), "run `cargo build --example puppet` first");
        let program = self.path(&format!("{name}{EXE_SUFFIX}"));
        if !program.exists() {
            // A copy could not be run while another test's child had it open for writing.
            #[cfg(unix)]
            std::os::unix::fs::symlink(puppet, program).unwrap();
            #[cfg(windows)]
            fs::copy(puppet, program).unwrap();
        }
        self
    }

    /// Starts a command and discards its output.
    pub(crate) fn start(&self, arguments: &str) -> std::process::Child {
        self.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// Copies a file, or a folder with all that it holds.
    pub(crate) fn copy(&self, source: &Path, name: impl AsRef<Path>) {
        let name = name.as_ref();
        if source.is_file() {
            self.write(name.to_str().unwrap(), fs::read(source).unwrap());
        }
        for entry in fs::read_dir(source).into_iter().flatten().flatten() {
            self.copy(&entry.path(), name.join(entry.file_name()));
        }
    }

    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.bytes(name)).into()
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Returns the sorted names in a folder, without its ledger of outputs.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != ".explorandum-outputs");
        names.sort();
        names
    }

    /// Returns a command for the binary, with `arguments` split as a shell would. The binary is also on PATH.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        let words = shell_words::split(arguments).unwrap();
        let has_roster = arguments.starts_with("roster ") || arguments.contains("--roster ");
        let is_refused = !HAS_SANDBOX && has_roster && !arguments.contains("-sandbox");
        command.args(words).args(is_refused.then_some("--no-sandbox"));
        command
    }

    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Run {
        let script = format!("{}{script}", if HAS_SANDBOX { "" } else { WITHOUT_SANDBOX });
        Run::from(self.program("sh").args(["-c", &script]).output().unwrap())
    }

    pub(crate) fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let folder = Path::new(BINARY).parent().unwrap().into();
        let path = env::var_os("PATH").unwrap();
        let mut command = Command::new(program);
        command.env(
            "PATH",
            env::join_paths([folder].into_iter().chain(env::split_paths(&path))).unwrap(),
        );
        for variable in
            ["COLUMNS", "LINES", "CLICOLOR_FORCE", "NO_COLOR", "COLORTERM", "PYTHONUNBUFFERED"]
        {
            command.env_remove(variable);
        }
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        Run::from(self.command(arguments).output().unwrap())
    }

    /// Returns the stdout of a command that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, arguments: &str) -> String {
        self.run(arguments).succeeded()
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(arguments)).unwrap()
    }

    /// Returns the first player's part of a short game.
    #[track_caller]
    pub(crate) fn player(&self, arguments: &str) -> Value {
        self.json(&format!("play {arguments} --hours 8 --seed 1 --json"))["players"][0].take()
    }

    /// Checks that a command ends with `status` and names the cause on stderr alone.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, status: i32, cause: &str) {
        let run = self.run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (Some(status), ""), "{}", run.stderr);
        assert_has(&run.stderr, cause);
    }
}

pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn succeeded(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    let with_slashes = text.replace(std::path::MAIN_SEPARATOR, "/");
    assert!(text.contains(part) || with_slashes.contains(part), "no `{part}` in:\n{text}");
}

/// Returns one key of every player.
pub(crate) fn each(game: &Value, key: &str) -> Value {
    game["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect()
}

pub(crate) fn without_timings(mut game: Value) -> Value {
    for player in game["players"].as_array_mut().unwrap() {
        player.as_object_mut().unwrap().remove("think_ms");
    }
    game
}

pub(crate) fn bundled_maps() -> impl Iterator<Item = &'static str> {
    explorandum_maps::bundled().iter().map(|map| map.name())
}

/// Returns the original course's boards, which are not part of the project.
pub(crate) fn course_boards() -> Vec<String> {
    let boards = fs::read_dir(repository("../shared/course/boards")).unwrap();
    let quoted = |path: PathBuf| shell_words::quote(path.to_str().unwrap()).into();
    let boards = Vec::from_iter(boards.map(|entry| quoted(entry.unwrap().path())));
    assert!(!boards.is_empty());
    boards
}

/// Polls until a condition holds. The time limit only guards against hangs.
#[track_caller]
pub(crate) fn eventually(mut has_happened: impl FnMut() -> bool) {
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while !has_happened() {
        assert!(std::time::Instant::now() < deadline, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

/// Returns a tournament folder's games without timings, in the order of the schedule.
pub(crate) fn games(dir: &TestDir, folder: &str) -> Vec<Value> {
    let lines = dir.read(&format!("{folder}/games.jsonl"));
    let mut games: Vec<_> =
        lines.lines().map(|line| without_timings(serde_json::from_str(line).unwrap())).collect();
    games.sort_by_key(|game| game["game"].as_u64());
    games
}

/// Returns the standings of these folders, without timings.
pub(crate) fn standings(dir: &TestDir, folders: &str) -> Value {
    without_move_times(dir.json(&format!("standings {folders} --json")))
}

pub(crate) fn without_move_times(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_move_times).collect(),
        Value::Object(object) => {
            let kept = object.into_iter().filter(|(key, _)| key != "ms_per_move");
            kept.map(|(key, value)| (key, without_move_times(value))).collect()
        }
        other => other,
    }
}
