//! Generations: a state is a counter, which starts at a birth, waits while the cell survives, and wraps after the last.

use fearless_simd::prelude::*;

use super::Plane;
use crate::State;
use crate::kernel::{Native, Words, part, parts, store_part};

/// The cells in state 1.
#[inline(always)]
pub fn find_live<S: Simd>(simd: S, planes: &[Plane], live: &mut Plane) {
    for lanes in parts::<S>() {
        let mut higher = [Native::<S>::splat(simd, 0); 10];
        for plane in &planes[1..] {
            for (higher, words) in higher.iter_mut().zip(plane) {
                *higher |= part(simd, &words.0, lanes);
            }
        }
        for (row, higher) in higher.into_iter().enumerate() {
            store_part::<S>(part(simd, &planes[0][row].0, lanes) & !higher, &mut live[row].0, lanes);
        }
    }
}

#[inline(always)]
pub fn step<S: Simd>(simd: S, planes: &mut [Plane], live: &Plane, next_live: &[Words; 8], last_state: State) {
    for lanes in parts::<S>() {
        let mut occupied = [Native::<S>::splat(simd, 0); 8];
        let mut not_last = occupied;
        for (bit, plane) in planes.iter().enumerate() {
            let bit_of_last = u64::from(last_state >> bit & 1).wrapping_neg();
            for row in 0..8 {
                let cells = part(simd, &plane[row + 1].0, lanes);
                occupied[row] |= cells;
                not_last[row] |= cells ^ bit_of_last;
            }
        }
        let mut carries = occupied;
        for (row, carry) in carries.iter_mut().enumerate() {
            let next_live = part(simd, &next_live[row].0, lanes);
            let survives = next_live & part(simd, &live[row + 1].0, lanes);
            *carry = (occupied[row] | next_live) & !survives;
        }
        for plane in &mut *planes {
            for (row, carry) in carries.iter_mut().enumerate() {
                let cells = part(simd, &plane[row + 1].0, lanes);
                store_part::<S>((cells ^ *carry) & not_last[row], &mut plane[row + 1].0, lanes);
                *carry &= cells;
            }
        }
    }
}
