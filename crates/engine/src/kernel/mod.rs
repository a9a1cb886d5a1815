//! The one place where a rule meets the processor's vectors.
//!
//! Every stepper works on vectors of eight 64-bit words, one row of cells to a word, and asks a [`Circuit`] for the
//! next generation. `fearless_simd` maps a vector to one AVX-512 register, two AVX2 or four SSE2, NEON or wasm ones.
//! A [`VectorJob`] is compiled once for each processor level and kind of circuit, and a [`Kernel`] picks at run time.
//!
//! Everything that a job calls must be `#[inline(always)]`, or it would be compiled without the vector instructions.

mod block;
mod circuit;
mod counter;
mod gates;
mod look_up;
mod planes;

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

pub(crate) use block::Block;
pub(crate) use circuit::{Circuit, Row};
pub(crate) use counter::{Counter, MOST_PARTIAL_COUNTS, Shift, ShiftCounter, live_cells, tally_of};
pub(crate) use planes::{MOST_STORED_PLANES, PlaneBlock, PlaneSet};

use crate::rule::Counts;
use crate::{Rule, Work, cost};
use circuit::{Conway, Totalistic};
use look_up::LookUp;
use planes::Logic;

pub(crate) type Vector<S> = u64x8<S>;

/// As much of a vector as fills one register. Circuits run on one such part after another, since a whole vector
/// at a time would need more registers than narrower processors have.
pub(crate) type Native<S> = <S as Simd>::u64s;

/// A [`Vector`] or a [`Native`] part of one.
pub(crate) trait Lanes<S: Simd>: SimdInt<S, Element = u64> {}
impl<S: Simd, V: SimdInt<S, Element = u64>> Lanes<S> for V {}

#[inline(always)]
pub(crate) fn parts<S: Simd>() -> std::ops::Range<usize> {
    0..Vector::<S>::LEN / Native::<S>::LEN
}

#[inline(always)]
pub(crate) fn part<S: Simd>(simd: S, words: &[u64; 8], index: usize) -> Native<S> {
    Native::<S>::from_slice(simd, &words[index * Native::<S>::LEN..][..Native::<S>::LEN])
}

#[inline(always)]
pub(crate) fn store_part<S: Simd>(lanes: Native<S>, words: &mut [u64; 8], index: usize) {
    lanes.store_slice(&mut words[index * Native::<S>::LEN..][..Native::<S>::LEN]);
}

/// The dish and the tiles step this many generations in a pass, so they read this far around what they write.
pub(crate) const HALO: usize = 8;
/// The cells left in a word between two halos.
pub(crate) const SPAN: usize = 64 - 2 * HALO;

/// Lets the compiler simplify a few vector operations on their own before it inlines them. The code comes out the same,
/// but where a vector is four registers, forcing it all into one function first takes ten minutes to build.
#[inline(always)]
fn outlined<S: Simd, T>(simd: S, operations: impl FnOnce() -> T) -> T {
    simd.vectorize(operations)
}

/// By bytes, since on WebAssembly `fearless_simd` compares words one at a time.
#[inline(always)]
fn is_empty<S: Simd>(cells: Native<S>) -> bool {
    !cells.to_bytes().simd_eq(0).any_false()
}

/// A vector at rest.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Words(pub [u64; 8]);

impl Words {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_array(&mut self.0);
    }
}

impl std::ops::BitOrAssign<&Self> for Words {
    #[inline(always)]
    fn bitor_assign(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word |= other;
        }
    }
}

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct VectorLevel(Level);

impl Default for VectorLevel {
    /// The best one.
    fn default() -> Self {
        Self(Level::new())
    }
}

impl VectorLevel {
    /// AVX2, which most processors have and which benchmarks therefore pin, if this one has it.
    pub fn avx2() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        return Level::new().as_avx2().map(Level::Avx2).map(Self);
        #[cfg(not(target_arch = "x86_64"))]
        None
    }

    /// Every level that this processor can run, narrowest first, so that tests can try them all.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let levels = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
            best.as_avx512().map(Level::Avx512),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(best)];
        levels.into_iter().flatten().map(Self).collect()
    }
}

/// Vector work that is written once for every level and rule.
pub(crate) trait VectorJob {
    type Output;

    /// `circuits[0]` steps on from even generations and `circuits[1]` from odd ones.
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Self::Output;
}

/// A rule, compiled.
#[derive(Clone)]
pub(crate) struct Kernel {
    level: Level,
    circuits: Circuits,
    logic: Logic,
}

#[derive(Clone)]
enum Circuits {
    Conway,
    Totalistic([Totalistic; 2]),
    LookUp(Box<[LookUp; 2]>),
}

impl Kernel {
    pub fn new(rule: &Rule, VectorLevel(level): VectorLevel) -> Self {
        let rules = [false, true].map(|from_odd| rule.live_part().relative_to_background(from_odd));
        let circuits = if rules == [Rule::LIFE; 2] {
            Circuits::Conway
        } else if let [Some(even), Some(odd)] = for_each_parity(&rules, Counts::of) {
            Circuits::Totalistic([even, odd].map(Totalistic::new))
        } else {
            Circuits::LookUp(Box::new(for_each_parity(&rules, LookUp::new)))
        };
        Self { level, circuits, logic: Logic::of(rule) }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// The work of taking eight vectors through one generation.
    pub fn block_work(&self) -> Work {
        match &self.circuits {
            Circuits::Conway => cost::block::CONWAY,
            Circuits::Totalistic(_) => cost::block::TOTALISTIC,
            Circuits::LookUp(_) => cost::block::LOOK_UP,
        }
    }

    /// How many times as long as its [`Work`] says a circuit takes at this level. Work is the same on every machine,
    /// but which stepper is the quickest is not.
    pub fn slowness(&self) -> f64 {
        let registers = dispatch!(self.level, simd => registers_per_vector(simd));
        cost::block::slowness(registers, matches!(self.circuits, Circuits::LookUp(_)))
    }

    /// The generations that a tile takes at once.
    pub fn longest_pass(&self) -> usize {
        match &self.circuits {
            Circuits::Conway => Conway::LONGEST_PASS,
            Circuits::Totalistic(_) => Totalistic::LONGEST_PASS,
            Circuits::LookUp(_) => LookUp::LONGEST_PASS,
        }
    }

    pub fn run<J: VectorJob>(&self, job: J) -> J::Output {
        match &self.circuits {
            Circuits::Conway => run_at(self.level, job, &[Conway; 2]),
            Circuits::Totalistic(circuits) => run_at(self.level, job, circuits),
            Circuits::LookUp(circuits) => run_at(self.level, job, circuits),
        }
    }
}

/// Analyses make thousands of kernels, and only a rule that strobes has two circuits to work out.
fn for_each_parity<T: Clone>([even, odd]: &[Rule; 2], compile: impl Fn(&Rule) -> T) -> [T; 2] {
    let first = compile(even);
    let second = if odd == even { first.clone() } else { compile(odd) };
    [first, second]
}

fn registers_per_vector<S: Simd>(_: S) -> usize {
    parts::<S>().len()
}

#[inline(never)]
fn run_at<J: VectorJob, C: Circuit>(level: Level, job: J, circuits: &[C; 2]) -> J::Output {
    dispatch!(level, simd => job.run(simd, circuits))
}
