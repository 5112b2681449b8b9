//! An entrant's advice in the terminal.

use std::io::{self, Write};

use super::advice::{Advice, Figure, GameResult, PHASE_HEADINGS, SettingResult};
use crate::report::games::Setting;
use crate::report::percent;
use crate::show::prose;
use crate::show::table::{self, Column};
use crate::util::text;

impl Advice {
    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}: {}", self.name, self.standing())?;
        self.caveats.iter().try_for_each(|caveat| prose::write(out, "", caveat))?;
        if let Some(failure) = &self.never_moved {
            prose::write(out, "", &format!("It never made a move: it {}.", failure.reason))?;
            return prose::write(out, "", &format!("Fix: {}.", failure.fix));
        } else if self.games == 0 {
            return Ok(());
        }
        prose::write(out, "", &self.sources())?;
        if self.reviewed > 0 {
            self.write_habits(out)?;
        }
        writeln!(out, "\nWeakest settings")?;
        let columns = ["Range", "Hours", "Games", "You", "Field"].map(Column::Right);
        let rows = Vec::from_iter(self.weakest_settings.iter().map(SettingResult::cells));
        table::write(out, &[&[Column::Left("Map")], &columns[..]].concat(), &rows)?;
        writeln!(out, "\nWorst games, by your score against the mean in each")?;
        self.worst_games.iter().try_for_each(|game| game.write(out))
    }

    /// The entrant's row of the standings, in words.
    fn standing(&self) -> String {
        let score = format!("{} over {}", percent(self.mean), text::count(self.games, "game"));
        match self.rank {
            Some(rank) => format!("rank {rank} of {}, {score}", self.entrants),
            None if self.games > 0 => format!("no rank yet, {score}"),
            None => "no game yet".into(),
        }
    }

    /// Which games it could use.
    fn sources(&self) -> String {
        let Self { games, reviewed, unusable, .. } = *self;
        let spoilt = match unusable {
            0 => String::new(),
            _ => format!(
                " {} could not be used, being damaged or of another game.",
                text::count(unusable, "replay")
            ),
        };
        match reviewed {
            _ if reviewed == games => format!("All {games} of them were reviewed."),
            _ => format!(
                "Scores come from all of them, and habits from the {reviewed} with a replay.{spoilt} \
                 For more, play the tournament into a new folder with --replays all."
            ),
        }
    }

    fn write_habits(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "\n{}", self.heading())?;
        self.why_no_habit().iter().try_for_each(|why| prose::write(out, "  ", why))?;
        for (number, habit) in (1..).zip(&self.habits) {
            prose::write(
                out,
                &format!("  {number}. "),
                &format!("{} {}", habit.text, habit.advice),
            )?;
        }
        if let Some(phase) = self.weakest_phase() {
            writeln!(out)?;
            prose::write(out, "", &phase)?;
            let [quarter, land, sea] = PHASE_HEADINGS;
            let columns = [Column::Left(quarter), Column::Right(land), Column::Right(sea)];
            table::write(out, &columns, &self.phase_rows())?;
        }
        writeln!(out)?;
        let columns = [Column::Left("In a mean game"), Column::Right("You"), Column::Right("They")];
        table::write(out, &columns, &Vec::from_iter(self.measures.iter().map(Figure::cells)))
    }
}

impl Figure {
    pub(crate) fn cells(&self) -> Vec<String> {
        vec![self.label.into(), percent(self.share), self.leaders_share.map_or("-".into(), percent)]
    }
}

impl SettingResult {
    fn cells(&self) -> Vec<String> {
        let Setting { map, range, hours, .. } = &self.setting;
        let games = self.games.to_string();
        vec![
            map.clone(),
            range.to_string(),
            hours.to_string(),
            games,
            percent(self.mean),
            percent(self.field),
        ]
    }
}

impl GameResult {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { game, setting: Setting { map, range, hours, .. }, status, .. } = self;
        let failure =
            if status == crate::game::STATUS_OK { String::new() } else { format!(", {status}") };
        writeln!(
            out,
            "Game {game}, on {map} at range {range} for {hours} hours: {} against a mean of {}{failure}",
            percent(self.score),
            percent(self.field)
        )?;
        if self.commands.is_empty() {
            writeln!(
                out,
                "  Add --game {game} --replay {game}.replay to the tournament's command, and then:"
            )?;
            writeln!(out, "  explorandum review {game}.replay --seat {}", self.seat)?;
        }
        self.commands.iter().try_for_each(|command| writeln!(out, "  {command}"))
    }
}
