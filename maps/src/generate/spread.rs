//! Spaces points along a coast.

use super::point::Point;

/// Picks each point as far as possible from the earlier ones. Symmetric pairs are adjacent.
pub(super) fn scattered(coast: &[Point], first: Point, count: usize, in_pairs: bool) -> Vec<Point> {
    let mut gaps = vec![i64::MAX; coast.len()];
    let mut points = Vec::new();
    let mut next = first;
    while points.len() < count {
        points.push(next);
        for (gap, &at) in gaps.iter_mut().zip(coast) {
            *gap = (at - next).length_squared().min(*gap);
        }
        let farthest = coast.iter().zip(&gaps).max_by_key(|&(_, gap)| gap);
        let awaits_twin = in_pairs && points.len() % 2 == 1;
        next = if awaits_twin { -next } else { farthest.map_or(next, |(&at, _)| at) };
    }
    points
}

/// Moves each point to the middle of its stretch of coast, which evens them out and draws them off
/// the tips of capes. Stretches do not overlap, so the points stay distinct.
pub(super) fn settled(coast: &[Point], points: &[Point]) -> Vec<Point> {
    let mut stretches = vec![Vec::new(); points.len()];
    for &at in coast {
        if let Some(owner) = sole_nearest(points, at) {
            stretches[owner].push(at);
        }
    }
    stretches.iter().filter_map(|stretch| middle(stretch)).collect()
}

fn sole_nearest(points: &[Point], at: Point) -> Option<usize> {
    let gaps = points.iter().map(|&point| (point - at).length_squared());
    let least = gaps.clone().min()?;
    let mut nearest = gaps.enumerate().filter(|&(_, gap)| gap == least);
    nearest.next().filter(|_| nearest.next().is_none()).map(|(index, _)| index)
}

fn middle(stretch: &[Point]) -> Option<Point> {
    let mean = stretch.iter().copied().reduce(|sum, at| sum + at)?.scaled(1, stretch.len() as i64);
    stretch.iter().copied().min_by_key(|&at| (at - mean).length_squared())
}
