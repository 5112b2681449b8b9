//! Compares `pioneer` with another release's, in the same seat of live games against the league.

use explorandum_bots::{Bot, Effort};
use explorandum_core::{Hour, Range};

use crate::islands::{self, Obstacles};
use crate::program::Program;
use crate::rng::{Rng, mix};
use crate::setting::Setting;
use crate::{in_parallel, league};

/// One game's shares of the claimed cells, where 1 is an even split.
struct Case {
    range: u32,
    is_start_shared: bool,
    other_release: f64,
    coast: f64,
    by_effort: Vec<f64>,
}

pub(crate) fn judge(cases: u64, binary: &str, efforts: &[Effort]) {
    let play = |seed: u64, obstacles: Option<Obstacles>| {
        let mut rng = Rng(mix(seed));
        let mut setting = Setting::usual(&mut rng);
        if let Some(obstacles) = obstacles {
            setting.island = islands::obstructed(48, obstacles, &mut rng).unwrap();
            (setting.range, setting.hours, setting.players) =
                (Range::whole(8).unwrap(), Hour(400), 6);
        }
        let share = |bot: Box<dyn Bot>| share(&setting, Rng(rng.0), binary, bot);
        Case {
            range: setting.range.radius(),
            is_start_shared: setting.is_start_shared,
            other_release: share(Box::new(Program::new(binary, "pioneer"))),
            coast: share(league::coast()),
            by_effort: efforts
                .iter()
                .map(|&effort| share(Box::new(league::pioneer(effort))))
                .collect(),
        }
    };
    let usual = in_parallel(0..cases, |seed| play(seed, None));
    report("all", efforts, usual.iter());
    report("range up to 3", efforts, usual.iter().filter(|case| case.range <= 3));
    report("range 5 to 10", efforts, usual.iter().filter(|case| case.range > 3));
    report("shared start", efforts, usual.iter().filter(|case| case.is_start_shared));
    for obstacles in Obstacles::ALL {
        let cases = in_parallel(cases..cases + cases / 25, |seed| play(seed, Some(obstacles)));
        report(&format!("{obstacles:?}"), efforts, cases.iter());
    }
}

/// The same `rng` gives the same rivals.
fn share(setting: &Setting, mut rng: Rng, binary: &str, bot: Box<dyn Bot>) -> f64 {
    let champion = || Box::new(Program::new(binary, "pioneer:effort=1")) as Box<dyn Bot>;
    let rivals = (1..setting.players).map(|_| league::rival(&mut rng, &champion));
    let game = setting.play(&mut Vec::from_iter([bot].into_iter().chain(rivals)), |_, _| {});
    let claimed: u32 = game.scores().iter().sum();
    f64::from(game.scores()[0]) * setting.players as f64 / f64::from(claimed)
}

fn report<'a>(title: &str, efforts: &[Effort], cases: impl Iterator<Item = &'a Case> + Clone) {
    for (index, effort) in efforts.iter().enumerate() {
        let over = |other: fn(&Case) -> f64| {
            let pairs =
                Vec::from_iter(cases.clone().map(|case| (case.by_effort[index], other(case))));
            let (ratio, margin) = ratio(&pairs);
            format!("{ratio:.3} ± {margin:.3}")
        };
        println!(
            "{title:14} {:5} games, effort={}: {} of the other release, {} of coast",
            cases.clone().count(),
            effort.level(),
            over(|case| case.other_release),
            over(|case| case.coast),
        );
    }
}

/// The ratio of two sums, and the half width of its 95% interval.
fn ratio(pairs: &[(f64, f64)]) -> (f64, f64) {
    let below: f64 = pairs.iter().map(|pair| pair.1).sum();
    let ratio = pairs.iter().map(|pair| pair.0).sum::<f64>() / below;
    let squares: f64 = pairs.iter().map(|(one, other)| (one - ratio * other).powi(2)).sum();
    (ratio, 1.96 * squares.sqrt() / below)
}

#[test]
fn only_what_the_pairs_do_not_share_widens_the_interval() {
    assert_eq!(ratio(&[(2.0, 1.0), (6.0, 3.0)]), (2.0, 0.0));
    assert_eq!(ratio(&[(0.0, 1.0), (2.0, 1.0), (2.0, 1.0), (0.0, 1.0)]), (1.0, 0.98));
}
