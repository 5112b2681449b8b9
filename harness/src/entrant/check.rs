//! `check --roster`: builds and probes every entrant, and writes a report for each.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use super::{Builder, Entry, Snapshot};
use crate::bot::probe::{self, Setting, Verdict};
use crate::bot::{self, FailureReport, MissingProgram};
use crate::os::Scratch;
use crate::show::verdicts;

const UNCHECKED: &str = "was not checked, since the organiser's machine lacks a program";

/// One entrant's report. Its strings are safe to print, and name no path outside the entrant's folder.
#[derive(Serialize)]
pub(crate) struct CheckReport {
    name: String,
    pub(crate) passed: bool,
    /// The reason why the bot could not be probed.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<FailureReport>,
    probes: Vec<Verdict>,
}

impl CheckReport {
    pub(crate) fn of(entry: &Entry, builder: &Builder, whole_game: &Setting) -> Result<Self> {
        Self::probe(entry, builder, whole_game).or_else(|error| {
            let fix = error.downcast::<MissingProgram>()?.message;
            let failure = Some(FailureReport::new(UNCHECKED, &fix, Vec::new()));
            Ok(Self { name: entry.name.clone(), passed: false, failure, probes: Vec::new() })
        })
    }

    fn probe(entry: &Entry, builder: &Builder, whole_game: &Setting) -> Result<Self> {
        let scratch = Scratch::new()?;
        builder.require_all([entry].into_iter())?;
        let snapshot = Snapshot::make(entry, &scratch.path().join("snapshot"), builder)?;
        let entrant = snapshot.entrant(entry)?.into_external()?;
        let failure = entrant.absence().cloned();
        let mut probes = Vec::new();
        if failure.is_none() {
            let config = builder.config(&entrant)?;
            probes = probe::run_all(&entrant, &config, whole_game, |verdict, _| {
                // The map may be the organiser's secret.
                let Setting { range, hours, .. } = whole_game;
                let advice = format!(
                    "to repeat the crash for a debugger, begin with \
                     `explorandum check . --range {range} --hours {hours}` in the bot's folder"
                );
                let Some(failure) = &mut verdict.failure else { return Ok(()) };
                failure.advise_debugging(&advice);
                bot::check_machine(&entrant, failure, &config)
            })?;
        }
        let passed = failure.is_none() && probes.iter().all(|verdict| verdict.passed);
        Ok(Self { name: entry.name.clone(), passed, failure, probes })
    }

    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "== {}", self.name)?;
        if let Some(FailureReport { fix, .. }) =
            self.failure.as_ref().filter(|it| it.reason == UNCHECKED)
        {
            writeln!(out, "Not checked, through no fault of the bot. For the organiser: {fix}.")?;
        } else if let Some(failure @ FailureReport { reason, fix, .. }) = &self.failure {
            writeln!(out, "Your bot cannot play, because it {reason}.{}", failure.quoted_stderr())?;
            if !fix.starts_with(super::entry::ASK_THE_ORGANISER) {
                writeln!(out, "  Fix: {fix}.")?;
            }
        } else if self.passed {
            writeln!(out, "Your bot is ready: it passed all {} probes.", self.probes.len())?;
        } else if self.probes[0].passed {
            writeln!(out, "Your bot plays an ordinary game, but would fail in some others.")?;
        } else {
            writeln!(out, "Your bot cannot play an ordinary game.")?;
        }
        for (index, verdict) in self.probes.iter().enumerate() {
            if !verdict.passed {
                verdicts::write_result(out, verdict)?;
            }
            verdicts::write_advice(out, verdict, &self.probes[..index])?;
        }
        writeln!(out)?;
        out.flush()
    }
}
