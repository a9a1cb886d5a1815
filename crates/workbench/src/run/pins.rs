//! Runs that stay on the plot, to be compared with later ones.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PinChange {
    /// Pins the present run.
    Add,
}
