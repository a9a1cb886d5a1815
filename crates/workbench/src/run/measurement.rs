//! What is known of a generation only if its cells were looked at.

use std::sync::Arc;

use num_traits::ToPrimitive;
use petri_engine::{Cost, Rect, Snapshot, State, Work};
use serde::{Deserialize, Serialize};

/// Dearer patterns have no count of each state.
const MOST_WORK_COUNTING_STATES: Work = 3_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateCount {
    pub state: State,
    pub cells: u64,
}

/// Of the states that have any cells, lowest first.
pub type StateCounts = Arc<[StateCount]>;

#[derive(Clone)]
pub struct Measurement {
    /// The bounding box's width and height.
    pub size: [f64; 2],
    pub states: Option<StateCounts>,
}

impl Measurement {
    pub fn of_bounds(bounds: Option<Rect>) -> Self {
        Self { size: bounds.map_or([0.0; 2], |bounds| [bounds.width() as f64, bounds.height() as f64]), states: None }
    }

    /// For a rule with more than two states.
    pub fn with_states(moment: &Snapshot) -> Self {
        let count = |(state, cells): (State, petri_engine::Population)| StateCount {
            state,
            cells: cells.to_u64().unwrap_or(u64::MAX),
        };
        let is_affordable = Self::work_with_states(moment) <= MOST_WORK_COUNTING_STATES;
        let states = is_affordable.then(|| moment.pattern.state_counts().into_iter().map(count).collect());
        Self { states, ..Self::of_bounds(moment.bounds()) }
    }

    pub fn work_with_states(moment: &Snapshot) -> Work {
        let planes = moment.pattern.planes().len() as Work;
        Cost::of(&moment.pattern).snapshot() * planes * planes
    }
}
