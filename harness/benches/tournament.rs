//! How a tournament scales with its jobs and with its games.

mod usage;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use usage::{BINARY, Usage};

/// Plays a whole tournament, standings included.
fn run(bots: &[&str], options: &str) -> Result<Usage> {
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(BINARY);
    command
        .arg("tournament")
        .args(bots)
        .args(options.split(' '))
        .args(["--seed", "1", "--out"])
        .arg(folder.path());
    Usage::of(&mut command)
}

fn speed_up(title: &str, bots: &[&str], rounds: u32) -> Result<()> {
    let seconds =
        |jobs| run(bots, &format!("--rounds {rounds} --jobs {jobs}")).map(|usage| usage.seconds);
    let mut ratios: Vec<_> =
        (0..5).map(|_| Ok(seconds(1)? / seconds(2)?)).collect::<Result<_>>()?;
    ratios.sort_by(f64::total_cmp);
    println!("{title}: 2 jobs are {:.2} times as fast as 1", ratios[2]);
    Ok(())
}

fn bytes_in(path: &Path) -> Result<u64> {
    match path.is_dir() {
        true => fs::read_dir(path)?.map(|entry| bytes_in(&entry?.path())).sum(),
        false => Ok(path.metadata()?.len()),
    }
}

fn write_class(folder: &Path) -> Result<()> {
    let bots = ["frontier", "coast", "sectors", "scouts", "cardinal", "flood", "random"];
    let entry = |n: usize| format!("[[entrant]]\nname='{n}'\ncommand='{}'\n", bots[n % bots.len()]);
    Ok(fs::write(folder.join("roster.toml"), String::from_iter((0..100).map(entry)))?)
}

fn site_for_a_class() -> Result<()> {
    let dir = tempfile::tempdir()?;
    write_class(dir.path())?;
    let run =
        |words: &str| Usage::of(Command::new(BINARY).args(words.split(' ')).current_dir(&dir));
    let settings = "--map fjords --map lakes --range 3,10 --rounds 25 --seed 1";
    let games = run(&format!("tournament --roster roster.toml {settings} --out t"))?.seconds;
    let site = run("standings t --site site")?.seconds;
    let megabytes = bytes_in(&dir.path().join("site"))? as f64 / 1e6;
    println!("a site for 100 entrants and 10,000 games: {site:.1} s, {megabytes:.1} MB");
    println!("which is {:.2} times as long as playing them", site / games);
    Ok(())
}

/// Times adding one entrant, against playing its games in a folder of their own.
fn newcomer_to_a_gauntlet() -> Result<()> {
    let dir = tempfile::tempdir()?;
    write_class(dir.path())?;
    let settings = "--field frontier --field coast --field flood --rounds 25 --seed 1";
    let run = |bots: &str, folder: &str| {
        let mut command = Command::new(BINARY);
        command.arg("tournament").args(settings.split(' ')).args(shell_words::split(bots)?);
        Ok::<_, anyhow::Error>(
            Usage::of(command.args(["--out", folder]).current_dir(&dir))?.seconds,
        )
    };
    run("--roster roster.toml", "t")?;
    let python = Path::new(env!("CARGO_MANIFEST_DIR")).join("starters/python/bot.py");
    for (title, bot) in [("built-in", "scouts".into()), ("python", python.to_string_lossy())] {
        let time = |n: u32| {
            let bot = shell_words::quote(&format!("{title}{n}={bot}")).into_owned();
            Ok([
                run(&format!("--roster roster.toml {bot}"), "t")?,
                run(&bot, &format!("{title}{n}"))?,
            ])
        };
        let mut times: Vec<[f64; 2]> = (0..3).map(time).collect::<Result<_>>()?;
        times.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        let [added, alone] = times[1];
        println!(
            "a {title} newcomer to 100 entrants and 10,000 games: {added:.2} s, which is {:.2} times its games alone",
            added / alone
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    newcomer_to_a_gauntlet()?;
    site_for_a_class()?;
    let served = |bot| shell_words::join([BINARY, "bot", bot]);
    speed_up("built-in bots", &["frontier", "coast", "flood"], 80)?;
    speed_up("subprocess bots", &[&served("frontier"), &served("coast"), &served("flood")], 25)?;
    let play = |games: u32| {
        run(
            &[&served("random"), "random"],
            &format!("--map tiny --hours 10 --jobs 2 --reuse --rounds {}", games / 2),
        )
    };
    let few = play(10_000)?;
    let many = play(100_000)?;
    for (games, Usage { seconds, peak_kib, descriptors }) in [(10_000, &few), (100_000, &many)] {
        println!(
            "{games:>7} games: {seconds:5.1} s, peak memory {peak_kib} KiB, {descriptors} descriptors"
        );
    }
    println!(
        "ten times the games take {:.2} times the memory",
        many.peak_kib as f64 / few.peak_kib as f64
    );
    Ok(())
}
