//! `roster`: from uploads to a roster. `unix/class.rs` follows a whole class through to a site.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::*;

/// A minimal bot. Without Python it is left untried, and still gets no `problem`.
const BOT: &str = "print('ready')\n";

pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Returns one key of each entrant in the roster, or "" where it is missing.
pub(crate) fn in_roster(dir: &TestDir, key: &str) -> Vec<String> {
    let roster: toml::Table = dir.read("roster.toml").parse().unwrap();
    let value = |entry: &toml::Value| entry.get(key).map_or("", |v| v.as_str().unwrap()).into();
    roster["entrant"].as_array().unwrap().iter().map(value).collect()
}

/// Writes each upload in `up`, with its own path in a comment.
fn hand_in(dir: &TestDir, files: &[&str]) {
    files.iter().for_each(|file| _ = dir.write(&format!("up/{file}"), from(file)));
}

fn from(upload: &str) -> String {
    format!("{BOT}# {upload}\n")
}

/// Returns each entrant as `name:folder`.
fn places(dir: &TestDir) -> Vec<String> {
    let places = in_roster(dir, "name").into_iter().zip(in_roster(dir, "folder"));
    places.map(|(name, folder)| format!("{name}:{}", &folder["roster-bots/".len()..])).collect()
}

fn tarred(files: &[(&str, u32, &[u8])]) -> Vec<u8> {
    let gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut archive = tar::Builder::new(gzip);
    for &(name, mode, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        header.set_mode(mode);
        archive.append_data(&mut header, name, content).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

#[test]
fn each_system_gives_its_students_names_and_ids() {
    let canvas = [
        "hopper_LATE_12_99_bot.py",
        "kim_13_98_bot.py",
        "kim_14_97_2_bot.py",
        "team_7_105_9009_bot.py",
    ];
    let moodle = [
        "Zoë Ng_7_assignsubmission_file_/a.py",
        "Al Li_8_assignsubmission_file_a.py",
        "Default group_assignsubmission_file/a.py",
    ];
    let blackboard = [
        "HW_3_ada_l_attempt_2026-03-04-10-15-00.txt",
        "HW_3_ada_l_attempt_2026-03-04-10-15-00_bot.py",
        "HW_3_bob_attempt_2026-03-04-10-15-00_bot.py",
    ];
    let brightspace = [
        "101-55 - Mary-Jo Li - Oct 5, 2026 222 PM/bot.py",
        "102-55 - Bob - 5 October, 2026 800 AM - bot.py",
        "index.html",
    ];
    let github = ["hw-3-ada-l/bot.py", "hw-3-bob/bot.py"];
    for (files, layout, names, ids) in [
        (&canvas[..], "Canvas", "hopper,kim 13,kim 14,team_7", "12,13,14,105"),
        (&moodle, "Moodle", "Al Li,Default group,Zoë Ng", "8,,7"),
        (&blackboard, "Blackboard", "ada_l,bob", "ada_l,bob"),
        (&brightspace, "Brightspace", "Bob,Mary-Jo Li", "102,101"),
        (&github, "folder", "ada-l,bob", ","),
    ] {
        let zip = zipped(&Vec::from_iter(files.iter().map(|&file| (file, BOT.as_bytes()))));
        let tar = tarred(&Vec::from_iter(files.iter().map(|&file| (file, 0o644, BOT.as_bytes()))));
        for uploads in ["up", "all.zip", "all.tgz", "downloads"] {
            let dir = TestDir::new();
            hand_in(&dir, files);
            dir.write("all.zip", &zip).write("all.tgz", &tar);
            dir.write("downloads/submissions.zip", &zip);
            assert_has(&dir.ok(&format!("roster {uploads}")), &format!("Read as a {layout}"));
            assert_eq!(in_roster(&dir, "name").join(","), names, "{uploads}");
            assert_eq!(in_roster(&dir, "id").join(","), ids, "{uploads}");
            assert!(in_roster(&dir, "problem").iter().all(String::is_empty));
            let late = dir.read("roster.toml").matches("late = true").count();
            assert_eq!(late, usize::from(layout == "Canvas"));
        }
    }
}

#[test]
fn gradescope_names_come_from_its_metadata() {
    let dir = TestDir::new();
    let metadata = "---\nsubmission_9:\n  :submitters:\n  - :name: \"Zo\\u00EB O'Dea\"\n    :sid: '007'\n  \
        :results:\n    output: |\n      :name: Forged\n...\nsubmission_10:\n  :submitters:\n  \
        - :name: Cy\n    :sid: 3\n  - :name: Bob\n    :sid: \n    :email: b@x.edu\n";
    dir.write("up/assignment_1_export/submission_metadata.yml", metadata);
    for number in [9, 10, 11] {
        hand_in(&dir, &[&format!("assignment_1_export/submission_{number}/bot.py")]);
    }
    assert_has(&dir.ok("roster up"), "Read as a Gradescope download");
    assert_eq!(in_roster(&dir, "name"), ["Bob & Cy", "submission_11", "Zoë O'Dea"]);
    assert_eq!(in_roster(&dir, "id"), ["b@x.edu, 3", "", "007"]);
}

#[test]
fn the_latest_attempt_counts() {
    for [earlier, later] in [
        ["ada_1_99_bot.py", "ada_1_100_bot-1.py"],
        ["ada_1_8_bot-7.py", "ada_1_9_bot-0b6f5c0e-3c1d-4c53-9a55-6d1f3f0a7e21.py"],
        ["HW_ada_attempt_2026-03-04-10-15-00_a.py", "HW_ada_attempt_2026-03-05-09-00-00_bot.py"],
        ["1-5 - ada - Oct 5, 2026 222 PM/a.py", "1-5 - ada - Oct 5, 2026 1159 PM/bot.py"],
        ["1-5 - ada - Oct 5, 2026 1205 AM/a.py", "1-5 - ada - Oct 5, 2026 100 AM/bot.py"],
        ["1-5 - ada - 30 September, 2026 900 PM/a.py", "1-5 - ada - 1 October, 2026 800 AM/bot.py"],
    ] {
        let dir = TestDir::new();
        hand_in(&dir, &[earlier, later]);
        dir.ok("roster up");
        assert_eq!(dir.read("roster-bots/ada/bot.py"), from(later));
        for file in dir.list("roster-bots/ada") {
            assert_eq!(dir.read(&format!("roster-bots/ada/{file}")), from(later));
        }
    }
    let dir = TestDir::new();
    hand_in(&dir, &["1-5 - ada - 5 févr. 2026 14h22/a.py", "1-5 - ada - 1 avr. 2026 9h00/a.py"]);
    dir.ok("roster up");
    assert_has(&in_roster(&dir, "problem")[0], "keep only the latest");
}

#[test]
fn a_file_from_canvas_is_found_under_either_name() {
    let dir = TestDir::new();
    let ada = ["ada_1_1_bot-1.py", "ada_1_2_map.txt", "ada_1_3_map-1.txt", "ada_1_4_net-2.bin"];
    let bob = ["bob_2_5_bot.py", "bob_2_6_net.bin", "bob_2_7_bot-1.py", "bob_2_8_net-1.bin"];
    hand_in(&dir, &[ada, bob].concat());
    dir.write("up/cy_3_9_hw.tar-1.gz", tarred(&[("bot.py", 0o644, b"cy")])).ok("roster up");
    let files = ["bot-1.py", "bot.py", "map-1.txt", "map.txt", "net-2.bin", "net.bin"];
    assert_eq!(dir.list("roster-bots/ada"), files);
    assert_eq!(dir.read("roster-bots/ada/map.txt"), from(ada[1]));
    assert_eq!(dir.read("roster-bots/bob/net.bin"), from(bob[3]));
    assert_eq!(dir.list("roster-bots/cy"), ["bot.py"]);
}

#[test]
fn the_layout_is_decided_only_at_the_top() {
    let dir = TestDir::new();
    hand_in(&dir, &["ada/bot.py", "ada/run_1_1_a.py", "ada/run_2_2_a.py", "ada/run_3_3_a.py"]);
    dir.ok("roster up");
    assert_eq!(in_roster(&dir, "name"), ["ada"]);
    dir.write("up/submissions.zip", zipped(&[("x_1_1_a.py", b""), ("y_2_2_a.py", b"")]));
    hand_in(&dir, &["cy_3_4_bot.py", "dee.pdf", "grades.csv"]);
    assert_has(&dir.run("roster up").stderr, "skipped `grades.csv`");
    assert_eq!(in_roster(&dir, "name"), ["ada", "cy", "dee", "submissions"]);
    dir.ok("roster up --from folders");
    assert_eq!(in_roster(&dir, "name"), ["ada", "cy_3_4_bot", "dee", "submissions"]);
    assert_has(&dir.ok("roster up --from canvas"), "Read as a Canvas download.\n");
    assert_eq!(in_roster(&dir, "name"), ["ada", "cy", "dee", "submissions"]);
    dir.refuses("roster up --from moodle", 2, "leave out --from");
}

#[test]
fn a_later_upload_renames_and_moves_nobody() {
    let dir = TestDir::new();
    hand_in(&dir, &["hw3-ada/bot.py", "hw3-bob/bot.py", "kim_14_1_bot.py", "Al_Li.py"]);
    dir.ok("roster up");
    hand_in(&dir, &["ada/bot.py", "hw3-cy/bot.py", "kim_13_2_bot.py", "Al Li.py"]);
    dir.ok("roster up");
    let expected = "ada:ada,ada (folder):ada__folder,Al Li:Al_Li-2,Al_Li:Al_Li,bob:bob,cy:cy,kim:kim,kim 13:kim_13";
    assert_eq!(places(&dir).join(","), expected);
    assert_eq!(dir.read("roster-bots/ada/bot.py"), from("hw3-ada/bot.py"));
    assert_eq!(dir.read("roster-bots/kim/bot.py"), from("kim_14_1_bot.py"));
}

#[test]
fn folders_from_version_0_1_keep_their_names_and_edits() {
    for has_roster in [true, false] {
        let dir = TestDir::new();
        dir.copy(&repository("tests/fixtures/v1.roster-bots"), "");
        if !has_roster {
            fs::remove_file(dir.path("roster.toml")).unwrap();
        }
        dir.write("roster-bots/ada/bot.py", "edited").write("roster-bots/kim/bot.py", "edited");
        hand_in(&dir, &["cy/bot.py", "kim_12_5_bot.py", "hw3-bob/bot.py"]);
        dir.ok("roster up");
        assert_eq!(places(&dir), ["ada:ada", "bob:bob", "cy:cy", "kim:kim", "kim 12:kim_12"]);
        assert_eq!(
            dir.list("roster-bots"),
            [".unpacked.json", "ada", "bob", "cy", "kim", "kim_12"]
        );
        let bots =
            ["ada", "kim", "bob"].map(|name| dir.read(&format!("roster-bots/{name}/bot.py")));
        assert_eq!(bots, ["edited", "edited", &from("hw3-bob/bot.py")]);
    }
}

#[test]
fn identical_submissions_are_named() {
    let dir = TestDir::new();
    dir.write("up/ada.py", BOT).write("up/bob.zip", zipped(&[("hw/mine.py", BOT.as_bytes())]));
    dir.write("up/cy.py", from("cy")).write("up/d.zip", "damaged").write("up/e.zip", "damaged");
    let report = dir.ok("roster up");
    assert_has(&report, "Byte for byte the same: ada, bob.\n");
    assert_eq!(report.matches("Byte for byte").count(), 1);
}

#[test]
fn only_what_declares_itself_a_cache_is_left_out() {
    let dir = TestDir::new();
    let bulk = ["hw/.git", "hw/out", "hw/lib", "__MACOSX"]
        .map(|folder| Vec::from_iter((0..5001).map(|number| format!("{folder}/{number}"))));
    let own =
        ["hw/bot.py", "hw/target/a.txt", "hw/venv/a.txt", "hw/out/CACHEDIR.TAG", "hw/pyvenv.cfg"];
    let names = Vec::from_iter(bulk.iter().flatten().map(String::as_str).chain(own));
    dir.write("up/a.zip", zipped(&Vec::from_iter(names.iter().map(|&name| (name, &b""[..])))));
    dir.write(
        "up/b.tgz",
        tarred(&Vec::from_iter(names.iter().map(|&name| (name, 0o644, &b""[..])))),
    );
    dir.ok("roster up");
    for name in ["a", "b"] {
        assert_eq!(dir.list(&format!("roster-bots/{name}")), ["hw"]);
        assert_eq!(dir.list(&format!("roster-bots/{name}/hw")), ["bot.py", "target", "venv"]);
    }
}

#[test]
fn an_inner_archive_is_unpacked_beside_itself_unless_there_is_code() {
    let dir = TestDir::new();
    let inner = zipped(&[("ada/marker.py", b"")]);
    dir.write("up/ada/bot.toml", "").write("up/ada/data.zip", &inner);
    dir.write("up/bob/hw.zip", &inner).write("up/zed.zip", zipped(&[("...zip", &inner)]));
    dir.ok("roster up");
    assert_eq!(dir.list("roster-bots/ada"), ["bot.toml", "data.zip"]);
    assert_eq!(dir.list("roster-bots/bob/hw/ada"), ["marker.py"]);
    assert_eq!(dir.list("roster-bots/zed/...zip.unpacked/ada"), ["marker.py"]);
}

#[test]
fn a_bad_upload_in_the_class_zip_fails_alone() {
    let dir = TestDir::new();
    let (long, deep) = (format!("long/{}", "x".repeat(300)), format!("deep/{}x", "x/".repeat(40)));
    let names =
        ["good/bot.py", "slip/../good/bot.py", &long, &deep, "twice/a", "twice/a/b", " /a.py"];
    let mut files = Vec::from_iter(names.map(|name| (name, BOT.as_bytes())));
    files.extend([("zed_1_2_.", &b"x"[..]), ("crc/bot.py", b"x")]);
    let mut zip = zipped(&files);
    let entry = zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    zip[entry + 16] ^= 1;
    dir.write("all.zip", zip).ok("roster all.zip");
    assert_eq!(
        in_roster(&dir, "name"),
        ["(folder)", "crc", "deep", "good", "long", "slip", "twice", "zed"]
    );
    let causes = [
        "",
        "cannot be unpacked",
        "32 deep",
        "",
        "too long",
        "leads out",
        "two files",
        "two files",
    ];
    for (problem, cause) in in_roster(&dir, "problem").iter().zip(causes) {
        assert!(problem.contains(cause) && problem.is_empty() == cause.is_empty(), "{problem}");
    }
}

#[cfg(unix)]
#[test]
fn the_executable_bit_is_kept() {
    let dir = TestDir::new();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("run", SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
    zip.start_file("data", SimpleFileOptions::default()).unwrap();
    dir.write("up/a.zip", zip.finish().unwrap().into_inner()).write("up/c/run", "");
    dir.write("up/b.tgz", tarred(&[("run", 0o4755, b""), ("data", 0o644, b"")])).ok("roster up");
    dir.shell("chmod +x up/c/run").succeeded();
    dir.ok("roster up");
    let found = dir.shell("cd roster-bots; find * -type f -perm -100 ! -perm -4000").succeeded();
    assert_eq!(found, "a/run\nb/run\nc/run\n");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_changes_nothing_and_blames_nobody() {
    // The size limit is hit either by an unpacked file, or only by the roster with its long names.
    let long =
        Vec::from_iter((0..3).map(|number| format!("{number}_{}{number}.txt", "x".repeat(200))));
    for is_the_roster in [false, true] {
        let dir = TestDir::new();
        hand_in(&dir, &["a/bot.txt", "b/bot.txt"]);
        dir.ok("roster up");
        dir.write("roster-bots/b/bot.txt", "edited");
        dir.write("up/a/bot.txt", "new").write("up/b/bot.txt", "new").write("up/c/bot.txt", BOT);
        if is_the_roster {
            for author in 0..12 {
                long.iter().for_each(|name| _ = dir.write(&format!("up/k_{author}_{name}"), ""));
            }
        } else {
            dir.write("up/d/weights", [0; 20_000]);
        }
        let state = || {
            dir.shell("find roster* | sort; find roster* -type f | sort | xargs cat").succeeded()
        };
        let before = state();
        let run = dir.shell("trap '' XFSZ; ulimit -f 8; exec explorandum roster up --no-sandbox");
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
        assert_has(&run.stderr, if is_the_roster { "roster.toml: " } else { "cannot write in" });
        assert_eq!(state(), before);
        dir.ok("roster up");
        let bots =
            ["a", "b", "b.edited-1"].map(|name| dir.read(&format!("roster-bots/{name}/bot.txt")));
        assert_eq!(bots, ["new", "new", "edited"]);
    }
}

#[test]
fn the_run_after_a_kill_leaves_nothing_behind() {
    let dir = TestDir::new();
    let names = Vec::from_iter((10..50).map(|number| format!("s{number}")));
    for (round, sign) in ["0", "index-during", "0.old", "20.old", "39.old"].iter().enumerate() {
        let hand_in = |text: String| {
            names.iter().for_each(|name| _ = dir.write(&format!("up/{name}/bot.txt"), &text))
        };
        hand_in(format!("killed {round}"));
        let mut run = dir.start("roster up");
        let sign = dir.path(&format!("roster-bots/.unpacking/{sign}"));
        while !sign.exists() && run.try_wait().unwrap().is_none() {}
        let _ = run.kill();
        run.wait().unwrap();
        hand_in(format!("whole {round}"));
        dir.ok("roster up");
        assert_eq!(dir.list("roster-bots")[1..], names);
        for name in &names {
            assert_eq!(dir.read(&format!("roster-bots/{name}/bot.txt")), format!("whole {round}"));
        }
    }
}

#[test]
fn where_it_is_unsure_it_says_why() {
    let dir = TestDir::new();
    dir.write("up/a/x/bot.toml", "").write("up/a/y/bot.toml", "").write("up/b/essay.pdf", "%PDF");
    dir.write("up/c.zip", "PK and no more").write("up/d.rar", "Rar!").write("up/e/a.c", "int x;");
    assert_has(&dir.ok("roster up"), "5 entrants, 5 of them with a problem");
    assert_eq!(in_roster(&dir, "command"), [""; 5]);
    let causes = [
        "`x/bot.toml`, `y/bot.toml`",
        "only `essay.pdf`",
        "cannot be unpacked",
        "Hand in a zip",
        "`main`",
    ];
    for (problem, cause) in in_roster(&dir, "problem").iter().zip(causes) {
        assert_has(problem, cause);
    }
}

#[test]
fn nothing_in_an_archive_is_written_outside_its_folder() {
    let dir = TestDir::new();
    let absolute = dir.path("out.py").display().to_string();
    for (index, name) in
        ["../../../out.py", "a\\..\\..\\..\\..\\out.py", &absolute].iter().enumerate()
    {
        dir.write(&format!("up/{index}.zip"), zipped(&[(name, BOT.as_bytes())]));
    }
    let mut linked = zip::ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("door", "../..", SimpleFileOptions::default()).unwrap();
    linked.start_file("door/out.py", SimpleFileOptions::default()).unwrap();
    dir.write("up/3.zip", linked.finish().unwrap().into_inner());
    dir.ok("roster up");
    assert_eq!(dir.list(""), ["roster-bots", "roster.toml", "up"]);
    for problem in &in_roster(&dir, "problem")[..3] {
        assert_has(problem, "leads out of its folder");
    }
    assert_eq!(dir.list("roster-bots/3/door"), ["out.py"]);
}

#[test]
fn an_archive_past_the_limits_is_refused_before_it_is_unpacked() {
    let dir = TestDir::new();
    let names = Vec::from_iter((0..5001).map(|number| format!("{number}.txt")));
    dir.write("up/a.zip", zipped(&Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])))));
    let mut bomb = zipped(&[("bot.py", BOT.as_bytes())]);
    let entry = bomb.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[entry + 24..][..4].copy_from_slice(&(257_u32 << 20).to_le_bytes());
    dir.write("up/b.zip", bomb).write("up/c.py", BOT).ok("roster up");
    for (name, problem) in ["a", "b"].iter().zip(in_roster(&dir, "problem")) {
        assert_has(&problem, "past the limit of 256 MiB or 5000 files");
        assert!(dir.list(&format!("roster-bots/{name}")).is_empty());
    }
    assert_eq!(in_roster(&dir, "problem")[2], "");
}

#[test]
fn importing_uploads_again_loses_no_edit() {
    let dir = TestDir::new();
    dir.write("up/a/bot.py", BOT).write("up/b/bot.py", BOT).ok("roster up");
    dir.write("roster-bots/a/bot.py", "edited").write("roster-bots/b/bot.py", "edited");
    dir.write("up/b/bot.py", "corrected").ok("roster up");
    let bots = ["a", "b", "b.edited-1"].map(|name| dir.read(&format!("roster-bots/{name}/bot.py")));
    assert_eq!(bots, ["edited", "corrected", "edited"]);

    dir.write("roster.toml", dir.read("roster.toml").replace("\"a\"", "\"Ada\""));
    dir.refuses("roster up", 2, "--force");
    dir.refuses("roster up -o up/roster.toml", 2, "among the uploads");
    dir.refuses("roster upp -o other.toml", 1, "cannot read upp");
    dir.refuses("tournament roster.toml", 1, "put --roster before it");
    dir.refuses("tournament --roster up", 1, "`explorandum roster up` makes a roster");
    assert_eq!(dir.list("up"), ["a", "b"]);
}
