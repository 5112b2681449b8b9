//! Turns the protocol's lines into the observations that a game gives, and moves into its answers.

use explorandum_engine::{Hour, Observation, Offset, Others, Range, Terrain, View};
use explorandum_protocol::{Message, Reply};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, invalid, range_number};
use crate::arrays::{self, Dictionary};
use crate::buffers::{ObservationBuffers, REACH};

/// The seat, the number of players, the range, the hours and the seed.
type Briefing = (usize, usize, f64, u32, u32);

#[pyclass(module = "explorandum._native")]
pub struct Listener {
    range: Option<Range>,
    memory: u32,
    game: Option<(Range, ObservationBuffers)>,
    hour: Hour,
}

#[pymethods]
impl Listener {
    #[new]
    fn new(range: Option<&Argument<'_>>, memory: i128) -> PyResult<Self> {
        let range = range.is_some().then(|| arguments::range(range)).transpose()?;
        Ok(Self { range, memory: arguments::memory(memory)?, game: None, hour: Hour(0) })
    }

    /// Returns the briefing if the line begins a game, and the observation if it is a turn.
    fn handle_line<'py>(
        &mut self,
        py: Python<'py>,
        line: &[u8],
    ) -> PyResult<(Option<Briefing>, Option<Dictionary<'py>>)> {
        match Message::parse(line).map_err(invalid)? {
            Some(Message::Hello(hello)) => {
                let briefing = hello.briefing;
                let range = self.range.unwrap_or(briefing.range);
                let buffers = ObservationBuffers::new(range.radius(), self.memory);
                self.game.insert((range, buffers)).1.begin(&briefing);
                let range = range_number(briefing.range);
                Ok((
                    Some((
                        briefing.seat.index(),
                        briefing.players,
                        range,
                        briefing.hours.0,
                        briefing.seed,
                    )),
                    None,
                ))
            }
            Some(Message::Turn(turn)) => {
                let (range, buffers) =
                    self.game.as_mut().ok_or_else(|| invalid("a turn came before `hello`"))?;
                let observation = turn.observation();
                let rivals = observation.others.iter().map(|rival| rival.position);
                if rivals.chain([observation.position]).any(|place| place.steps() > REACH) {
                    return Err(invalid("a turn has a position that no map holds"));
                }
                observe_within(*range, &observation, buffers);
                self.hour = observation.hour;
                Ok((None, Some(arrays::of_one(py, buffers)?)))
            }
            _ => Ok((None, None)),
        }
    }

    fn answer(&self, action: &Argument<'_>) -> PyResult<String> {
        Ok(Reply::Act { action: arguments::action(action)?, hour: Some(self.hour) }.to_string())
    }
}

#[pyfunction]
pub fn note_line(text: &str) -> String {
    Reply::Note(text).to_string()
}

#[pyfunction]
pub fn mark_line(x: i32, y: i32, colour: Option<&str>) -> PyResult<String> {
    let name = colour.unwrap_or_default();
    match Reply::parse(&format!("mark {x} {y} {name}")) {
        Ok(Some(reply @ Reply::Mark(mark))) if mark.colour.is_some() == colour.is_some() => {
            Ok(reply.to_string())
        }
        _ => Err(invalid(format!("{name:?} is not a colour; give a basic CSS name or #rrggbb"))),
    }
}

/// Records what the explorer would see at `range`, as far as the game's own range allows.
fn observe_within(range: Range, whole: &Observation<'_>, buffers: &mut ObservationBuffers) {
    let span = -(range.radius() as i32)..=range.radius() as i32;
    let symbol =
        |cell| whole.view.get(cell).filter(|_| range.contains(cell)).map_or(b'?', Terrain::symbol);
    let row = |y| Vec::from_iter(span.clone().map(|x| symbol(Offset::new(x, y))));
    let rows = Vec::from_iter(span.clone().map(row)).join(&b'/');
    let rivals = Vec::from_iter(
        whole.others.iter().filter(|rival| range.contains(rival.position - whole.position)),
    );
    let mut within = *whole;
    within.view = View::from_text(&rows).expect("the rows make a square");
    within.others = Others::from_slice(&rivals);
    buffers.observe(&within);
}
