//! Arguments are read as the user meant them, or an error says why not.

use serde_json::json;

use crate::support::*;

#[test]
fn a_thousands_separator_is_not_taken_for_two_lengths() {
    let dir = TestDir::new();
    let series = "tournament random --map cape --rounds 1 --json --hours";
    for (typed, meant) in [("1,000", "1000"), ("2,500", "2500"), ("50,20,000", "20000")] {
        dir.refuses(&format!("{series} {typed}"), 2, &format!("write {meant} for one"));
    }
    dir.refuses("play --hours 1,000", 2, "such as 1000");
    dir.refuses(&format!("{series} 50, 500"), 2, "no space after its commas");
    assert_has(&dir.run(&format!("{series} 12,500")).stderr, "12,500 is two lengths");
    for (typed, lengths) in
        [("50,500", [50, 500]), ("'2, 500'", [2, 500]), ("1 --hours 500", [1, 500])]
    {
        let played = dir.json(&format!("{series} {typed}"));
        assert_eq!(
            [0, 1].map(|row| played["by_hours"][row]["value"].clone()),
            lengths.map(|hours| json!(hours))
        );
    }
}

#[test]
fn capitals_and_spaces_make_no_difference() {
    let dir = TestDir::new();
    dir.write("moves", "e, se;\"S\"").write("clean", "E SE S");
    let digest = |game: &str| dir.json(&format!("play {game} --seed 1 --json"))["digest"].take();
    assert_eq!(
        digest(
            "' Scouts: Walkers = 3, ' Script:moves --map 'GEN: Lakes, Seed = 4, SIZE=20' --range ' 3'"
        ),
        digest("scouts:walkers=3 script:clean --map gen:lakes,size=20,seed=4 --range 3")
    );
    let series = dir.json("tournament random --map 'gen:plain, seed=1 .. 2' --range '3, 10' --hours 4 --rounds 1 --replays None --json");
    assert_eq!(series["games"], 4);
}

#[test]
fn a_folder_of_maps_may_hold_other_files_but_no_damaged_map() {
    let dir = TestDir::new();
    dir.write("maps/cove.txt", "S..\n...\n").write("maps/old/cove.txt", "S");
    dir.write("maps/README.md", "# Maps\n\n    S..\n    ...\n")
        .write("maps/shot.png", b"\x89PNG\r\n");
    dir.write("maps/notes.txt", "Maps for the final.\nDo not hand these out, please.\n");
    dir.write("maps/make.py", "import random\nprint(random.choice('.~^'))\n");
    dir.write("maps/index.html", "<!doctype html>\n<title>Maps</title>\n<p>For the final.\n");
    let command = "tournament random --map maps --hours 4 --rounds 1";
    let run = dir.run(command);
    assert_eq!(run.stderr.matches("skipped").count(), 6, "{}", run.stderr);
    assert_has(&run.succeeded(), "1 of 1 games");

    dir.ok("map convert haven whole.bin");
    for (name, damaged) in [
        ("typo.txt", &b"S..\n.o.\n"[..]),
        ("sea", b"~~~\n"),
        ("empty.txt", b""),
        ("digits.dat", b"0110\n1001\n"),
        ("cut", &dir.bytes("whole.bin")[..40]),
        ("zeroed.bin", &[0; 99]),
        ("cut.board", b"<BOARD><DIMENSIONS width=\"2\" "),
        ("short.octile", b"type octile\nheight 2\nwidth 2\nmap\n..\n"),
    ] {
        dir.write(&format!("maps/{name}"), damaged).refuses(command, 1, name);
        std::fs::remove_file(dir.path("maps").join(name)).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn a_shard_resumes_without_its_seed_and_slurm_submits_it_alone() {
    let dir = TestDir::new();
    dir.refuses("tournament random --shard 0/2", 2, "a new shard needs the --seed");
    let script = repository("harness/slurm/tournament.sbatch");
    let task = |id, count, max, seed| {
        let array = format!(
            "SLURM_ARRAY_TASK_ID={id} SLURM_ARRAY_TASK_COUNT={count} SLURM_ARRAY_TASK_MAX={max}"
        );
        dir.shell(&format!(
            "{array} sh '{}' results random --hours 4 --rounds 6 {seed}",
            script.display()
        ))
    };
    assert_has(&task(2, 1, 2, "--seed 1").stderr, "--array=0-LAST");
    (0..3).for_each(|id| _ = task(id, 3, 2, "--seed 1").succeeded());
    dir.write("results/shard-1/games.jsonl", "");
    assert_has(&task(1, 1, 1, "").stderr, "2 games to play");
    assert_eq!(standings(&dir, "results/shard-0 results/shard-1 results/shard-2")["games"], 6);
}

#[test]
#[cfg(unix)]
fn the_browser_may_have_arguments_a_place_for_the_page_or_be_a_list() {
    for (browser, heard) in [
        ("./browser --new", "--new PAGE"),
        ("./browser file://%s x", "file://PAGE x"),
        ("missing:./browser", "PAGE"),
    ] {
        let dir = TestDir::new();
        dir.write("browser", "#!/bin/sh\necho \"$@\" > heard; mv heard opened");
        dir.ok("play random --hours 4 --replay game.xpl");
        dir.shell(&format!(
            "chmod +x browser; BROWSER='{browser}' explorandum view game.xpl -o page.html"
        ))
        .succeeded();
        eventually(|| dir.path("opened").exists());
        assert_eq!(
            dir.read("opened").trim(),
            heard.replace("PAGE", dir.path("page.html").canonicalize().unwrap().to_str().unwrap())
        );
    }
}
