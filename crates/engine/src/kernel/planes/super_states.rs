//! Super: all 26 states, for the blocks that hold any above 6.

use fearless_simd::prelude::*;

use super::Plane;
use super::beside::Beside;
use crate::State;
use crate::kernel::{Native, Words, is_empty, outlined, part, parts, store_part};

pub const PLANES: usize = 5;

// The kinds of neighbour that matter, as indices.
const LIVE: usize = 0;
const WALL: usize = 1;
const STATE_3: usize = 2;
const STATE_7: usize = 3;
const STATE_1_OR_5: usize = 4;
const STATE_9_OR_11: usize = 5;
const STATE_14: usize = 6;
const STATE_18: usize = 7;
const STATE_20: usize = 8;
const STATE_22: usize = 9;
/// A colour is a live state of 9 or more. There is a kind for each plane: the colours that have that bit.
const COLOUR_WITH_BIT: usize = 10;
const COLOUR_WITHOUT_BIT: usize = COLOUR_WITH_BIT + PLANES;
const KINDS: usize = COLOUR_WITHOUT_BIT + PLANES;

/// Whether any cell is above state 6.
#[inline(always)]
pub fn are_present<S: Simd>(simd: S, planes: &[Plane; PLANES]) -> bool {
    let mut found = Native::<S>::splat(simd, 0);
    for row in 0..10 {
        for lanes in parts::<S>() {
            let [ones, twos, fours, eights, sixteens] = States::<S>::load(simd, planes, row, lanes).0;
            found |= (ones & twos & fours) | eights | sixteens;
        }
    }
    !is_empty::<S>(found)
}

#[inline(always)]
pub fn step<S: Simd>(simd: S, planes: &mut [Plane; PLANES], next_live: &[Words; 8], beside: Beside) {
    let none = Native::<S>::splat(simd, 0);
    for lanes in parts::<S>() {
        let mut kinds = [[none; KINDS]; 10];
        for (row, kinds) in kinds.iter_mut().enumerate() {
            *kinds = States::<S>::load(simd, planes, row, lanes).kinds();
        }
        for row in 1..9 {
            let mut near = [none; KINDS];
            for (kind, near) in near.iter_mut().enumerate() {
                *near = beside.cells(kinds[row - 1][kind], kinds[row][kind], kinds[row + 1][kind]);
            }
            let states = States::<S>::load(simd, planes, row, lanes);
            let next = states.next(part(simd, &next_live[row - 1].0, lanes), &near);
            for (plane, cells) in planes.iter_mut().zip(next.0) {
                store_part::<S>(cells, &mut plane[row].0, lanes);
            }
        }
    }
}

/// Some cells' states, a vector for each bit.
#[derive(Clone, Copy)]
struct States<S: Simd>([Native<S>; PLANES]);

impl<S: Simd> States<S> {
    #[inline(always)]
    fn load(simd: S, planes: &[Plane; PLANES], row: usize, lanes: usize) -> Self {
        let mut bits = [Native::<S>::splat(simd, 0); PLANES];
        for (bit, plane) in bits.iter_mut().zip(planes) {
            *bit = part(simd, &plane[row].0, lanes);
        }
        Self(bits)
    }

    /// The cells in this state.
    #[inline(always)]
    fn is(self, state: State) -> Native<S> {
        outlined(
            self.0[0].token(),
            #[inline(always)]
            || {
                let mut differs = Native::<S>::splat(self.0[0].token(), 0);
                for (bit, cells) in self.0.into_iter().enumerate() {
                    differs |= cells ^ bit_mask(state, bit);
                }
                !differs
            },
        )
    }

    #[inline(always)]
    fn is_13_or_more(self) -> Native<S> {
        let [ones, twos, fours, eights, sixteens] = self.0;
        sixteens | (eights & fours & (twos | ones))
    }

    /// Puts some cells in this state.
    #[inline(always)]
    fn set(&mut self, chosen: Native<S>, state: State) {
        outlined(
            chosen.token(),
            #[inline(always)]
            || {
                for (bit, cells) in self.0.iter_mut().enumerate() {
                    *cells = (*cells & !chosen) | (chosen & bit_mask(state, bit));
                }
            },
        );
    }

    #[inline(always)]
    fn kinds(self) -> [Native<S>; KINDS] {
        let [live, _, _, eights, sixteens] = self.0;
        let mut kinds = [live; KINDS];
        kinds[WALL] = self.is(6);
        kinds[STATE_3] = self.is(3);
        kinds[STATE_7] = self.is(7);
        kinds[STATE_1_OR_5] = self.is(1) | self.is(5);
        kinds[STATE_9_OR_11] = self.is(9) | self.is(11);
        kinds[STATE_14] = self.is(14);
        kinds[STATE_18] = self.is(18);
        kinds[STATE_20] = self.is(20);
        kinds[STATE_22] = self.is(22);
        let coloured = live & (eights | sixteens);
        for (bit, cells) in self.0.into_iter().enumerate() {
            kinds[COLOUR_WITH_BIT + bit] = coloured & cells;
            kinds[COLOUR_WITHOUT_BIT + bit] = coloured & !cells;
        }
        kinds
    }

    /// `near` has the cells that are beside each kind. Later changes overrule earlier ones.
    #[inline(always)]
    fn next(self, next_live: Native<S>, near: &[Native<S>; KINDS]) -> Self {
        let live = self.0[0];
        let mut next = self;

        let stays_dead = !(live | next_live);
        let near_live_or_14 = near[LIVE] | near[STATE_14];
        next.set(stays_dead & self.is(14), 0);
        next.set(stays_dead & self.is(16) & near_live_or_14, 14);
        next.set(stays_dead & self.is(24) & (near_live_or_14 | near[STATE_18]), 18);
        next.set(stays_dead & self.is(18) & near[STATE_22], 22);
        next.set(stays_dead & self.is(20) & near[STATE_18], 18);
        next.set(stays_dead & self.is(22) & near[STATE_20], 20);

        let born = next_live & !live & !self.is(6);
        next.give_birth(born, near);
        next.set(born & self.is(4), 3);
        next.set(born & self.is(8), 7);

        let dies = live & (!next_live | near[WALL]);
        next.set(dies, 0);
        next.set(dies & self.is(1), 2);
        next.set(dies & (self.is(3) | self.is(5)), 4);
        next.set(dies & self.is(7), 8);
        next.set(dies & self.is(9), 10);
        next.set(dies & self.is(11), 12);

        next.set(near[WALL] & (self.is(7) | self.is(8) | self.is_13_or_more()), 0);
        next
    }

    /// Gives cells the state that their live neighbours pass on.
    #[inline(always)]
    fn give_birth(&mut self, born: Native<S>, near: &[Native<S>; KINDS]) {
        // Two colours differ in some bit.
        let mut one_colour = near[COLOUR_WITH_BIT];
        for bit in 1..PLANES {
            one_colour &= !(near[COLOUR_WITH_BIT + bit] & near[COLOUR_WITHOUT_BIT + bit]);
        }
        // State 3 yields only to colours without a trail, and state 7 only to those with one.
        let with_trail = near[STATE_9_OR_11];
        let opposed = near[STATE_1_OR_5] | (near[STATE_3] & with_trail) | (near[STATE_7] & !with_trail);
        let inherits = born & one_colour & !opposed;

        self.set(born, 1);
        self.set(born & !(near[STATE_1_OR_5] | near[STATE_3] | with_trail), 13);
        self.set(inherits, 0);
        for (bit, cells) in self.0.iter_mut().enumerate() {
            *cells |= inherits & near[COLOUR_WITH_BIT + bit];
        }
    }
}

/// All ones if this bit of the state is set.
#[inline(always)]
fn bit_mask(state: State, bit: usize) -> u64 {
    u64::from(state >> bit & 1).wrapping_neg()
}
