//! Numbers and findings in plain words, shared by the window and the command line.

mod numbers;
mod verdict;

pub use numbers::{brief, counted, grouped, parse_any_count, parse_count};
pub use verdict::{classic_verdict, describe_fate, describe_grid, describe_motion, fate_keyword};
