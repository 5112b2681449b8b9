use explorandum_core::{Action, Direction, Observation, Offset, Position, Range, Seat, Terrain};

use crate::{Ledger, World};

/// One explorer.
#[derive(Clone, Debug)]
pub struct Walker {
    /// The explorer's cell.
    pub position: Position,
    /// The number of finished moves.
    pub moves: u32,
    /// The number of blocked moves.
    pub blocked: u32,
    /// The hour of the next arrival, and its step.
    arrival: Option<(u32, Offset)>,
}

/// What an explorer was told before a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields of the protocol's turn line")]
pub struct Turn {
    pub hour: u32,
    pub seat: Seat,
    pub position: Offset,
    pub around: [Terrain; 8],
    pub view: Vec<(Offset, Terrain)>,
    pub others: Vec<(Seat, Offset)>,
}

impl Turn {
    /// What the engine told `seat`, in the model's form.
    pub fn observed(seat: Seat, observation: &Observation<'_>) -> Self {
        let mut view: Vec<_> = observation.view.cells().collect();
        view.sort_by_key(|(cell, _)| (cell.y, cell.x));
        Self {
            hour: observation.hour.0,
            seat,
            position: observation.position,
            around: Direction::ALL.map(|direction| observation.around.get(direction)),
            view,
            others: observation.others.iter().map(|rival| (rival.seat, rival.position)).collect(),
        }
    }
}

/// A finished game.
#[derive(Clone, Debug)]
pub struct Game {
    /// Every turn, with its answer.
    pub turns: Vec<(Turn, Action)>,
    /// The explorers at the end.
    pub walkers: Vec<Walker>,
    /// Every sighting.
    pub ledger: Ledger,
}

impl Game {
    /// Plays hour by hour, taking each move from `choose`.
    pub fn play(
        world: &World,
        range: Range,
        hours: u32,
        starts: &[Position],
        mut choose: impl FnMut(&Turn) -> Action,
    ) -> Self {
        let land =
            |&position| Walker { position, moves: 0, blocked: 0, arrival: Some((0, Offset::ZERO)) };
        let mut walkers: Vec<_> = starts.iter().map(land).collect();
        let mut turns = Vec::new();
        let mut ledger = Ledger::default();
        for hour in 0..=hours {
            let arrives =
                |(seat, walker): (Seat, &mut Walker)| walker.arrive(hour, world).then_some(seat);
            let arrived: Vec<_> = Seat::all().zip(&mut walkers).filter_map(arrives).collect();
            for seat in arrived {
                let here = walkers[seat.index()].position;
                let visible = world.visible(here, range);
                ledger.record(hour, seat, here, &visible);
                if hour == hours {
                    continue;
                }
                let start = starts[seat.index()];
                let others = Seat::all().zip(&walkers).filter(|&(other, walker)| {
                    other != seat && visible.contains(&(walker.position - here))
                });
                let turn = Turn {
                    hour,
                    seat,
                    position: here - start,
                    around: Direction::ALL.map(|to| world.terrain(here + step(to))),
                    view: visible.iter().map(|&cell| (cell, world.terrain(here + cell))).collect(),
                    others: others
                        .map(|(other, walker)| (other, walker.position - start))
                        .collect(),
                };
                let action = choose(&turn);
                walkers[seat.index()].set_out(hour, action);
                turns.push((turn, action));
            }
        }
        Self { turns, walkers, ledger }
    }
}

impl Walker {
    fn set_out(&mut self, hour: u32, action: Action) {
        self.arrival = match action {
            Action::Step(to) => Some((hour + if to.name().len() == 1 { 2 } else { 3 }, step(to))),
            Action::Wait => Some((hour + 1, Offset::ZERO)),
            Action::Retire => None,
        };
    }

    fn arrive(&mut self, hour: u32, world: &World) -> bool {
        let Some((_, step)) = self.arrival.filter(|&(due, _)| due == hour) else { return false };
        self.moves += u32::from(hour > 0);
        match world.terrain(self.position + step) {
            Terrain::Land => self.position = self.position + step,
            _ => self.blocked += 1,
        }
        true
    }
}

pub(crate) fn step(direction: Direction) -> Offset {
    let has = |letter| i32::from(direction.name().contains(letter));
    Offset::new(has('E') - has('W'), has('S') - has('N'))
}
