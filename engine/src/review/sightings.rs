//! When each explorer saw each of its rivals.

use explorandum_core::Visible;

use crate::sight::SIZED_BY_CORE;
use crate::{Explorer, Game, Hour, Seat};

pub(super) struct Sightings {
    seats: usize,
    /// The hours that it takes to walk about half the range.
    gap: u32,
    /// By observer and then rival, in order. To save looks, they are at least a `gap` apart.
    hours: Vec<Vec<u32>>,
    /// By observer, the first hour at which any rival can have come into range.
    next_check: Vec<u32>,
    scratch: Vec<u64>,
}

impl Sightings {
    pub(super) fn new(game: &Game) -> Self {
        let seats = game.explorers().len();
        Self {
            seats,
            gap: game.range().radius() + 2,
            hours: vec![Vec::new(); seats * seats],
            next_check: vec![0; seats],
            scratch: vec![0; Visible::words_needed(game.range())],
        }
    }

    /// Adds the rivals that `observer` sees at its turn, with the map and range of `game`.
    #[inline]
    pub(super) fn record(&mut self, game: &Game, observer: Seat, hour: u32, all: &[Explorer]) {
        if hour < self.next_check[observer.index()] {
            return;
        }
        let (range, here) = (game.range(), all[observer.index()].position);
        let others = all.iter().enumerate().filter(|&(seat, _)| seat != observer.index());
        let steps_away = others.map(|(_, rival)| {
            let offset = rival.position - here;
            offset.x.unsigned_abs().max(offset.y.unsigned_abs())
        });
        let nearest = steps_away.min().unwrap_or(Hour::LIMIT.0);
        if nearest > range.radius() {
            // A step takes at least two hours, and the rival may be about to finish one.
            self.next_check[observer.index()] = hour + nearest - range.radius() - 1;
            return;
        }
        let by_rival = &mut self.hours[observer.index() * self.seats..];
        let rivals = all.iter().map(|rival| rival.position - here).zip(by_rival).enumerate();
        let mut in_range = rivals
            .filter(|(seat, (offset, _))| range.contains(*offset) && *seat != observer.index())
            .filter(|(_, (_, hours))| hours.last().is_none_or(|last| last + self.gap <= hour))
            .peekable();
        if in_range.peek().is_some() {
            let table = game.fixed.sight.table();
            let visible = table.look(game.map().packed(), here, &mut self.scratch);
            let visible = visible.expect(SIZED_BY_CORE);
            for (_, (_, hours)) in in_range.filter(|(_, (offset, _))| visible.contains(*offset)) {
                hours.push(hour);
            }
        }
    }

    /// Whether `observer` saw `rival` at about `hour`, and no later than `latest`. A sighting within
    /// one `gap` of `hour` always counts, and one over two away never does.
    pub(super) fn is_around(&self, observer: Seat, rival: Seat, hour: u32, latest: u32) -> bool {
        let hours = &self.hours[observer.index() * self.seats + rival.index()];
        let earliest = hours.partition_point(|&seen| seen + 2 * self.gap < hour);
        hours.get(earliest).is_some_and(|&seen| seen <= latest.min(hour + 2 * self.gap))
    }
}
