use core::fmt;

use explorandum_core::{Action, Briefing, Mark, Observation};

/// The program that guides one explorer. It is told exactly what the protocol carries.
pub trait Bot {
    /// Forgets any earlier game and gets ready for this one.
    fn begin(&mut self, briefing: &Briefing);

    /// Chooses a move. It is not asked again after [`Action::Retire`].
    fn turn(&mut self, observation: &Observation<'_>, notes: &mut dyn Notes) -> Action;
}

/// Where a bot explains itself. What it writes is kept in the replay, for this turn.
pub trait Notes {
    /// Writes one line of text, from [`format_args!`].
    fn note(&mut self, text: fmt::Arguments<'_>);

    /// Points out a cell.
    fn mark(&mut self, mark: Mark);
}

/// Discards notes without formatting them.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoNotes;

impl Notes for NoNotes {
    fn note(&mut self, _: fmt::Arguments<'_>) {}

    fn mark(&mut self, _: Mark) {}
}
