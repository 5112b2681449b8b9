//! Where rivals were seen, and where that suggests they have been and will be.

use explorandum_core::{Observation, Offset};
use heapless::HistoryBuf;

use super::Tuning;
use crate::search::Node;

const FOOTPRINTS: usize = 1024;
const TRACKS: usize = 24;
/// A rival who has been out of sight for longer is met anew.
const GAP_HOURS: u32 = 12;
/// Her heading is taken over about this many hours.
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
}

impl Rivals {
    /// Notes the rivals in sight.
    pub(super) fn observe(&mut self, observation: &Observation<'_>) {
        for rival in observation.others.iter() {
            let (seat, fix) =
                (rival.seat.index(), Fix { place: rival.position, hour: observation.hour.0 });
            let latest = self.tracks.iter().rposition(|track| track.seat == seat);
            let before = latest.map(|index| self.tracks[index].last);
            if before.is_none_or(|before| before.place != fix.place) {
                // A diagonal walker is seen late, and a step of hers may be missed.
                if let Some(way) =
                    before.map(|before| fix.place - before.place).filter(|way| way.steps() == 2)
                {
                    self.footprints.write((fix.place + Offset::new(-way.x / 2, -way.y / 2)).key());
                }
                self.footprints.write(fix.place.key());
            }
            let goes_on = before.is_some_and(|before| {
                before.place == fix.place || fix.hour.saturating_sub(before.hour) <= GAP_HOURS
            });
            match latest.filter(|_| goes_on) {
                Some(index) => self.tracks[index].extend(fix),
                None => {
                    self.begin_track(Track {
                        seat,
                        first: fix,
                        early: fix,
                        recent: [fix; 2],
                        last: fix,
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

    /// How likely it is, in 256ths, that a rival who has been seen passes `cell` before an explorer
    /// who is on `here` at hour `now` can.
    pub(super) fn wake(&self, cell: Offset, here: Offset, now: u32, tuning: &Tuning) -> u32 {
        let own_arrival = now.saturating_add(2 * length(cell - here));
        let clear = self.tracks.iter().fold(256, |clear, track| {
            let (back, ahead) = (cell - track.first.place, cell - track.last.place);
            let came = match 2 * length(back) <= track.first.hour {
                true => cone(back, track.first.place - track.early.place, tuning),
                false => 0,
            };
            let goes = match track.last.hour.saturating_add(2 * length(ahead)) <= own_arrival {
                true => {
                    cone(ahead, track.last.place - track.recent[0].place, tuning)
                        * tuning.wake_ahead
                        / 256
                }
                false => 0,
            };
            clear * (256 - came.max(goes).min(256)) / 256
        });
        256 - clear
    }

    pub(super) fn have_been_seen(&self) -> bool {
        !self.tracks.is_empty()
    }
}

impl Track {
    fn extend(&mut self, fix: Fix) {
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

/// From 256 just along `heading`, to 0 behind or far away. With no heading, all ways are alike.
fn cone(way: Offset, heading: Offset, tuning: &Tuning) -> u32 {
    let along =
        i64::from(way.x) * i64::from(heading.x) / 2 + i64::from(way.y) * i64::from(heading.y) / 2;
    let cosine = (along.saturating_mul(512) / i64::from((length(way) * length(heading)).max(1)))
        .clamp(-256, 256);
    let facing = (cosine + 256) as u32 / 2;
    facing * facing / 256 * tuning.wake_length / (tuning.wake_length + length(way)).max(1)
}
