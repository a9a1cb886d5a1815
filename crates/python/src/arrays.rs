//! Cells to and from NumPy's arrays, which are indexed `[y, x]`.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use petri::scripting::OpeningError;
use petri_engine::{LEAF_SIDE, Pattern, PatternBuilder, Point, Rect, Snapshot, State, Viewport, World};
use petri_workbench::words::grouped;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::interrupts::interruptible;
use crate::settings::check_room;

/// A large array is filled about this many cells at a time.
const CELLS_PER_BAND: usize = 1 << 22;
const CELLS_PER_WORD: usize = u64::BITS as usize;

/// The array's corner is the origin. Along a bounded side of the grid it lies in the middle, so one of the grid's own
/// shape covers it.
pub fn read(array: &Bound<PyAny>, world: World) -> PyResult<Snapshot> {
    let py = array.py();
    let array: PyReadonlyArray2<State> = py.import("petri._arrays")?.call_method1("states_of", (array,))?.extract()?;
    let states = array.as_slice()?;
    let height = array.shape()[0];
    let width = array.shape()[1];
    let start = |grid_side: u32, side: usize| if grid_side == 0 { 0 } else { -(side as i128 / 2) };
    let corner = Point::new(start(world.grid.width(), width), start(world.grid.height(), height));
    let pattern = py.detach(|| {
        let highest = states.iter().copied().max().unwrap_or(0);
        if highest > world.rule.last_state() {
            let rule = world.rule;
            return Err(PyValueError::new_err(format!("the array has state {highest}, which the rule {rule} lacks")));
        }
        let bits = 0..State::BITS - highest.leading_zeros();
        Ok(Pattern::from_planes(bits.map(|bit| plane(states, width, bit).translated(corner)).collect()))
    })?;
    let snapshot = Snapshot { pattern, world, generation: 0 };
    if snapshot.fits_grid() { Ok(snapshot) } else { Err(OpeningError::LargerThanGrid(world.grid).raise()) }
}

/// The cells in whose state this bit is set.
fn plane(states: &[State], width: usize, bit: u32) -> Pattern {
    let mut builder = PatternBuilder::new(Point::ZERO);
    for (band, top) in states.chunks(LEAF_SIDE * width).zip((0..).step_by(LEAF_SIDE)) {
        for left in (0..width).step_by(CELLS_PER_WORD) {
            let mut words = [0; LEAF_SIDE];
            for (word, row) in words.iter_mut().zip(band.chunks(width)) {
                *word = packed(&row[left..width.min(left + CELLS_PER_WORD)], bit);
            }
            builder.add_rows(Point::new(left as i128, top), &words);
        }
    }
    builder.finish()
}

/// One bit of each state, the first lowest.
fn packed(states: &[State], bit: u32) -> u64 {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    // To multiply by this moves the low bit of byte n to bit 56 + n.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, rest) = states.as_chunks::<8>();
    let last_bits = rest.iter().rev().fold(0, |word, state| word << 1 | u64::from(state >> bit & 1));
    let gathered = |eight: &[State; 8]| (u64::from_le_bytes(*eight) >> bit & LOW_BITS).wrapping_mul(GATHER) >> 56;
    eights.iter().rev().fold(last_bits, |word, eight| word << 8 | gathered(eight))
}

pub fn write<'py>(py: Python<'py>, cells: &Pattern, area: Rect) -> PyResult<Bound<'py, PyArray2<State>>> {
    let describe = || format!("an array of {} by {} cells", grouped(area.width()), grouped(area.height()));
    check_room(area.area() as u128, describe)?;
    let side =
        |cells: i128| u32::try_from(cells).map_err(|_| PyMemoryError::new_err(format!("{} is too long", describe())));
    let width = side(area.width())?;
    let height = side(area.height())?;
    let states = interruptible(py, |interrupts| {
        let mut states = room_for(area.area() as usize)?;
        let band_height = (CELLS_PER_BAND as u32 / width.max(1)).max(1);
        let tops = (0..height).step_by(band_height as usize);
        for top in tops.take_while(|_| width > 0 && interrupts.is_quiet()) {
            let min = area.min + Point::new(0, top.into());
            let band = Viewport { min, scale_log2: 0, width, height: band_height.min(height - top) };
            states.extend(cells.sample_states(&band));
        }
        Ok(states)
    })?;
    PyArray1::from_vec(py, states).reshape([height as usize, width as usize])
}

/// An empty list with room for this many. If the system refuses, that must not end the process.
pub fn room_for<T>(items: usize) -> PyResult<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(items).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    Ok(list)
}
