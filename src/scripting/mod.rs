//! What the command line and the Python module have in common: opening a PATTERN, long work that can be watched and
//! shared between cores, and the JSON of the results.

mod batch;
mod census;
pub mod json;
mod opening;
mod replay;
mod search;
mod worker;

pub use batch::{Share, in_order};
pub use census::{CensusReport, ObjectRow};
pub use opening::{Opened, OpeningError, open, parse_world, placed, source_of};
pub use replay::{Count, Replay};
pub use search::{Found, SearchError, SearchPlan, SearchReport, SearchRequest};
pub use worker::{Watcher, Worker, halt_of};
