//! History: odd states are alive, so plane 0 is the live cells, and the other planes keep the record.
//!
//! The number of planes says which states there can be: two hold states 0 to 2, three hold 0 to 6, and five hold Super.

use fearless_simd::prelude::*;

use super::beside::Beside;
use super::{Plane, PlaneBlock, super_states};
use crate::kernel::{Circuit, Native, VectorJob, Words, part, parts, store_part};

pub fn planes_after(used_planes: usize, fills_every_plane: impl Fn() -> bool) -> usize {
    match used_planes {
        0 | 1 => 2,
        // State 3 dies as 4, and state 7 as 8.
        2 if !fills_every_plane() => 2,
        2 => 3,
        3 if !fills_every_plane() => 3,
        _ => super_states::PLANES,
    }
}

#[inline(always)]
pub fn step<S: Simd>(simd: S, planes: &mut [Plane], next_live: &[Words; 8], beside: Beside) {
    if let [live, envelope] = planes {
        step_envelope(simd, live, envelope, next_live);
    } else if let Some(planes) = planes.first_chunk_mut()
        && super_states::are_present(simd, planes)
    {
        super_states::step(simd, planes, next_live, beside);
    } else {
        step_marks(simd, planes.first_chunk_mut().expect("marks take three planes"), next_live, beside);
    }
}

/// States 0 to 2.
#[inline(always)]
fn step_envelope<S: Simd>(simd: S, live: &mut Plane, envelope: &mut Plane, next_live: &[Words; 8]) {
    for (row, next) in (1..9).zip(next_live) {
        let next = next.load(simd);
        envelope[row].store((envelope[row].load(simd) | live[row].load(simd)) & !next);
        live[row].store(next);
    }
}

/// States 0 to 2, for several generations. The live cells never look at the envelope, so they stay in the registers.
pub struct EnvelopeRun<'a> {
    pub block: &'a mut PlaneBlock,
    pub generations: usize,
}

impl VectorJob for EnvelopeRun<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, [circuit, _]: &[C; 2]) {
        let mut live = self.block.plane(simd, 0);
        let mut envelope = self.block.plane(simd, 1);
        for _ in 0..self.generations {
            for row in 0..8 {
                envelope.0[row] |= live.0[row];
            }
            live.step(circuit);
        }
        for row in 0..8 {
            envelope.0[row] &= !live.0[row];
        }
        self.block.set_plane(0, live);
        self.block.set_plane(1, envelope);
    }
}

/// States 0 to 6.
#[inline(always)]
fn step_marks<S: Simd>(simd: S, [ones, twos, fours]: &mut [Plane; 3], next_live: &[Words; 8], beside: Beside) {
    for lanes in parts::<S>() {
        let mut walls = [Native::<S>::splat(simd, 0); 10];
        for (row, walls) in walls.iter_mut().enumerate() {
            *walls = part(simd, &twos[row].0, lanes) & part(simd, &fours[row].0, lanes);
        }
        for row in 1..9 {
            let live = part(simd, &ones[row].0, lanes);
            let two = part(simd, &twos[row].0, lanes);
            let four = part(simd, &fours[row].0, lanes);
            let killed = live & beside.cells(walls[row - 1], walls[row], walls[row + 1]);
            let next = part(simd, &next_live[row - 1].0, lanes) & !(killed | walls[row]);
            let flips = live ^ next;
            // States 3 to 5, which die as 4 and are born as 3. The others die as 2 and are born as 1.
            let marked = (live & two) | four;
            store_part::<S>(next, &mut ones[row].0, lanes);
            store_part::<S>((flips & (live ^ marked)) | (!flips & two), &mut twos[row].0, lanes);
            store_part::<S>((flips & live & marked) | (!flips & four), &mut fours[row].0, lanes);
        }
    }
}
