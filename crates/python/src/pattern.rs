//! `petri.Pattern`

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use numpy::PyArray2;
use petri::platform::is_same_file;
use petri_engine::{Blend, Orientation, Pattern, Point, Rect, Snapshot, State, World};
use petri_formats::{Notes, PatternFile};
use petri_workbench::document::Document;
use petri_workbench::render::ImageFormat;
use petri_workbench::words::counted;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::arguments::{Area, Distance, Generations};
use crate::batches::Question;
use crate::digest::{digest, hash};
use crate::opening::Origin;
use crate::{arrays, moving, opening, results, saving, stepping};

/// Cells under a rule, at some generation. It never changes: each method returns another.
///
/// `source` is a library name, an apgcode, a soup's name, a share link, a path, the text or bytes of a file, a 2-D array
/// of states or another pattern. With none there are no cells. `rule` replaces the rule and grid, as in "B36/S23" or
/// "B3/S23:T64,64", and `generation` replaces the generation's number.
///
/// Two patterns are equal if they have the same cells in the same places under the same rule and grid.
/// `|`, `&`, `-` and `^` combine two under one rule, and keep the generation of the left one.
#[pyclass(name = "Pattern", module = "petri", frozen)]
pub struct PyPattern {
    snapshot: Snapshot,
    origin: Option<Arc<Origin>>,
    digest: OnceLock<u64>,
}

/// All but the cells that decides a pattern's future.
#[derive(PartialEq, Hash)]
struct Laws {
    world: World,
    /// Under a B0 rule, in odd generations.
    is_background_lit: bool,
}

#[pymethods]
impl PyPattern {
    #[new]
    #[pyo3(signature = (source=None, rule=None, *, generation=None))]
    fn new(
        py: Python,
        source: Option<&Bound<PyAny>>,
        rule: Option<&str>,
        generation: Option<Generations>,
    ) -> PyResult<Self> {
        let (mut snapshot, origin) = opening::open(py, source, rule)?;
        if let Some(Generations(generation)) = generation {
            snapshot.generation = generation;
        }
        Ok(Self { origin: Some(origin.into()), ..snapshot.into() })
    }

    /// The number of cells that are not in state 0. Under History and Super, that of the live ones.
    #[getter]
    fn population<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        results::integer(py, &self.snapshot.population())
    }

    /// The number of cells in each state above 0 that has any.
    #[getter]
    fn states<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let states = PyDict::new(py);
        for (state, cells) in py.detach(|| self.snapshot.pattern.state_counts()) {
            states.set_item(state, results::integer(py, &cells)?)?;
        }
        Ok(states)
    }

    /// The number of its generation.
    #[getter]
    fn generation(&self) -> u128 {
        self.snapshot.generation
    }

    /// The rule, and the grid if it is not the endless plane, as Golly writes them.
    #[getter]
    fn rule(&self) -> String {
        self.snapshot.world.to_string()
    }

    /// The smallest rectangle that holds the cells that `population` counts, or None if there are none.
    #[getter]
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.snapshot.bounds().map(|area| results::bounds(py, area)).transpose()
    }

    /// The rectangle of a finite grid, or None.
    #[getter]
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let grid = self.snapshot.world.grid;
        grid.is_finite().then(|| results::bounds(py, grid.rect())).transpose()
    }

    /// The name that its file or the library gives it, or "".
    #[getter]
    fn name(&self) -> &str {
        self.origin.as_ref().map_or("", |origin| &origin.notes.name)
    }

    /// The text of an RLE file, with the position, rule and generation.
    #[getter]
    fn rle(&self, py: Python) -> PyResult<String> {
        self.to_text(py, "rle")
    }

    /// The state of one cell. x grows rightwards and y downwards.
    fn state_at(&self, x: Distance, y: Distance) -> State {
        self.snapshot.pattern.state_at(Point::new(x.0, y.0))
    }

    /// The pattern this many generations later.
    #[pyo3(signature = (generations=Generations(1)), text_signature = "($self, generations=1)")]
    fn advance(&self, py: Python, generations: Generations) -> PyResult<Self> {
        let end = generations.after(self.snapshot.generation)?;
        Ok(self.followed_by(stepping::advance(py, &self.snapshot, end)?))
    }

    /// An array of the population now and in each of this many generations. `every` keeps every nth, and the last.
    #[pyo3(signature = (generations, *, every=Generations(1)), text_signature = "($self, generations, *, every=1)")]
    fn populations<'py>(
        &self,
        py: Python<'py>,
        generations: Generations,
        every: Generations,
    ) -> PyResult<Bound<'py, PyAny>> {
        let end = generations.after(self.snapshot.generation)?;
        stepping::populations(py, &self.snapshot, end, every.at_least_one("every")?)
    }

    /// What becomes of it, looking up to `limit` generations ahead.
    #[pyo3(signature = (limit=Generations::DEFAULT_LIMIT), text_signature = "($self, limit=1000000)")]
    fn fate<'py>(&self, py: Python<'py>, limit: Generations) -> PyResult<Bound<'py, PyAny>> {
        Question::Fate.ask(py, &self.snapshot, limit)
    }

    /// The objects that it settles into, looking up to `limit` generations ahead.
    #[pyo3(signature = (limit=Generations::DEFAULT_LIMIT), text_signature = "($self, limit=1000000)")]
    fn census<'py>(&self, py: Python<'py>, limit: Generations) -> PyResult<Bound<'py, PyAny>> {
        Question::Census.ask(py, &self.snapshot, limit)
    }

    /// Moved `dx` cells right and `dy` down. Cells pass through a grid's joined edges, but not its walls.
    fn shift(&self, dx: Distance, dy: Distance) -> PyResult<Self> {
        Ok(self.with_cells(moving::shifted(&self.snapshot, Point::new(dx.0, dy.0))?))
    }

    /// Mirrored left to right: x becomes -x. A bounded grid is mirrored about its middle.
    fn flip_x(&self, py: Python) -> PyResult<Self> {
        self.turned(py, Orientation::FLIP_X)
    }

    /// Mirrored top to bottom: y becomes -y. A bounded grid is mirrored about its middle.
    fn flip_y(&self, py: Python) -> PyResult<Self> {
        self.turned(py, Orientation::FLIP_Y)
    }

    /// Turned clockwise about the cell at the origin, or about the middle of a bounded grid.
    #[pyo3(signature = (quarter_turns_clockwise=Distance(1)), text_signature = "($self, quarter_turns_clockwise=1)")]
    fn rotate(&self, py: Python, quarter_turns_clockwise: Distance) -> PyResult<Self> {
        let turns = [Orientation::IDENTITY, Orientation::CLOCKWISE, Orientation::HALF_TURN, Orientation::ANTICLOCKWISE];
        self.turned(py, turns[quarter_turns_clockwise.0.rem_euclid(4) as usize])
    }

    /// The states in a rectangle `(x, y, width, height)`, by default the bounds, as uint8 indexed [y, x].
    #[pyo3(signature = (area=None))]
    fn to_array<'py>(&self, py: Python<'py>, area: Option<Area>) -> PyResult<Bound<'py, PyArray2<State>>> {
        let area = area.map(|area| area.0).or_else(|| self.snapshot.bounds());
        arrays::write(py, &self.snapshot.pattern, area.unwrap_or(Rect::new(Point::ZERO, 0, 0)))
    }

    /// The text of a file in this format: rle, mc, cells or lif.
    #[pyo3(signature = (format="rle"))]
    fn to_text(&self, py: Python, format: &str) -> PyResult<String> {
        saving::text(py, &self.to_file().into(), format)
    }

    /// Writes a file, whole or not at all. The extension picks the format: .rle, .mc, .cells, .lif or .petri, with .gz
    /// after it to compress; .png for a picture, or .gif for one period.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let fuller_file = self.origin.as_ref().and_then(|origin| origin.fuller_file.as_deref());
        if fuller_file.is_some_and(|file| is_same_file(file, &path)) {
            let name = path.display();
            return Err(PyValueError::new_err(format!(
                "{name} holds more than this pattern does; choose another name"
            )));
        }
        saving::save(py, &self.to_file().into(), path)
    }

    /// Or NumPy would take over `pattern | array`, and drop the pattern's place and rule.
    #[classattr]
    fn __array_ufunc__(py: Python) -> Py<PyAny> {
        py.None()
    }

    fn __or__(&self, other: &Bound<Self>) -> PyResult<Self> {
        self.blended(other, Blend::Or)
    }

    fn __and__(&self, other: &Bound<Self>) -> PyResult<Self> {
        self.blended(other, Blend::And)
    }

    fn __sub__(&self, other: &Bound<Self>) -> PyResult<Self> {
        self.blended(other, Blend::Subtract)
    }

    fn __xor__(&self, other: &Bound<Self>) -> PyResult<Self> {
        self.blended(other, Blend::Xor)
    }

    fn __bool__(&self) -> bool {
        !self.snapshot.pattern.is_empty()
    }

    fn __eq__(&self, other: &Bound<Self>) -> bool {
        let py = other.py();
        let other = other.get();
        self.laws() == other.laws() && py.detach(|| self.snapshot.pattern == other.snapshot.pattern)
    }

    fn __hash__(&self, py: Python) -> u64 {
        match self.digest.get() {
            Some(&digest) => digest,
            None => py.detach(|| *self.digest.get_or_init(|| hash((self.laws(), digest(&self.snapshot.pattern))))),
        }
    }

    /// A pickle holds a `.petri` document, which has any rule file in it and which later versions open.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u8>,)) {
        let document = py.detach(|| Document::from(self.to_file()).to_json());
        (py.get_type::<Self>(), (document.into_bytes(),))
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a pattern is not stored as an array, so one must be made"));
        }
        py.import("numpy")?.call_method1("asarray", (self.to_array(py, None)?, dtype))
    }

    fn __repr__(&self) -> String {
        let Snapshot { world, generation, .. } = &self.snapshot;
        format!("<Pattern of {} under {world} at generation {generation}>", counted(self.snapshot.population(), "cell"))
    }

    /// Its picture, for Jupyter.
    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        saving::picture(py, &self.snapshot, ImageFormat::Png)
    }
}

impl PyPattern {
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn to_file(&self) -> PatternFile {
        PatternFile { snapshot: self.snapshot.clone(), notes: self.notes(), ..PatternFile::default() }
    }

    fn notes(&self) -> Notes {
        self.origin.as_ref().map(|origin| origin.notes.clone()).unwrap_or_default()
    }

    fn laws(&self) -> Laws {
        let Snapshot { world, generation, .. } = self.snapshot;
        Laws { world, is_background_lit: generation % 2 == 1 && world.rule.strobes() }
    }

    fn followed_by(&self, snapshot: Snapshot) -> Self {
        Self { snapshot, origin: self.origin.clone(), digest: OnceLock::new() }
    }

    fn with_cells(&self, cells: Pattern) -> Self {
        self.followed_by(self.snapshot.with_pattern(cells))
    }

    fn turned(&self, py: Python, orientation: Orientation) -> PyResult<Self> {
        Ok(self.with_cells(py.detach(|| moving::turned(&self.snapshot, orientation))?))
    }

    /// The notes of neither describe the result.
    fn blended(&self, other: &Bound<Self>, blend: Blend) -> PyResult<Self> {
        let py = other.py();
        let other = other.get();
        if self.snapshot.world != other.snapshot.world {
            let rules = format!("{} and {}", self.snapshot.world, other.snapshot.world);
            return Err(PyValueError::new_err(format!("the rules {rules} differ; change one with Pattern(it, rule=)")));
        }
        if self.laws() != other.laws() {
            return Err(PyValueError::new_err("under this B0 rule, odd and even generations have unlike backgrounds"));
        }
        let cells = py.detach(|| self.snapshot.pattern.blended(&other.snapshot.pattern, blend));
        Ok(self.snapshot.with_pattern(cells).into())
    }
}

impl From<Snapshot> for PyPattern {
    fn from(snapshot: Snapshot) -> Self {
        Self { snapshot, origin: None, digest: OnceLock::new() }
    }
}
