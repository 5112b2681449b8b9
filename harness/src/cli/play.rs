//! `explorandum play`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use explorandum_engine::{Game, Map, Position, SetupError, Starts};

use super::Out;
use super::common::{self, Force, LimitFlags, new_path};
use super::repro::{self, ReproCommand};
use super::setting::SettingFlags;
use crate::bot::{Entrant, LogFolder, Player};
use crate::entrant;
use crate::game::{BotPool, GameReport, Observer, Referee, maps, playback};
use crate::os::{self, Console};
use crate::show::human::Human;
use crate::show::picture::{Scene, Screen};
use crate::show::scoreboard;
use crate::show::watch::Watcher;
use crate::util;
use crate::util::atomic::AtomicFile;
use crate::util::{Usage, json, text};

const DEFAULT_FIELD: [&str; 4] = ["pioneer", "frontier", "coast", "flood"];

const EXAMPLES: &str = r#"Examples:
  explorandum play
  explorandum play human frontier
  explorandum play bot.py random --map fjords --range 3 --hours 1000
  explorandum play bob="java -cp out Bob" script:moves.txt --seed 7 --replay game.replay"#;

/// Play one game, and show who claimed what
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Play {
    /// A folder, a zip, a file, a command in quotes, a built-in bot, script:FILE, serial:PATH[@BAUD] or `human` for you, after an optional NAME=
    #[arg(value_name = "BOT", value_hint = clap::ValueHint::FilePath)]
    bots: Vec<String>,
    #[command(flatten)]
    setting: SettingFlags,
    /// The seed for arrival points, ties and the bots' own seeds [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// A land cell to start on; give one for each bot
    #[arg(long, value_name = "X,Y", value_parser = common::parse_position, allow_hyphen_values = true)]
    start: Vec<Position>,
    /// Start all explorers on one arrival point
    #[arg(long, conflicts_with = "start")]
    shared_start: bool,
    /// Draw the game in the terminal as it runs, with keys to pause, step and change speed
    #[arg(long)]
    watch: bool,
    /// Record the game in this file, or - for standard output
    #[arg(long, value_name = "FILE", value_parser = new_path())]
    replay: Option<PathBuf>,
    /// Keep each bot's stderr and the lines it was sent in this folder
    #[arg(long, value_name = "DIR", value_parser = new_path())]
    logs: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    view: super::view::ViewFlags,
}

impl Play {
    pub(super) fn run(mut self, out: &mut Out) -> Result<()> {
        let builder = self.limits.builder(self.setting.map.as_deref());
        let mut entrants: Vec<_> =
            self.bots.iter().map(|bot| entrant::load(bot, &builder)).collect::<Result<_>>()?;
        if entrants.is_empty() {
            entrants = DEFAULT_FIELD.map(Entrant::built_in).into();
        }
        let human = self.human_seat(&entrants)?;
        let map = self.setting.load_map()?;
        let mut game = self.game(&map, entrants.len())?;
        let map_file = self.setting.map.iter().flat_map(|map| maps::sources(map));
        let inputs = entrants.iter().flat_map(Entrant::named_files).chain(map_file);
        let mut outputs = self.force.outputs(inputs).with_json(self.json);
        let logs = LogFolder::new(self.logs.as_deref(), &outputs)?;
        let page_to_show = self.view.prepare(&mut self.replay, &game, &mut outputs)?;
        let replay = self.replay.as_ref().map(|file| outputs.create(file, playback::REPLAY));
        let mut replay = replay.transpose()?;
        common::redirect_if_stdout(replay.as_ref(), out);
        logs.iter().try_for_each(|logs| logs.begin(|_| false))?;
        let secrets: Vec<_> =
            self.setting.map.as_deref().into_iter().chain(self.replay.as_deref()).collect();
        let config = self.limits.limits().config(logs, &entrants, &secrets)?;

        let lineup = &Vec::from_iter(0..entrants.len());
        let referee = Referee { entrants: &entrants, lineup, config: &config };
        let recording = replay.as_mut().map(|file| file as &mut dyn Write);
        let watcher = self.watch.then(|| Watcher::open(self.setting.hours)).transpose()?;
        let mut watcher =
            watcher.map(|mut it| move |game: &Game, bots: &[_]| it.before_turn(game, bots));
        let observer = watcher.as_mut().map(|watcher| watcher as Observer);
        let mut pool = BotPool::new(false);
        if let Some(seat) = human {
            pool.put(seat, Player::in_process(Box::new(Human::open()?)));
        }
        let mut report = referee.play(&mut game, &mut pool, recording, observer)?;
        drop((watcher, pool));
        self.advise(&mut report, &entrants, &map);
        print_result(out, &report, &game, replay, self.json)?;
        if !self.json {
            self.suggest_review(out)?;
        }
        page_to_show.map_or(Ok(()), |page_to_show| page_to_show.show(out))
    }

    fn suggest_review(&self, out: &mut Out) -> io::Result<()> {
        if let Some(file) = self.replay.as_ref().filter(|file| file.is_file()) {
            return writeln!(out, "To learn why: explorandum review {}", os::quote_path(file));
        }
        writeln!(out, "To learn why, add --replay game and run: explorandum review game")
    }

    fn human_seat(&self, entrants: &[Entrant]) -> Result<Option<usize>, Usage> {
        let mut seats = (0..entrants.len()).filter(|&seat| entrants[seat].is_human());
        let Some(seat) = seats.next() else { return Ok(None) };
        let problem = if seats.next().is_some() {
            "a game has one `human`, since two would see through each other's fog"
        } else if self.watch {
            "--watch would lift the fog for `human`; give --view to see the game afterwards"
        } else if !Console::is_available() {
            "`human` is played from the keyboard, in the foreground of a terminal with neither input \
             nor output redirected; to play moves from a file, give script:FILE"
        } else {
            return Ok(Some(seat));
        };
        Err(Usage(problem.into()))
    }

    /// Adds a command that reproduces this game to the fix of each bot that crashed.
    fn advise(&self, report: &mut GameReport, entrants: &[Entrant], map: &Map) {
        let starts = self.start.iter().map(|start| format!("--start {},{}", start.x, start.y));
        let repro = ReproCommand {
            bots: entrants.iter().map(Entrant::as_argument).collect(),
            map: self.setting.map_argument(map),
            range: self.setting.range,
            hours: self.setting.hours,
            seed: report.seed,
            starts: starts.chain(self.shared_start.then(|| "--shared-start".into())).collect(),
            limits: &self.limits,
        };
        for (seat, (player, entrant)) in report.players.iter_mut().zip(entrants).enumerate() {
            let Some(failure) = &mut player.failure else { continue };
            if let (Some(logs), Some(launch)) = (&self.logs, entrant.launch()) {
                let file = format!("{seat}-{}.transcript", text::file_name(&entrant.name("")));
                repro::advise_with_transcript(failure, launch, &logs.join(file));
            } else {
                repro.advise(failure);
            }
        }
    }

    fn game(&self, map: &Map, players: usize) -> Result<Game> {
        let given = self.start.len();
        let starts = match given {
            0 if self.shared_start => Starts::Shared(players),
            0 => Starts::Dealt(players),
            _ if given == players => Starts::Given(&self.start),
            _ => Err(Usage(format!(
                "give --start once for each bot: {players} in all, not {given}"
            )))?,
        };
        let seed = self.seed.map_or_else(util::random_seed, Ok)?;
        Game::new(map, self.setting.range, self.setting.hours, seed, starts).map_err(|error| {
            match error {
                SetupError::StartNotOnLand(_) => {
                    anyhow!(
                        "{error}; give --start a land cell as column,row from 0,0 at the top left"
                    )
                }
                _ => Usage(error.to_string()).into(),
            }
        })
    }
}

/// Saves the replay, and shows the result even if that fails.
pub(super) fn print_result(
    out: &mut Out,
    report: &GameReport,
    game: &Game,
    replay: Option<AtomicFile>,
    json: bool,
) -> Result<()> {
    let saved = replay.map_or(Ok(()), AtomicFile::commit);
    let shown = if json {
        let _ = scoreboard::write_problems(&mut anstream::stderr(), report);
        json::write_line(out, report)
    } else {
        let screen = Screen::of_stdout(report.players.len() + 6);
        scoreboard::write_with_picture(out, report, &Scene::of_game(game), &screen)
    };
    saved.and(shown.map_err(Into::into))
}
