//! Checks what Python passes, with errors that name the argument.

use std::fmt::Display;
use std::ops::RangeInclusive;

use explorandum_engine::{Action, Builtin, Hour, Position, Range, Seat};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::MOVES;
use crate::buffers::REACH;

pub type Argument<'py> = Bound<'py, PyAny>;

const DEFAULT_RANGE: u32 = 5;
const MAX_MEMORY_RADIUS: u32 = 64;

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn wrong_type(name: &str, wanted: &str, value: &Argument<'_>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {wanted}, not {value:?}"))
}

pub fn int_in_range<T>(name: &str, value: i128, allowed: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let (least, most) = (allowed.start(), allowed.end());
    let fitting = T::try_from(value).ok().filter(|value| allowed.contains(value));
    fitting.ok_or_else(|| invalid(format!("{name} must be from {least} to {most}, not {value}")))
}

pub fn hours(value: i128) -> PyResult<Hour> {
    int_in_range("hours", value, 1..=Hour::LIMIT.0).map(Hour)
}

pub fn hour(name: &str, value: i128) -> PyResult<Hour> {
    int_in_range(name, value, 0..=Hour::LIMIT.0).map(Hour)
}

/// Reads an `(x, y)` on a map or in the sea around it.
pub fn cell([x, y]: [i128; 2]) -> PyResult<Position> {
    let furthest = 2 * REACH as i32;
    Ok(Position::new(
        int_in_range("x", x, -furthest..=furthest)?,
        int_in_range("y", y, -furthest..=furthest)?,
    ))
}

pub fn seed(value: i128) -> PyResult<u64> {
    int_in_range("seed", value, 0..=u64::MAX)
}

pub fn memory(radius: i128) -> PyResult<u32> {
    int_in_range("memory", radius, 0..=MAX_MEMORY_RADIUS)
}

pub fn range(value: Option<&Argument<'_>>) -> PyResult<Range> {
    let text = value.map_or(DEFAULT_RANGE.to_string(), ToString::to_string);
    text.parse().map_err(|error| invalid(format!("range cannot be {text}: {error}")))
}

/// The shortest decimal that [`range`] reads back as the same range.
pub fn range_number(range: Range) -> f64 {
    range.to_string().parse().expect("a range prints as a decimal")
}

/// Reads a move: its number, or its name in the protocol.
pub fn action(value: &Argument<'_>) -> PyResult<Action> {
    let action = match value.extract::<usize>() {
        Ok(number) => MOVES.get(number).copied(),
        Err(_) => value.extract::<String>().ok().and_then(|name| {
            let retires = name.eq_ignore_ascii_case(Action::Retire.name());
            Action::from_move_name(name.as_bytes()).or(retires.then_some(Action::Retire))
        }),
    };
    action.ok_or_else(|| invalid_move(format_args!("{value:?}")))
}

pub fn invalid_move(value: impl Display) -> PyErr {
    let names = MOVES.map(Action::name).join(", ");
    invalid(format!("{value} is not a move; give a whole number from 0 to 8, for {names}"))
}

/// A built-in bot for each seat, or `None` where Python moves.
pub fn players(value: Option<&Argument<'_>>) -> PyResult<Vec<Option<Builtin>>> {
    let count = |count| int_in_range("the number of players", count, 1..=Seat::COUNT);
    let Some(value) = value else { return Ok(vec![None]) };
    if let Ok(number) = value.extract() {
        return Ok(vec![None; count(number)?]);
    }
    let wanted = "a number, or a list of None and names of built-in bots";
    let names: Vec<Option<String>> =
        value.extract().map_err(|_| wrong_type("players", wanted, value))?;
    count(names.len() as i128)?;
    let bot = |name: Option<String>| name.map(|name| name.parse().map_err(invalid)).transpose();
    names.into_iter().map(bot).collect()
}

pub fn teacher(name: Option<&str>) -> PyResult<Option<Builtin>> {
    name.map(|name| name.parse().map_err(invalid)).transpose()
}

/// Reads one value, or each of a list of them.
pub fn one_or_more<'py, T>(
    name: &str,
    value: &Argument<'py>,
    read: impl Fn(&Argument<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let values: Vec<Argument<'py>> = value.extract().unwrap_or_else(|_| vec![value.clone()]);
    if values.is_empty() {
        return Err(wrong_type(name, "one value, or a list of at least one", value));
    }
    values.iter().map(read).collect()
}
