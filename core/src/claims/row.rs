//! Eight cells at a time: gives a seat those that are visible and seen from strictly nearer.

#[cfg(not(any(target_feature = "sse2", target_feature = "neon")))]
pub(super) use scalar::{Gains, take_nearer};
#[cfg(any(target_feature = "sse2", target_feature = "neon"))]
pub(super) use vector::{Gains, take_nearer};

#[cfg(any(target_feature = "sse2", target_feature = "neon"))]
mod vector {
    use wide::i16x8;

    use crate::Seat;
    use crate::claims::Strength;

    /// For each byte of visibility, a cap on strength that leaves hidden cells with none.
    static CAPS: [i16x8; 256] = {
        let mut caps = [[Strength::NONE; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            let visible = index / 8;
            let lane = index % 8;
            if visible >> lane & 1 != 0 {
                caps[visible][lane] = i16::MAX;
            }
            index += 1;
        }
        bytemuck::must_cast(caps)
    };

    #[inline]
    pub(crate) fn take_nearer(cells: &mut [i16; 8], strengths: &[i16; 8], visible: u8, seat: Seat) {
        let held = i16x8::from_array(*cells);
        let offered = i16x8::from_array(*strengths).min(CAPS[usize::from(visible)]);
        let owner = offered.simd_gt(held) & i16x8::splat(seat.index() as i16);
        *cells = (offered.max(held) | owner).to_array();
    }

    /// Counts the unclaimed cells that one sighting takes.
    #[derive(Default)]
    pub(crate) struct Gains(i16x8);

    impl Gains {
        /// Counts a row that is about to be taken, and gives the lanes that rivals will lose.
        #[inline]
        pub(crate) fn add(
            &mut self,
            cells: &[i16; 8],
            strengths: &[i16; 8],
            visible: u8,
            seat: Seat,
        ) -> u8 {
            let held = i16x8::from_array(*cells);
            let taken = i16x8::from_array(*strengths).min(CAPS[usize::from(visible)]).simd_gt(held);
            let unclaimed = held.simd_eq(i16x8::splat(Strength::NONE));
            let owners = held & i16x8::splat(Seat::COUNT as i16 - 1);
            let own = owners.simd_eq(i16x8::splat(seat.index() as i16));
            // A lane that is true holds -1.
            self.0 -= taken & unclaimed;
            (taken & !(unclaimed | own)).to_bitmask() as u8
        }

        #[inline]
        pub(crate) fn unclaimed(&self) -> u32 {
            self.0.reduce_add() as u32
        }
    }
}

/// For chips without vector instructions, where emulating them costs more than it saves.
#[cfg(any(test, not(any(target_feature = "sse2", target_feature = "neon"))))]
mod scalar {
    use crate::Seat;
    use crate::claims::cell;

    // Inlined, it would leave a Cortex-M0 too few registers.
    #[inline(never)]
    pub(crate) fn take_nearer(cells: &mut [i16; 8], strengths: &[i16; 8], visible: u8, seat: Seat) {
        // Written out, since a build for size keeps a loop, which takes twice the instructions.
        macro_rules! lanes {
            ($($lane:literal)*) => {$(
                if visible & 1 << $lane != 0 && strengths[$lane] > cells[$lane] {
                    cells[$lane] = cell::pack(strengths[$lane], seat);
                }
            )*};
        }
        lanes!(0 1 2 3 4 5 6 7);
    }

    #[derive(Default)]
    pub(crate) struct Gains(u32);

    impl Gains {
        pub(crate) fn add(
            &mut self,
            cells: &[i16; 8],
            strengths: &[i16; 8],
            visible: u8,
            seat: Seat,
        ) -> u8 {
            let mut from_rivals = 0;
            for lane in (0..8).filter(|&at| visible >> at & 1 != 0 && strengths[at] > cells[at]) {
                match cell::owner(cells[lane]) {
                    None => self.0 += 1,
                    Some(owner) => from_rivals |= u8::from(owner != seat) << lane,
                }
            }
            from_rivals
        }

        pub(crate) fn unclaimed(&self) -> u32 {
            self.0
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Seat;
    use crate::claims::{Strength, cell};

    #[test]
    fn chips_take_the_same_cells_as_hosts() {
        let strengths = [0, 1, 5, 5, 700, 1023, 1024, 1197].map(Strength::of_rank);
        for (visible, seat) in (0..=u8::MAX).zip(Seat::all().cycle()) {
            for held in strengths.into_iter().chain([Strength::NONE]) {
                let mut on_host = [cell::pack(held, Seat::new(9).unwrap()); 8];
                on_host[usize::from(visible % 8)] = Strength::NONE;
                let mut on_chip = on_host;
                let mut host_gains = super::Gains::default();
                let mut chip_gains = super::scalar::Gains::default();
                assert_eq!(
                    host_gains.add(&on_host, &strengths, visible, seat),
                    chip_gains.add(&on_chip, &strengths, visible, seat)
                );
                assert_eq!(host_gains.unclaimed(), chip_gains.unclaimed());
                super::take_nearer(&mut on_host, &strengths, visible, seat);
                super::scalar::take_nearer(&mut on_chip, &strengths, visible, seat);
                assert_eq!(on_host, on_chip);
            }
        }
    }
}
