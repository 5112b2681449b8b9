//! The bot itself: when it plans, when it travels and when it retires.

use explorandum_core::{
    Action, Briefing, Colour, Direction, Hour, Mark, Observation, Offset, Range, Seat,
};

use super::beam::Path;
use super::chart::Chart;
use super::context::Context;
use super::effort::Effort;
use super::frame::{self, Frame};
use super::island::IslandStats;
use super::network::{self, Weights};
use super::planner::{Planner, RatedPlan};
use super::progress::Progress;
use super::rivals::Rivals;
use crate::memory::{Memory, Pool};
use crate::rng::SeededRng;
use crate::search::Slots;
use crate::{Bot, Navigator, Notes, Sought};

/// With nothing new in sight, a plan is followed for this many steps.
const QUIET_STEPS: u32 = 4;

/// Below this share of what new ground yields, in 256ths, the bot heads for a far frontier.
const LOW_YIELD: u32 = 28;

/// How strongly the bot favours a random direction when it shares a cell with a rival.
const SEPARATION_BIAS: i32 = 92;

/// Rivals are close on an island with less land than this for each hour of the game.
const CLOSE_LAND_PER_HOUR: u32 = 16;

/// Rivals also count as close for this long after a shared start.
const RACE_HOURS: u32 = 60;

/// After a failed search for a frontier, the next waits for new ground or for this many hours.
const SEARCH_PAUSE: u32 = 400;

/// The strongest built-in bot. It plans whole paths for the cells that it expects to keep, given
/// how crowded the island seems and where it has seen rivals.
#[derive(Clone, Debug)]
pub struct Pioneer<P, S, W> {
    navigator: Navigator<P, S>,
    workspace: W,
    effort: Effort,
    pub(super) weights: &'static Weights,
    game: State,
}

#[derive(Clone, Debug)]
struct State {
    briefing: Briefing,
    rng: SeededRng,
    island: IslandStats,
    progress: Progress,
    rivals: Rivals,
    path: Path,
    steps_since_plan: u32,
    saw_something_new: bool,
    side_bias: Offset,
    is_travelling: bool,
    next_search: u32,
}

impl State {
    fn new(briefing: Briefing) -> Self {
        Self {
            briefing,
            rng: SeededRng::new(briefing.seed),
            island: IslandStats::default(),
            progress: Progress::default(),
            rivals: Rivals::default(),
            path: Path::default(),
            steps_since_plan: 0,
            saw_something_new: false,
            side_bias: Offset::ZERO,
            is_travelling: false,
            next_search: 0,
        }
    }

    /// Among close rivals far sightings are lost anyway, and a coarse chart would miss the shore.
    fn range_that_counts(&self, now: u32) -> Range {
        let Briefing { range, hours, players, .. } = self.briefing;
        let is_close = self.island.area() / CLOSE_LAND_PER_HOUR < hours.0
            || (self.rivals.stats.at_start && now < RACE_HOURS);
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
        let chart = Chart::new(frame, memory, self.island.explored(self.briefing.range), storage);
        self.island.openness = (256 * chart.frontier / (2 * frame.radius as u32 + 8)).min(256);
        chart
    }

    fn context(&self, observation: &Observation<'_>) -> Context<'_> {
        let Self { briefing, island, rivals, side_bias, .. } = self;
        let here = observation.position;
        let now = observation.hour.0;
        Context { briefing, here, now, island, rivals, side_bias: *side_bias }
    }
}

impl<P: Pool, S: Slots, W: AsMut<[u8]>> Pioneer<P, S, W> {
    /// Creates the bot, with tiles for its [`Memory`], slots for its searches and a workspace of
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
            weights: &network::WEIGHTS,
            game,
        })
    }

    pub(super) fn observe(&mut self, observation: &Observation<'_>) {
        let game = &mut self.game;
        if game.island.observe(self.navigator.memory(), observation) {
            (game.saw_something_new, game.next_search) = (true, 0);
        }
        game.progress.observe(self.navigator.memory(), observation, game.island.extent());
        self.navigator.observe(observation);
        game.rivals.observe(self.navigator.memory(), observation);
        game.saw_something_new |= observation.others.iter().next().is_some();
        // Two pioneers on one cell would otherwise make the same plan, and split its cells.
        let is_crowded =
            observation.others.iter().any(|rival| rival.position == observation.position);
        let side = Direction::N.turned(game.rng.below(8) as i32).offset();
        let strength = if is_crowded { SEPARATION_BIAS } else { 0 };
        game.side_bias = Offset::new(side.x * strength, side.y * strength);
    }

    /// Charts the ground nearby, and calls `work` with the chart and the rest of the workspace.
    pub(super) fn with_chart<T>(
        &mut self,
        observation: &Observation<'_>,
        work: impl FnOnce(&Chart<'_>, &Context<'_>, &Memory<P>, &mut [u8]) -> T,
    ) -> T {
        let Self { navigator, workspace, effort, game, .. } = self;
        let mut storage = workspace.as_mut();
        let chart = game.chart(observation, navigator.memory(), *effort, &mut storage);
        work(&chart, &game.context(observation), navigator.memory(), storage)
    }

    /// Copies the random number generator, so that training does not disturb it.
    pub(super) fn rng(&self) -> SeededRng {
        self.game.rng.clone()
    }

    fn plan(&mut self, observation: &Observation<'_>) -> RatedPlan {
        let (effort, weights, last_path) = (self.effort, self.weights, self.game.path);
        self.with_chart(observation, |chart, context, memory, storage| {
            Planner { chart, context, memory, effort, weights, last_path }.plan(storage)
        })
    }

    /// Chooses between the best plan nearby and a walk to a far place. Returns false if it is time
    /// to retire.
    fn replan(&mut self, observation: &Observation<'_>) -> bool {
        if self.game.progress.is_finished(self.navigator.memory(), observation.hour.0) {
            return false;
        }
        let RatedPlan { plan, relative_yield } = self.plan(observation);
        let game = &mut self.game;
        let now = observation.hour.0;
        (game.path, game.steps_since_plan, game.saw_something_new) = (plan.path, 0, false);
        game.is_travelling &=
            self.navigator.destination().is_some() && relative_yield < 2 * LOW_YIELD;
        if !game.is_travelling && relative_yield < LOW_YIELD && now >= game.next_search {
            let hours = game.briefing.hours.0.saturating_sub(now) / 2;
            game.is_travelling =
                matches!(self.navigator.seek(hours, unknown_neighbours), Sought::Found(_));
            game.next_search = if game.is_travelling { 0 } else { now + SEARCH_PAUSE };
        }
        if !game.is_travelling && plan.score == 0 {
            let unwalked = |memory: &Memory<P>, cell| u32::from(!memory.get(cell).is_walked());
            if !matches!(self.navigator.seek(u32::MAX, unwalked), Sought::Found(_)) {
                self.navigator.roam();
            }
            game.is_travelling = true;
        }
        true
    }

    fn explain(&self, observation: &Observation<'_>, notes: &mut dyn Notes) {
        let game = &self.game;
        let area = self.game.island.area();
        let cells = game.island.expected_cells(&game.briefing);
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
        self.observe(observation);
        let game = &self.game;
        let can_go_on = match game.is_travelling {
            true => self.navigator.destination().is_some(),
            false => game.path.clone().next().is_some_and(|step| observation.around.is_open(step)),
        };
        let steps_until_replan =
            if game.saw_something_new { self.effort.steps_per_plan() } else { QUIET_STEPS };
        if (!can_go_on || game.steps_since_plan >= steps_until_replan) && !self.replan(observation)
        {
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
