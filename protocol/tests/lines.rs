//! Every kind of line, written and read.

use explorandum_core::*;
use explorandum_protocol::*;

const HELLO: &str = "hello protocol=1 seat=1 players=3 range=1.5 radius=1 hours=90 \
                     seed=4294967295 turn_ms=1000 game_ms=0";
const TURN: &str = "turn hour=7 x=-2 y=3 around=~^..~~.^ view=?~?/..^/?~? others=0:-3,3;31:-2,3";
const END: &str = "end cells=16 available=45";

fn message(line: &str) -> Result<Option<Message<'_>>, MessageError> {
    Message::parse(line.as_bytes())
}

fn step(direction: Direction, hour: Option<u32>) -> Option<Reply<'static>> {
    Some(Reply::Act { action: Action::Step(direction), hour: hour.map(Hour) })
}

#[test]
fn messages_print_as_they_were_read() {
    for line in [HELLO, TURN, END, "turn hour=0 x=0 y=0 around=........ view=. others=-"] {
        assert_eq!(message(line).unwrap().unwrap().to_string(), line);
    }
}

#[test]
fn a_turn_is_a_typed_observation() {
    let Ok(Some(Message::Turn(turn))) = message(TURN) else { panic!() };
    let seen = turn.observation();
    assert_eq!((seen.hour, seen.position), (Hour(7), Offset::new(-2, 3)));
    assert!(seen.around.open().eq([Direction::E, Direction::SE, Direction::W]));
    assert_eq!(seen.view.get(Offset::new(1, 0)), Some(Terrain::Mountain));
    let rivals: Vec<_> =
        seen.others.iter().map(|rival| (rival.seat.index(), rival.position.x)).collect();
    assert_eq!(rivals, [(0, -3), (31, -2)]);
}

#[test]
fn later_fields_and_keywords_are_skipped() {
    for line in [HELLO, TURN, END] {
        assert_eq!(message(&format!("{line} wind=NW\r\n")), message(line));
    }
    assert_eq!(message("weather rain=1"), Ok(None));
    assert_eq!(Message::parse(b"\xff\xfe"), Ok(None));
}

#[test]
fn a_broken_message_names_its_field() {
    assert_eq!(message("end cells=1"), Err(MessageError::Missing("available")));
    for (line, from, to, key) in [
        (HELLO, "players=3", "players=1", "players"),
        (HELLO, "range=1.5", "range=65", "range"),
        (HELLO, "radius=1", "radius=2", "radius"),
        (TURN, "around=~", "around=?", "around"),
        (TURN, "?~?/..^", "?~?./.^", "view"),
        (TURN, "/?~? ", " ", "view"),
        (TURN, "31:", "32:", "others"),
    ] {
        assert_eq!(message(&line.replace(from, to)), Err(MessageError::Malformed(key)));
    }
}

#[test]
fn the_form_of_a_reply_does_not_matter() {
    for line in ["move NE", "MOVE ne\r\n", "\u{feff} move \t Ne  ", "move NE why=coast"] {
        assert_eq!(Reply::parse(line), Ok(step(Direction::NE, None)), "{line}");
    }
    assert_eq!(Reply::parse("move s a=b HOUR=12"), Ok(step(Direction::S, Some(12))));
    assert_eq!(Reply::parse("Ready  Ada L \r\n"), Ok(Some(Reply::Ready("Ada L"))));
    let red = Mark::new(Offset::new(-1, 2), Some(Colour([255, 0, 0])));
    for line in ["mark -1 2 red", "MARK -1 2 #FF0000 size=2"] {
        assert_eq!(Reply::parse(line), Ok(Some(Reply::Mark(red))));
    }
}

#[test]
fn debug_prints_are_no_replies() {
    let strays =
        ["", "thinking", "N", "move", "move towards the coast", "move N then E", "moves N"];
    let marks = ["mark 1", "mark a b", "mark 1 2 reddish", "mark 1 2 #+12345", "mark 1 2 red now"];
    for line in strays.into_iter().chain(marks).chain(["retire early", "already"]) {
        assert_eq!(Reply::parse(line), Ok(None), "{line}");
    }
}

#[test]
fn a_wrong_move_is_an_error() {
    for line in ["move north", "move None hour=3", "move retire"] {
        assert_eq!(Reply::parse(line), Err(ReplyError::Direction));
    }
    assert_eq!(Reply::parse("move N hour=2.0"), Err(ReplyError::Hour));
}

#[test]
fn replies_read_back_as_they_were_written() {
    let moves = Direction::ALL.map(Action::Step).into_iter().chain([Action::Wait]);
    let acts =
        moves.flat_map(|action| [None, Some(Hour(9))].map(|hour| Reply::Act { action, hour }));
    let marks =
        [None, Some(Colour([1, 2, 254]))].map(|colour| Mark::new(Offset::new(3, -4), colour));
    let retire = Reply::Act { action: Action::Retire, hour: None };
    let others = [Reply::Ready(""), Reply::Ready("é x"), Reply::Note("a  b"), retire];
    for reply in acts.chain(marks.map(Reply::Mark)).chain(others) {
        assert_eq!(Reply::parse(&reply.to_string()), Ok(Some(reply)));
    }
}

#[test]
fn a_note_cannot_smuggle_a_move() {
    assert_eq!(Reply::Note("a\nmove N").to_string(), "note a move N");
}

#[test]
fn whatever_parses_prints_back_the_same() {
    let mut changed_and_valid = 0;
    for line in [HELLO, TURN, END] {
        for at in 0..line.len() {
            for &symbol in b"0123456789 -=,;:/?.^~\xff" {
                let mut bytes = line.as_bytes().to_vec();
                bytes[at] = symbol;
                if let Ok(Some(parsed)) = Message::parse(&bytes) {
                    let printed = parsed.to_string();
                    changed_and_valid += usize::from(printed != line);
                    assert_eq!(message(&printed), Ok(Some(parsed)));
                }
            }
        }
    }
    assert!(changed_and_valid > 200, "{changed_and_valid}");
}

#[test]
fn a_position_that_no_map_has_is_malformed() {
    for (field, far, key) in
        [("x=-2", "x=4096", "x"), ("y=3", "y=-70000", "y"), ("31:-2", "31:5000", "others")]
    {
        let line = TURN.replace(field, far);
        assert_eq!(Message::parse(line.as_bytes()), Err(MessageError::Malformed(key)));
    }
    assert!(Message::parse(TURN.replace("x=-2", "x=-4095").as_bytes()).is_ok());
}
