//! What becomes of a colony: its fate, the census of its ash, and searches through random soups.
//!
//! ```
//! use petri_analysis::{Lab, Verdict};
//! use petri_engine::{Pattern, Snapshot};
//!
//! let genesis_particle = Snapshot::of(Pattern::from_picture(".oo oo. .o."));
//! let mut lab = Lab::new(genesis_particle.world.rule);
//! let (fate, ash) = lab.fate(&genesis_particle, 1_000_000);
//! assert_eq!((fate.verdict, fate.generation), (Verdict::Escapes { spaceships: 6 }, 1103));
//!
//! let commonest = &lab.census(&ash).rows[0];
//! assert_eq!((commonest.apgcode.as_str(), commonest.places.len()), ("xs4_33", 8));
//! ```
//!
//! Populations and digests only suggest what to test. Every verdict is confirmed on cells.
//!
//! Under History and Super, it is about the live cells. Under any other rule, cells repeat only if their states do.
#![warn(missing_docs)]

mod apgcode;
mod cache;
mod catalogue;
mod census;
mod effort;
pub mod experiment;
mod fate;
mod growth;
mod halt;
mod identity;
mod islands;
mod lab;
pub mod lanes;
mod lifespan;
mod marks;
mod memory;
mod meter;
mod motion;
mod objects;
mod parts;
mod paths;
mod pieces;
pub mod placement;
mod quick;
mod recurrence;
mod rhythm;
mod seams;
mod search;
mod sets;
mod settle;
mod simulator;
mod source;
mod symmetry;
mod trend;
mod trials;

pub use census::{Census, CensusRow, Place};
pub use fate::{DEFAULT_LIMIT, Fate, Verdict};
pub use halt::Halt;
pub use identity::Identity;
pub use lab::Lab;
pub use motion::Motion;
pub use seams::Seams;
pub use search::{Find, Findings, ObjectCount, RowOptions, Search, SoupRow};
pub use source::{Emission, Source};
pub use trend::Growth;
