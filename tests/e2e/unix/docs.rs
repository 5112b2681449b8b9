//! The manual's examples, run for real.

use crate::support::*;

/// The fenced blocks of one language in a page.
pub(crate) fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(&format!("{language}\n")).map(String::from))
        .collect()
}

#[test]
fn the_protocol_example_is_what_the_harness_says() {
    let example = &blocks("docs/protocol.md", "console")[0];
    let lines =
        |prefix: &'static str| example.lines().filter_map(move |line| line.strip_prefix(prefix));
    let bot = example.lines().map(|line| match line.split_at(2) {
        ("> ", _) => "read -r line; echo \"$line\" >> heard\n".into(),
        ("< ", answer) => format!("echo '{answer}'\n"),
        _ => String::new(),
    });
    let desk = Desk::new();
    desk.write("bot.sh", bot.collect::<String>() + "cat >> heard");
    desk.shell(lines("$ ").next().unwrap()).succeeded();
    assert_eq!(desk.read("heard").lines().collect::<Vec<_>>(), lines("> ").collect::<Vec<_>>());
}

#[test]
fn the_shell_bot_in_the_protocol_page_plays() {
    let desk = Desk::new();
    desk.write("bot.sh", &blocks("docs/protocol.md", "sh")[0]);
    let player = &desk.json("play bot.sh --json")["players"][0];
    assert!(player["status"] == "ok" && player["moves"] == 250);
}

#[test]
#[ignore = "needs Python"]
fn the_tournament_guide_works_as_written() {
    let desk = Desk::new();
    let bot = std::fs::read(repository("harness/starters/python/bot.py")).unwrap();
    desk.write("uploads/ada l/bot.py", &bot).write("uploads/bob/bot.py", &bot);
    let shown = desk
        .shell(&format!("set -e\n{}", blocks("docs/tournaments.md", "sh").concat()))
        .succeeded();
    assert_has(&shown, "Overall: 20 of 20 games");
    assert_has(&shown, "Overall: 80 of 80 games");
    assert_has(&shown, "coast is better than frontier");
    assert_has(&desk.read("site/index.html"), "ada l");
}

#[test]
#[ignore = "needs Python"]
fn the_bot_guide_leads_from_a_review_to_a_better_bot() {
    const GUIDE: &str = "docs/writing-a-bot.md";
    let desk = Desk::new();
    let commands = blocks(GUIDE, "sh");
    let run = |block: &str| desk.shell(&format!("set -e; cd my-bot\n{block}")).succeeded();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    desk.shell(&format!("set -e\n{}", commands[0])).succeeded();
    assert_has(&words(&run(&commands[1])), &words(&blocks(GUIDE, "text")[0]));

    let starter = desk.read("my-bot/bot.py");
    let edits = blocks(GUIDE, "python");
    let found = starter.lines().find(|line| line.contains("found = ")).unwrap();
    let edited = starter.replace("    def turn(", &format!("{}\n    def turn(", edits[0]));
    desk.write("my-bot/old.py", &starter).write("my-bot/bot.py", edited.replace(found, &edits[1]));
    assert_has(&run(&commands[2]), "bot is better than old");
}

#[test]
#[ignore = "needs Python with Optuna"]
fn the_recipe_for_tuning_plays_no_game_twice_and_confirms_on_fresh_ones() {
    let desk = Desk::new();
    let starter = std::fs::read_to_string(repository("harness/starters/python/bot.py")).unwrap();
    let bot = starter.replace("min(radius // 2, 3)", "int(sys.argv[1])");
    let recipe = &blocks("docs/tournaments.md", "python")[0];
    assert!(bot != starter && recipe.contains("n_trials=30"));
    let short = recipe.replace("n_trials=30", "n_trials=4").replace("--hours 300", "--hours 20");
    desk.write("my-bot/bot.py", bot)
        .write("tune.py", short.replace("--max-pairs 1000", "--max-pairs 3"));
    let python = std::env::var_os("OPTUNA_PYTHON").unwrap_or("python3".into());
    let run = Run::from(desk.program(python).arg("tune.py").output().unwrap());
    assert!(!run.stderr.contains("changed"), "{}", run.stderr);
    assert_has(&run.succeeded(), "over 3 pairs of games");

    let (tuning, fresh) = (games(&desk, "tuning"), games(&desk, "confirmation"));
    let entrants = standings(&desk, "tuning")["overall"].as_array().unwrap().len();
    assert!(entrants > 1 && tuning.len() == 30 * entrants);
    assert!(!desk.path("tuning/replaced.jsonl").exists());
    assert!(fresh.iter().all(|game| tuning.iter().all(|seen| seen["seed"] != game["seed"])));
}
