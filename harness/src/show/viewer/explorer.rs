//! Follows one explorer through the game, and writes its streams.

use std::mem;

use explorandum_engine::{Action, Event, Game, Hour, Mark, Position, Seat};
use serde::Serialize;

use super::cell_set::CellSet;
use super::changes::ClaimChanges;
use super::numbering::CellNumbering;
use super::stream::{HourBlocks, Stream};
use super::waypoints::Waypoints;
use crate::util::text;

/// The most that the referee records in a turn. Only a forged replay has more.
const TURN_REMARKS: usize = 2048;
const NOTE_CHARS: usize = 2000;

/// A bot's notes and marks of one turn.
#[derive(Default, Serialize)]
struct Remarks {
    notes: Vec<String>,
    /// `x`, `y` and colour, in map coordinates.
    marks: Vec<(i64, i64, Option<String>)>,
}

pub(super) struct ExplorerStreams {
    seat: Seat,
    grid: CellNumbering,
    start: Position,
    position: Position,
    pub(super) retired: Option<Hour>,
    stood_on: CellSet,
    seen: CellSet,
    newly_seen: CellSet,
    this_turn: Remarks,
    unwritten_remarks: Option<Remarks>,
    /// The explorer's cell and score at the last kept hour.
    written: Option<(usize, usize)>,
    track: Stream,
    gains: Stream,
    discoveries: Stream,
    views: HourBlocks,
    remarks: HourBlocks,
    waypoints: Waypoints,
}

impl ExplorerStreams {
    pub(super) fn new(
        seat: Seat,
        start: Position,
        grid: CellNumbering,
        waypoints: Waypoints,
    ) -> Self {
        Self {
            seat,
            grid,
            start,
            position: start,
            retired: None,
            stood_on: CellSet::new(grid.area()),
            seen: CellSet::new(grid.area()),
            newly_seen: CellSet::new(grid.area()),
            this_turn: Remarks::default(),
            unwritten_remarks: Some(Remarks::default()),
            written: None,
            track: Stream::default(),
            gains: Stream::default(),
            discoveries: Stream::default(),
            views: HourBlocks::default(),
            remarks: HourBlocks::default(),
            waypoints,
        }
    }

    /// In the order in which the page reads them.
    pub(super) fn streams(&self) -> [&[u8]; 6] {
        let Self { track, gains, discoveries, views, remarks, waypoints, .. } = self;
        [track, gains, discoveries, &views.stream, &remarks.stream, &waypoints.stream]
            .map(Stream::bytes)
    }

    /// Copies the claims in sight. None can change from a cell where the explorer has stood before.
    pub(super) fn stand_on(&mut self, position: Position, game: &Game, claims: &mut ClaimChanges) {
        if mem::replace(&mut self.position, position) != position {
            self.waypoints.record(game.hour().0, self.grid.index(position));
        }
        if !self.stood_on.insert(self.grid.index(position)) {
            return;
        }
        game.look(position, |cell| {
            let index = self.grid.index(cell);
            if self.seen.insert(index) {
                self.newly_seen.insert(index);
            }
            if let Some(claim) = game.claim(cell) {
                claims.update(index, claim);
            }
        });
    }

    pub(super) fn record_event(&mut self, hour: Hour, event: Event<'_>) {
        let Remarks { notes, marks } = &mut self.this_turn;
        let has_room = notes.len() + marks.len() < TURN_REMARKS;
        match event {
            Event::Note(note) if has_room => notes.push(text::printable(note, NOTE_CHARS)),
            Event::Mark(Mark { cell, colour, .. }) if has_room => marks.push((
                i64::from(self.start.x) + i64::from(cell.x),
                i64::from(self.start.y) + i64::from(cell.y),
                colour.map(|colour| colour.to_string()),
            )),
            Event::Action(action) => {
                // A failure is recorded as retiring, and the turn before it is what explains it.
                if action != Action::Retire || notes.len() + marks.len() > 0 {
                    self.unwritten_remarks = Some(mem::take(&mut self.this_turn));
                }
                self.retired = (action == Action::Retire).then_some(hour);
            }
            _ => {}
        }
    }

    /// Adds a kept hour to each stream.
    pub(super) fn write(&mut self, gains: &[usize], claims: &ClaimChanges, game: &Game) {
        let here = self.grid.index(self.position);
        let score = claims.cells_owned(self.seat);
        let before = self.written.replace((here, score));
        let (old_cell, old_score) = before.unwrap_or_default();
        self.track.change(old_cell, here);
        self.track.change(old_score, score);

        self.gains.cells(here, gains);
        gains.iter().for_each(|&cell| self.gains.number(claims.distance_number(cell)));
        self.discoveries.cells(here, &self.newly_seen.take());

        let view = (before.is_none() || old_cell != here).then(|| self.view(game));
        self.views.push(view);
        let remarks = self.unwritten_remarks.take();
        self.remarks.push(remarks.and_then(|remarks| serde_json::to_vec(&remarks).ok()));
    }

    /// Sorts the cells in `newly_seen`, which has just been emptied.
    fn view(&mut self, game: &Game) -> Vec<u8> {
        game.look(self.position, |cell| {
            self.newly_seen.insert(self.grid.index(cell));
        });
        let mut view = Stream::default();
        view.cells(self.grid.index(self.position), &self.newly_seen.take());
        view.bytes().to_vec()
    }
}
