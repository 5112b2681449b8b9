//! A failure of an entrant's bot, and what the public may be told of it.

use serde::Serialize;

use crate::game::PlayerReport;
use crate::util::text;

/// The words before what a bot or the machine said, in a failure's reason or fix.
const SIGNS_OF_A_QUOTATION: [&str; 6] =
    ["printed `", "sent `", "answered `", "went to stderr", "unplugged", "serial:"];

const MOST_CHARS: usize = 600;

/// Its texts are safe to print.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Mishap {
    pub(crate) game: u64,
    pub(crate) hour: u32,
    pub(crate) status: String,
    pub(crate) reason: String,
    pub(crate) fix: String,
    #[serde(skip)]
    pub(crate) stderr: Vec<String>,
}

impl Mishap {
    pub(crate) fn of(game: u64, player: &PlayerReport) -> Option<Self> {
        let failure = player.failure.as_ref()?;
        let safe = |line: &String| text::printable(line, MOST_CHARS);
        Some(Self {
            game,
            hour: failure.hour,
            status: text::name(&player.status),
            reason: safe(&failure.reason),
            fix: safe(&failure.fix),
            stderr: failure.stderr.iter().map(safe).collect(),
        })
    }

    /// Without a word that the bot wrote, which could be a line of its source or a path.
    pub(crate) fn for_the_public(&self) -> Self {
        let quotes = |text: &str| SIGNS_OF_A_QUOTATION.iter().any(|sign| text.contains(sign));
        let reason = match &self.reason {
            reason if !quotes(reason) => reason.clone(),
            _ if self.status == "invalid" => "gave an answer that is no move".into(),
            _ => "lost its connection".into(),
        };
        let fix = match &self.fix {
            fix if !quotes(fix) && !self.reason.contains("unplugged") => fix.clone(),
            _ => "it gave no answer that the protocol allows; `explorandum check` shows what it wrote, and what to change".into(),
        };
        Self { reason, fix, stderr: Vec::new(), ..self.clone() }
    }
}
