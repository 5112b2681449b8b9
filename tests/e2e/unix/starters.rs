//! `explorandum new`, and the bots that it writes.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use serde_json::{Value, json};
use shell_words::quote;

use crate::support::*;

const AWKWARD: &str = "-a=my \"bot\" it's $HOME é島";

/// A starter in the folder [`AWKWARD`], with the commands that `new` printed for it.
struct Starter {
    dir: TestDir,
    commands: Vec<String>,
}

impl Starter {
    fn new(dir: TestDir, options: &str) -> Self {
        let commands = printed_commands(&dir.ok(&format!("new {options} -- {}", quote(AWKWARD))));
        Self { dir, commands }
    }

    /// Makes a Rust starter inside another workspace. All share one target folder, and so one program.
    fn in_rust(dir: TestDir, options: &str) -> Self {
        dir.write("Cargo.toml", "[workspace]\n");
        let starter = Self::new(dir, &format!("--lang rust {options}"));
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter");
        fs::create_dir_all(&shared).unwrap();
        // Cargo marks only a folder that it has made itself.
        fs::write(shared.join("CACHEDIR.TAG"), "Signature: 8a477f597d28d172789f06886806bc55\n")
            .unwrap();
        let _ = fs::remove_file(shared.join("release/bot"));
        symlink(shared, starter.dir.path(AWKWARD).join("target")).unwrap();
        starter
    }

    fn follow_the_instructions(&self) {
        let report = self.shell(&self.commands.join("\n"));
        assert_has(&report, "available cells were claimed");
    }

    /// Returns a value from the starter's `bot.toml`.
    fn declared(&self, key: &str) -> String {
        let file: toml::Table = self.dir.read(&format!("{AWKWARD}/bot.toml")).parse().unwrap();
        file[key].as_str().unwrap().into()
    }

    /// Runs a script in a UTF-8 locale, without which Java cannot work in the awkward folder.
    fn shell(&self, script: &str) -> String {
        self.dir.shell(&format!("set -e; export LC_ALL=C.UTF-8\n{script}")).succeeded()
    }

    fn shell_in_folder(&self, script: &str) -> String {
        self.shell(&format!("cd ./{}\n{script}", quote(AWKWARD)))
    }

    /// Runs the printed `play` command with more options, and checks that the starter plays cleanly.
    fn play(&self, options: &str) -> Value {
        let play = self.commands.last().unwrap();
        let report = self.shell(&format!("{play} --seed 1 --json {options}"));
        let game: Value = serde_json::from_str(&report).unwrap();
        let player = &game["players"][0];
        assert_eq!((&player["status"], &player["blocked"]), (&json!("ok"), &json!(0)), "{game}");
        game
    }

    fn is_a_good_bot(&self) {
        self.follow_the_instructions();
        self.beats_random();
        self.copes_with_extreme_maps();
        self.speaks_the_protocol();
    }

    fn beats_random(&self) {
        let games = [("haven", 5.0), ("lakes", 0.0), ("maze", 2.5), ("fjords", 64.0)];
        for (map, range) in games {
            let game = self.play(&format!("--map {map} --range {range}"));
            let cells = |seat: usize| game["players"][seat]["cells"].as_u64().unwrap();
            assert!(2 * cells(0) > 3 * cells(1), "{game}");
        }
    }

    fn copes_with_extreme_maps(&self) {
        self.dir.write("rock.txt", "S").write("spit.txt", ".".repeat(4095) + "S");
        assert_eq!(self.play("--map rock.txt")["players"][0]["moves"], 0);
        let game = self.play("--map spit.txt --range 0 --hours 9000");
        assert_eq!(game["players"][0]["moves"], 4095);
    }

    /// The second game leads back to a cell that the first one stood on.
    fn speaks_the_protocol(&self) {
        let program = self.declared("command");
        let games = [(4095, 4095, "NW"), (4094, 4094, "SE"), (-4095, -4095, "SE")];
        let input = games.map(|(x, y, way)| game_with_one_way(x, y, way)).concat();
        self.dir.write("input", input);
        let expected = [(4094, "NW"), (4095, "SE"), (-4094, "SE")].map(|(to, way)| {
            format!("ready\nnote heading for {to},{to}\nmark {to} {to} red\nmove {way} hour=7\n")
        });
        let output = self.shell_in_folder(&format!("{program} < ../input"));
        assert_eq!(output.replace("#ff0000", "red"), expected.concat());
    }
}

/// Returns a game of one turn at range 64 with land to the `NW` or `SE`, with unknown lines and fields.
fn game_with_one_way(x: i32, y: i32, way: &str) -> String {
    let (around, neighbour) = if way == "NW" { ("~~~~~~~.", 63) } else { ("~~~.~~~~", 65) };
    let mut rows = vec!["~".repeat(129); 129];
    for index in [64, neighbour] {
        rows[index].replace_range(index..=index, ".");
    }
    format!(
        "hello protocol=1 seat=0 players=1 range=64 radius=64 hours=9 seed=4294967295 \
         turn_ms=1000 game_ms=0 max_radius=1\n\nturnip x=1\nweather is fine\n\
         turn hour=7 x={x} y={y} around={around} view={} others=- max=a=b\n\
         end cells=1 available=2\n",
        rows.join("/")
    )
}

fn printed_commands(output: &str) -> Vec<String> {
    output.lines().filter_map(|line| line.strip_prefix("  ")).map(String::from).collect()
}

#[test]
#[ignore = "needs Python"]
fn the_python_starter_is_a_good_bot() {
    Starter::new(TestDir::new(), "--lang python").is_a_good_bot();
}

#[test]
#[ignore = "needs a C compiler"]
fn the_c_starter_is_a_good_bot() {
    let starter = Starter::new(TestDir::new(), "--lang c");
    starter.is_a_good_bot();
    starter.play("--map continent --range 64 --memory-mb 8");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_cpp_starter_is_a_good_bot() {
    Starter::new(TestDir::new(), "--lang cpp").is_a_good_bot();
}

#[test]
#[ignore = "needs the .NET SDK"]
fn the_csharp_starter_is_a_good_bot() {
    let starter = Starter::new(TestDir::new(), "--lang csharp");
    starter.is_a_good_bot();
    starter.play("--map continent --range 64 --memory-mb 256");
}

#[test]
#[ignore = "needs Go"]
fn the_go_starter_is_a_good_bot() {
    let starter = Starter::new(TestDir::new(), "--lang go");
    starter.is_a_good_bot();
    starter.play("--map continent --range 64 --memory-mb 256");
}

#[test]
#[ignore = "needs Node.js"]
fn the_javascript_starter_is_a_good_bot() {
    Starter::new(TestDir::new(), "--lang javascript").is_a_good_bot();
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_starter_is_a_good_bot() {
    Starter::new(TestDir::new(), "--lang java").is_a_good_bot();
}

/// These cases are one test, because their builds share the target folder.
#[test]
#[ignore = "needs Git, and Cargo with its registry"]
fn the_rust_starter_is_a_good_bot_wherever_its_crates_are() {
    let plain = Starter::in_rust(TestDir::new(), "");
    assert_has(&plain.dir.read(&format!("{AWKWARD}/Cargo.toml")), "[dependencies]\n\n");
    plain.is_a_good_bot();

    let root = repository("").canonicalize().unwrap().display().to_string();
    let url = format!("file://{root}");
    Starter::in_rust(TestDir::new(), &format!("--crates {}", quote(&url))).is_a_good_bot();

    let dir = TestDir::new();
    let inside = format!("./{AWKWARD}/a \\ checkout");
    dir.shell(&format!("git clone -q {} {}", quote(&root), quote(&inside))).succeeded();
    Starter::in_rust(dir, &format!("--crates {}", quote(&inside))).follow_the_instructions();
}

#[test]
fn the_printed_commands_reach_any_folder() {
    for folder in [AWKWARD, "-", "~", "a/b/c", "a!b", "{a,b}", "#", "*", " ", "a\\b", "."] {
        let new = |dir: &TestDir, language| {
            printed_commands(&dir.ok(&format!("new --lang {language} -- {}", quote(folder))))
        };
        let dir = TestDir::new();
        let list = new(&dir, "c")[0].replace("explorandum check", "ls -A");
        assert_eq!(dir.shell(&list).succeeded(), "bot.c\nbot.toml\n");
        let dir = TestDir::new();
        let list = format!("{} && ls -A", new(&dir, "micropython")[0]);
        assert_eq!(dir.shell(&list).succeeded(), "main.py\n");
    }
    assert_has(&TestDir::new().ok("new --lang c a!b"), "check './a!b'\n");
}

#[test]
fn a_language_has_its_usual_names() {
    let dir = TestDir::new();
    for (name, file) in [("c++", "bot.cpp"), ("C#", "Bot.cs"), ("cs", "Bot.cs"), ("Go", "bot.go")] {
        dir.ok(&format!("new --lang {name} {name}"));
        assert!(dir.path(name).join(file).is_file());
    }
}

#[test]
fn nothing_is_overwritten_or_left_behind() {
    let dir = TestDir::new();
    dir.write("mine/src/main.rs", "mine").write("blocked/src", "a file");
    dir.refuses("new --lang rust mine", 1, "mine/src/main.rs already exists");
    assert_eq!(
        (dir.list("mine"), dir.read("mine/src/main.rs")),
        (vec!["src".into()], "mine".into())
    );

    dir.refuses("new --lang rust blocked", 1, "blocked/src is not a folder");
    assert_eq!(dir.list("blocked"), ["src"]);

    symlink("nowhere", dir.path("bot.py")).unwrap();
    dir.refuses("new --lang python .", 1, "bot.py already exists");
    dir.refuses(&format!("new --lang c deep/{}", "x".repeat(300)), 1, "cannot write");
    assert_eq!(dir.list(""), ["blocked", "bot.py", "mine"]);
}

#[test]
fn wrong_arguments_write_nothing() {
    let dir = TestDir::new();
    dir.write("other/bots/Cargo.toml", "[package]\nname = \"other\"\n");
    dir.refuses(
        "new --lang cobol bot",
        2,
        "python, c, cpp, csharp, go, javascript, java, rust, arduino, micropython",
    );
    dir.refuses("new --lang c ''", 2, "name a folder");
    dir.refuses("new --lang c 'a\nb'", 2, "control character");
    dir.refuses("new --lang c --crates . bot", 2, "only for --lang rust");
    dir.refuses("new --lang rust --crates missing bot", 1, "`missing` is neither");
    dir.refuses("new --lang rust --crates . bot", 1, "bots/Cargo.toml");
    dir.refuses("new --lang rust --crates other bot", 1, "belongs to another crate");
    assert_eq!(dir.list(""), ["other"]);
}
