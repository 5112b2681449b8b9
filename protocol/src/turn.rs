//! The `turn` line.

use core::fmt;

use explorandum_core::{
    Around, Hour, Observation, Offset, Others, Rival, Seat, Size, Terrain, View,
};

use crate::MessageError;
use crate::fields::Fields;

type Rivals = heapless::Vec<Rival, { Seat::COUNT }>;

/// A parsed `turn` line. The view stays in the line's own bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn<'a> {
    hour: Hour,
    position: Offset,
    around: Around,
    view: View<'a>,
    rivals: Rivals,
}

impl<'a> Turn<'a> {
    /// What the explorer observes.
    pub fn observation(&self) -> Observation<'_> {
        let others = Others::from_slice(&self.rivals);
        Observation::new(self.hour, self.position, self.around, self.view, others)
    }

    pub(crate) fn read(mut fields: Fields<'a>) -> Result<Self, MessageError> {
        Ok(Self {
            hour: Hour(fields.parse("hour")?),
            position: Offset::new(fields.read("x", coordinate)?, fields.read("y", coordinate)?),
            around: fields.read("around", read_around)?,
            view: fields.read("view", |rows| View::from_text(rows.as_bytes()))?,
            rivals: fields.read("others", read_rivals)?,
        })
    }
}

/// Explorers stay on the map, and bots rely on that to pack positions into a few bits.
fn coordinate(text: &str) -> Option<i32> {
    text.parse().ok().filter(|along: &i32| along.unsigned_abs() < Size::MAX_SIDE)
}

fn read_around(symbols: &str) -> Option<Around> {
    let symbols: [u8; 8] = symbols.as_bytes().try_into().ok()?;
    let mut neighbours = [Terrain::Water; 8];
    for (neighbour, symbol) in neighbours.iter_mut().zip(symbols) {
        *neighbour = Terrain::from_symbol(symbol)?;
    }
    Some(Around::new(neighbours))
}

fn read_rivals(list: &str) -> Option<Rivals> {
    let mut rivals = Rivals::new();
    for entry in list.split(';').filter(|_| list != "-") {
        let (seat, place) = entry.split_once(':')?;
        let (x, y) = place.split_once(',')?;
        let position = Offset::new(coordinate(x)?, coordinate(y)?);
        rivals.push(Rival::new(Seat::new(seat.parse().ok()?)?, position)).ok()?;
    }
    Some(rivals)
}

/// Writes an observation as a `turn` line.
#[derive(Clone, Copy, Debug)]
pub struct TurnLine<'a>(pub &'a Observation<'a>);

impl fmt::Display for TurnLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Observation { hour, position: Offset { x, y }, around, view, others, .. } = self.0;
        write!(f, "turn hour={hour} x={x} y={y} around={around} view={view} others=")?;
        let mut separator = "";
        for Rival { seat, position, .. } in others.iter() {
            write!(f, "{separator}{seat}:{position}")?;
            separator = ";";
        }
        if separator.is_empty() { f.write_str("-") } else { Ok(()) }
    }
}
