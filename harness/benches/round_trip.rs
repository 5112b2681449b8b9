//! Times one turn with a trivial subprocess bot at range 3, against a bare round trip of the same
//! bytes over pipes to the same bot. On Linux it also times a turn and a start in each sandbox.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const TURNS: usize = 50_000;
const PAIRS: usize = 15;

/// Walks a square, so that every turn is a real observation.
fn trivial_bot() -> io::Result<()> {
    let mut moves = ["move E\n", "move S\n", "move W\n", "move N\n"].into_iter().cycle();
    let mut input = io::stdin().lock();
    let mut output = io::stdout().lock();
    let mut line = Vec::new();
    while input.read_until(b'\n', &mut line)? > 0 {
        let answer = match line[0] {
            b'h' => "ready\n",
            b't' => moves.next().unwrap_or_default(),
            _ => "",
        };
        output.write_all(answer.as_bytes())?;
        line.clear();
    }
    Ok(())
}

/// Returns the seconds of a whole `explorandum play`.
fn play(turns: usize, options: &[&str]) -> Result<f64> {
    play_with(harness(), turns, options)
}

fn harness() -> Command {
    Command::new(env!("CARGO_BIN_EXE_explorandum"))
}

fn play_with(mut command: Command, turns: usize, options: &[&str]) -> Result<f64> {
    let bot = shell_words::join([&*env::current_exe()?.to_string_lossy(), "--bot"]);
    command.args(["play", &format!("bot={bot}"), "--hours", &(2 * turns).to_string()]);
    command.args("--range 3 --map haven --start 12,12 --json".split(' ')).args(options);
    let started = Instant::now();
    let output = command.output()?;
    let seconds = started.elapsed().as_secs_f64();
    let player = &serde_json::from_slice::<serde_json::Value>(&output.stdout)?["players"][0];
    ensure!(player["moves"] == turns && player["blocked"] == 0, "the game went wrong: {player}");
    Ok(seconds)
}

/// Returns the seconds of the turns alone, with a blocking write and a blocking read for each.
fn bare(transcript: &str) -> Result<f64> {
    let mut bot = Command::new(env::current_exe()?);
    let mut bot = bot.arg("--bot").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut to_bot = bot.stdin.take().context("no stdin")?;
    let mut from_bot = BufReader::new(bot.stdout.take().context("no stdout")?);
    let (lines, mut answer): (Vec<_>, _) = (transcript.split_inclusive('\n').collect(), Vec::new());
    let mut exchange = |line: &&str| {
        answer.clear();
        to_bot
            .write_all(line.as_bytes())
            .and_then(|()| from_bot.read_until(b'\n', &mut answer))
            .map(drop)
    };
    exchange(&lines[0])?;
    let started = Instant::now();
    lines[1..=TURNS].iter().try_for_each(exchange)?;
    let seconds = started.elapsed().as_secs_f64();
    drop(to_bot);
    bot.wait()?;
    Ok(seconds)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn report(placement: &str, transcript: &str) -> Result<()> {
    // A game of no turns gives the cost of starting and ending.
    let round = |_| Ok([play(TURNS, &[])?, play(0, &[])?, bare(transcript)?]);
    let rounds: Vec<_> = (0..PAIRS).map(round).collect::<Result<_>>()?;
    let of_each =
        |figure: fn([f64; 3]) -> f64| median(rounds.iter().copied().map(figure).collect());
    let ours = of_each(|[whole, idle, _]| (whole - idle) * 1e6 / TURNS as f64);
    let bare = of_each(|[_, _, bare]| bare * 1e6 / TURNS as f64);
    let ratio = of_each(|[whole, idle, bare]| (whole - idle) / bare);
    let whole = of_each(|[whole, _, bare]| whole / bare);
    println!(
        "{placement:<12} turn {ours:5.2} µs   bare pipes {bare:5.2} µs   ratio {ratio:.2}   whole command {whole:.2}"
    );
    Ok(())
}

/// Returns the seconds that each further game of no turns adds to a tournament with one entrant.
#[cfg(target_os = "linux")]
fn start(harness: &dyn Fn() -> Command, is_contained: bool) -> Result<f64> {
    const GAMES: u32 = 200;
    let dir = tempfile::tempdir()?;
    fs::create_dir(dir.path().join("a"))?;
    fs::copy(env::current_exe()?, dir.path().join("a/bot"))?;
    fs::write(
        dir.path().join("roster"),
        "[[entrant]]\nname='a'\nfolder='a'\ncommand='./bot --bot'",
    )?;
    let seconds = |rounds: u32| -> Result<f64> {
        let mut command = harness();
        command.args("tournament --roster roster --hours 0 --jobs 1 --replays none".split(' '));
        command.args([format!("--rounds={rounds}"), format!("--out={rounds}")]);
        command.args((!is_contained).then_some("--no-sandbox")).current_dir(dir.path());
        let started = Instant::now();
        ensure!(command.output()?.status.success(), "the tournament went wrong");
        Ok(started.elapsed().as_secs_f64())
    };
    Ok((seconds(GAMES + 1)? - seconds(1)?) / f64::from(GAMES))
}

/// Times both sandboxes. An empty `PATH` hides bubblewrap, which selects Landlock.
#[cfg(target_os = "linux")]
fn report_sandboxes() -> Result<()> {
    let without_path = || {
        let mut command = harness();
        command.env("PATH", "");
        command
    };
    ensure!(which::which("bwrap").is_ok(), "install bubblewrap, to time it too");
    for (name, harness) in
        [("bubblewrap", &harness as &dyn Fn() -> Command), ("Landlock", &without_path)]
    {
        let turn = |options: &[&str]| -> Result<f64> {
            Ok(play_with(harness(), TURNS, options)? - play_with(harness(), 0, options)?)
        };
        let ratio = |options: &[&str]| -> Result<f64> {
            let round = |_| Ok(turn(&[options, &["--sandbox"]].concat())? / turn(options)?);
            Ok(median((0..PAIRS).map(round).collect::<Result<_>>()?))
        };
        let starts = (0..3).map(|_| Ok([start(harness, true)?, start(harness, false)?]));
        let starts: Vec<_> = starts.collect::<Result<_>>()?;
        let [inside, outside] =
            [0, 1].map(|side| 1e3 * median(starts.iter().map(|it| it[side]).collect()));
        println!(
            "{name:<12} turn over an uncontained one {:.2}, with --game-ms {:.2}   start {inside:.1} ms against {outside:.1}",
            ratio(&[])?,
            ratio(&["--game-ms", "1000000"])?
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    if env::args().any(|argument| argument == "--bot") {
        return Ok(trivial_bot()?);
    }
    let logs = tempfile::tempdir()?;
    play(TURNS, &["--logs", &logs.path().to_string_lossy()])?;
    let transcript = fs::read_to_string(logs.path().join("0-bot.transcript"))?;
    report("any core", &transcript)?;
    #[cfg(target_os = "linux")]
    {
        report_sandboxes()?;
        let mut one_core = rustix::thread::CpuSet::new();
        one_core.set(rustix::thread::sched_getcpu());
        rustix::thread::sched_setaffinity(None, &one_core)?;
        report("one core", &transcript)?;
    }
    Ok(())
}
