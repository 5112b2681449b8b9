use serde_json::json;

use crate::support::*;

#[test]
#[ignore = "needs the course's boards"]
fn all_course_boards_load_and_play() {
    let dir = TestDir::new();
    let boards = course_boards();
    assert_eq!(boards.len(), 20);
    for board in boards {
        let game = dir.json(&format!("play random random --map {board} --json"));
        assert_eq!(
            (each(&game, "status"), each(&game, "blocked")),
            (json!(["ok", "ok"]), json!([0, 0]))
        );
    }
}
