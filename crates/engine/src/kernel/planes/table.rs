//! Rule tables, a cell at a time.
//!
//! A look-up costs as much as a circuit's whole block. But a cell can change only if it or a neighbour has just changed,
//! so one more plane, after those of the states, says which cells have. It is stepped and stored like any other.

use fearless_simd::prelude::*;

use super::Plane;
use super::beside::Beside;
use crate::kernel::{Words, is_empty, part, parts, store_part};
use crate::{DecisionTree, MOST_PLANES, RuleTable, State};

/// The outer columns lack a neighbour, so whatever they became would be spoilt.
const INNER_COLUMNS: u64 = u64::MAX >> 2 << 1;

/// Three cells of a row, as a byte each.
const SPREAD: [u32; 8] = [0x00_0000, 0x00_0001, 0x00_0100, 0x00_0101, 0x01_0000, 0x01_0001, 0x01_0100, 0x01_0101];

/// Returns how many cells were looked up.
#[inline(always)]
pub fn step<S: Simd>(simd: S, planes: &mut [Plane], table: &RuleTable) -> u32 {
    let (changed, states) = planes.split_last_mut().expect("the last plane has the changes");
    let beside = Beside::new(table.neighbourhood());
    let mut candidates = [Words::default(); 8];
    let mut is_quiet = true;
    for lanes in parts::<S>() {
        let mut any = part(simd, &[0; 8], 0);
        for (row, candidates) in candidates.iter_mut().enumerate() {
            let above = part(simd, &changed[row].0, lanes);
            let here = part(simd, &changed[row + 1].0, lanes);
            let below = part(simd, &changed[row + 2].0, lanes);
            let cells = (here | beside.cells(above, here, below)) & INNER_COLUMNS;
            store_part::<S>(cells, &mut candidates.0, lanes);
            any |= cells;
        }
        is_quiet &= is_empty::<S>(any);
    }
    if is_quiet { 0 } else { look_up(&candidates, states, changed, table.tree()) }
}

#[inline(never)]
fn look_up(candidates: &[Words; 8], states: &mut [Plane], changed: &mut Plane, tree: &DecisionTree) -> u32 {
    let mut count = 0;
    for lane in 0..8 {
        // Rows are written in place, so the one above is kept as it was.
        let mut windows = [[0; 3]; MOST_PLANES];
        let windows = &mut windows[..states.len()];
        for (window, plane) in windows.iter_mut().zip(&*states) {
            *window = [0, plane[0].0[lane], plane[1].0[lane]];
        }
        for row in 1..9 {
            for (window, plane) in windows.iter_mut().zip(&*states) {
                *window = [window[1], window[2], plane[row + 1].0[lane]];
            }
            let mut changes = 0;
            let mut left = candidates[row - 1].0[lane];
            while left != 0 {
                let column = left.trailing_zeros();
                left &= left - 1;
                let cells = neighbourhood(windows, column);
                let flips = tree.next(cells) ^ cells[4];
                for (bit, plane) in states.iter_mut().enumerate() {
                    plane[row].0[lane] ^= u64::from(flips >> bit & 1) << column;
                }
                changes |= u64::from(flips != 0) << column;
                count += 1;
            }
            changed[row].0[lane] = changes;
        }
    }
    count
}

/// Nine states in reading order, from three rows of each plane.
#[inline(always)]
fn neighbourhood(windows: &[[u64; 3]], column: u32) -> [State; 9] {
    let mut rows = [0u32; 3];
    for window in windows.iter().rev() {
        for (row, cells) in rows.iter_mut().zip(window) {
            *row = *row << 1 | SPREAD[(cells >> (column - 1) & 7) as usize];
        }
    }
    let rows = rows.map(u32::to_le_bytes);
    std::array::from_fn(|place| rows[place / 3][place % 3])
}
