//! An output never replaces someone's work.

use crate::support::*;

const SERIES: &str = "--map cape --hours 8 --rounds 1 --seed 1";
/// Commands that write a file, each lacking only the file's name.
const WRITERS: [&str; 10] = [
    "play random --replay ",
    "view game -o ",
    "replay show game --png ",
    "map show cape --png ",
    "map convert cape ",
    "map convert cape --to packed ",
    "map generate lakes --size 12 -o ",
    "standings t --csv ",
    "standings t --html ",
    "tournament random --map cape --seed 1 --game 0 --replay ",
];

fn setup() -> TestDir {
    let dir = TestDir::new();
    dir.ok("play random --map cape --replay game");
    dir.ok(&format!("tournament random {SERIES} --out t"));
    dir
}

#[track_caller]
fn assert_survives(dir: &TestDir, command: &str, file: &str, cause: &str) {
    let before = dir.bytes(file);
    dir.refuses(command, 2, cause);
    assert_eq!(dir.bytes(file), before, "{command}");
}

#[test]
fn every_output_replaces_its_own_kind_or_nothing_unless_forced() {
    let dir = setup();
    for writer in WRITERS {
        let command = format!("{writer}mine");
        dir.write("mine", "my thesis\n");
        assert_survives(&dir, &command, "mine", "would replace mine, which was edited or is not");
        dir.ok(&format!("{command} --force"));
        dir.ok(&command);
        let written = dir.bytes("mine");
        let mut changed = written.clone();
        changed[written.len() / 2] ^= 1;
        for edited in [changed, [&written[..], b"B+"].concat()] {
            assert_survives(dir.write("mine", edited), &command, "mine", "--force");
        }
        dir.write("mine", "").ok(&command);
        assert!(!dir.bytes("mine").is_empty());
    }
}

#[test]
fn a_dash_is_standard_output_and_nothing_else_goes_there() {
    let dir = setup();
    for writer in
        WRITERS.map(|writer| writer.replace("random --replay", "random --seed 1 --replay"))
    {
        let writer = writer.replace("lakes", "lakes --seed 1");
        dir.write("file", "").ok(&format!("{writer}file"));
        let piped = dir.command(&format!("{writer}-")).output().unwrap().stdout;
        assert!(!piped.is_empty() && piped == dir.bytes("file"), "{writer}");
    }
    dir.refuses("play --replay - --json", 2, "cannot take both");
    dir.refuses("standings t --csv - --html -", 2, "cannot take both");
    dir.refuses("play --logs -", 2, "takes a folder");
    dir.refuses("tournament --out -", 2, "takes a folder");
    assert!(!dir.path("-").exists());
}

#[test]
#[cfg(unix)]
fn no_input_is_replaced_by_any_path_or_by_force() {
    let dir = setup();
    dir.write("a/bot.sh", EAST).write("moves", "E").write("maps/cove", "S.\n");
    dir.write("roster.toml", "[[entrant]]\nname='a'\ncommand='sh bot.sh'\nfolder='a'");
    dir.shell("ln a/bot.sh hard; ln -s maps linked").succeeded();
    let one_game = "tournament --roster roster.toml --map maps --seed 1 --game 0 --replay";
    for (command, file) in [
        ("play a/bot.sh --replay hard", "a/bot.sh"),
        ("play 'sh a/bot.sh' --replay a/../a/bot.sh", "a/bot.sh"),
        ("play script:moves --replay moves", "moves"),
        ("map convert maps/cove linked/cove", "maps/cove"),
        ("standings t --html t/tournament.json", "t/tournament.json"),
        (&format!("{one_game} roster.toml"), "roster.toml"),
        (&format!("{one_game} linked/cove"), "maps/cove"),
        (&format!("{one_game} a/bot.sh"), "a/bot.sh"),
    ] {
        assert_survives(&dir, &format!("{command} --force"), file, "which this command reads");
    }
    dir.refuses("standings t --csv both --html ./both", 2, "where the sheet of standings goes");
}

#[test]
fn an_output_that_a_person_has_edited_is_kept() {
    let dir = setup();
    dir.write("drawn.txt", "// My cove\nS.\n").write("game.html", "<!doctype html><p>Mine");
    assert_survives(&dir, "map convert cape drawn.txt", "drawn.txt", "--force");
    assert_survives(&dir, "view game", "game.html", "--force");
    assert_survives(&dir, "view game -o game.html", "game.html", "--force");
    assert_survives(&dir, "map convert cape game", "game", "is not a map");

    assert_survives(
        dir.write("bare.txt", "S.\n"),
        "map convert cape bare.txt",
        "bare.txt",
        "--force",
    );
    dir.write("new/replays/0.replay", "mine");
    assert_survives(&dir, "tournament random --out new", "new/replays/0.replay", "0.replay");
    dir.ok("map generate plain --size 12 -o made.txt");
    dir.write("made.txt", dir.read("made.txt").replacen("..", ".^", 1));
    assert_survives(&dir, "map generate plain -o made.txt", "made.txt", "--force");
    dir.write("t/standings.csv", "by,value,rank,grade\n");
    let resume = format!("tournament random {SERIES} --out t");
    assert_survives(&dir, &resume, "t/standings.csv", "standings.csv");
}

#[test]
fn earlier_logs_move_aside_and_other_files_stay() {
    let dir = TestDir::new();
    dir.write("logs/0-notes.log", "mine").ok("play a=random b=random --logs logs");
    dir.ok("play random --logs fresh --replay fresh/game");
    assert_has(&dir.run("play b=random --logs logs").stderr, "moved 2 earlier logs");
    assert_eq!(dir.list("logs"), ["0-b.log", "0-b.transcript", "0-notes.log", "earlier"]);
    assert_eq!(dir.list("logs/earlier").len(), 4);
    dir.refuses("play notes=random --logs logs", 2, "would replace logs/0-notes.log");

    let series = "--map cape --hours 4 --logs many --rounds";
    dir.ok(&format!("tournament a=random {series} 3"));
    dir.ok(&format!("tournament a=random {series} 3"));
    assert_eq!(dir.list("many/game-2"), ["0-a.log", "0-a.transcript"]);
    dir.ok(&format!("tournament b=random {series} 1"));
    assert_eq!(dir.list("many/game-2"), ["earlier"]);
}

#[test]
fn an_edited_log_outlives_later_games() {
    let dir = TestDir::new();
    let play = "play a=random --hours 4 --logs logs";
    dir.ok(play);
    dir.write("logs/0-a.log", "look here");
    for _ in 0..3 {
        dir.ok(play);
    }
    assert_eq!(dir.list("logs/earlier"), ["0-a.2.log", "0-a.log", "0-a.transcript"]);
    assert_eq!(dir.read("logs/earlier/0-a.log"), "look here");
}

#[test]
fn a_site_removes_only_its_own_unedited_files() {
    let dir = setup();
    dir.ok(&format!("tournament coast flood {SERIES} --out two"));
    dir.ok("standings two --site site");
    dir.write("site/entrants/9-winner.html", dir.bytes("site/entrants/0-coast.html"));
    dir.ok("view game -o site/games/final.html --no-open");
    dir.write("site-private/1-flood.txt", dir.read("site-private/1-flood.txt") + "B+");
    let run = dir.run("standings two --site site");
    assert_has(&run.stderr, "kept site-private/1-flood.txt, which you edited");
    assert_eq!((run.status, dir.read("site-private/1-flood.txt").ends_with("B+")), (Some(0), true));

    assert_has(&dir.run("standings t --site site").stderr, "such as site/entrants/9-winner.html");
    assert_eq!(dir.list("site/entrants"), ["0-random.html", "9-winner.html"]);
    assert_eq!(dir.list("site-private"), ["0-random.txt", "1-flood.txt"]);
    assert_eq!(dir.list("site/games"), ["0.html", "final.html"]);
}

#[test]
fn a_moved_folder_keeps_its_outputs_and_one_without_a_ledger_resumes() {
    let dir = setup();
    dir.copy(&dir.path("t"), "moved");
    let resume = format!("tournament random {SERIES} --out moved");
    dir.ok(&resume);
    assert!(!dir.path("moved/earlier").exists());

    std::fs::remove_file(dir.path("moved/.explorandum-outputs")).unwrap();
    dir.write("moved/standings.csv", "grades");
    assert_has(&dir.run(&resume).stderr, "in case you edited it");
    dir.ok(&resume);
    assert_eq!(dir.read("moved/earlier/standings.csv"), "grades");
    assert_eq!(dir.list("moved/earlier").len(), 3);
}

#[test]
fn a_roster_of_the_first_release_is_replaced_unless_it_was_edited() {
    let dir = TestDir::new();
    dir.copy(&repository("harness/starters/python/bot.py"), "uploads/ada/bot.py");
    let old = std::fs::read_to_string(repository("tests/fixtures/v1.roster.toml")).unwrap();
    dir.write("roster.toml", old.replace("bot.py", "other.py"));
    assert_survives(&dir, "roster uploads", "roster.toml", "--force");
    dir.write("roster.toml", old).ok("roster uploads");
    dir.ok("roster uploads");
}

#[test]
fn the_next_run_removes_the_temporary_files_of_a_killed_one() {
    let dir = setup();
    let leftovers = ["", "t/", "t/reviews/"].map(|folder| format!("{folder}.explorandum-tmp-dead"));
    let in_use = explorandum_engine::files::reserve(&dir.path("t"), "live");
    for file in &leftovers {
        dir.write(file, "half");
    }
    dir.ok("map convert cape other.txt");
    dir.ok(&format!("tournament random {SERIES} --out t"));
    assert!(leftovers.iter().all(|file| !dir.path(file).exists()));
    assert!(in_use.unwrap().path().exists());
}

#[test]
fn outputs_written_at_once_are_all_listed() {
    let dir = TestDir::new();
    for map in ["cape", "tiny"] {
        let runs = Vec::from_iter((0..8).map(|n| dir.start(&format!("map convert {map} {n}.txt"))));
        assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    }
    assert_eq!(dir.list("").len(), 8);
}
