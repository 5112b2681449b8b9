//! Groups an entrant's failures by kind, and redacts them for public pages.

use serde::Serialize;

use crate::game::PlayerReport;
use crate::util::text;

/// Text that shows that a failure's reason or fix quotes the bot or the machine.
const QUOTE_MARKERS: [&str; 6] =
    ["printed `", "sent `", "answered `", "went to stderr", "unplugged", "serial:"];

const MAX_CHARS: usize = 600;
/// These limits are for one entrant.
const MAX_KINDS: usize = 20;
const MAX_EXAMPLES: usize = 40;
const MAX_LISTED_GAMES: usize = 200;

/// All the failures of one entrant.
#[derive(Clone, Default)]
pub(super) struct Failures {
    /// The kinds, in the order of their first games.
    pub(super) kinds: Vec<FailureKind>,
}

/// A group of failures that are the same after redaction.
#[derive(Clone)]
pub(super) struct FailureKind {
    key: String,
    pub(super) count: u64,
    /// The game and the hour of the earliest failures.
    pub(super) listed: Vec<(u64, u32)>,
    /// One example per distinct exception or output, in game order. There is at least one.
    pub(super) examples: Vec<Example>,
}

#[derive(Clone)]
pub(super) struct Example {
    key: String,
    pub(super) count: u64,
    pub(super) first: FailureSummary,
}

impl Failures {
    pub(super) fn first(&self) -> Option<&FailureSummary> {
        self.kinds.first().map(FailureKind::first)
    }

    pub(super) fn count(&self) -> u64 {
        self.kinds.iter().map(|kind| kind.count).sum()
    }

    /// Adds a player's failure, if any. Past `MAX_KINDS`, it joins the last kind with the same status.
    pub(super) fn add(&mut self, game: u64, player: &PlayerReport) {
        let Some(failure) = FailureSummary::of(game, player) else { return };
        let public = failure.redacted();
        let key = without_hours(&format!("{}\n{}", public.reason, public.fix));
        let has_space =
            self.kinds.iter().map(|kind| kind.examples.len()).sum::<usize>() < MAX_EXAMPLES;
        let is_full = self.kinds.len() >= MAX_KINDS;
        let is_alike = |kind: &FailureKind| is_full && kind.first().status == failure.status;
        let known = self.kinds.iter().position(|kind| kind.key == key);
        let index = known.or(self.kinds.iter().rposition(is_alike)).unwrap_or_else(|| {
            self.kinds.push(FailureKind {
                key,
                count: 0,
                listed: Vec::new(),
                examples: Vec::new(),
            });
            self.kinds.len() - 1
        });
        self.kinds[index].add(failure, has_space);
        self.kinds.sort_by_key(|kind| kind.first().game);
    }
}

impl FailureKind {
    pub(super) fn first(&self) -> &FailureSummary {
        &self.examples[0].first
    }

    fn add(&mut self, failure: FailureSummary, has_space: bool) {
        let when = (failure.game, failure.hour);
        let place = self.listed.partition_point(|&other| other < when);
        self.count += 1;
        self.listed.insert(place, when);
        self.listed.truncate(MAX_LISTED_GAMES);
        let key = failure.cause();
        if let Some(example) = self.examples.iter_mut().find(|example| example.key == key) {
            example.count += 1;
            if failure.game < example.first.game {
                example.first = failure;
            }
        } else if has_space || place == 0 {
            if !has_space {
                self.examples.pop();
            }
            self.examples.push(Example { key, count: 1, first: failure });
        }
        self.examples.sort_by_key(|example| example.first.game);
    }
}

fn without_hours(text: &str) -> String {
    text.split("hour ").map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

/// Removes the numbers and quoted strings from a message, since they differ from game to game.
fn without_values(line: &str) -> String {
    let unquoted = line.split(['\'', '"']).step_by(2).flat_map(str::chars);
    unquoted.filter(|symbol| !symbol.is_ascii_digit() && *symbol != '-').collect()
}

/// One failure in a tournament. Its strings are safe to print.
#[derive(Clone, Debug, Serialize)]
pub(super) struct FailureSummary {
    pub(super) game: u64,
    pub(super) hour: u32,
    pub(super) status: String,
    pub(super) reason: String,
    pub(super) fix: String,
    #[serde(skip)]
    pub(super) stderr: Vec<String>,
}

impl FailureSummary {
    pub(super) fn of(game: u64, player: &PlayerReport) -> Option<Self> {
        let failure = player.failure.as_ref()?;
        let safe = |line: &String| text::printable(line, MAX_CHARS);
        Some(Self {
            game,
            hour: failure.hour,
            status: text::name(&player.status),
            reason: safe(&failure.reason),
            fix: safe(&failure.fix),
            stderr: failure.stderr.iter().map(safe).collect(),
        })
    }

    /// Returns a key that is equal for failures from the same bug: the stack trace, or the last
    /// line of stderr.
    fn cause(&self) -> String {
        let is_frame = |line: &String| line.starts_with(' ');
        let names_an_error = |line: &String| {
            ["error", "exception", "panic"].iter().any(|word| line.to_lowercase().contains(word))
        };
        let start = self.stderr.iter().position(|line| is_frame(line) || names_an_error(line));
        let trace = self.stderr[start.unwrap_or(self.stderr.len().saturating_sub(1))..].iter();
        let trace =
            trace.map(|line| if is_frame(line) { line.clone() } else { without_values(line) });
        Vec::from_iter([without_hours(&self.reason), self.fix.clone()].into_iter().chain(trace))
            .join("\n")
    }

    /// Returns the failure without any output of the bot, which could reveal its source or a path.
    pub(super) fn redacted(&self) -> Self {
        let quotes = |text: &str| QUOTE_MARKERS.iter().any(|sign| text.contains(sign));
        let reason = match &self.reason {
            reason if !quotes(reason) => reason.clone(),
            _ if self.status == "invalid" => "gave an answer that is not a move".into(),
            _ => "lost its connection".into(),
        };
        let fix = match &self.fix {
            fix if !quotes(fix) && !self.reason.contains("unplugged") => fix.clone(),
            _ => "it gave no answer that the protocol allows; `explorandum check` shows what it wrote, and what to change".into(),
        };
        Self { reason, fix, stderr: Vec::new(), ..self.clone() }
    }
}
