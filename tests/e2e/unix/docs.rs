//! The manual's examples, run for real.

use crate::support::*;

/// Returns the code block that follows the line `<!-- test:NAME -->` in a page.
pub(crate) fn block(page: &str, name: &str) -> String {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    let Some((_, rest)) = text.split_once(&format!("<!-- test:{name} -->\n```")) else {
        panic!("{page} has no code block named {name}");
    };
    rest.split_inclusive('\n').skip(1).take_while(|line| !line.starts_with("```")).collect()
}

#[test]
fn the_protocol_example_is_what_the_harness_says() {
    let example = block("docs/protocol.md", "exchange");
    let lines =
        |prefix: &'static str| example.lines().filter_map(move |line| line.strip_prefix(prefix));
    let bot = example.lines().map(|line| match line.split_at(2) {
        ("> ", _) => "read -r line; echo \"$line\" >> heard\n".into(),
        ("< ", answer) => format!("echo '{answer}'\n"),
        _ => String::new(),
    });
    let dir = TestDir::new();
    dir.write("bot.sh", bot.collect::<String>() + "cat >> heard");
    dir.shell(lines("$ ").next().unwrap()).succeeded();
    assert_eq!(dir.read("heard").lines().collect::<Vec<_>>(), lines("> ").collect::<Vec<_>>());
}

#[test]
fn the_shell_bot_in_the_protocol_page_plays() {
    let dir = TestDir::new();
    dir.write("bot.sh", block("docs/protocol.md", "shell-bot"));
    let player = &dir.json("play bot.sh --json")["players"][0];
    assert!(player["status"] == "ok" && player["moves"] == 250);
}

#[test]
#[ignore = "needs Python"]
fn the_tournament_guide_works_as_written() {
    let dir = TestDir::new();
    let bot = std::fs::read(repository("harness/starters/python/bot.py")).unwrap();
    dir.write("uploads/ada l/bot.py", &bot).write("uploads/bob/bot.py", &bot);
    let steps = ["class", "gauntlet", "round-robin", "compare"];
    let commands = steps.map(|name| block("docs/tournaments.md", name)).concat();
    let shown = dir.shell(&format!("set -e\n{commands}")).succeeded();
    assert_has(&shown, "Overall: 20 of 20 games");
    assert_has(&shown, "Overall: 80 of 80 games");
    assert_has(&shown, "coast is better than frontier");
    assert_has(&dir.read("site/index.html"), "ada l");
}

#[test]
#[ignore = "needs Python"]
fn the_bot_guide_leads_from_a_review_to_a_better_bot() {
    let guide = |name: &str| block("docs/writing-a-bot.md", name);
    let dir = TestDir::new();
    let run = |name: &str| dir.shell(&format!("set -e; cd my-bot\n{}", guide(name))).succeeded();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    dir.shell(&format!("set -e\n{}", guide("start"))).succeeded();
    assert_has(&words(&run("review")), &words(&guide("finding")));

    let starter = dir.read("my-bot/bot.py");
    let (method, call) = (guide("shore-method"), guide("shore-call"));
    let found = starter.lines().find(|line| line.contains("found = ")).unwrap();
    let edited = starter.replace("    def turn(", &format!("{method}\n    def turn("));
    dir.write("my-bot/old.py", &starter).write("my-bot/bot.py", edited.replace(found, &call));
    assert_has(&run("compare"), "bot is better than old");
}

#[test]
#[ignore = "needs Python with Optuna"]
fn the_recipe_for_tuning_plays_no_game_twice_and_confirms_on_fresh_ones() {
    let dir = TestDir::new();
    let starter = std::fs::read_to_string(repository("harness/starters/python/bot.py")).unwrap();
    let bot = starter.replace("min(radius // 2, 3)", "int(sys.argv[1])");
    let recipe = block("docs/tournaments.md", "tuning");
    assert!(bot != starter && recipe.contains("n_trials=30"));
    let short = recipe.replace("n_trials=30", "n_trials=4").replace("--hours 300", "--hours 20");
    dir.write("my-bot/bot.py", bot)
        .write("tune.py", short.replace("--max-pairs 1000", "--max-pairs 3"));
    let python = std::env::var_os("OPTUNA_PYTHON").unwrap_or("python3".into());
    let run = Run::from(dir.program(python).arg("tune.py").output().unwrap());
    assert!(!run.stderr.contains("changed"), "{}", run.stderr);
    assert_has(&run.succeeded(), "over 3 pairs of games");

    let (tuning, fresh) = (games(&dir, "tuning"), games(&dir, "confirmation"));
    let entrants = standings(&dir, "tuning")["overall"].as_array().unwrap().len();
    assert!(entrants > 1 && tuning.len() == 30 * entrants);
    assert!(!dir.path("tuning/replaced.jsonl").exists());
    assert!(fresh.iter().all(|game| tuning.iter().all(|seen| seen["seed"] != game["seed"])));
}
