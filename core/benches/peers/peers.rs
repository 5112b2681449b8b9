//! The field-of-view crates, each spared all the work that it can be.

use std::hint::black_box;

use coord_2d::{ICoord, UCoord};
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, FovRestrictive, MapData};
use explorandum_core::Position;
use shadowcast::vision_distance::Circle;
use shadowcast::{Context, InputGrid, VisionDistance};

use crate::ground::{Ground, SIDE};

/// Works out the view from each cell of a walk.
pub(crate) type Peer<'a> = Box<dyn FnMut(&[Position]) + 'a>;

pub(crate) fn all(ground: &Ground, radius: u32) -> [(&'static str, Peer<'_>); 3] {
    [
        ("shadowcast", shadowcast(ground, radius)),
        ("doryen recursive", doryen(ground, radius, FovRecursiveShadowCasting::new(), false)),
        ("doryen restrictive", doryen(ground, radius, FovRestrictive::new(), true)),
    ]
}

/// Calls all beyond the radius a wall. Without that, `shadowcast` scans on to the map's edge.
struct Fence {
    centre: ICoord,
    circle: Circle,
}

impl InputGrid for Fence {
    type Grid = Vec<bool>;
    type Opacity = u8;

    fn size(&self, _: &Vec<bool>) -> UCoord {
        UCoord::new(SIDE as u32, SIDE as u32)
    }

    fn get_opacity(&self, mountains: &Vec<bool>, cell: ICoord) -> u8 {
        let is_mountain = mountains[cell.y as usize * SIDE + cell.x as usize];
        u8::from(is_mountain | !self.circle.in_range(cell - self.centre))
    }
}

/// Its visible cells are only summed, not stored.
fn shadowcast(ground: &Ground, radius: u32) -> Peer<'_> {
    let mut context = Context::default();
    let circle = Circle::new(radius);
    Box::new(move |walk| {
        for from in walk {
            let centre = ICoord::new(from.x, from.y);
            let mut sum = 0;
            let fence = Fence { centre, circle };
            context.for_each_visible(
                centre,
                &fence,
                &ground.mountains,
                circle,
                1u8,
                |cell, _, _| {
                    sum += cell.x ^ cell.y;
                },
            );
            black_box(sum);
        }
    })
}

/// The last view is wiped only for an algorithm that reads it, and only within the radius.
fn doryen(
    ground: &Ground,
    radius: u32,
    mut algorithm: impl FovAlgorithm + 'static,
    reads_its_view: bool,
) -> Peer<'static> {
    let mut map = MapData::new(SIDE, SIDE);
    let radius = radius as usize;
    map.transparent = ground.mountains.iter().map(|is_mountain| !is_mountain).collect();
    Box::new(move |walk| {
        for from in walk {
            let (x, y) = (from.x as usize, from.y as usize);
            if reads_its_view {
                let near = |at: usize| at.saturating_sub(radius)..SIDE.min(at + radius + 1);
                near(y).for_each(|row| map.fov[row * SIDE..][near(x)].fill(false));
            }
            algorithm.compute_fov(&mut map, x, y, radius, true);
            black_box(&map.fov);
        }
    })
}
