//! Any lines as the names of uploads, and as the paths in archives that lie in one another.

#![no_main]

#[path = "../../harness/src/intake/names.rs"]
mod names;
#[path = "../../harness/src/entrant/unpack/safe_path.rs"]
mod safe_path;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let lines = Vec::from_iter(text.split('\n').take(4));
    let mut folder = String::new();
    for line in &lines {
        check_name(line);
        if let Ok(path) = safe_path::join(&folder, line) {
            check_path(&folder, &path);
            folder = path;
        }
    }
    let prefix = names::shared_prefix(&lines, '_');
    let leaves_a_name = |line: &&str| line.starts_with(prefix) && line.len() > prefix.len();
    assert!(prefix.is_empty() || lines.iter().all(leaves_a_name));
});

/// The path lies in `folder` on Unix and on Windows, and checking it again changes nothing.
fn check_path(folder: &str, path: &str) {
    assert!(folder.is_empty() || path == folder || path.starts_with(&format!("{folder}/")));
    assert!(!path.contains(['\\', ':', '\0']));
    assert!(path.split('/').count() <= safe_path::MAX_DEPTH);
    for part in path.split('/').filter(|_| !path.is_empty()) {
        assert!(part.len() <= 255 && part.contains(|symbol| symbol != '.' && symbol != ' '));
    }
    assert_eq!(safe_path::join("", path).as_deref(), Ok(path));
}

/// A parser invents nothing, and what a student calls a file cannot change whose it is.
fn check_name(name: &str) {
    let parsers = [names::canvas, names::moodle, names::blackboard, names::brightspace];
    for label in parsers.iter().filter_map(|parse| parse(name)) {
        assert!(name.contains(&label.author) && name.ends_with(&label.file));
        assert!(label.id.is_none_or(|id| name.contains(&id)));
    }
    assert!(names::without_canvas_suffix(name).len() <= name.len());
    let starts = [
        ("ada_4711_99_", "ada"),
        ("Ada L_4711_assignsubmission_file_", "Ada L"),
        ("HW_ada_attempt_2026-03-04-10-15-00_", "HW_ada"),
        ("101-55 - Ada L - Oct 5, 2026 222 PM - ", "Ada L"),
    ];
    for (parse, (start, author)) in parsers.iter().zip(starts).filter(|_| !name.is_empty()) {
        let label = parse(&format!("{start}{name}")).expect("the name is well formed");
        assert_eq!((&*label.author, &*label.file), (author, name));
    }
}
