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
    unseen_land = 1052,
    unseen_land_factor = 282,

    /// The hazard that a rival gets nearer, for each cell of distance and unit of trail density.
    land_slope = 904,
    /// The hazard that one has been as near already.
    land_tie = 596,
    /// The hazard that a rival has walked a shore, for each of her steps over the island's width.
    shore_traffic = 29,
    /// How far from the nearest possible sighting half of that traffic beats ours, in cells.
    shore_margin = 119,
    shore_slope = 770,


    /// What kinds of cell are worth. Known land is 100.
    water = 190,
    mountain = 66,
    guessed_land = 116,
    guessed_water = 124,

    /// How much of the sea, and of the land, is written off where a rival has likely been.
    wake_water = 222,
    wake_land = 64,
    /// How much of that applies to where she is heading.
    wake_ahead = 68,
    /// The distance at which it is halved, in cells.
    wake_length = 16,

    /// How many steps a rival is presumed to go on as she was going, inland and along a shore, and
    /// how many to have come that way.
    foresight = 7,
    foresight_on_shore = 13,
    hindsight = 5,
    hindsight_on_shore = 19,

    /// The hours planned: so many, and a factor of the radius.
    horizon = 39,
    horizon_by_radius = 516,
    /// What an hour's delay takes off a gain, in 4096ths.
    impatience = 145,
    /// How far apart paths are kept, in cells for each hour.
    spread = 50,
    /// Below this share of what new ground yields, it makes for a far frontier.
    boredom = 17,
    /// How strongly it leans to a side of its own when it shares a cell with a rival.
    shyness = 92,
}
