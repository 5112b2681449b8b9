//! Puts a finding into words. `tests/engine/sentences.rs` checks each fact against the plain model.

use super::stretch::Stretch;
use super::walk::{Loss, Step};
use super::{Finding, FindingKind, PlayerReview};
use crate::{Fault, Hour, Position, Replay, Seat, Size};

/// The facts behind one finding.
#[derive(Clone, Copy)]
pub(super) struct Evidence {
    pub(super) kind: FindingKind,
    pub(super) cost: f64,
    pub(super) stretch: Stretch,
    /// The cells that the stretch's steps kept.
    pub(super) gained: u32,
    /// A count over the whole game, of hours, steps or cells, and the part of it that matters.
    pub(super) total: u32,
    pub(super) part: u32,
    /// The hour at which the count ends, if that is not the last.
    pub(super) until: u32,
    pub(super) rival: Option<Seat>,
    /// What the stretch's first step lost.
    pub(super) loss: Option<Loss>,
}

impl Evidence {
    pub(super) fn new(kind: FindingKind, cost: f64, stretch: Stretch) -> Self {
        Self {
            kind,
            cost,
            stretch,
            gained: 0,
            total: 0,
            part: 0,
            until: 0,
            rival: None,
            loss: None,
        }
    }

    /// The stretch runs from the arrival of the first of the `steps` to that of the last.
    pub(super) fn of_steps(kind: FindingKind, cost: f64, steps: &[Step]) -> Self {
        use FindingKind::{Outdone, Trailed, UnseenRival};
        let (first, to) = (steps[0], steps[steps.len() - 1].to);
        let stretch = Stretch { from: first.to, to, place: first.position, hours: to - first.to };
        let loss = first.loss.filter(|_| matches!(kind, Trailed | UnseenRival | Outdone));
        let gained = steps.iter().map(|step| step.kept).sum();
        Self { gained, loss, rival: loss.map(|loss| loss.owner), ..Self::new(kind, cost, stretch) }
    }

    pub(super) fn cells(&self) -> u32 {
        self.cost.round() as u32
    }

    pub(super) fn finding(&self, replay: &Replay, seat: Seat, review: &PlayerReview) -> Finding {
        let Stretch { from, to, place, .. } = self.stretch;
        let when =
            if from == to { format!("Hour {from}") } else { format!("Hours {from} to {to}") };
        Finding {
            kind: self.kind,
            cells: self.cells(),
            hours: Hour(from)..Hour(to),
            place,
            rival: self.rival,
            text: format!("{when}: {}", self.sentences(replay, seat, review)),
        }
    }

    fn sentences(&self, replay: &Replay, seat: Seat, review: &PlayerReview) -> String {
        let Self { stretch: Stretch { from, place, hours, .. }, total, part, .. } = *self;
        let site = format!("{place} in the {}", region(place, replay.end().map().size()));
        let rival = self.rival.and_then(|rival| replay.names().nth(rival.index())).unwrap_or("");
        let (spent, gained) = (count(hours, "hour"), count(self.gained, "cell"));
        let cost = format!("cost about {}", count(self.cells(), "cell"));
        let in_all = |what| format!("In the whole game, {} {what} {cost}.", count(total, "hour"));
        let such_steps = format!("In the whole game, such steps {cost}.");
        let (lost, taken) = self.loss.map_or((place, 0), |loss| (loss.cell, loss.hour));
        let cell = if lost == place { "that cell".into() } else { lost.to_string() };
        let (walked, claim) = match taken == from {
            true => (format!("walked near {rival}"), format!("claimed {cell} at hour {taken} too")),
            false => (
                format!("walked where {rival} had been"),
                format!("had held {cell} since hour {taken}"),
            ),
        };
        let held =
            format!("you {walked}, and gained {gained}. When you reached {site}, it {claim}.");

        match self.kind {
            FindingKind::Failed => {
                let how = match replay.outcome().seats()[seat.index()].failure {
                    Some((Fault::Timeout, _)) => "ran out of time",
                    Some((Fault::Crashed, _)) => "crashed",
                    _ => "broke the protocol",
                };
                format!("your bot {how} at {site}. The {spent} that it left unused {cost}.")
            }
            FindingKind::Retired => {
                format!("you retired at {site}. The {spent} that you left unused {cost}.")
            }
            FindingKind::Blocked => format!(
                "from {site} on, you spent {spent} blocked by water or mountain. {}",
                in_all("of blocked steps")
            ),
            FindingKind::Waited => {
                format!("from {site} on, you waited for {spent}. {}", in_all("of waiting"))
            }
            FindingKind::KnownGround => format!(
                "from {site} on, you spent {spent} on cells where you had already stood. {}",
                in_all("on such cells")
            ),
            FindingKind::Trailed => format!("{held} You had seen it before. {such_steps}"),
            FindingKind::UnseenRival => {
                format!(
                    "{held} You did not see it pass, so this is luck or strategy, and no fault."
                )
            }
            FindingKind::Outdone => format!(
                "you had seen {rival} nearby, but left cells to it, and gained {gained}. From {site} \
                 you saw {lost}, which it took at hour {taken}. {such_steps}"
            ),
            FindingKind::ThinGround => format!(
                "from {site} on, many of your steps showed little that was new, and you gained \
                 {gained}. {such_steps}"
            ),
            FindingKind::ShunnedShore => format!(
                "you stayed inland from {site} on. By hour {}, {part} of your {} to new cells had \
                 ended beside water, and in the end you kept {} of water. In the whole \
                 game, staying inland {cost}.",
                self.until,
                count(total, "step"),
                count(review.kept.water, "cell"),
            ),
            FindingKind::BestStretch => {
                format!("your best stretch began at {site}, and gained {gained}.")
            }
            FindingKind::ChiefRival => match self.rival {
                Some(seat) => format!(
                    "you lost most to {rival}: {} that you saw, such as {site}.",
                    count(review.lost_to[seat.index()], "cell")
                ),
                None => format!("you kept every cell that you saw, and ended at {site}."),
            },
            FindingKind::Unclaimed if part > 0 => format!(
                "nobody claimed {}, {part} of them land, such as {site}.",
                count(total, "cell")
            ),
            FindingKind::Unclaimed if total == 0 => {
                format!("every cell was claimed, and you ended at {site}.")
            }
            FindingKind::Unclaimed => format!(
                "all the land was claimed, and all but {} in sight of it. You ended at {site}.",
                count(total, "cell")
            ),
        }
    }
}

impl FindingKind {
    /// Its name in JSON, such as `known_ground`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Retired => "retired",
            Self::Blocked => "blocked",
            Self::Waited => "waited",
            Self::KnownGround => "known_ground",
            Self::Trailed => "trailed",
            Self::ShunnedShore => "shunned_shore",
            Self::Outdone => "outdone",
            Self::ThinGround => "thin_ground",
            Self::BestStretch => "best_stretch",
            Self::ChiefRival => "chief_rival",
            Self::Unclaimed => "unclaimed",
            Self::UnseenRival => "unseen_rival",
        }
    }

    /// What to change in the bot, as a sentence, if this is a fault.
    pub const fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::Failed => "Run `explorandum check` on the bot, or play again with --logs.",
            Self::Retired => "Go on while any cell can be seen from nearer than before.",
            Self::Blocked => "Step only onto a `.` in `around`.",
            Self::Waited => "A wait shows nothing new, so take a step.",
            Self::KnownGround => {
                "Remember where you have stood, and take routes that cross new cells."
            }
            Self::Trailed => {
                "Keep away from a rival in `others`, and off the ground that it came from."
            }
            Self::ShunnedShore => {
                "Walk beside the water early: it scores as land does, and the first there keeps it."
            }
            Self::Outdone => {
                "When a rival is in sight, first get nearer to the cells that it could reach."
            }
            Self::ThinGround => "Head for open, unseen ground, and leave room between passes.",
            Self::BestStretch | Self::ChiefRival | Self::Unclaimed | Self::UnseenRival => {
                return None;
            }
        })
    }
}

fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn region(place: Position, size: Size) -> &'static str {
    const NAMES: [[&str; 3]; 3] = [
        ["north-west", "north", "north-east"],
        ["west", "middle", "east"],
        ["south-west", "south", "south-east"],
    ];
    let third = |at: i32, side: u32| (3 * (2 * at + 1) / (2 * side as i32)).clamp(0, 2) as usize;
    NAMES[third(place.y, size.height())][third(place.x, size.width())]
}
