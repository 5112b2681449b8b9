//! A scriptable bot for the tests, on any system. It runs the `;`-separated steps in the file that
//! has its own name with the extension `.steps`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

fn main() -> io::Result<()> {
    let own_name = env::args().next().expect("it has a name");
    let steps = fs::read_to_string(Path::new(&own_name).with_extension("steps"))?;
    steps.split(';').try_for_each(take)
}

fn take(step: &str) -> io::Result<()> {
    let (verb, rest) = step.trim().split_once(' ').unwrap_or((step.trim(), ""));
    let number = || rest.parse::<i64>().expect("a number");
    match verb {
        "say" => println!("{rest}"),
        "complain" => eprintln!("{rest}"),
        "arguments" => eprintln!("{:?}", Vec::from_iter(env::args().skip(1))),
        "count" => eprintln!("{} lines", io::stdin().lines().count()),
        "sleep" => thread::sleep(Duration::from_millis(number() as u64)),
        "exit" => process::exit(number() as i32),
        "append" => writeln!(File::options().append(true).create(true).open(rest)?)?,
        "remove" => fs::remove_file(rest)?,
        "await" => {
            while !Path::new(rest).exists() {
                thread::sleep(Duration::from_millis(5));
            }
        }
        // The lock lasts as long as the process, so a test can tell whether that is alive.
        "hold" => {
            let file = Box::leak(Box::new(File::create(rest)?));
            file.lock()?;
        }
        "start" => _ = Command::new(rest).spawn()?,
        "eat" => {
            let _meal = std::hint::black_box(vec![1_u8; (number() as usize) << 20]);
            thread::sleep(Duration::from_secs(1));
        }
        "times" => {
            let (count, step) = rest.split_once(' ').expect("a count and a step");
            (0..count.parse::<u64>().expect("a count")).try_for_each(|_| take(step))?;
        }
        // Answers `hello`, and each turn with the rest of the step, for ever or for one game.
        "play" | "once" => {
            for line in io::stdin().lines() {
                match line?.split(' ').next() {
                    Some("hello") => println!("ready"),
                    Some("turn") => rest.split(',').try_for_each(take)?,
                    Some("end") if verb == "once" => break,
                    _ => {}
                }
            }
        }
        _ => panic!("there is no step `{verb}`"),
    }
    io::stdout().flush()
}
