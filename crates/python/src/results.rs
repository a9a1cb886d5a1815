//! Results as Python's values. The classes are in `python/petri/_results.py`.

use petri_engine::{Population, Rect};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyInt};

const MODULE: &str = "petri._results";

/// A class that is made from the command line's JSON.
#[derive(Clone, Copy, Debug)]
pub enum Class {
    Fate,
    Census,
    Findings,
}

impl Class {
    pub fn parse<'py>(self, py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
        static PARSE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        PARSE.import(py, MODULE, "parse")?.call1((format!("{self:?}"), json))
    }
}

pub fn bounds(py: Python<'_>, area: Rect) -> PyResult<Bound<'_, PyAny>> {
    static BOUNDS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    BOUNDS.import(py, MODULE, "Bounds")?.call1((area.min.x, area.min.y, area.width(), area.height()))
}

pub fn integer<'py>(py: Python<'py>, number: &Population) -> PyResult<Bound<'py, PyAny>> {
    match u64::try_from(number) {
        Ok(small) => Ok(PyInt::new(py, small).into_any()),
        Err(_) => {
            py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &number.to_bytes_le()), "little"))
        }
    }
}
