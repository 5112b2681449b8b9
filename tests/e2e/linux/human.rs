//! The seat `human`, through a pseudo-terminal.

use super::watch::Terminal;
use crate::support::*;

const GAME: &str = "coast --map strip.txt --start 0,0 --start 30,0 --range 2 --hours 30 --seed 1";

fn on_a_strip() -> TestDir {
    let dir = TestDir::new();
    dir.write("strip.txt", format!("S..^{}S\n....{}", ".".repeat(26), "~".repeat(27)));
    dir
}

#[test]
fn the_keys_make_the_game_that_a_script_would_with_no_time_limit() {
    let dir = on_a_strip();
    let options = "--turn-ms 1 --game-ms 1 --replay";
    let mut terminal = Terminal::run(&dir, &format!("play human {GAME} {options} mine"), (80, 24));
    terminal.shows("Hour 0 of 30");
    terminal.press("?");
    terminal.shows("That key is not a move");
    terminal.press("w");
    terminal.shows("Water blocked the way");
    terminal.press("\x1b[CCrs8");
    terminal.shows("Hour 10 of 30   at 2,0");
    terminal.press("r");
    terminal.shows("Press r again");
    terminal.press("r");
    let (status, after) = terminal.finish();
    assert!(status.success());
    assert_has(&after, "explorandum review mine");

    dir.write("moves.txt", "N E SE WAIT N");
    dir.ok(&format!("play human=script:moves.txt {GAME} {options} scripted"));
    assert_eq!(dir.bytes("mine"), dir.bytes("scripted"));
}

#[test]
fn you_see_only_what_a_bot_is_sent() {
    let dir = on_a_strip();
    let mut terminal = Terminal::run(&dir, &format!("play human {GAME}"), (80, 24));
    let chart = |terminal: &mut Terminal| {
        let rows = terminal.rows().into_iter().filter(|(row, _)| (2..23).contains(row));
        rows.flat_map(|(_, row)| row.into_bytes())
            .filter(|&symbol| symbol != b' ')
            .collect::<Vec<_>>()
    };
    terminal.shows("Ctrl-C quit");
    terminal.shows("13 cells seen");
    assert_eq!(String::from_utf8(chart(&mut terminal)).unwrap(), "~~~~~~@..~..~");
    terminal.press("d");
    terminal.shows("You went E");
    assert!(chart(&mut terminal).contains(&b'^') && !chart(&mut terminal).contains(&b'B'));
    terminal.press("\x03");
    assert!(!terminal.finish().0.success());
}
