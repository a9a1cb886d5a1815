//! `petri._native`, the compiled half of the Python module. It translates, and leaves all else to the other crates.
//!
//! Doc comments on what Python sees are its docstrings. `python/petri/_native.pyi` has the types.

mod arguments;
mod arrays;
mod batches;
mod digest;
mod errors;
mod interrupts;
mod moving;
mod opening;
mod pattern;
mod results;
mod saving;
mod settings;
mod soups;
mod stepping;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batches::{censuses, fates};
    #[pymodule_export]
    use crate::opening::library;
    #[pymodule_export]
    use crate::pattern::PyPattern;
    #[pymodule_export]
    use crate::settings::{configure, note_fork};
    #[pymodule_export]
    use crate::soups::{search, soup};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
