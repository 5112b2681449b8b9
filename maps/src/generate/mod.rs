//! Makes islands from seeds.
//!
//! A style paints the terrain, `join` makes the land one piece, and `arrivals` spreads arrival
//! points along its coast. All arithmetic is in integers, so that every platform agrees. A recipe
//! must always give the same map: to draw different islands, add a style.

mod arrivals;
mod canvas;
mod join;
mod noise;
mod pattern;
mod point;
mod recipe;
mod regions;
mod rng;
mod sea;
mod spread;
mod style;
mod styles;

use self::canvas::Canvas;
pub use self::pattern::RecipePattern;
pub use self::recipe::{Recipe, RecipeError};
use self::rng::SeededRng;
pub use self::style::Style;
use crate::Island;

fn island(style: Style, size: u32, seed: u64, is_symmetric: bool) -> Island {
    let mut rng = SeededRng::new(seed, style as u32);
    // Only a tiny island can have too little shore, and rarely, so a retry soon succeeds.
    loop {
        let mut canvas = Canvas::new(size as usize, is_symmetric);
        styles::paint(style, &mut canvas, &mut rng);
        join::join_land(&mut canvas, &mut rng);
        if let Some(points) = arrivals::choose(&canvas, &mut rng) {
            return canvas.pack(&points);
        }
    }
}
