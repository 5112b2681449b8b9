//! The network's inputs. A change here needs new weights: see `bots/train`.

use bytemuck::must_cast;
use explorandum_core::{Offset, Terrain};

use super::chart::{Chart, Counts};
use super::context::Context;
use super::distances::{Distances, IN_FUTURE, Site};
use super::frame::{self, BLOCK, Frame};
use super::network::{BLOCK_FEATURES, CELL_FEATURES, GAME_FEATURES, ONE};
use super::rivals::length;

/// The cells of each kind of ground, as in [`Counts`], stored as the bytes of four `u16`s.
type Totals = [u8; 8];

pub(super) struct Features<'a> {
    chart: &'a Chart<'a>,
    pub(super) distances: Distances<'a>,
    context: &'a Context<'a>,
    /// A summed-area table: for each corner of a block, the totals north and west of it.
    totals: &'a [Totals],
}

impl<'a> Features<'a> {
    pub(super) fn bytes_needed(frame: &Frame) -> usize {
        Distances::bytes_needed(frame) + (frame.blocks_across() + 1).pow(2) * size_of::<Totals>()
    }

    pub(super) fn new(
        chart: &'a Chart<'a>,
        context: &'a Context<'a>,
        storage: &mut &'a mut [u8],
    ) -> Self {
        const SIDE: usize = BLOCK as usize;
        let frame = chart.frame;
        let distances = Distances::new(chart, context, storage);
        let across = frame.blocks_across();
        let totals: &mut [Totals] = frame::take(storage, (across + 1).pow(2));
        totals.fill([0; _]);
        let span = |block: usize, phase: i32| {
            let clip = |along: usize| along.saturating_sub(phase as usize).min(frame.side);
            clip(block * SIDE)..clip((block + 1) * SIDE)
        };
        for y in 0..across {
            let (rows, mut in_row) = (span(y, frame.phase().y), [0; 4]);
            for x in 0..across {
                let columns = span(x, frame.phase().x);
                let firsts = rows.clone().map(|row| row * frame.side + columns.start);
                let counts = match columns.len() {
                    SIDE => firsts.fold(Counts::default(), |sum, at| sum + chart.count(at, SIDE)),
                    cells => firsts.fold(Counts::default(), |sum, at| sum + chart.count(at, cells)),
                };
                in_row = add(in_row, counts.to_array().map(u16::from));
                let above = y * (across + 1) + x + 1;
                totals[above + across + 1] = must_cast(add(must_cast(totals[above]), in_row));
            }
        }
        Self { chart, distances, context, totals }
    }

    pub(super) fn game(&self) -> [i16; GAME_FEATURES] {
        let Context { briefing, now, island, rivals, .. } = *self.context;
        let hours = briefing.hours.0;
        let area = island.area();
        let seen = island.land.saturating_add(island.impassable);
        let trail = |hours: u32| (log(hours) + 128 - log(area)).clamp(-500, 350);
        let stats = &rivals.stats;
        [
            ONE,
            scale(hours, 9),
            scale(now, 7),
            scale(hours.saturating_sub(now), 8),
            fraction(now, hours),
            log(self.chart.frame.range.squared()).min(640) / 2 - 150,
            ONE * i16::from(self.chart.frame.stride > 1),
            ONE * i16::from(briefing.range.squared() < 4),
            scale(island.land, 9),
            scale(island.extent().steps(), 5),
            scale(self.chart.frontier, 5),
            fraction(island.impassable, seen),
            fraction(island.mountains, seen),
            trail(hours),
            trail(now),
            root(fraction(stats.sightings, stats.turns.saturating_mul(4))),
            fraction(stats.seats.count_ones(), 8),
            fraction(stats.in_sight, 4),
            fraction(stats.shore_closeness, stats.sightings.saturating_add(4).saturating_mul(4)),
            fraction(stats.standing, stats.sightings.saturating_add(4)),
            (log(stats.sightings) - log(stats.turns.min(2048)) - log(briefing.range.squared())
                + 472)
                .clamp(-500, 500),
            scale(stats.meetings, 0),
            ONE * i16::from(stats.at_start),
        ]
    }

    pub(super) fn block(&self, index: usize) -> [i16; BLOCK_FEATURES] {
        let Context { briefing, here, now, island, rivals, .. } = *self.context;
        let place = self.chart.frame.block_middle(index);
        let cell = self.chart.frame.cell(place);
        let arrival = now.saturating_add(2 * length(cell - here));
        let [close, wide] = [1, 3].map(|reach| self.surroundings(index, reach));
        let track_features =
            rivals.track_features(cell, arrival).map(|track_features| track_features as i16);
        let own = [
            scale(length(cell - here), 4),
            scale(length(cell), 4),
            fraction(8, 8 + length(cell)),
            scale(arrival, 7),
            fraction(arrival, briefing.hours.0),
            scale(length(cell - island.middle()), 4),
            fraction(2 * length(cell), arrival),
            fraction(length(cell - island.middle()), island.extent().steps() + 8),
        ];
        must_cast([own, must_cast([close, wide]), track_features])
    }

    /// The shares of each kind of ground in the blocks within `reach` of one.
    fn surroundings(&self, index: usize, reach: usize) -> [i16; 4] {
        let across = self.chart.frame.blocks_across();
        let [columns, rows] = [index % across, index / across]
            .map(|along| along.saturating_sub(reach)..across.min(along + reach + 1));
        let cells = (columns.len() * rows.len()) as u32 * (BLOCK * BLOCK) as u32;
        let corner =
            |x: usize, y: usize| -> [u16; 4] { must_cast(self.totals[y * (across + 1) + x]) };
        let more = add(corner(columns.end, rows.end), corner(columns.start, rows.start));
        let less = add(corner(columns.start, rows.end), corner(columns.end, rows.start));
        core::array::from_fn(|kind| {
            (u32::from(more[kind] - less[kind]) * ONE as u32 / cells) as i16
        })
    }

    #[inline(always)]
    pub(super) fn cell(&self, place: Offset, at: usize, site: Site) -> [i16; CELL_FEATURES] {
        let Site { stand, least, beaten } = site;
        let chart = self.chart;
        let terrain = chart.terrain(at);
        let is_known = chart.depth(at) == 0;
        let closeness = |distance: u8| NEARNESS[usize::from(distance.saturating_sub(least))];
        let [_, water, mountain, guessed_water] = chart.count_around(stand).to_array();
        let (predicted, step) = self.distances.predicted(place, at).unwrap_or((u8::MAX, 0));
        let confidence = NEARNESS[usize::from(step % IN_FUTURE) * 3];
        [
            ONE,
            ONE * i16::from(terrain == Terrain::Water),
            ONE * i16::from(terrain == Terrain::Mountain && is_known),
            ONE * i16::from(terrain == Terrain::Mountain && !is_known),
            ONE - NEARNESS[usize::from(chart.depth(at).min(24)) * 8],
            remoteness(least),
            2 * i16::from(least),
            [0, 128, 192, 256][usize::from(water + guessed_water).min(3)],
            i16::from(mountain) * 64,
            closeness(beaten),
            closeness(chart.nearest[at]),
            closeness(predicted),
            ((closeness(predicted) >> 2) * (confidence >> 2)) >> 4,
            closeness(predicted) * i16::from(step >= IN_FUTURE),
        ]
    }
}

#[inline]
fn add(one: [u16; 4], other: [u16; 4]) -> [u16; 4] {
    core::array::from_fn(|kind| one[kind] + other[kind])
}

/// How crowded the island is: from -1 if it is large for the game's hours, to 1 if it is small.
pub(super) fn crowding(context: &Context<'_>) -> i16 {
    (2 * (log(context.briefing.hours.0) - log(context.island.area()) + 170)).clamp(-ONE, ONE)
}

/// Maps a cell's `least` distance from land to the range from 0, on land, toward 1.
#[inline]
pub(super) fn remoteness(least: u8) -> i16 {
    ONE - NEARNESS[usize::from(least)]
}

/// Nearness by distance: 1 at distance 0, about a half at 24, and 0 at 255.
static NEARNESS: [i16; 256] = {
    let (mut table, mut distance) = ([0; 256], 0);
    while distance < 256 {
        table[distance] = (256 * 30 * (255 - distance) / 255 / (30 + distance)) as i16;
        distance += 1;
    }
    table
};

/// About a quarter of the binary logarithm of one more than a count.
fn log(count: u32) -> i16 {
    let count = u64::from(count) + 1;
    let whole = count.ilog2();
    (whole * 64 + ((count << 6 >> whole) as u32 - 64)) as i16
}

/// A count on a logarithmic scale that is 0 at `2^usual`. It ends where the training games do.
fn scale(count: u32, usual: i16) -> i16 {
    (log(count) - 64 * usual).min(ONE + 32)
}

/// A fraction, up to 1.
fn fraction(some: u32, all: u32) -> i16 {
    (u64::from(some.min(all)) * ONE as u64 / u64::from(all.max(1))) as i16
}

fn root(fraction: i16) -> i16 {
    (fraction as u32 * ONE as u32).isqrt() as i16
}
