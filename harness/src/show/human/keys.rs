//! The keys of `human`: the block of letters from Q to C, the number pad, or the arrows.

use crossterm::event::KeyCode::{self, *};
use explorandum_engine::{Action, Direction};

/// The help line, in a long and a short version.
pub(super) const KEY_HELP: [&str; 2] = [
    "Arrows, number pad or qwe/ad/zxc step   s wait   r retire   Ctrl-C quit",
    "qwe/ad/zxc step  s wait  r retire",
];

pub(super) enum Command {
    Move(Action),
    Retire,
}

pub(super) fn command(key: KeyCode) -> Option<Command> {
    let way = match if let Char(symbol) = key { Char(symbol.to_ascii_lowercase()) } else { key } {
        Char('w' | '8') | Up => Direction::N,
        Char('e' | '9') | PageUp => Direction::NE,
        Char('d' | '6') | Right => Direction::E,
        Char('c' | '3') | PageDown => Direction::SE,
        Char('x' | '2') | Down => Direction::S,
        Char('z' | '1') | End => Direction::SW,
        Char('a' | '4') | Left => Direction::W,
        Char('q' | '7') | Home => Direction::NW,
        Char('s' | '5' | ' ' | '.') => return Some(Command::Move(Action::Wait)),
        Char('r') => return Some(Command::Retire),
        _ => return None,
    };
    Some(Command::Move(Action::Step(way)))
}
