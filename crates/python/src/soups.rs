//! Random patterns, and searches through them.

use std::convert::Infallible;

use petri::scripting::{OpeningError, SearchError, SearchRequest, json};
use petri_analysis::Search;
use petri_engine::{Grid, Snapshot, Soup, Topology};
use petri_workbench::files::soup::{SoupNameError, symmetry as symmetry_named};
use petri_workbench::words::grouped;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::Distance;
use crate::errors::Raise;
use crate::interrupts::interruptible;
use crate::opening::world_of;
use crate::pattern::PyPattern;
use crate::results::Class;
use crate::settings::{check_room, settings};

/// A random rectangle of cells about the origin. The same arguments give the same cells on every machine.
///
/// `density` is the share of cells that live, in steps of 1/256 (finer below 1/32). `symmetry` is C1 (none), C2, C4, D2, D4 or D8; C4 and
/// D8 fill only a square. `soup(16, 16, seed=7)` is the soup that a search calls "soup:7".
#[pyfunction]
#[pyo3(signature = (width, height, density=0.5, *, seed=0, symmetry="C1", rule=None))]
pub fn soup(
    py: Python,
    width: Distance,
    height: Distance,
    density: f32,
    seed: u64,
    symmetry: &str,
    rule: Option<&str>,
) -> PyResult<PyPattern> {
    let world = world_of(rule)?;
    let width = side(width)?;
    let height = side(height)?;
    // A search's soup is cut to its grid, which so gives it any shape.
    let frame = Grid::new(Topology::Plane, width.into(), height.into()).expect("both sides are in range");
    if !world.grid.rect().encloses(frame.rect()) {
        return Err(OpeningError::LargerThanGrid(world.grid).raise());
    }
    let search = Search {
        rule: world.rule,
        grid: frame,
        size: width.max(height),
        symmetry: symmetry_named(symmetry).map_err(Raise::raise)?,
        density: checked_density(density)?,
    };
    let planes = search.highest_state().ilog2() + 1;
    let bytes = u128::from(Soup::new(seed).bytes_for(frame.rect())) * u128::from(planes);
    check_room(bytes, || format!("a soup of {} by {} cells", grouped(width), grouped(height)))?;
    Ok(Snapshot { world, ..py.detach(|| search.soup(seed)) }.into())
}

/// Runs random soups on all cores, as `petri search` does, and returns their census and the best finds.
///
/// Each `seed` gives other soups. They are `size` cells a side: by default 16, or all of a bounded grid that `rule`
/// names. With `rows=True` the result also has the fate of every soup, which takes longer.
#[pyfunction]
#[pyo3(signature = (soups, *, seed=0, size=None, density=0.5, symmetry="C1", rule=None, rows=false))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn search<'py>(
    py: Python<'py>,
    soups: Distance,
    seed: u64,
    size: Option<Distance>,
    density: f32,
    symmetry: &str,
    rule: Option<&str>,
    rows: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let request = SearchRequest {
        soups: soups.0.try_into().map_err(|_| PyValueError::new_err("soups cannot be negative"))?,
        seed,
        world: world_of(rule)?,
        size: size.map(|size| size.0.try_into()).transpose().map_err(|_| SearchError::Size.raise())?,
        density: checked_density(density)?,
        symmetry: symmetry_named(symmetry).map_err(Raise::raise)?,
        wants_rows: rows,
    };
    let plan = request.plan().map_err(Raise::raise)?;
    let settings = settings();
    let findings = interruptible(py, |interrupts| {
        let mut all_rows = Vec::new();
        let Ok(report) = plan.run::<Infallible>(
            settings,
            || interrupts.is_quiet(),
            |_, rows| {
                all_rows.extend(rows.iter().map(|row| json::soup_row(&plan.search, row)));
                Ok(())
            },
        );
        let mut findings = json::search(&report);
        findings["rows"] = all_rows.into();
        Ok(findings.to_string())
    })?;
    Class::Findings.parse(py, &findings)
}

fn side(Distance(cells): Distance) -> PyResult<u16> {
    let side = u16::try_from(cells).ok().filter(|&side| side > 0);
    side.ok_or_else(|| PyValueError::new_err(format!("a soup is from 1 to {} cells on a side", grouped(u16::MAX))))
}

fn checked_density(density: f32) -> PyResult<f32> {
    if (0.0..=1.0).contains(&density) { Ok(density) } else { Err(SoupNameError::BadDensity.raise()) }
}
