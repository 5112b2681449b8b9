//! Where rivals were seen, and where that suggests they have been and will be.

use explorandum_core::{Direction, Observation, Offset, Terrain};
use heapless::HistoryBuf;

use crate::memory::{Memory, Pool};
use crate::search::Node;

const FOOTPRINTS: usize = 1024;
const TRACKS: usize = 24;
/// A rival that has been out of sight for longer starts a new track.
const GAP_HOURS: u32 = 12;
/// A rival's heading is taken over about this many hours.
const HEADING_HOURS: u32 = 10;

#[derive(Clone, Copy, Debug)]
struct TrackPoint {
    place: Offset,
    hour: u32,
}

/// One continuous period of seeing one rival.
#[derive(Clone, Copy, Debug)]
struct Track {
    seat: usize,
    first: TrackPoint,
    early: TrackPoint,
    /// Two recent points, replaced alternately, so that the older is always a while back.
    recent: [TrackPoint; 2],
    last: TrackPoint,
    sightings: u32,
    /// The sum of [`shore_closeness`] over the sightings.
    shore_closeness: u32,
}

/// Totals over all sightings of rivals.
#[derive(Clone, Debug, Default)]
pub(super) struct RivalStats {
    pub(super) turns: u32,
    /// The number of sightings: one for each turn and rival in sight.
    pub(super) sightings: u32,
    /// The sightings of a rival that had time to move, and did not.
    pub(super) standing: u32,
    pub(super) shore_closeness: u32,
    pub(super) meetings: u32,
    /// A bit for each seat that has been seen.
    pub(super) seats: u32,
    pub(super) in_sight: u32,
    /// Whether a rival landed on the explorer's own cell.
    pub(super) at_start: bool,
}

/// An end of a track, and a place on it shortly before that end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trail {
    pub(super) from: Offset,
    pub(super) end: Offset,
    pub(super) hour: u32,
    pub(super) is_future: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rivals {
    footprints: HistoryBuf<u32, FOOTPRINTS>,
    tracks: heapless::Vec<Track, TRACKS>,
    pub(super) stats: RivalStats,
}

impl Rivals {
    /// Records the rivals in sight.
    pub(super) fn observe(&mut self, memory: &Memory<impl Pool>, observation: &Observation<'_>) {
        (self.stats.turns, self.stats.in_sight) = (self.stats.turns.saturating_add(1), 0);
        for rival in observation.others.iter() {
            let seat = rival.seat.index();
            let point = TrackPoint { place: rival.position, hour: observation.hour.0 };
            let latest = self.tracks.iter().rposition(|track| track.seat == seat);
            let before = latest.map(|index| self.tracks[index].last);
            if before.is_none_or(|before| before.place != point.place) {
                self.footprints.write(point.place.key());
            }
            let goes_on = before.is_some_and(|before| {
                before.place == point.place || point.hour.saturating_sub(before.hour) <= GAP_HOURS
            });
            let stats = &mut self.stats;
            let shore_closeness = shore_closeness(memory, point.place);
            let is_standing =
                latest.is_some_and(|index| self.tracks[index].recent[0].place == point.place);
            for (sum, more) in [
                (&mut stats.sightings, 1),
                (&mut stats.in_sight, 1),
                (&mut stats.standing, is_standing.into()),
                (&mut stats.shore_closeness, shore_closeness),
                (&mut stats.meetings, (!goes_on).into()),
            ] {
                *sum = sum.saturating_add(more);
            }
            stats.seats |= 1 << seat;
            stats.at_start |= point.hour == 0 && point.place == observation.position;
            match latest.filter(|_| goes_on) {
                Some(index) => self.tracks[index].extend(point, shore_closeness),
                None => {
                    self.begin_track(Track {
                        seat,
                        first: point,
                        early: point,
                        recent: [point; 2],
                        last: point,
                        sightings: 1,
                        shore_closeness,
                    });
                }
            }
        }
    }

    fn begin_track(&mut self, track: Track) {
        if self.tracks.is_full() {
            let stalest = (0..TRACKS).min_by_key(|&index| self.tracks[index].last.hour);
            self.tracks.remove(stalest.unwrap_or(0));
        }
        let _ = self.tracks.push(track);
    }

    /// The cells on which rivals have been seen.
    pub(super) fn footprints(&self) -> impl Iterator<Item = Offset> {
        self.footprints.iter().map(|&key| Offset::from_key(key))
    }

    /// Both ends of each track, to be extrapolated into what was not seen.
    pub(super) fn trails(&self) -> impl Iterator<Item = Trail> {
        self.tracks.iter().flat_map(|track| {
            let Track { first, early, recent: [recent, _], last, .. } = *track;
            [
                Trail { from: early.place, end: first.place, hour: first.hour, is_future: false },
                Trail { from: recent.place, end: last.place, hour: last.hour, is_future: true },
            ]
        })
    }

    /// Features, in 256ths, for whether a rival that has been seen passes `cell`, which the
    /// explorer could reach at the hour `arrival`.
    pub(super) fn track_features(&self, cell: Offset, arrival: u32) -> [u32; 8] {
        self.tracks.iter().fold([0; 8], |sums, track| {
            let signs = track.track_features(cell, arrival);
            core::array::from_fn(|sign| sums[sign] + signs[sign] - sums[sign] * signs[sign] / 256)
        })
    }
}

impl Track {
    fn track_features(&self, cell: Offset, arrival: u32) -> [u32; 8] {
        let times = |one: u32, other: u32| one * other / 256;
        let fade = |way: Offset, half: u32| 256 * half / (half + length(way));
        // From 0 if the rival has not had the hours to walk there, to 256 if it has had plenty.
        let in_time = |way: Offset, hours: u32| {
            (hours.min(1 << 16) + 4).saturating_sub(2 * length(way)).min(16) * 16
        };
        let back = cell - self.first.place;
        let ahead = cell - self.last.place;
        let came = facing(back, self.first.place - self.early.place);
        let came = times(came, in_time(back, self.first.hour));
        let heads = facing(ahead, self.last.place - self.recent[0].place);
        let is_first = in_time(ahead, arrival.saturating_sub(self.last.hour));
        let goes = times(heads, is_first);
        let hugs = self.shore_closeness * 64 / self.sightings;
        let came_far = times(came, fade(back, 48));
        let goes_far = times(goes, fade(ahead, 48));
        [
            times(came, fade(back, 8)),
            came_far,
            times(came_far, hugs),
            times(goes, fade(ahead, 8)),
            goes_far,
            times(goes_far, hugs),
            times(is_first, fade(ahead, 12)),
            times(heads, fade(ahead, 12)),
        ]
    }

    fn extend(&mut self, point: TrackPoint, shore_closeness: u32) {
        if self.sightings < 1 << 16 {
            (self.sightings, self.shore_closeness) =
                (self.sightings + 1, self.shore_closeness + shore_closeness);
        }
        if point.hour.saturating_sub(self.first.hour) <= HEADING_HOURS {
            self.early = point;
        }
        if point.hour.saturating_sub(self.recent[1].hour) >= HEADING_HOURS / 2 {
            self.recent = [self.recent[1], point];
        }
        self.last = point;
    }
}

/// About the length of an offset, and at most 2^14.
pub(super) fn length(way: Offset) -> u32 {
    let (x, y) = (way.x.unsigned_abs().min(1 << 13), way.y.unsigned_abs().min(1 << 13));
    x.max(y) + x.min(y) * 2 / 5
}

/// How well `way` lines up with `heading`: 256 straight ahead and 0 behind. A zero heading rates
/// all directions alike.
fn facing(way: Offset, heading: Offset) -> u32 {
    let along =
        i64::from(way.x) * i64::from(heading.x) / 2 + i64::from(way.y) * i64::from(heading.y) / 2;
    let cosine = (along.saturating_mul(512) / i64::from((length(way) * length(heading)).max(1)))
        .clamp(-256, 256);
    let facing = (cosine + 256) as u32 / 2;
    facing * facing / 256
}

/// How close a cell is to known water: 4 beside it, and 0 with none within three steps.
fn shore_closeness(memory: &Memory<impl Pool>, cell: Offset) -> u32 {
    let has_water = |steps: i32| {
        let around =
            Direction::ALL.map(|to| Offset::new(to.offset().x * steps, to.offset().y * steps));
        around.iter().any(|&way| memory.get(cell + way).terrain() == Some(Terrain::Water))
    };
    (1..=3).find(|&steps| has_water(steps)).map_or(0, |steps| 8 >> steps)
}
