//! `explorandum.Map`. Its comments are what Python's `help` shows.

use std::path::PathBuf;

use explorandum_engine::{self as engine, LoadError, Size, Terrain};
use explorandum_maps::ReadError;
use numpy::{PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyFileNotFoundError, PyUserWarning};
use pyo3::prelude::*;

use crate::arguments::{Argument, int_in_range, invalid, wrong_type};
use crate::arrays::{self, Grid};
use crate::sight::plane;

/// The terrains, in the order of their numbers in Python.
const TERRAINS: [Terrain; 3] = [Terrain::Land, Terrain::Water, Terrain::Mountain];

/// An island, from rows of `LAND`, `WATER` and `MOUNTAIN`. All its land serves as arrival points.
#[pyclass(frozen, module = "explorandum")]
pub struct Map(pub engine::Map);

#[pymethods]
impl Map {
    #[new]
    #[pyo3(signature = (terrain, name = "array"))]
    fn new(terrain: &Argument<'_>, name: &str) -> PyResult<Self> {
        let numbers = whole_numbers(terrain)?;
        let numbers = numbers.as_array();
        let side = |name, length: usize| int_in_range(name, length as i128, 1..=Size::MAX_SIDE);
        let (width, height) = (side("width", numbers.ncols())?, side("height", numbers.nrows())?);
        if let Some(wrong) = numbers.iter().find(|&&code| code as u64 >= TERRAINS.len() as u64) {
            return Err(invalid(format!(
                "{wrong} is not a terrain; give LAND, WATER or MOUNTAIN, which are 0, 1 and 2"
            )));
        }
        let map = engine::Map::from_fn(Size::new(width, height).map_err(invalid)?, |cell| {
            TERRAINS[numbers[[cell.y as usize, cell.x as usize]] as usize]
        });
        Ok(Self(map.map_err(invalid)?.named(name)))
    }

    /// The map that a bundled map's name, a file or a recipe gives.
    #[staticmethod]
    fn load(py: Python<'_>, source: PathBuf) -> PyResult<Self> {
        load(py, source).map(Self)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Each cell's terrain at `[y + margin, x + margin]`.
    #[pyo3(signature = (margin = 0))]
    fn terrain<'py>(&self, py: Python<'py>, margin: i128) -> PyResult<Grid<'py, u8>> {
        terrain(py, &self.0, margin)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Argument<'py>, (&str, &[u8]))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.name(), self.0.packed().as_bytes())))
    }

    #[staticmethod]
    fn _restore(name: &str, packed: &[u8]) -> PyResult<Self> {
        unpack(name, packed).map(Self)
    }

    fn __repr__(&self) -> String {
        let size = self.0.size();
        format!("<Map {:?} of {} x {}>", self.name(), size.width(), size.height())
    }
}

/// The `map` argument of a game: a `Map`, or what `Map.load` takes.
pub fn read(value: &Argument<'_>) -> PyResult<engine::Map> {
    if let Ok(map) = value.cast::<Map>() {
        return Ok(map.get().0.clone());
    }
    let wanted = "a map's name, path or recipe, or a Map, as in Map(array)";
    load(value.py(), value.extract().map_err(|_| wrong_type("map", wanted, value))?)
}

pub fn load(py: Python<'_>, source: PathBuf) -> PyResult<engine::Map> {
    let map = py.detach(|| engine::Map::load(source)).map_err(|error| match &error {
        LoadError::Unknown(_) => PyFileNotFoundError::new_err(error.to_string()),
        LoadError::File(_, ReadError::Io(cause)) => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        _ => invalid(error),
    })?;
    for warning in map.warnings() {
        let text = format!("{}: {warning}", map.name());
        py.import("warnings")?.call_method1("warn", (text, py.get_type::<PyUserWarning>()))?;
    }
    Ok(map)
}

pub fn unpack(name: &str, packed: &[u8]) -> PyResult<engine::Map> {
    Ok(engine::Map::new(name, explorandum_maps::parse(packed).map_err(invalid)?.island))
}

pub fn terrain<'py>(py: Python<'py>, map: &engine::Map, margin: i128) -> PyResult<Grid<'py, u8>> {
    arrays::of_cells(py, map.size(), margin, |cell| plane(map.terrain(cell)) as u8)
}

/// Booleans are refused, since `True` for land would be read as water.
fn whole_numbers<'py>(terrain: &Argument<'py>) -> PyResult<PyReadonlyArray2<'py, i64>> {
    let array = terrain.py().import("numpy")?.call_method1("asarray", (terrain,))?;
    let kind: String = array.getattr("dtype")?.getattr("kind")?.extract()?;
    if array.cast::<PyUntypedArray>()?.ndim() != 2 || !matches!(&*kind, "i" | "u") {
        return Err(wrong_type("terrain", "rows of whole numbers", terrain));
    }
    array.call_method1("astype", ("int64",))?.extract()
}
