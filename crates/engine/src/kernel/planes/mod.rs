//! Rules with more states than two, on blocks that have a plane for each bit of the states.
//!
//! A generation has two halves. The rule's two-state [`Circuit`] steps the live cells alone, and then a little logic
//! moves the states on:
//!
//! ```text
//! planes ──> live cells ──circuit──> who would live next
//!    └──────────────────────────────────────┴──logic──> planes
//! ```
//!
//! A rule table has no circuit, and looks its cells up.
//!
//! Planes are counted at run time and the halves meet in the first-level cache, so the logic is compiled once for each
//! vector level, whatever the circuit, and steppers need no vector job of their own for it.

mod beside;
mod generations;
mod history;
mod set;
mod super_states;
mod table;

use fearless_simd::{dispatch, prelude::*};

use super::block::from_previous_lanes;
use super::{Block, Circuit, Kernel, Native, Row, VectorJob, Words, part, parts, store_part};
use crate::{Blend, Family, MOST_PLANES, Pattern, Rule, RuleTable, State, Work, cost};
use beside::Beside;
pub use set::PlaneSet;

/// Those of the states, and a rule table's one more.
pub const MOST_STORED_PLANES: usize = MOST_PLANES + 1;

/// The eight vectors of a block, between the row above the first and the row below the last.
type Plane = [Words; 10];

/// What moves the states on.
#[derive(Clone, Copy)]
pub(super) enum Logic {
    TwoState,
    /// Super too, which differs only in having more states.
    History(Beside),
    Generations {
        last_state: State,
    },
    Table(&'static RuleTable),
}

impl Logic {
    pub fn of(rule: &Rule) -> Self {
        match rule.family() {
            Family::TwoState | Family::Wide(_) => Self::TwoState,
            Family::History | Family::Super => Self::History(Beside::new(rule.neighbourhood())),
            Family::Generations { last_state } => Self::Generations { last_state },
            Family::Table(table) => Self::Table(table),
        }
    }
}

impl Kernel {
    /// How many planes hold every state that this pattern's cells can ever come to.
    pub fn planes_for(&self, pattern: &Pattern) -> usize {
        self.planes_after(pattern.plane_count(), || {
            let common = pattern.planes().into_iter().reduce(|common, plane| common.blended(&plane, Blend::And));
            common.is_some_and(|cells| !cells.is_empty())
        })
    }

    /// The same for cells that use so many planes now, given whether any one cell is in all of those.
    pub fn planes_after(&self, used_planes: usize, fills_every_plane: impl Fn() -> bool) -> usize {
        match self.logic {
            Logic::TwoState => 1,
            Logic::History(_) => history::planes_after(used_planes, fills_every_plane),
            Logic::Generations { last_state } => last_state.ilog2() as usize + 1,
            Logic::Table(table) => table.last_state().ilog2() as usize + 1,
        }
    }

    /// The work of taking a block of so many planes through one generation, without any look-ups.
    pub fn plane_block_work(&self, planes: usize) -> Work {
        let logic_work = match self.logic {
            Logic::TwoState => 0,
            Logic::History(_) if planes == super_states::PLANES => cost::block::SUPER,
            Logic::History(_) => planes as Work * cost::block::PLANE,
            Logic::Generations { .. } => cost::block::GENERATIONS + planes as Work * cost::block::PLANE,
            Logic::Table(_) => return planes as Work * cost::block::PLANE,
        };
        self.block_work() + logic_work
    }

    /// A guess at the work of a generation's look-ups, before any have been counted.
    pub fn foreseen_look_up_work(&self, pattern: &Pattern) -> f64 {
        match self.logic {
            Logic::Table(_) => pattern.cell_count() as f64 * cost::LOOK_UP as f64,
            _ => 0.0,
        }
    }
}

/// A [`Block`] for each bit of the states, lowest first. It is large, so make one and use it for many blocks.
#[derive(Clone)]
pub struct PlaneBlock {
    planes: [Plane; MOST_STORED_PLANES],
    plane_count: usize,
    /// Working space for the cells that count as neighbours, where those are not a plane already.
    live: Plane,
    /// Working space for the circuit's answer.
    next_live: [Words; 8],
}

impl PlaneBlock {
    /// An empty block. The count is that of the planes that a [`PlaneSet`] stores.
    pub fn new(plane_count: usize) -> Self {
        Self { planes: Default::default(), plane_count, live: Plane::default(), next_live: Default::default() }
    }

    /// For the next cells, all of whose planes must then be set.
    pub fn set_plane_count(&mut self, plane_count: usize) {
        self.plane_count = plane_count;
    }

    #[inline(always)]
    pub fn set_plane<S: Simd>(&mut self, plane: usize, block: Block<S>) {
        for (words, vector) in self.planes[plane][1..].iter_mut().zip(block.0) {
            words.store(vector);
        }
    }

    #[inline(always)]
    pub fn plane<S: Simd>(&self, simd: S, plane: usize) -> Block<S> {
        let mut block = Block([self.planes[plane][1].load(simd); 8]);
        for (vector, words) in block.0.iter_mut().zip(&self.planes[plane][1..]) {
            *vector = words.load(simd);
        }
        block
    }

    /// One of a plane's eight vectors.
    #[inline(always)]
    pub fn vector(&mut self, plane: usize, index: usize) -> &mut Words {
        &mut self.planes[plane][index + 1]
    }

    /// The cells that are in any of the first so many planes.
    #[inline(always)]
    pub fn union<S: Simd>(&self, simd: S, planes: usize) -> [Words; 8] {
        let mut cells = [Words::default(); 8];
        for plane in &self.planes[..planes] {
            for (cells, words) in cells.iter_mut().zip(&plane[1..]) {
                cells.store(cells.load(simd) | words.load(simd));
            }
        }
        cells
    }

    /// Steps 64 by 64 cells. As in a [`Block`], each generation spoils one more cell all round.
    ///
    /// Returns the work of a rule table's look-ups, which cannot be foreseen.
    #[inline(never)]
    pub fn advance(&mut self, kernel: &Kernel, generations: usize) -> Work {
        if matches!(kernel.logic, Logic::History(_)) && self.plane_count == 2 {
            kernel.run(history::EnvelopeRun { block: self, generations });
            return 0;
        }
        let mut work = 0;
        dispatch!(kernel.level, simd => {
            for _ in 0..generations {
                for plane in &mut self.planes[..self.plane_count] {
                    fill_margins(simd, plane);
                }
                work += step_apart(simd, self, kernel);
            }
        });
        work
    }

    /// For blocks in which each vector lies just above the next, as in the dish: shows each the rows beside it.
    #[inline(always)]
    pub fn join_stack(stack: &mut [Self]) {
        for index in 1..stack.len() {
            let [upper, lower] = stack[index - 1..].first_chunk_mut().expect("there is a block above");
            for (upper, lower) in upper.planes[..upper.plane_count].iter_mut().zip(&mut lower.planes) {
                upper[9] = lower[1];
                lower[0] = upper[8];
            }
        }
    }

    /// One generation of a block in a stack that has just been joined. Returns the work of its look-ups.
    #[inline(always)]
    pub fn step_in_stack<S: Simd>(&mut self, simd: S, kernel: &Kernel) -> Work {
        step_apart(simd, self, kernel)
    }

    /// One generation, with the rows above and below as they are.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, kernel: &Kernel) -> Work {
        let planes = &mut self.planes[..self.plane_count];
        let next = &mut self.next_live;
        match kernel.logic {
            Logic::TwoState => {
                kernel.run(NextLive { live: &planes[0], next });
                planes[0][1..9].copy_from_slice(next);
            }
            Logic::History(beside) => {
                kernel.run(NextLive { live: &planes[0], next });
                history::step(simd, planes, next, beside);
            }
            Logic::Generations { last_state } => {
                generations::find_live(simd, planes, &mut self.live);
                kernel.run(NextLive { live: &self.live, next });
                generations::step(simd, planes, &self.live, next, last_state);
            }
            Logic::Table(rule) => return Work::from(table::step(simd, planes, rule)) * cost::LOOK_UP,
        }
        0
    }
}

/// Keeps the logic to one copy for each vector level.
#[inline(never)]
fn step_apart<S: Simd>(simd: S, block: &mut PlaneBlock, kernel: &Kernel) -> Work {
    simd.vectorize(
        #[inline(always)]
        || block.step(simd, kernel),
    )
}

/// In a [`Block`], the row above the first vector is the last vector one lane on, and likewise below.
#[inline(always)]
fn fill_margins<S: Simd>(simd: S, plane: &mut Plane) {
    let parts = parts::<S>();
    for index in parts.clone() {
        let last_before = part(simd, &plane[8].0, index.saturating_sub(1));
        let first_after = part(simd, &plane[1].0, (index + 1).min(parts.end - 1));
        let above = from_previous_lanes::<S>(last_before, part(simd, &plane[8].0, index));
        let below = part(simd, &plane[1].0, index).slide::<1>(first_after);
        store_part::<S>(above, &mut plane[0].0, index);
        store_part::<S>(below, &mut plane[9].0, index);
    }
}

/// Asks the circuit which cells would live next.
struct NextLive<'a> {
    live: &'a Plane,
    next: &'a mut [Words; 8],
}

impl VectorJob for NextLive<'_> {
    type Output = ();

    /// No rule with more states has B0, so both circuits are the same.
    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, [circuit, _]: &[C; 2]) {
        for lanes in parts::<S>() {
            let mut rows = [Row::new(Native::<S>::splat(simd, 0)); 6];
            rows[4] = Row::new(part(simd, &self.live[0].0, lanes));
            rows[5] = Row::new(part(simd, &self.live[1].0, lanes));
            for top in [0, 4] {
                rows[0] = rows[4];
                rows[1] = rows[5];
                for (row, words) in rows[2..].iter_mut().zip(&self.live[top + 2..]) {
                    *row = Row::new(part(simd, &words.0, lanes));
                }
                let next: [_; 4] = circuit.next(simd, &rows);
                for (words, next) in self.next[top..].iter_mut().zip(next) {
                    store_part::<S>(next, &mut words.0, lanes);
                }
            }
        }
    }
}
