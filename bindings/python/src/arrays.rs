//! Observations and maps as numpy's arrays. Each array is new, and so is the caller's to keep.

use explorandum_engine::{Position, Range, Size};
use numpy::ndarray::{Array2, ArrayD};
use numpy::{Element, IntoPyArray, PyArray2};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::MOVES;
use crate::arguments::{Argument, int_in_range};
use crate::buffers::ObservationBuffers;
use crate::sight::{PLANES, side};

pub type Dictionary<'py> = Bound<'py, PyDict>;
pub type Grid<'py, T> = Bound<'py, PyArray2<T>>;

/// A value for each cell of a map and of a `margin` of sea around it, indexed `[y, x]`.
pub fn of_cells<T: Element>(
    py: Python<'_>,
    size: Size,
    margin: i128,
    value: impl Fn(Position) -> T,
) -> PyResult<Grid<'_, T>> {
    let margin = int_in_range("margin", margin, 0..=Range::MAX.radius())?;
    let shape = [size.height(), size.width()].map(|side| (side + 2 * margin) as usize);
    let along = |index: usize| index as i32 - margin as i32;
    let cells = Array2::from_shape_fn(shape, |(y, x)| value(Position::new(along(x), along(y))));
    Ok(cells.into_pyarray(py))
}

/// A row of `(x, y)` for each cell.
pub fn of_positions(py: Python<'_>, cells: impl Iterator<Item = Position>) -> Grid<'_, i32> {
    Array2::from(Vec::from_iter(cells.map(|cell| [cell.x, cell.y]))).into_pyarray(py)
}

pub fn of_one<'py>(py: Python<'py>, buffers: &ObservationBuffers) -> PyResult<Dictionary<'py>> {
    Stack { py, all: &[buffers], outer: &[] }.dictionary()
}

/// Stacks many observations, so that each array has one more axis in front.
pub fn of_many<'py>(py: Python<'py>, all: &[&ObservationBuffers]) -> PyResult<Dictionary<'py>> {
    Stack { py, all, outer: &[all.len()] }.dictionary()
}

struct Stack<'a, 'py> {
    py: Python<'py>,
    all: &'a [&'a ObservationBuffers],
    outer: &'a [usize],
}

impl<'py> Stack<'_, 'py> {
    /// The keys are in alphabetical order, as Gymnasium's spaces have them.
    fn dictionary(&self) -> PyResult<Dictionary<'py>> {
        let (py, first) = (self.py, self.all[0]);
        let planes = |radius| [PLANES, side(radius), side(radius)];
        let arrays = PyDict::new(py);
        arrays.set_item(
            intern!(py, "action_mask"),
            self.array(&[MOVES.len()], |one| &one.action_mask),
        )?;
        if let Some(memory) = &first.memory {
            let windows = self.array(&planes(memory.radius), |one| {
                one.memory.as_ref().map_or(&[], |memory| &memory.window)
            });
            arrays.set_item(intern!(py, "memory"), windows)?;
        }
        arrays.set_item(intern!(py, "position"), self.array(&[2], |one| &one.position))?;
        arrays.set_item(intern!(py, "time_left"), self.array(&[1], |one| &one.time_left))?;
        arrays.set_item(
            intern!(py, "view"),
            self.array(&planes(first.sight.radius), |one| one.sight.planes()),
        )?;
        Ok(arrays)
    }

    fn array<T: Element + Copy>(
        &self,
        shape: &[usize],
        part: impl Fn(&ObservationBuffers) -> &[T],
    ) -> Argument<'py> {
        let shape = [self.outer, shape].concat();
        let mut values = Vec::with_capacity(shape.iter().product());
        self.all.iter().for_each(|one| values.extend_from_slice(part(one)));
        let array = ArrayD::from_shape_vec(shape, values).expect("all have the first one's shape");
        array.into_pyarray(self.py).into_any()
    }
}
