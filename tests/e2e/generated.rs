//! `map generate`, and recipes in place of maps.

use explorandum_maps::{Recipe, Style};

use crate::support::*;

#[test]
fn every_style_passes_the_strict_check_as_a_file_and_as_a_recipe() {
    let dir = TestDir::new();
    for style in Style::ALL {
        for (flags, settings) in [
            ("--seed 3", "size=64,seed=3"),
            ("--size 33 --seed 4 --symmetric", "size=33,seed=4,symmetric"),
        ] {
            let recipe = format!("gen:{style},{settings}");
            dir.ok(&format!("map generate {style} {flags} -o made.txt"));
            assert_has(&dir.ok("map check --strict made.txt"), "No findings.");
            assert_eq!(dir.json(&format!("map check --strict --json {recipe}"))["map"], recipe);
            let drawing = dir.ok(&format!("map convert {recipe}"));
            assert_eq!(dir.read("made.txt"), format!("// {recipe}\n{drawing}"));
        }
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let dir = TestDir::new();
    for extension in ["xml", "bin"] {
        dir.ok(&format!("map generate lakes --seed 1 -o made.{extension}"));
        dir.ok(&format!("map convert gen:lakes,seed=1 converted.{extension}"));
        assert_eq!(
            dir.bytes(&format!("made.{extension}")),
            dir.bytes(&format!("converted.{extension}"))
        );
    }
    dir.ok("map generate Lakes -o made.csv");
    assert!(dir.read("made.csv").starts_with("// gen:lakes"));
}

#[test]
fn a_drawn_seed_shows_and_makes_the_map_again() {
    let dir = TestDir::new();
    let made = dir.ok("map generate isles");
    let (comment, drawing) = made.split_once('\n').unwrap();
    assert_eq!(dir.ok(&format!("map convert {}", &comment[3..])), drawing);

    let play = |map: &str| {
        without_timings(dir.json(&format!("play frontier --seed 1 --hours 50 --json --map {map}")))
    };
    let first = play("gen:coast");
    let second = play("gen:coast");
    assert_ne!(first["map"], second["map"], "the game's seed does not decide the map");
    let name = first["map"].as_str().unwrap();
    assert!(
        name.strip_prefix("gen:coast,size=64,seed=").unwrap().parse::<u64>().unwrap() < 1 << 53
    );
    assert_eq!(play(name), first);
}

#[test]
fn a_long_recipe_is_kept_whole_in_a_replay_and_from_the_bots() {
    let dir = TestDir::new();
    let recipe = Recipe::new(Style::Ranges, 100, u64::MAX).unwrap().symmetric();
    dir.bot("bot", GOES_EAST);
    dir.ok(&format!("play bot --logs . --hours 10 --map {recipe} --replay game"));
    assert_has(&dir.ok("replay export game"), &recipe.to_string());
    let heard = dir.read("0-bot.transcript");
    assert!(heard.contains("hello") && !heard.contains(&u64::MAX.to_string()), "{heard}");
}

#[test]
fn a_tournament_expands_a_range_of_seeds_and_resumes() {
    let dir = TestDir::new();
    let command =
        "tournament frontier random --map gen:maze,seed=4..6,size=20 --hours 20 --rounds 1 --json";
    let first = dir.ok(command);
    for seed in 3..=7 {
        assert_eq!(
            first.contains(&format!("gen:maze,size=20,seed={seed}")),
            (4..=6).contains(&seed)
        );
    }
    assert_eq!(dir.ok(command), first);
    assert_eq!(dir.list(".").len(), 1);
}

#[test]
fn compare_takes_ranges_and_tells_what_it_drew() {
    let maps = "--map gen:plain,size=20,seed=1..3 --map gen:lakes,size=20";
    let run =
        TestDir::new().run(&format!("compare frontier random --hours 20 --max-pairs 4 {maps}"));
    assert_has(&run.stderr, "the map is gen:lakes,size=20,seed=");
    assert_has(&run.succeeded(), "4 pairs");
}

#[test]
fn mistakes_are_refused_with_the_fix() {
    let dir = TestDir::new();
    for (arguments, fix) in [
        ("map generate swamp", "coast, lakes, ranges, maze, isles, plain"),
        ("map generate maze --size 11", "from 12 to 4096"),
        ("map show gen:swamp", "the styles are coast"),
        ("play --map gen:maze,seed=1..2", "give one seed"),
        ("tournament --map gen:maze", "add a seed to the recipe"),
        ("tournament --map gen:maze,seed=5..1", "as in seed=1..20"),
        ("tournament --map gen:maze,seed=1..2,seed=3", "twice"),
        ("tournament --map gen:maze,seed=0..18446744073709551615", "at most 1000 maps"),
        ("tournament --map gen:maze,seed=1..600 --map gen:lakes,seed=1..401", "at most 1000 maps"),
        ("compare coast flood --map gen:maze,size=4096,seed=1..18", "a smaller size"),
    ] {
        dir.refuses(arguments, 2, fix);
    }
    assert!(dir.list(".").is_empty());
}
