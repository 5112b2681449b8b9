//! Plans an attack in the board game RISK, with the search that the bots use.
//!
//! ```sh
//! cargo run --example risk -- bots/examples/risk/position.csv red Ukraine difficulty [FROM]
//! ```

mod board;
mod position;

use std::process::ExitCode;
use std::{env, fs};

use explorandum_bots::search::{Search, Slot};
use position::Garrison;

const USAGE: &str =
    "give POSITION.csv PLAYER TARGET steps|difficulty [FROM]; without FROM the best start is found";

fn main() -> ExitCode {
    let arguments: Vec<_> =
        env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(plan) => println!("{plan}"),
        Err(problem) => {
            eprintln!("error: {problem}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn run(arguments: &[&str]) -> Result<String, String> {
    let [file, player, target, measure, from @ ..] = arguments else { return Err(USAGE.into()) };
    let step_cost: fn(&Garrison) -> u32 = match (*measure, from.len()) {
        ("steps", 0 | 1) => |_| 1,
        // An attacker loses about one army for each defender, and must leave one behind.
        ("difficulty", 0 | 1) => |garrison| garrison.armies.saturating_add(1),
        _ => return Err(USAGE.into()),
    };
    let text = fs::read_to_string(file)
        .map_err(|error| format!("cannot read {file:?} as UTF-8 text: {error}"))?;
    let garrisons = position::parse(&text)?;
    let is_own = |territory: u32| garrisons[territory as usize].owner == player.to_lowercase();

    let target = board::find(target)?;
    let sources = match from.first().filter(|&&from| from != "best") {
        Some(from) => vec![board::find(from)?],
        None => board::territories().filter(|&territory| is_own(territory)).collect(),
    };
    if is_own(target) || !sources.iter().any(|&source| is_own(source)) {
        return Err(format!("an attack goes from a territory of {player:?} to someone else's"));
    }

    let mut slots = [Slot::EMPTY; Slot::needed(42)];
    let attacks = board::Attacks(|territory| !is_own(territory));
    let mut search = Search::new(attacks, |_, to| step_cost(&garrisons[to as usize]), &mut slots);
    sources.into_iter().for_each(|source| search.add_source(source));
    let goal = search.find(|reached| reached.node == target);
    let cost = goal.ok_or("every way there leads through the player's own territories")?.cost;
    let describe = |territory| {
        format!("{} ({})", board::name(territory), garrisons[territory as usize].armies)
    };
    let mut path: Vec<_> = search.path_back(target).map(describe).collect();
    path.reverse();
    Ok(format!("{}\n{measure}: {cost}", path.join(" > ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(arguments: &[&str]) -> Result<String, String> {
        run(&[&["examples/risk/position.csv", "Red"], arguments].concat())
    }

    #[test]
    fn the_board_has_its_83_borders() {
        let borders_of =
            |one| board::territories().filter(|&other| board::borders(one, other)).count();
        assert_eq!(board::territories().map(borders_of).sum::<usize>(), 2 * 83);
    }

    #[test]
    fn the_measure_and_the_start_change_the_plan() {
        let by_steps = "Greenland (14) > Iceland (2) > Scandinavia (12) > Ukraine (3)\nsteps: 3";
        assert_eq!(plan(&["ukraine", "steps", "Greenland"]).unwrap(), by_steps);
        let round = "Greenland (14) > Iceland (2) > Great Britain (1) > Northern Europe (2) > Ukraine (3)\ndifficulty: 12";
        assert_eq!(plan(&["Ukraine", "difficulty", "Greenland"]).unwrap(), round);
        let best =
            "Brazil (9) > North Africa (1) > Southern Europe (2) > Ukraine (3)\ndifficulty: 9";
        assert_eq!(plan(&["Ukraine", "difficulty"]).unwrap(), best);
    }

    #[test]
    fn impossible_attacks_are_refused() {
        assert!(plan(&["Ukraine", "steps", "Argentina"]).unwrap_err().contains("own territories"));
        assert!(plan(&["Peru", "steps"]).unwrap_err().contains("someone else's"));
        assert!(position::parse("Peru, red, 1").err().unwrap().contains("add a line for Alaska"));
    }
}
