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
    unseen_land = 985,
    unseen_land_factor = 369,
    /// How many meetings it takes to outweigh that guess at the rivals' density.
    prior_meetings = 352,
    /// Ground watched for rivals in an hour, for each visible land cell over the radius.
    watch_rate = 87,

    /// The hazard that a rival gets nearer, for each cell of distance and unit of trail density.
    land_slope = 840,
    /// The hazard that one has been as near already.
    land_tie = 895,
    /// The hazard that a rival has walked a shore, for each of her steps over the island's width.
    shore_traffic = 24,
    /// How far from the nearest possible sighting half of that traffic beats ours, in cells.
    shore_margin = 73,
    shore_slope = 825,

    /// How much rivals bunch together, which leaves other ground free.
    clumping = 80,
    /// The hazard from shore walkers to land that is seen from no nearer than the shore is.
    shore_reach = 162,

    /// What kinds of cell are worth. Known land is 100.
    water = 185,
    mountain = 57,
    guessed_land = 93,
    guessed_water = 104,
    /// Added to water at the first hour, and falling to nothing at the last.
    water_early = 49,
    /// Added to guessed land, for each 8 hours' walk beyond what is known.
    guessed_depth = 7,
    /// How much more cells are worth around her own arrival point, which rivals are unlikely to share.
    home = 43,
    /// The chance that a step into the unknown fails, and more for each share of obstacles seen.
    stumble = 8,
    stumble_obstructed = 7,

    /// How much of the sea, and of the land, is written off where a rival has likely been.
    wake_water = 173,
    wake_land = 80,
    /// How much of that applies to where she is heading.
    wake_ahead = 46,
    /// The distance at which it is halved, in cells.
    wake_length = 13,

    /// How many steps a rival is presumed to go on as she was going, inland and along a shore, and
    /// how many to have come that way.
    foresight = 7,
    foresight_on_shore = 8,
    hindsight = 5,
    hindsight_on_shore = 15,

    /// The hours planned: so many, and a factor of the radius.
    horizon = 44,
    horizon_by_radius = 924,
    /// What an hour's delay takes off a gain, in 4096ths.
    impatience = 200,
    /// How many more steps like its last a plan is credited with.
    momentum = 242,
    /// How far apart paths are kept, in cells for each hour.
    spread = 70,
    /// Below this share of what new ground yields, it makes for a far frontier.
    boredom = 9,
    /// How strongly it leans to a side of its own when it shares a cell with a rival.
    shyness = 117,
}
