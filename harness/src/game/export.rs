//! Streams a replay as JSON, with every path and claim.

use std::io::{self, Write};

use explorandum_engine::{Game, Hour, Offset, Position, Replay};
use serde::{Serialize, Serializer};

use crate::game::{GameReport, PlayerReport, playback};
use crate::util::json;

#[derive(Serialize)]
struct Export<'a> {
    #[serde(flatten)]
    game: GameReport<PlayerWithPath>,
    #[serde(serialize_with = "serialize_claims")]
    claims: &'a Game,
}

#[derive(Serialize)]
struct PlayerWithPath {
    #[serde(flatten)]
    player: PlayerReport,
    path: Path,
}

/// An explorer's path. Each step is packed into a byte: its duration in hours, and its offset.
#[derive(Clone)]
struct Path {
    start: Position,
    steps: Vec<u8>,
    last: (Hour, Position),
}

impl Path {
    fn extend(&mut self, hour: Hour, position: Position) {
        let hours = hour.0 - self.last.0.0;
        let step = position - self.last.1;
        self.steps.push((hours << 4) as u8 | ((step.x + 1) << 2) as u8 | (step.y + 1) as u8);
        self.last = (hour, position);
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let first = (0, self.start);
        let rest = self.steps.iter().scan(first, |(hour, position), &packed| {
            *hour += u32::from(packed >> 4);
            *position =
                *position + Offset::new(i32::from(packed >> 2 & 3) - 1, i32::from(packed & 3) - 1);
            Some((*hour, *position))
        });
        serializer
            .collect_seq([first].into_iter().chain(rest).map(|(hour, cell)| (hour, cell.x, cell.y)))
    }
}

fn serialize_claims<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(game.claims().map(|(cell, claim)| (cell.x, cell.y, claim.owner.index())))
}

pub(crate) fn write(out: &mut impl Write, replay: &Replay) -> io::Result<()> {
    let starts = replay.end().explorers().iter().map(|explorer| explorer.start);
    let land = |start| Path { start, steps: Vec::new(), last: (Hour(0), start) };
    let mut paths: Vec<_> = starts.map(land).collect();
    let catch_up = |path: &mut Path, game: &Game, seat: usize| {
        let explorer = &game.explorers()[seat];
        if explorer.moves as usize > path.steps.len() {
            path.extend(game.hour(), explorer.position);
        }
    };
    let game = replay.follow(Hour::LIMIT, |game, seat, _| {
        catch_up(&mut paths[seat.index()], game, seat.index());
    });
    // An explorer that arrives in the last hour observes, but gets no turn.
    paths.iter_mut().enumerate().for_each(|(seat, path)| catch_up(path, &game, seat));
    let mut paths = paths.into_iter();
    let with_paths = playback::report(replay).map_players(|player| PlayerWithPath {
        player,
        path: paths.next().expect("a path a seat"),
    });
    json::write_line(out, &Export { game: with_paths, claims: &game })
}
