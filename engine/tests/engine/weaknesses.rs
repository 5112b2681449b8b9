//! Bots with one planted weakness, and what the review tells them first.

use std::collections::{HashMap, HashSet, VecDeque};

use explorandum_engine::*;

/// `frontier`, but for its weakness.
struct Flawed {
    weakness: FindingKind,
    sound: Box<dyn Bot>,
    hours: u32,
    turns: u32,
    known: HashMap<Offset, Terrain>,
    stood_on: HashSet<Offset>,
    /// The steps that it has yet to take before it thinks again.
    errand: Vec<Direction>,
    latest: Vec<Direction>,
    rivals_trail: VecDeque<Offset>,
}

impl Flawed {
    fn is_near_water(&self, cell: Offset, reach: i32) -> bool {
        let around =
            (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Offset::new(x, y)));
        around.into_iter().any(|step| self.known.get(&(cell + step)) == Some(&Terrain::Water))
    }

    /// The first step to the nearest goal.
    fn toward(&self, from: Offset, is_goal: impl Fn(Offset) -> bool) -> Option<Action> {
        let mut reached = HashSet::from([from]);
        let mut queue = VecDeque::from([(from, None)]);
        while let Some((cell, first)) = queue.pop_front() {
            if first.is_some() && is_goal(cell) {
                return first.map(Action::Step);
            }
            for way in Direction::ORTHOGONAL.into_iter().chain(Direction::ALL) {
                let next = cell + way.offset();
                if self.known.get(&next) == Some(&Terrain::Land) && reached.insert(next) {
                    queue.push_back((next, first.or(Some(way))));
                }
            }
        }
        None
    }

    fn slip(&mut self, seen: &Observation<'_>) -> Option<Action> {
        match self.weakness {
            FindingKind::Retired => (4 * seen.hour.0 >= self.hours).then_some(Action::Retire),
            FindingKind::Blocked => {
                let wall = Direction::ALL.into_iter().find(|&way| !seen.around.is_open(way));
                wall.filter(|_| !self.turns.is_multiple_of(4)).map(Action::Step)
            }
            FindingKind::KnownGround => {
                if self.latest.len() == 6 {
                    let back = self.latest.iter().map(|way| way.turned(4));
                    self.errand = self.latest.iter().rev().copied().chain(back).collect();
                    self.latest.clear();
                }
                self.errand.pop().map(Action::Step)
            }
            FindingKind::ShunnedShore => {
                let is_new = |cell: Offset| {
                    let near = Direction::ALL.iter().map(|way| cell + way.offset());
                    !near.chain([cell]).any(|cell| self.stood_on.contains(&cell))
                };
                let is_inland = |cell| !self.is_near_water(cell, 2);
                let unwalked = |cell| is_inland(cell) && !self.stood_on.contains(&cell);
                self.toward(seen.position, |cell| is_new(cell) && is_inland(cell))
                    .or_else(|| self.toward(seen.position, unwalked))
            }
            _ => {
                let leader = seen.others.iter().find(|rival| rival.seat.index() == 1);
                self.rivals_trail.extend(leader.map(|rival| rival.position));
                self.rivals_trail.retain(|&cell| cell != seen.position);
                let goal = *self.rivals_trail.front()?;
                self.toward(seen.position, |cell| cell == goal)
            }
        }
    }
}

impl Bot for Flawed {
    fn begin(&mut self, briefing: &Briefing) {
        self.sound.begin(briefing);
    }

    fn turn(&mut self, seen: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        self.turns += 1;
        self.stood_on.insert(seen.position);
        self.known.extend(seen.view.cells().map(|(cell, terrain)| (seen.position + cell, terrain)));
        let sound = self.sound.turn(seen, notes);
        self.slip(seen).unwrap_or_else(|| {
            if let Action::Step(way) = sound {
                self.latest.push(way);
            }
            sound
        })
    }
}

fn first_finding(weakness: FindingKind, map: &Map, range: u32, seed: u64) -> Finding {
    let hours = 300;
    let range = Range::whole(range).unwrap();
    let dealt = Game::new(map, range, Hour(hours), seed, Starts::Dealt(3)).unwrap();
    let mut starts = Vec::from_iter(dealt.explorers().iter().map(|explorer| explorer.start));
    if weakness == FindingKind::Trailed {
        starts[0] = starts[1];
    }
    let mut game = Game::new(map, range, Hour(hours), seed, Starts::Given(&starts)).unwrap();
    let builtin = |name| Builtin::create_named(name).unwrap();
    let flawed = Flawed {
        weakness,
        sound: builtin("frontier"),
        hours,
        turns: 0,
        known: HashMap::new(),
        stood_on: HashSet::new(),
        errand: Vec::new(),
        latest: Vec::new(),
        rivals_trail: VecDeque::new(),
    };
    let mut bots: [Box<dyn Bot>; 3] = [Box::new(flawed), builtin("coast"), builtin("frontier")];
    bots.iter_mut().zip(game.briefings()).for_each(|(bot, briefing)| bot.begin(briefing));
    let mut recorder = Recorder::new(Vec::new(), &game, ["flawed", "coast", "frontier"]).unwrap();
    while let Some((seat, observation)) = game.turn() {
        let action = bots[seat.index()].turn(&observation, &mut NoNotes);
        recorder.submit(&mut game, action).unwrap();
    }
    let review = Replay::from_bytes(recorder.finish(&game).unwrap()).unwrap().review();
    review.players[0].findings[0].clone()
}

/// The rules were written on the bundled maps, and not on these. The weakness is not always the
/// worst thing that happens to the bot in a game.
#[test]
fn a_planted_weakness_is_the_first_finding() {
    let styles = ["isles", "lakes", "coast", "ranges"];
    let recipes = styles
        .iter()
        .flat_map(|style| (201..204).map(move |seed| format!("gen:{style},size=64,seed={seed}")));
    let maps = Vec::from_iter(recipes.map(|recipe| Map::load(recipe).unwrap()));
    let games = Vec::from_iter(maps.iter().flat_map(|map| [2, 3, 5, 8].map(|range| (map, range))));
    for weakness in [
        FindingKind::Blocked,
        FindingKind::ShunnedShore,
        FindingKind::Trailed,
        FindingKind::KnownGround,
        FindingKind::Retired,
    ] {
        let found = games
            .iter()
            .zip(1..)
            .map(|(&(map, range), seed)| first_finding(weakness, map, range, seed));
        let right = found.filter(|finding| finding.kind == weakness).count();
        println!("{weakness:?} is first in {right} of {} games", games.len());
        assert!(right >= 47);
    }
}
