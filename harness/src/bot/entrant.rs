//! Resolves a `BOT` argument.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use explorandum_engine::{Action, Builtin, BuiltinError, Fault, Script};

use super::{command, script};
use crate::bot::serial::Device;
use crate::bot::{Failure, FailureReport, Player, Session, serial};
use crate::os::{self, Containment, Launch, Scope, Scratch};
use crate::util::{Usage, inform, text};

pub(crate) const HUMAN: &str = "human";
pub(crate) const ONLY_IN_PLAY: &str = "`human` plays one game at a time from the keyboard, so only `explorandum \
    play human` seats one; tournaments and the other commands take bots";

/// A bot that has been resolved and can be started.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    /// The name from `NAME=`.
    given_name: Option<String>,
    /// The name of the bot's file or program.
    default_name: String,
    argument: String,
    pub(crate) program: Program,
    /// The temporary folder that the bot runs in, which is removed when the last clone is dropped.
    _temp_dir: Option<Arc<Scratch>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Program {
    Builtin(Builtin),
    Script {
        file: PathBuf,
        moves: Arc<[Action]>,
    },
    Command(Launch),
    Serial(Arc<Device>),
    /// The keyboard player. Only `play` accepts it, and supplies the [`Player`].
    Human,
    /// A bot that could not be found or built. It fails every game at hour 0.
    Absent(Arc<FailureReport>),
}

impl Entrant {
    fn new(
        given_name: Option<String>,
        default_name: &str,
        argument: &str,
        program: Program,
    ) -> Self {
        let (default_name, argument) = (default_name.into(), argument.into());
        Self { given_name, default_name, argument, program, _temp_dir: None }
    }

    pub(crate) fn parse(argument: &str) -> Result<Self> {
        Self::parse_or_human(argument)?.reject_human()
    }

    pub(crate) fn reject_human(self) -> Result<Self> {
        ensure!(!self.is_human(), Usage(ONLY_IN_PLAY.into()));
        Ok(self)
    }

    pub(crate) fn absent(name: &str, why: FailureReport) -> Self {
        Self::new(Some(name.into()), name, name, Program::Absent(why.into()))
    }

    pub(crate) fn absence(&self) -> Option<&FailureReport> {
        match &self.program {
            Program::Absent(why) => Some(why),
            _ => None,
        }
    }

    pub(crate) fn is_human(&self) -> bool {
        matches!(self.program, Program::Human)
    }

    /// Splits the optional `NAME=` off a `BOT` argument.
    pub(crate) fn split(argument: &str) -> (Option<String>, &str) {
        match argument.split_once('=') {
            Some((name, bot))
                if is_name(name) && (Path::new(bot).exists() || !Path::new(argument).exists()) =>
            {
                (Some(text::name(name)), bot)
            }
            _ => (None, argument),
        }
    }

    pub(crate) fn parse_or_human(argument: &str) -> Result<Self> {
        let (given_name, bot) = Self::split(argument);
        let entrant = Self::resolve(given_name.clone(), bot, None);
        let is_variable =
            given_name.is_some_and(|name| name == name.to_uppercase()) && bot.contains(' ');
        entrant.map_err(|error| match is_variable {
            true => anyhow!(
                "{error:#}. NAME= names a bot; to set a variable, begin the command with `env`"
            ),
            false => error,
        })
    }

    /// Returns a built-in bot, ignoring any file of the same name.
    pub(crate) fn built_in(name: &str) -> Self {
        let program = Program::Builtin(name.parse().expect("the default bots are built in"));
        Self::new(None, name, name, program)
    }

    /// Resolves `bot`, whose paths are relative to `folder`, its working directory.
    pub(crate) fn resolve(
        given_name: Option<String>,
        bot: &str,
        folder: Option<&Path>,
    ) -> Result<Self> {
        ensure!(
            !bot.trim().is_empty(),
            "a bot is empty; give a file, a command or a built-in bot's name"
        );
        let base = folder.unwrap_or(Path::new(""));
        let bot = if base.join(bot).exists() { bot } else { bot.trim() };
        let launch = |words| Program::Command(Launch::new(words, folder));
        let (default_name, program) = if let Some(file) = after_prefix(bot, "script:") {
            (
                text::stem(file.as_ref()),
                Program::Script { moves: script::read(&base.join(file))?, file: base.join(file) },
            )
        } else if let Some(address) = after_prefix(bot, "serial:") {
            let (name, device) = serial::open(address, base)?;
            (name, Program::Serial(device))
        } else if means_file(bot, base) {
            (text::stem(bot.as_ref()), launch(command::for_file(bot, base)?))
        } else if bot.eq_ignore_ascii_case(HUMAN) {
            (HUMAN.into(), Program::Human)
        } else if let Some(builtin) = builtin(bot)? {
            (builtin.name().into(), Program::Builtin(builtin))
        } else {
            let words = command::for_line(bot, base)?;
            (command::name(&words, base), launch(words))
        };
        Ok(Self::new(given_name, &default_name, &os::with_slashes(bot), program))
    }

    /// Returns the name to show: `NAME=`, or else `own_name` from `ready`, or else the default.
    pub(crate) fn name(&self, own_name: &str) -> String {
        let own_name = Some(text::name(own_name)).filter(|name| !name.is_empty());
        let given_name = self.given_name.clone();
        given_name.or(own_name).unwrap_or_else(|| self.default_name.clone())
    }

    /// Returns the text that identifies this entrant when a tournament is resumed.
    pub(crate) fn label(&self) -> &str {
        self.given_name.as_deref().unwrap_or(&self.argument)
    }

    /// Returns the `BOT` argument that selects this entrant.
    pub(crate) fn as_argument(&self) -> String {
        let name = self.given_name.iter().map(|name| format!("{name}="));
        name.chain([self.argument.clone()]).collect()
    }

    pub(crate) fn with_name(self, name: &str) -> Self {
        Self { given_name: Some(text::printable(name, 50)), ..self }
    }

    /// Replaces the names with those from the argument that named the bot's folder.
    pub(crate) fn with_names(
        self,
        given_name: Option<String>,
        default_name: &str,
        argument: &str,
    ) -> Self {
        Self { given_name, default_name: default_name.into(), argument: argument.into(), ..self }
    }

    pub(crate) fn with_temp_dir(self, home: Scratch) -> Self {
        Self { _temp_dir: Some(home.into()), ..self }
    }

    pub(crate) fn with_scope(mut self, scope: Scope) -> Self {
        if let Program::Command(launch) = &mut self.program {
            launch.scope = scope;
        }
        self
    }

    /// Makes a built-in bot or a script run as a subprocess, through `explorandum bot`.
    pub(crate) fn into_external(self) -> Result<Self> {
        let served = match &self.program {
            Program::Command(_) | Program::Serial(_) | Program::Human | Program::Absent(_) => {
                return Ok(self);
            }
            Program::Builtin(builtin) => builtin.to_string(),
            Program::Script { file, .. } => format!("script:{}", file.display()),
        };
        let own_program =
            std::env::current_exe().context("cannot find the harness's own program")?;
        let words = vec![own_program.to_string_lossy().into(), "bot".into(), served];
        Ok(Self { program: Program::Command(Launch::new(words, None)), ..self })
    }

    pub(crate) fn launch(&self) -> Option<&Launch> {
        match &self.program {
            Program::Command(launch) => Some(launch),
            _ => None,
        }
    }

    pub(crate) fn device(&self) -> Option<&Arc<Device>> {
        match &self.program {
            Program::Serial(device) => Some(device),
            _ => None,
        }
    }

    pub(crate) fn is_external(&self) -> bool {
        matches!(self.program, Program::Command(_) | Program::Serial(_))
    }

    pub(crate) fn script_file(&self) -> Option<&Path> {
        match &self.program {
            Program::Script { file, .. } => Some(file),
            _ => None,
        }
    }

    /// Returns the existing files that the bot's argument names.
    pub(crate) fn named_files(&self) -> Vec<PathBuf> {
        let in_command = self.launch().into_iter().flat_map(Launch::named_paths);
        in_command.filter(|path| path.is_file()).chain(self.script_file().map(Into::into)).collect()
    }

    /// Starts the bot. For a serial device, this blocks until no other game is using it.
    pub(crate) fn start(&self, containment: &Containment) -> Result<Player> {
        Ok(match &self.program {
            Program::Builtin(builtin) => Player::in_process(builtin.create()),
            Program::Script { moves, .. } => {
                Player::in_process(Box::new(Script::new(moves.clone())))
            }
            Program::Command(launch) => {
                Player::External(Session::spawn(launch, containment)?.into())
            }
            Program::Serial(device) => Player::External(Session::attach(device).into()),
            Program::Absent(why) => {
                Player::Absent(Failure { fault: Fault::Crashed, report: FailureReport::clone(why) })
            }
            Program::Human => bail!(ONLY_IN_PLAY),
        })
    }
}

fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// Returns whether `bot` names a file. A file shadows a built-in bot only if it can be run.
fn means_file(bot: &str, folder: &Path) -> bool {
    let path = folder.join(bot);
    if !path.is_file() || bot.parse::<Builtin>().is_err() {
        return path.is_file();
    }
    let is_runnable = os::is_executable(&path) || os::Shebang::of(&path).is_some();
    if is_runnable {
        inform(format_args!(
            "the file {0} plays; for the built-in bot write `{bot}:`",
            text::path(&path)
        ));
    }
    is_runnable
}

fn is_name(text: &str) -> bool {
    let is_allowed = |ch: char| ch.is_ascii_alphanumeric() || "_.-".contains(ch);
    !text.is_empty() && text.chars().all(is_allowed)
}

/// Parses a built-in bot. An unknown name is `None`, and a bad setting is an error.
fn builtin(text: &str) -> Result<Option<Builtin>> {
    match text.parse() {
        Err(BuiltinError::Name(_)) => Ok(None),
        parsed => Ok(Some(parsed?)),
    }
}
