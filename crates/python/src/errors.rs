//! Petri's errors as Python's built-in exceptions, with the same messages.

use std::ffi::CString;
use std::io;

use petri::scripting::{OpeningError, SearchError};
use petri_engine::StepError;
use petri_formats::WriteError;
use petri_workbench::files::soup::SoupNameError;
use petri_workbench::files::{OpenError, WriteCause, WriteFailure};
use petri_workbench::render::ImageError;
use petri_workbench::words::printable;
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

pub trait Raise: ToString + Sized {
    fn raise(self) -> PyErr {
        PyValueError::new_err(self.to_string())
    }
}

impl Raise for ImageError {}
impl Raise for SearchError {}
impl Raise for SoupNameError {}
impl Raise for WriteError {}

impl Raise for StepError {
    fn raise(self) -> PyErr {
        let message = self.to_string();
        match self {
            Self::OutOfMemory => PyMemoryError::new_err(message),
            Self::CoordinateLimit | Self::GenerationLimit => PyOverflowError::new_err(message),
            Self::UnsupportedWorld => PyValueError::new_err(message),
        }
    }
}

impl Raise for OpeningError {
    fn raise(self) -> PyErr {
        PyValueError::new_err(match &self {
            Self::Open(OpenError::Unreadable { error, .. }) => return os_error(error, &self),
            Self::OutsideOwnGrid(_) => format!("{self}; give a larger one with rule="),
            Self::RuleAsPattern(_) => format!("{self}; name it with rule=, and its folder with configure(rules=)"),
            Self::Rule { .. } => format!("rule {self}"),
            Self::Open(_) | Self::LargerThanGrid(_) => self.to_string(),
        })
    }
}

impl Raise for WriteFailure {
    fn raise(self) -> PyErr {
        match &self.cause {
            WriteCause::Disk(error) => os_error(error, &self),
            _ => PyValueError::new_err(self.to_string()),
        }
    }
}

/// Of the subclass that goes with the cause.
fn os_error(cause: &io::Error, message: &impl ToString) -> PyErr {
    io::Error::new(cause.kind(), message.to_string()).into()
}

/// For what the command line says on standard error.
pub fn warn(py: Python, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(printable(message))?, 1)
}
