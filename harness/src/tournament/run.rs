//! The set-up before a run's first game, and the checks after its last.

use std::io::Write;

use anyhow::Result;

use super::Tournament;
use super::snapshots::Prepared;
use super::versions::{BotState, Versions};
use crate::bot::probe::PROBES;
use crate::bot::{self, Entrant, FailureReport, RunConfig};
use crate::entrant::version::{Inventory, Scanner};
use crate::show::scoreboard;
use crate::store::folder::Folder;
use crate::store::game_set::GameSet;
use crate::store::inventory;
use crate::store::manifest::{self, BotRecord, Manifest};
use crate::store::schedule::Schedule;
use crate::util::{text, warn};

/// A locked folder whose manifest is up to date, and bots that are ready to play.
pub(super) struct Run {
    pub(super) folder: Folder,
    pub(super) manifest: Manifest,
    pub(super) schedule: Schedule,
    pub(super) saved: GameSet,
    /// The bots, with the unique names that they have in every game.
    pub(super) entrants: Vec<Entrant>,
    pub(super) config: RunConfig,
    /// Whether the saved reports are out of date. A newcomer alone does not make them so.
    pub(super) reports_are_stale: bool,
    /// Each bot's files at the start of the run. `has_pending` says whether it has games to play.
    inventories: Vec<Option<Inventory>>,
    has_pending: Vec<bool>,
}

impl Tournament {
    pub(super) fn begin(&mut self) -> Result<Run> {
        // Another tournament's folder, or a machine that lacks something, is refused before anything is written.
        let begun = self.stored(Some(self.shard))?;
        self.to_replace(begun.as_ref())?;
        self.check_can_start(begun.is_some())?;
        let builder = self.builder();
        builder.require_all(self.bots.iter().flatten().filter_map(|bot| bot.entry.as_ref()))?;
        self.series.limits.require_sandbox(false)?;
        let mut folder = Folder::lock(&self.folder)?;
        // Another run may have begun the folder in the meantime.
        let stored = self.stored(Some(self.shard))?;
        let replace = self.to_replace(stored.as_ref())?;
        let prepared = self.prepare(stored.as_ref(), &replace, &self.folder, &builder)?;
        let entrants = Self::entrants(&prepared);

        let schedule = self.settings.schedule();
        let mut saved = folder.recover(&self.settings)?;
        let has_played =
            schedule.entrants_in(schedule.games().filter(|&game| saved.contains(game)));
        let mut has_pending = schedule.entrants_in(self.pending(&schedule, &saved));
        let is_new_version =
            |index: usize| prepared[index].as_ref().is_some_and(|it| it.is_new_version);
        let config = self.series.config(&entrants)?;
        let mut own_names = Vec::new();
        for (index, entrant) in entrants.iter().enumerate() {
            let is_tried = (has_pending[index] || is_new_version(index)) && !self.settings.pairs;
            own_names.push(if is_tried { smoke_test(entrant, &config)? } else { entrant.name("") });
        }

        let format = stored.as_ref().map_or(manifest::FORMAT, |stored| stored.format);
        let known = stored.as_ref().map_or(0, |stored| stored.bots.len());
        let had_untrusted = stored.as_ref().is_some_and(Manifest::ran_untrusted);
        let mut manifest = self.manifest(stored, &own_names, &prepared);
        let mut versions =
            Versions::read(&self.folder, format, self.scanner(&entrants), entrants.len())?;
        let mut replaced = Vec::new();
        for (index, (bot, now)) in manifest.bots.iter_mut().zip(&prepared).enumerate() {
            let Some(now) = now else { continue };
            let state = BotState {
                has_played: has_played[index],
                has_pending: has_pending[index],
                replace: replace[index],
            };
            replaced.extend(versions.update(index, bot, now, state).then_some(index));
        }
        if !replaced.is_empty() {
            let is_stale = |game| {
                schedule.has(game)
                    && schedule.pairing(game).lineup.iter().any(|it| replaced.contains(it))
            };
            folder = folder.discard_games(is_stale)?;
            saved = folder.recover(&self.settings)?;
            has_pending = schedule.entrants_in(self.pending(&schedule, &saved));
        }
        if let Some(logs) = &self.series.logs {
            let is_other_shard = |game| schedule.has(game) && !schedule.is_in(self.shard, game);
            logs.begin(|game| !saved.contains(game) && !is_other_shard(game))?;
        }
        manifest.contained = self.is_contained(&manifest, had_untrusted, &has_played, &has_pending);
        let entrants = Self::named(entrants, &manifest);
        let reports_are_stale =
            has_pending[..known].iter().skip(schedule.field()).any(|&busy| busy)
                || !replaced.is_empty()
                || manifest.bots.iter().any(|bot| bot.changed);
        let run = Run {
            folder,
            manifest,
            schedule,
            saved,
            entrants,
            config,
            reports_are_stale,
            inventories: versions.inventories,
            has_pending,
        };
        self.save_versions(&run).map(|()| run)
    }

    /// Syncs the games, and checks whether any bot's files changed during them.
    pub(super) fn finish(&self, run: &mut Run) -> Result<()> {
        run.folder.sync()?;
        let mut scanner = self.scanner(&run.entrants);
        for (index, entrant) in
            run.entrants.iter().enumerate().filter(|(index, _)| run.has_pending[*index])
        {
            let Some((launch, then)) = entrant.launch().zip(run.inventories[index].as_mut()) else {
                continue;
            };
            let now = scanner.inventory(launch);
            if let Some(file) = scanner.change(launch, then, &now) {
                let hint = if launch.folder.is_none() {
                    "; if it does not use that file, give it a folder of its own"
                } else {
                    ""
                };
                warn(format_args!(
                    "{} has changed during the games, in {}{hint}",
                    entrant.name(""),
                    text::path(file.as_ref())
                ));
                run.manifest.bots[index].changed = true;
            }
            *then = now;
        }
        self.save_versions(run)
    }

    /// Writes the manifest before the inventories, so that a kill in between cannot lose a `changed` flag.
    fn save_versions(&self, run: &Run) -> Result<()> {
        run.manifest.write(&self.folder)?;
        inventory::write(&run.inventories, &self.folder)
    }

    fn scanner(&self, entrants: &[Entrant]) -> Scanner {
        let logs = self.series.logs.iter().map(|logs| logs.path.clone());
        Scanner::new(entrants, &Vec::from_iter(self.series.secrets.iter().cloned().chain(logs)))
    }

    /// Returns whether both the saved games and the pending ones are sandboxed.
    fn is_contained(
        &self,
        stored: &Manifest,
        had_untrusted: bool,
        has_played: &[bool],
        has_pending: &[bool],
    ) -> bool {
        let has_untrusted = self.options.roster.is_some();
        let is_now = self.series.limits.covers(has_untrusted);
        match has_played.contains(&true) {
            false => is_now,
            // A gauntlet may begin with your own bots, and get its roster later.
            true if has_untrusted && !had_untrusted => is_now,
            true => stored.contained && (is_now || !has_untrusted || !has_pending.contains(&true)),
        }
    }

    /// Returns the stored manifest, updated with the current settings and a record for each newcomer.
    fn manifest(
        &self,
        stored: Option<Manifest>,
        own_names: &[String],
        prepared: &[Option<Prepared>],
    ) -> Manifest {
        let (contained, predates_containment, labels, mut bots) = stored
            .map(|it| (it.contained, it.predates_containment, it.settings.entrants, it.bots))
            .unwrap_or_default();
        let (field, known) = (self.settings.field.len(), bots.len());
        let names =
            [text::make_unique(&own_names[..field]), text::make_unique(&own_names[field..])]
                .concat();
        let is_renamed =
            |&index: &usize| labels[index - field] != self.settings.entrants[index - field];
        let renamed = (field..known).filter(is_renamed);
        bots.resize_with(prepared.len(), BotRecord::default);
        for index in renamed.chain(known..prepared.len()) {
            let own = if known == 0 { &names[index] } else { &own_names[index] };
            let mut names =
                [own.clone()].into_iter().chain((2..).map(|number| format!("{own}#{number}")));
            let is_free = |name: &String| bots.iter().skip(field).all(|bot| bot.name != *name);
            bots[index].name = names.find(is_free).expect("the numbers have no end");
        }
        for ((record, bot), prepared) in bots.iter_mut().zip(&self.bots).zip(prepared) {
            // The id and lateness must describe the upload that plays.
            let is_current = prepared.as_ref().is_some_and(|it| !it.is_outdated);
            if let Some(entry) =
                bot.as_ref().and_then(|bot| bot.entry.as_ref()).filter(|_| is_current)
            {
                (record.id, record.late) = (entry.id.clone(), entry.late);
            }
        }
        let (settings, invocation) = (self.settings.clone(), self.options.invocation.clone());
        Manifest {
            format: manifest::FORMAT,
            settings,
            shard: self.shard,
            contained,
            predates_containment,
            invocation,
            bots,
        }
    }

    /// Returns the entrants, with a placeholder for each that the command does not name.
    pub(super) fn entrants(prepared: &[Option<Prepared>]) -> Vec<Entrant> {
        let unnamed = || Entrant::absent("", FailureReport::default());
        prepared
            .iter()
            .map(|bot| bot.as_ref().map_or_else(unnamed, |bot| bot.entrant.clone()))
            .collect()
    }

    pub(super) fn named(entrants: Vec<Entrant>, manifest: &Manifest) -> Vec<Entrant> {
        let name = |(index, entrant): (usize, Entrant)| match manifest.bots.get(index) {
            Some(bot) => entrant.with_name(&bot.name),
            None => entrant,
        };
        entrants.into_iter().enumerate().map(name).collect()
    }
}

/// Plays a short game with a bot, warns if it fails or cannot play, and returns the bot's name.
fn smoke_test(entrant: &Entrant, config: &RunConfig) -> Result<String> {
    let verdict = entrant.is_external().then(|| PROBES[0].run(entrant, config)).transpose()?;
    let name = entrant.name(verdict.as_ref().map_or("", |verdict| &verdict.own_name));
    let failure = verdict.as_ref().and_then(|verdict| verdict.failure.as_ref());
    if let Some(failure) = failure {
        bot::check_machine(entrant, failure, config)?;
        warn(format_args!(
            "{name} failed a trial game at hour {}, and is entered anyway",
            failure.hour
        ));
    } else if entrant.absence().is_some() {
        warn(format_args!(
            "{name} cannot play. It keeps its seats, for a corrected bot to take with --replace"
        ));
    }
    if let Some(failure) = failure.or(entrant.absence()) {
        let mut stderr = anstream::stderr().lock();
        let _ = scoreboard::write_failure(&mut stderr, failure).and_then(|()| stderr.flush());
    }
    Ok(name)
}
