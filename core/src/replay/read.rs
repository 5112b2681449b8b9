use serde::Deserialize;

use super::ReplayError::{self, Malformed, Mismatch};
use super::wire::{Entry, Header, Player, SeatTrailer, TrailerHead};
use super::{Event, Outcome, VERSION, envelope};
use crate::{
    Action, Digest, Game, GameOver, Hour, Map, Position, Range, Seat, Setup, Starts, Tally,
};

/// A replay, checked and read in place.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    setup: Setup<'a>,
    map_name: &'a str,
    players: &'a [u8],
    events: &'a [u8],
    outcome: Outcome,
}

impl<'a> Replay<'a> {
    /// Checks the checksum and every record, in time that grows with the length of `bytes`.
    /// It does not play the game; [`verify`](Self::verify) does.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, ReplayError> {
        let (mut rest, outcome) =
            split_outcome(envelope::open(bytes)?).ok_or(Malformed("its result cannot be read"))?;
        let header: Header = take(&mut rest).ok_or(Malformed("its header cannot be read"))?;
        let players = rest;
        let setup = read_setup(&header, &mut rest)?;
        if outcome.seats().len() != setup.starts().len() {
            return Err(Malformed("its result is for another number of players"));
        }
        let events = rest;
        while !rest.is_empty() {
            take::<Entry>(&mut rest).ok_or(Malformed("its moves cannot be read"))?;
        }
        Ok(Self { setup, map_name: header.map_name, players, events, outcome })
    }

    /// The map, rules and starts, from which to make the [`Game`].
    pub const fn setup(&self) -> &Setup<'a> {
        &self.setup
    }

    /// The map's name. Like the players' names, it is not trusted.
    pub const fn map_name(&self) -> &'a str {
        self.map_name
    }

    /// The players' names in seat order.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let players = records::<Player>(self.players).take(self.setup.starts().len());
        players.map(|player| player.name)
    }

    /// The recorded result.
    pub const fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Every note, mark and action, in the order of the turns.
    pub fn events(&self) -> impl Iterator<Item = Event<'a>> + use<'a> {
        records::<Entry>(self.events).map(Event::from)
    }

    /// The actions alone: one for each turn.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<'a> {
        self.events().filter_map(|event| match event {
            Event::Action(action) => Some(action),
            _ => None,
        })
    }

    /// Plays the recorded moves in `game`, which is new from [`setup`](Self::setup), and checks
    /// that they end it with the recorded claims.
    pub fn verify<const SEATS: usize>(
        &self,
        game: &mut Game<'_, SEATS>,
    ) -> Result<(), ReplayError> {
        self.verify_with(game, Game::submit, |game| (game.turn().is_none(), game.claims().tally()))
    }

    /// [`verify`](Self::verify) for any kind of game. `result` says if it is over, and its claims.
    #[doc(hidden)]
    #[inline]
    pub fn verify_with<G>(
        &self,
        game: &mut G,
        submit: impl Fn(&mut G, Action) -> Result<(), GameOver>,
        result: impl FnOnce(&G) -> (bool, Tally),
    ) -> Result<(), ReplayError> {
        for action in self.actions() {
            submit(game, action).map_err(|_| Mismatch("it has moves after the end of the game"))?;
        }
        let (is_over, tally) = result(game);
        let mut seats = Seat::all().zip(self.outcome.seats());
        if !is_over {
            Err(Mismatch("its moves stop before the end of the game"))
        } else if tally.digest() != self.outcome.digest() {
            Err(Mismatch("its moves lead to other claims than it records"))
        } else if seats.any(|(seat, recorded)| recorded.cells != tally.cells(seat)) {
            Err(Mismatch("its moves lead to other scores than it records"))
        } else {
            Ok(())
        }
    }
}

/// The setup and the map's name of a replay that begins with `bytes`, and where its events begin.
/// It is for reading one in pieces, and nothing has been checked against the checksum.
#[doc(hidden)]
pub fn read_head(bytes: &[u8]) -> Option<(Setup<'_>, &str, usize)> {
    let mut rest = bytes.strip_prefix(&envelope::MAGIC)?.strip_prefix(&VERSION.to_le_bytes())?;
    let header: Header = take(&mut rest)?;
    let setup = read_setup(&header, &mut rest).ok()?;
    Some((setup, header.map_name, bytes.len() - rest.len()))
}

/// Takes an event from the front of `bytes`, if a whole one is there.
#[doc(hidden)]
#[inline]
pub fn take_event<'a>(bytes: &mut &'a [u8]) -> Option<Event<'a>> {
    take::<Entry>(bytes).map(Event::from)
}

/// The result stands last, with its length after it, so that it can be found without the moves.
fn split_outcome(body: &[u8]) -> Option<(&[u8], Outcome)> {
    let (rest, length) = body.split_last_chunk()?;
    let start = rest.len().checked_sub(u16::from_le_bytes(*length).into())?;
    let (rest, mut trailer) = rest.split_at_checked(start)?;
    let TrailerHead { digest, available, seats } = take(&mut trailer)?;
    let mut outcome = Outcome { digest: Digest(digest), available, seats: heapless::Vec::new() };
    for _ in 0..seats {
        outcome.seats.push(take::<SeatTrailer>(&mut trailer)?.into()).ok()?;
    }
    trailer.is_empty().then_some((rest, outcome))
}

fn read_setup<'a>(header: &Header<'a>, rest: &mut &'a [u8]) -> Result<Setup<'a>, ReplayError> {
    let beyond_limits = Malformed("its settings are beyond the game's limits");
    let map = Map::from_bytes(header.map).map_err(|_| Malformed("its map cannot be read"))?;
    let range = Range::from_bits(header.range_bits).ok_or(beyond_limits)?;
    let mut starts = heapless::Vec::<_, { Seat::COUNT }>::new();
    for _ in 0..header.players {
        let Player { start: (x, y), .. } =
            take(rest).ok_or(Malformed("its players cannot be read"))?;
        starts.push(Position::new(x, y)).map_err(|_| beyond_limits)?;
    }
    Setup::new(map, range, Hour(header.hours), header.seed, Starts::Given(&starts))
        .map_err(|_| beyond_limits)
}

#[inline]
fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (record, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(record)
}

fn records<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> impl Iterator<Item = T> {
    core::iter::from_fn(move || take(&mut bytes))
}
