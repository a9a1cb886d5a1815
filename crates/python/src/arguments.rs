//! Python's integers, which have no bounds, as the engine's.

use petri_engine::{COORDINATE_LIMIT, GENERATION_LIMIT, Generation, Point, Rect, StepError};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Raise;

/// A number of generations, within the engine's limit.
#[derive(Clone, Copy)]
pub struct Generations(pub Generation);

impl Generations {
    pub const DEFAULT_LIMIT: Self = Self(petri_analysis::DEFAULT_LIMIT);

    /// The generation this far after `start`.
    pub fn after(self, start: Generation) -> PyResult<Generation> {
        let end = start + self.0;
        if end > GENERATION_LIMIT { Err(StepError::GenerationLimit.raise()) } else { Ok(end) }
    }

    /// For the argument of this name.
    pub fn at_least_one(self, name: &str) -> PyResult<Generation> {
        if self.0 == 0 { Err(PyValueError::new_err(format!("{name} must be at least 1"))) } else { Ok(self.0) }
    }
}

impl FromPyObject<'_, '_> for Generations {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match Generation::try_from(saturated(&number)?) {
            Ok(count @ ..=GENERATION_LIMIT) => Ok(Self(count)),
            Ok(_) => Err(StepError::GenerationLimit.raise()),
            Err(_) => Err(PyValueError::new_err("generations cannot be negative")),
        }
    }
}

/// A coordinate or a length, no more than from one coordinate limit to the other. So sums of a few cannot overflow.
#[derive(Clone, Copy)]
pub struct Distance(pub i128);

impl FromPyObject<'_, '_> for Distance {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        const LONGEST: i128 = 2 * COORDINATE_LIMIT + 1;
        let distance = saturated(&number)?;
        if (-LONGEST..=LONGEST).contains(&distance) {
            Ok(Self(distance))
        } else {
            Err(StepError::CoordinateLimit.raise())
        }
    }
}

/// Written `(x, y, width, height)`.
pub struct Area(pub Rect);

impl FromPyObject<'_, '_> for Area {
    type Error = PyErr;

    fn extract(area: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let [Distance(x), Distance(y), Distance(width), Distance(height)] = area.extract()?;
        if width < 0 || height < 0 {
            return Err(PyValueError::new_err("a width or height cannot be negative"));
        }
        Ok(Self(Rect::new(Point::new(x, y), width, height)))
    }
}

/// Whatever Python takes for an index, NumPy's integers included.
fn saturated(number: &Bound<PyAny>) -> PyResult<i128> {
    if let Ok(small) = number.extract::<i64>() {
        return Ok(small.into());
    }
    let integer = number.py().import("operator")?.call_method1("index", (number,))?;
    let nearest = if integer.lt(0)? { i128::MIN } else { i128::MAX };
    Ok(integer.extract().unwrap_or(nearest))
}
