//! The strongest built-in bot. `docs/strategies.md` says how it thinks.
//!
//! For each plan, [`chart`] lays out the ground nearby, [`clues`] gathers what [`census`], [`rivals`]
//! and [`survey`] know of each cell, and the [`network`] turns that into the [`odds`] of keeping it.
//! Then [`beam`] looks for the path whose [`outlooks`] add the most.

mod beam;
mod census;
mod chart;
mod clues;
mod effort;
mod frame;
pub mod lesson;
mod network;
mod odds;
mod outlooks;
mod presume;
mod rivals;
mod survey;
mod transform;

use explorandum_core::{
    Action, Briefing, Colour, Direction, Hour, Mark, Observation, Offset, Range, Seat,
};

use crate::dice::Dice;
use crate::memory::{Memory, Pool};
use crate::search::Slots;
use crate::{Bot, Navigator, Notes, Sought};
use beam::{Beam, Path, Plan};
use census::Census;
use chart::Chart;
pub use effort::Effort;
use frame::Frame;
use odds::Odds;
use outlooks::Outlooks;
use rivals::Rivals;

/// With nothing new in sight, a plan is followed for this many steps.
const QUIET_STEPS: u32 = 4;

/// Below this share of what new ground yields, in 256ths, it makes for a far frontier.
const BOREDOM: u32 = 28;

/// How strongly it leans to a side of its own when it shares a cell with a rival.
const SHYNESS: i32 = 92;

/// Rivals are close on an island with less land than this for each hour of the game.
const CLOSE_LAND_AN_HOUR: u32 = 16;

/// They are close for this long after a shared start, too.
const RACE_HOURS: u32 = 60;

/// After a vain search for a frontier, the next waits for new ground or for this many hours.
const SEARCH_PAUSE: u32 = 400;

/// Plans whole paths for the cells that it expects to keep, given how crowded the island seems and
/// where it has seen rivals.
#[derive(Clone, Debug)]
pub struct Pioneer<P, S, W> {
    navigator: Navigator<P, S>,
    workspace: W,
    effort: Effort,
    weights: &'static [i16],
    game: State,
}

#[derive(Clone, Debug)]
struct State {
    briefing: Briefing,
    dice: Dice,
    census: Census,
    rivals: Rivals,
    path: Path,
    steps_since_plan: u32,
    has_news: bool,
    leaning: Offset,
    is_travelling: bool,
    next_search: u32,
}

/// All that goes into a plan besides the chart.
struct Situation<'a> {
    briefing: &'a Briefing,
    here: Offset,
    now: u32,
    census: &'a Census,
    rivals: &'a Rivals,
    /// Cells this way are worth a little more, in 256ths at the chart's edge.
    leaning: Offset,
    weights: &'a [i16],
}

/// A plan, and how its score compares with walking over new ground, in 256ths.
struct Prospect {
    plan: Plan,
    richness: u32,
}

impl State {
    fn new(briefing: Briefing) -> Self {
        Self {
            briefing,
            dice: Dice::new(briefing.seed),
            census: Census::default(),
            rivals: Rivals::default(),
            path: Path::default(),
            steps_since_plan: 0,
            has_news: false,
            leaning: Offset::ZERO,
            is_travelling: false,
            next_search: 0,
        }
    }

    /// Among close rivals far sightings are lost anyway, and a coarse chart would miss the shore.
    fn range_that_counts(&self, now: u32) -> Range {
        let Briefing { range, hours, players, .. } = self.briefing;
        let is_close = self.census.area() / CLOSE_LAND_AN_HOUR < hours.0
            || (self.rivals.met.at_start && now < RACE_HOURS);
        let finest = Range::whole(frame::MAX_RADIUS as u32).unwrap_or(range);
        if is_close && players > 1 { range.min(finest) } else { range }
    }

    fn chart<'a>(
        &mut self,
        observation: &Observation<'_>,
        memory: &Memory<impl Pool>,
        effort: Effort,
        storage: &mut &'a mut [u8],
    ) -> Chart<'a> {
        let now = observation.hour.0;
        let range = self.range_that_counts(now);
        let hours = effort.horizon(range).min(self.briefing.hours.0.saturating_sub(now));
        let frame = Frame::new(observation.position, range, hours, effort.max_side());
        let chart = Chart::new(frame, memory, storage);
        self.census.openness = (256 * chart.frontier() / (2 * frame.radius as u32 + 8)).min(256);
        chart
    }

    fn situation<'a>(&'a self, observation: &Observation<'_>, weights: &'a [i16]) -> Situation<'a> {
        let Self { briefing, census, rivals, leaning, .. } = self;
        let here = observation.position;
        let now = observation.hour.0;
        Situation { briefing, here, now, census, rivals, leaning: *leaning, weights }
    }
}

impl<P: Pool, S: Slots, W: AsMut<[u8]>> Pioneer<P, S, W> {
    /// The bot, with tiles for its [`Memory`], slots for its searches and a workspace of
    /// [`Effort::workspace_needed`] bytes.
    pub fn new(
        effort: Effort,
        pool: P,
        slots: S,
        mut workspace: W,
    ) -> Result<Self, WorkspaceError> {
        if workspace.as_mut().len() < effort.workspace_needed() {
            return Err(WorkspaceError);
        }
        let game = State::new(Briefing::new(Seat::FIRST, 1, Range::MAX, Hour(0), 0));
        Ok(Self {
            navigator: Navigator::new(pool, slots),
            workspace,
            effort,
            weights: network::WEIGHTS,
            game,
        })
    }

    fn take_in(&mut self, observation: &Observation<'_>) {
        let game = &mut self.game;
        if game.census.observe(self.navigator.memory(), observation) {
            (game.has_news, game.next_search) = (true, 0);
        }
        self.navigator.observe(observation);
        game.rivals.observe(self.navigator.memory(), observation);
        game.has_news |= observation.others.iter().next().is_some();
        // Two of a kind on one cell would otherwise make the same plan, and halve it.
        let is_crowded =
            observation.others.iter().any(|rival| rival.position == observation.position);
        let side = Direction::N.turned(game.dice.roll(8) as i32).offset();
        let shyness = if is_crowded { SHYNESS } else { 0 };
        game.leaning = Offset::new(side.x * shyness, side.y * shyness);
    }

    fn think(&mut self, observation: &Observation<'_>) -> Prospect {
        let Self { navigator, workspace, effort, weights, game } = self;
        let storage = &mut workspace.as_mut();
        let chart = game.chart(observation, navigator.memory(), *effort, storage);
        let odds = Odds::new(&chart, &game.situation(observation, weights), storage);
        let frame = chart.frame;
        let (holdings, rest) =
            storage.split_at_mut(beam::RING * effort.width() * (frame.area() + outlooks::OVERHANG));
        let mut beam = Beam {
            chart: &chart,
            memory: navigator.memory(),
            outlooks: Outlooks::new(&chart, &odds, rest),
            holdings,
            width: effort.width(),
            incumbent: game.path,
            horizon: effort.horizon(frame.range),
        };
        let plan = beam.search(observation.position);
        // A step over new land sees one cell at each distance to either side.
        let across = (-frame.radius..=frame.radius)
            .map(|side| odds.fresh.worth(16 * side.unsigned_abs() as u8));
        let fresh =
            across.map(u32::from).sum::<u32>() * 16 * (frame.hours / 2) / frame.stride as u32;
        Prospect { plan, richness: (u64::from(plan.score) * 256 / u64::from(fresh.max(1))) as u32 }
    }

    /// Chooses between the best plan nearby and a walk to a far place. False if there is neither.
    fn replan(&mut self, observation: &Observation<'_>) -> bool {
        let Prospect { plan, richness } = self.think(observation);
        let game = &mut self.game;
        let now = observation.hour.0;
        (game.path, game.steps_since_plan, game.has_news) = (plan.path, 0, false);
        game.is_travelling &= self.navigator.destination().is_some() && richness < 2 * BOREDOM;
        if !game.is_travelling && richness < BOREDOM && now >= game.next_search {
            let hours = game.briefing.hours.0.saturating_sub(now) / 2;
            game.is_travelling =
                matches!(self.navigator.seek(hours, unknown_neighbours), Sought::Found(_));
            game.next_search = if game.is_travelling { 0 } else { now + SEARCH_PAUSE };
        }
        if !game.is_travelling && plan.score == 0 {
            match self
                .navigator
                .seek(u32::MAX, |memory, cell| u32::from(!memory.get(cell).is_walked()))
            {
                Sought::Found(_) => {}
                Sought::Nowhere if !self.navigator.memory().has_forgotten() => return false,
                Sought::Nowhere | Sought::TooFar => self.navigator.roam(),
            }
            game.is_travelling = true;
        }
        true
    }

    fn explain(&self, observation: &Observation<'_>, notes: &mut dyn Notes) {
        let game = &self.game;
        let area = self.game.census.area();
        let cells = game.census.expected_cells(&game.briefing);
        notes.note(format_args!("expects to keep {cells} cells, on an island of perhaps {area}"));
        if let Some(far) = self.navigator.destination().filter(|_| game.is_travelling) {
            return notes.mark(Mark::new(far, Some(Colour([255, 0, 0]))));
        }
        let mut cell = observation.position;
        for step in game.path {
            cell = cell + step.offset();
            notes.mark(Mark::new(cell, None));
        }
    }
}

/// The workspace is smaller than [`Effort::workspace_needed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the workspace is smaller than the effort needs")]
#[non_exhaustive]
pub struct WorkspaceError;

fn unknown_neighbours(memory: &Memory<impl Pool>, cell: Offset) -> u32 {
    Direction::ALL.iter().filter(|to| memory.get(cell + to.offset()).terrain().is_none()).count()
        as u32
}

impl<P: Pool, S: Slots, W: AsMut<[u8]>> Bot for Pioneer<P, S, W> {
    fn begin(&mut self, briefing: &Briefing) {
        self.navigator.begin(briefing);
        self.game = State::new(*briefing);
    }

    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action {
        self.take_in(observation);
        let game = &self.game;
        let can_go_on = match game.is_travelling {
            true => self.navigator.destination().is_some(),
            false => game.path.clone().next().is_some_and(|step| observation.around.is_open(step)),
        };
        let patience = if game.has_news { self.effort.steps_a_plan() } else { QUIET_STEPS };
        if (!can_go_on || game.steps_since_plan >= patience) && !self.replan(observation) {
            return Action::Retire;
        }
        self.explain(observation, notes);
        self.game.steps_since_plan += 1;
        match self
            .game
            .path
            .next()
            .filter(|&step| !self.game.is_travelling && observation.around.is_open(step))
        {
            Some(step) => Action::Step(step),
            None => {
                self.game.path = Path::default();
                self.navigator.step(observation)
            }
        }
    }
}
