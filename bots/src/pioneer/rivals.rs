//! Where rivals were seen, and where that suggests they have been and will be.

use explorandum_core::{Direction, Observation, Offset, Terrain};
use heapless::HistoryBuf;

use crate::memory::{Memory, Pool};
use crate::search::Node;

const FOOTPRINTS: usize = 1024;
const TRACKS: usize = 24;
/// A rival who has been out of sight for longer is met anew.
const GAP_HOURS: u32 = 12;
/// A rival's heading is taken over about this many hours.
const HEADING_HOURS: u32 = 10;

#[derive(Clone, Copy, Debug)]
struct Fix {
    place: Offset,
    hour: u32,
}

/// One spell of seeing one rival.
#[derive(Clone, Copy, Debug)]
struct Track {
    seat: usize,
    first: Fix,
    early: Fix,
    /// Two fixes that take turns, so that the older is always a while back.
    recent: [Fix; 2],
    last: Fix,
    sightings: u32,
    /// The sum of [`hugging`] over them.
    hugging: u32,
}

/// What all sightings of rivals add up to.
#[derive(Clone, Debug, Default)]
pub(super) struct Met {
    pub(super) turns: u32,
    /// One for each turn and rival.
    pub(super) sightings: u32,
    /// Those of a rival who had had time to move, and had not.
    pub(super) standing: u32,
    pub(super) hugging: u32,
    pub(super) meetings: u32,
    /// A bit for each.
    pub(super) seats: u32,
    pub(super) in_sight: u32,
    /// Whether one arrived on the explorer's own cell.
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
    pub(super) met: Met,
}

impl Rivals {
    /// Notes the rivals in sight.
    pub(super) fn observe(&mut self, memory: &Memory<impl Pool>, observation: &Observation<'_>) {
        (self.met.turns, self.met.in_sight) = (self.met.turns.saturating_add(1), 0);
        for rival in observation.others.iter() {
            let seat = rival.seat.index();
            let fix = Fix { place: rival.position, hour: observation.hour.0 };
            let latest = self.tracks.iter().rposition(|track| track.seat == seat);
            let before = latest.map(|index| self.tracks[index].last);
            if before.is_none_or(|before| before.place != fix.place) {
                self.footprints.write(fix.place.key());
            }
            let goes_on = before.is_some_and(|before| {
                before.place == fix.place || fix.hour.saturating_sub(before.hour) <= GAP_HOURS
            });
            let met = &mut self.met;
            let hugging = hugging(memory, fix.place);
            let is_standing =
                latest.is_some_and(|index| self.tracks[index].recent[0].place == fix.place);
            for (sum, more) in [
                (&mut met.sightings, 1),
                (&mut met.in_sight, 1),
                (&mut met.standing, is_standing.into()),
                (&mut met.hugging, hugging),
                (&mut met.meetings, (!goes_on).into()),
            ] {
                *sum = sum.saturating_add(more);
            }
            met.seats |= 1 << seat;
            met.at_start |= fix.hour == 0 && fix.place == observation.position;
            match latest.filter(|_| goes_on) {
                Some(index) => self.tracks[index].extend(fix, hugging),
                None => {
                    self.begin_track(Track {
                        seat,
                        first: fix,
                        early: fix,
                        recent: [fix; 2],
                        last: fix,
                        sightings: 1,
                        hugging,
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

    /// Both ends of each track, to be carried on into what was not seen.
    pub(super) fn trails(&self) -> impl Iterator<Item = Trail> {
        self.tracks.iter().flat_map(|track| {
            let Track { first, early, recent: [recent, _], last, .. } = *track;
            [
                Trail { from: early.place, end: first.place, hour: first.hour, is_future: false },
                Trail { from: recent.place, end: last.place, hour: last.hour, is_future: true },
            ]
        })
    }

    /// Signs, in 256ths, that a rival who has been seen passes `cell`, which the explorer could reach
    /// at the hour `arrival`.
    pub(super) fn wake(&self, cell: Offset, arrival: u32) -> [u32; 8] {
        self.tracks.iter().fold([0; 8], |sums, track| {
            let signs = track.wake(cell, arrival);
            core::array::from_fn(|sign| sums[sign] + signs[sign] - sums[sign] * signs[sign] / 256)
        })
    }
}

impl Track {
    fn wake(&self, cell: Offset, arrival: u32) -> [u32; 8] {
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
        let hugs = self.hugging * 64 / self.sightings;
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

    fn extend(&mut self, fix: Fix, hugging: u32) {
        if self.sightings < 1 << 16 {
            (self.sightings, self.hugging) = (self.sightings + 1, self.hugging + hugging);
        }
        if fix.hour.saturating_sub(self.first.hour) <= HEADING_HOURS {
            self.early = fix;
        }
        if fix.hour.saturating_sub(self.recent[1].hour) >= HEADING_HOURS / 2 {
            self.recent = [self.recent[1], fix];
        }
        self.last = fix;
    }
}

/// About the length of an offset, and at most 2^14.
pub(super) fn length(way: Offset) -> u32 {
    let (x, y) = (way.x.unsigned_abs().min(1 << 13), way.y.unsigned_abs().min(1 << 13));
    x.max(y) + x.min(y) * 2 / 5
}

/// From 256 just along `heading` to 0 behind. With no heading, all ways are alike.
fn facing(way: Offset, heading: Offset) -> u32 {
    let along =
        i64::from(way.x) * i64::from(heading.x) / 2 + i64::from(way.y) * i64::from(heading.y) / 2;
    let cosine = (along.saturating_mul(512) / i64::from((length(way) * length(heading)).max(1)))
        .clamp(-256, 256);
    let facing = (cosine + 256) as u32 / 2;
    facing * facing / 256
}

/// From 4 beside known water to 0 with none in three steps.
fn hugging(memory: &Memory<impl Pool>, cell: Offset) -> u32 {
    let has_water = |steps: i32| {
        let around =
            Direction::ALL.map(|to| Offset::new(to.offset().x * steps, to.offset().y * steps));
        around.iter().any(|&way| memory.get(cell + way).terrain() == Some(Terrain::Water))
    };
    (1..=3).find(|&steps| has_water(steps)).map_or(0, |steps| 8 >> steps)
}
