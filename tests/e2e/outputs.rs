//! An output never takes the place of someone's work.

use crate::support::*;

const SERIES: &str = "--map cape --hours 8 --rounds 1 --seed 1";
/// Each ends with the name of its output.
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

fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok("play random --map cape --replay game");
    desk.ok(&format!("tournament random {SERIES} --out t"));
    desk
}

#[track_caller]
fn assert_survives(desk: &Desk, command: &str, file: &str, cause: &str) {
    let before = desk.bytes(file);
    desk.refuses(command, 2, cause);
    assert_eq!(desk.bytes(file), before, "{command}");
}

#[test]
fn every_output_replaces_its_own_sort_or_nothing_unless_forced() {
    let desk = desk();
    for writer in WRITERS {
        let command = format!("{writer}mine");
        desk.write("mine", "my thesis\n");
        assert_survives(&desk, &command, "mine", "would replace mine, which is not known");
        desk.ok(&format!("{command} --force"));
        desk.ok(&command);
        desk.write("mine", "").ok(&command);
        assert!(!desk.bytes("mine").is_empty());
    }
}

#[test]
fn a_dash_is_standard_output_and_nothing_else_goes_there() {
    let desk = desk();
    for writer in
        WRITERS.map(|writer| writer.replace("random --replay", "random --seed 1 --replay"))
    {
        let writer = writer.replace("lakes", "lakes --seed 1");
        desk.write("file", "").ok(&format!("{writer}file"));
        let piped = desk.command(&format!("{writer}-")).output().unwrap().stdout;
        assert!(piped == desk.bytes("file"), "{writer}");
    }
    assert!(desk.ok("map edit cape -o -").ends_with("</html>\n"));
    desk.refuses("play --replay - --json", 2, "cannot take both");
    desk.refuses("standings t --csv - --html -", 2, "cannot take both");
    desk.refuses("play --logs -", 2, "takes a folder");
    desk.refuses("tournament --out -", 2, "takes a folder");
    assert!(!desk.path("-").exists());
}

#[test]
#[cfg(unix)]
fn no_input_is_replaced_by_any_path_or_by_force() {
    let desk = desk();
    desk.write("a/bot.sh", EAST).write("moves", "E").write("maps/cove", "S.\n");
    desk.write("roster.toml", "[[entrant]]\nname='a'\ncommand='sh bot.sh'\nfolder='a'");
    desk.shell("ln a/bot.sh hard; ln -s maps linked").succeeded();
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
        assert_survives(&desk, &format!("{command} --force"), file, "which this command reads");
    }
    desk.refuses("standings t --csv both --html ./both", 2, "where the sheet of standings goes");
}

#[test]
fn what_a_person_has_added_to_is_hers() {
    let desk = desk();
    desk.write("drawn.txt", "// My cove\nS.\n").write("game.html", "<!doctype html><p>Mine");
    assert_survives(&desk, "map convert cape drawn.txt", "drawn.txt", "--force");
    assert_survives(&desk, "view game", "game.html", "--force");
    desk.ok("view game -o game.html");

    assert_survives(
        desk.write("bare.txt", "S.\n"),
        "map generate plain -o bare.txt",
        "bare.txt",
        "--force",
    );
    desk.write("new/replays/0.replay", "mine");
    assert_survives(&desk, "tournament random --out new", "new/replays/0.replay", "0.replay");
    desk.ok("map generate plain --size 12 -o made.txt");
    desk.write("made.txt", desk.read("made.txt").replacen("..", ".^", 1));
    assert_survives(&desk, "map generate plain -o made.txt", "made.txt", "--force");
    desk.write("t/standings.csv", "by,value,rank,grade\n");
    let resume = format!("tournament random {SERIES} --out t");
    assert_survives(&desk, &resume, "t/standings.csv", "standings.csv");
}

#[test]
fn earlier_logs_move_aside_and_other_files_stay() {
    let desk = Desk::new();
    desk.write("logs/0-notes.log", "mine").ok("play a=random b=random --logs logs");
    desk.ok("play random --logs fresh --replay fresh/game");
    assert_has(&desk.run("play b=random --logs logs").stderr, "moved 2 earlier logs");
    assert_eq!(desk.list("logs"), ["0-b.log", "0-b.transcript", "0-notes.log", "earlier"]);
    assert_eq!(desk.list("logs/earlier").len(), 4);
    desk.refuses("play notes=random --logs logs", 2, "would replace logs/0-notes.log");

    let series = "--map cape --hours 4 --logs many --rounds";
    desk.ok(&format!("tournament a=random {series} 3"));
    desk.ok(&format!("tournament a=random {series} 3"));
    assert_eq!(desk.list("many/game-2"), ["0-a.log", "0-a.transcript"]);
    desk.ok(&format!("tournament b=random {series} 1"));
    assert_eq!(desk.list("many/game-2"), ["earlier"]);
}
