//! The numbers that `examples/tune` finds.

macro_rules! tuning {
    ($($(#[$about:meta])* $name:ident = $value:expr,)*) => {
        /// For the tuner alone, and no part of the stable interface. Factors are in 256ths.
        #[doc(hidden)]
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$about])* pub $name: u32,)*
        }

        impl Tuning {
            pub const TUNED: Self = Self { $($name: $value,)* };

            pub fn knobs(&mut self) -> impl Iterator<Item = (&'static str, &mut u32)> {
                [$((stringify!($name), &mut self.$name),)*].into_iter()
            }
        }
    };
}

tuning! {
    /// Land that is presumed to lie beyond an open frontier: so many cells, and a factor of the known.
    unseen_land = 800,
    unseen_land_factor = 128,
    /// How many meetings it takes to outweigh that guess at the rivals' density.
    prior_meetings = 768,
    /// Ground watched for rivals in an hour, for each visible land cell over the radius.
    watch_rate = 100,

    /// The hazard that a rival gets nearer, for each cell of distance and unit of trail density.
    land_slope = 600,
    /// The hazard that one has been as near already.
    land_tie = 256,
    /// The hazard that a rival has walked a shore, for each of her steps over the island's width.
    shore_traffic = 30,
    /// How far from the nearest possible sighting half of that traffic beats ours, in cells.
    shore_margin = 128,
    shore_slope = 400,

    /// What kinds of cell are worth. Known land is 160.
    water = 160,
    mountain = 160,
    guessed_land = 160,
    guessed_water = 160,
    /// The chance that a step into the unknown fails, and more for each share of obstacles seen.
    stumble = 4,
    stumble_obstructed = 30,

    /// How much of the sea, and of the land, is written off where a rival has likely been.
    wake_water = 220,
    wake_land = 80,
    /// How much of that applies to where she is heading.
    wake_ahead = 200,
    /// The distance at which it is halved, in cells.
    wake_length = 25,

    /// The hours planned: so many, and a factor of the radius.
    horizon = 32,
    horizon_by_radius = 400,
    /// What an hour's delay takes off a gain, in 4096ths.
    impatience = 80,
    /// How far apart paths are kept, in cells for each hour.
    spread = 20,
    /// Below this share of what new ground yields, it makes for a far frontier.
    boredom = 30,
    /// How strongly it leans to a side of its own when it shares a cell with a rival.
    shyness = 60,
}
