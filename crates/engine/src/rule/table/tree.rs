//! A rule as one array to walk through.

use crate::State;

/// A rule's transitions, found by looking at one cell after another.
///
/// A node is a run of one entry for each state, and is known by where it starts. An entry is the next node, or after
/// the last cell, the new state:
///
/// ```
/// # use petri_engine::{Family, Rule};
/// # let Family::Table(table) = "WireWorld".parse::<Rule>()?.family() else { unreachable!() };
/// let tree = table.tree();
/// let cells = [0, 0, 0, 1, 3, 3, 0, 0, 0];
/// let mut entry = tree.root();
/// for &place in tree.places() {
///     entry = tree.nodes()[entry as usize + cells[place]];
/// }
/// assert_eq!(entry, 1);
/// # Ok::<(), petri_engine::RuleError>(())
/// ```
pub struct DecisionTree {
    pub(super) last_state: State,
    pub(super) places: &'static [usize],
    pub(super) root: u32,
    pub(super) nodes: Vec<u32>,
}

impl DecisionTree {
    /// The highest state. A node has one entry more than this.
    #[inline]
    pub fn last_state(&self) -> State {
        self.last_state
    }

    /// The cells in the order that they are looked at, each as its place in reading order: 4 is the middle.
    /// There are 3, 5, 7 or 9.
    #[inline]
    pub fn places(&self) -> &'static [usize] {
        self.places
    }

    /// The node for the first cell.
    #[inline]
    pub fn root(&self) -> u32 {
        self.root
    }

    /// Every node, end to end. No two of one level are alike.
    #[inline]
    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }

    /// The next state of the middle one of nine cells in reading order. A state that the rule lacks counts as 0.
    #[inline]
    pub fn next(&self, cells: [State; 9]) -> State {
        let follow = |node: u32, &place: &usize| {
            let state = if cells[place] <= self.last_state { cells[place] } else { 0 };
            self.nodes[node as usize + usize::from(state)]
        };
        self.places.iter().fold(self.root, follow) as State
    }

    /// The cells that ever make a difference, as nine bits.
    pub(super) fn cells_that_matter(&self) -> u16 {
        let entries = |node: u32| &self.nodes[node as usize..][..=usize::from(self.last_state)];
        let mut cells = 0;
        let mut level = vec![self.root];
        for place in self.places {
            if level.iter().any(|&node| entries(node).iter().any(|&entry| entry != entries(node)[0])) {
                cells |= 256 >> place;
            }
            level = level.iter().flat_map(|&node| entries(node)).copied().collect();
            level.sort_unstable();
            level.dedup();
        }
        cells
    }
}
