//! Steps Conway's Game of Life, and every other two-state rule, on any grid and to any generation.
//!
//! ```
//! use petri_engine::{Pattern, Point, Snapshot, Universe};
//!
//! let glider = Pattern::from_picture(".o. ..o ooo");
//! let mut universe = Universe::new(Snapshot::of(glider.clone()));
//!
//! universe.advance(4_000_000_000_000)?;
//!
//! let far = Point::new(1_000_000_000_000, 1_000_000_000_000);
//! assert_eq!(universe.pattern(), glider.translated(far));
//! # Ok::<(), petri_engine::StepError>(())
//! ```
//!
//! A [`Pattern`] is an immutable set of live cells. A [`Universe`] steps one in a [`World`] (a [`Rule`] on a
//! [`Grid`]) and chooses its own algorithm. The crate has no files, clock or hidden randomness.
#![warn(missing_docs)]

mod cost;
mod dish;
mod field;
mod geometry;
mod grid;
mod hashlife;
mod kernel;
mod memory;
mod pattern;
mod quadtree;
mod resumable;
mod rule;
mod soup;
mod stepper;
mod threads;
mod tiles;
mod universe;
mod wide;
mod world;

pub use cost::Cost;
pub use field::{Clump, Field, Outgrown, Patch, PatchRows, SavedField};
pub use geometry::{COORDINATE_LIMIT, Orientation, Point, Rect};
pub use grid::{Grid, GridError, MAX_GRID_SIDE, Seam, Topology};
pub use kernel::VectorLevel;
pub use pattern::{
    Blend, LEAF_LEVEL, LEAF_SIDE, LeafRows, MOST_PLANES, Pattern, PatternBuilder, PlaneSquares, Population, Square,
    State, StateRun, Viewport,
};
pub use rule::{
    DecisionTree, Family, MAX_RANGE, NAMED_RULES, Neighbourhood, Rule, RuleError, RuleFileError, RuleFileFault,
    RuleGroup, RuleTable, Transition, WELL_KNOWN_RULES, WellKnownRule, WideRule, is_rule_file_name,
};
pub use soup::{Soup, Symmetry};
pub use stepper::{GENERATION_LIMIT, Generation, StepError, StepperKind, Tally, Work};
pub use universe::{Settings, Universe};
pub use world::{Snapshot, World};
