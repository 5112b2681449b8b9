//! The numbers that `bots/train` finds.

macro_rules! tuning {
    ($($(#[$about:meta])* $name:ident = $value:expr,)*) => {
        /// Factors are in 256ths.
        #[allow(missing_docs)]
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$about])* pub $name: u32,)*
            /// The network's.
            pub weights: &'static [i16],
        }

        impl Tuning {
            /// As the bot plays.
            pub const TUNED: Self = Self { $($name: $value,)* weights: super::network::WEIGHTS };

            /// Each number, by name.
            pub fn knobs(&mut self) -> impl Iterator<Item = (&'static str, &mut u32)> {
                [$((stringify!($name), &mut self.$name),)*].into_iter()
            }
        }
    };
}

/// What a cell counts without any bias. It leaves room in a byte for those that count more.
const PLAIN: u32 = 160;

tuning! {
    /// How much each kind of cell counts, beside `PLAIN`.
    land = 145,
    water = 190,
    mountain = 140,
    guessed_land = 120,
    guessed_water = 200,
    /// For a cell that she is sure to lose, against one that she is sure to keep.
    contested = 470,
    /// For the part of a cell's chance that goes to whoever comes first.
    first_come = 380,
    /// Those biases favour what cannot wait. They are whole with this many hours left, grow with
    /// more up to the factor `haste`, and are gone at the end, when nothing can wait.
    ample_hours = 190,
    haste = 400,

    /// The hours planned: so many, and a factor of the radius.
    horizon = 39,
    horizon_by_radius = 256,
    /// What an hour's delay takes off a gain, in 4096ths.
    impatience = 145,
    /// How far apart paths are kept, in cells for each hour.
    spread = 50,
    /// Below this share of what new ground yields, it makes for a far frontier.
    boredom = 28,
    /// How strongly it leans to a side of its own when it shares a cell with a rival.
    shyness = 92,
    /// With short sight and a shared start, how much more a cell counts for each step further out.
    flight = 9,
    /// 0 makes a plan see through mountains.
    shadows = 1,
}

impl Tuning {
    pub(super) fn with_hours_left(mut self, hours: u32) -> Self {
        let part = (hours.min(1 << 16) * 256 / self.ample_hours.max(1)).min(self.haste) as i32;
        for (value, plain) in [
            (&mut self.land, PLAIN),
            (&mut self.water, PLAIN),
            (&mut self.mountain, PLAIN),
            (&mut self.guessed_land, PLAIN),
            (&mut self.guessed_water, PLAIN),
            (&mut self.contested, 256),
            (&mut self.first_come, 256),
        ] {
            *value = plain.saturating_add_signed((*value as i32 - plain as i32) * part / 256);
        }
        self
    }
}
