//! Measures changes to `pioneer` on cases that it was not tuned on.

use std::sync::Mutex;

use crate::case::Case;
use crate::in_parallel;
use crate::variant::Variant;

pub(crate) fn judge(cases: u64, variants: &[String]) {
    let results = Mutex::new(Vec::new());
    in_parallel(cases, |seed| {
        let case = Case::new(seed);
        let share = |changes| {
            let outcome = case.play(&mut Variant::new(changes));
            (outcome.share, outcome.optimism)
        };
        let settings = [""].into_iter().chain(variants.iter().map(String::as_str));
        let (shares, optimisms): (Vec<_>, Vec<_>) = settings.map(share).unzip();
        results.lock().unwrap().push((shares, optimisms[0]));
    });
    let (results, mut optimisms): (Vec<_>, Vec<_>) =
        results.into_inner().unwrap().into_iter().unzip();
    optimisms.sort_by(f64::total_cmp);
    let quartiles = [1, 2, 3]
        .map(|quarter| optimisms.get(quarter * optimisms.len() / 4).copied().unwrap_or(f64::NAN));
    println!("estimate over score, quartiles: {quartiles:.2?}");
    let report = |title: &str, value: &dyn Fn(&Vec<f64>) -> f64| {
        let count = results.len() as f64;
        let mean = results.iter().map(value).sum::<f64>() / count;
        let variance = results.iter().map(|shares| (value(shares) - mean).powi(2)).sum::<f64>()
            / (count - 1.0);
        println!("{mean:+.3} ± {:.3}  {title}", 1.96 * (variance / count).sqrt());
    };
    report("share as tuned", &|shares| shares[0]);
    for (index, variant) in (1..).zip(variants) {
        report(variant, &|shares| shares[index] - shares[0]);
    }
}
