//! Decision trees while they are being built: equal nodes are shared, and a branch may have no answer yet.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{DecisionTree, RuleFileFault};
use crate::State;

/// In entries looked at. It is spent in well under a second.
const MOST_WORK: usize = 120_000_000;
/// What finding a node or an overlay in its map costs, in the same unit.
const LOOK_UP_WORK: usize = 24;
/// In entries, counting what the maps take. About 100 MB.
const MOST_STORED: usize = 24_000_000;
const STORED_PER_NODE: usize = 20;
const STORED_PER_OVERLAY: usize = 6;

/// No answer, a new state, or a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Branch(u32);

impl Branch {
    pub const UNANSWERED: Self = Self(0);
    const FIRST_NODE: u32 = 257;

    pub fn answer(state: State) -> Self {
        Self(u32::from(state) + 1)
    }

    fn node_index(self) -> Option<usize> {
        self.0.checked_sub(Self::FIRST_NODE).map(|index| index as usize)
    }
}

pub struct Diagram {
    last_state: State,
    /// Each has a branch for every state.
    nodes: Vec<Rc<[Branch]>>,
    by_children: FxHashMap<Rc<[Branch]>, Branch>,
    overlays: FxHashMap<(Branch, Branch), Branch>,
    work: usize,
}

impl Diagram {
    pub fn new(last_state: State) -> Self {
        Self {
            last_state,
            nodes: Vec::new(),
            by_children: FxHashMap::default(),
            overlays: FxHashMap::default(),
            work: 0,
        }
    }

    pub fn last_state(&self) -> State {
        self.last_state
    }

    pub fn states(&self) -> usize {
        usize::from(self.last_state) + 1
    }

    /// Counts work, and fails once there has been too much of it or too much is stored.
    pub fn spend(&mut self, work: usize) -> Result<(), RuleFileFault> {
        self.work = self.work.saturating_add(work);
        let stored = self.nodes.len() * (self.states() + STORED_PER_NODE) + self.overlays.len() * STORED_PER_OVERLAY;
        if self.work > MOST_WORK || stored > MOST_STORED { Err(RuleFileFault::TooLarge) } else { Ok(()) }
    }

    pub fn node(&mut self, children: &[Branch]) -> Result<Branch, RuleFileFault> {
        self.spend(children.len() + LOOK_UP_WORK)?;
        if let Some(&node) = self.by_children.get(children) {
            return Ok(node);
        }
        let node = Branch(Branch::FIRST_NODE + self.nodes.len() as u32);
        let children: Rc<[Branch]> = children.into();
        self.nodes.push(children.clone());
        self.by_children.insert(children, node);
        Ok(node)
    }

    /// The node that goes on to `child` for these states, and has no answer for the rest.
    pub fn only(&mut self, states: &[State], child: Branch) -> Result<Branch, RuleFileFault> {
        let mut children = vec![Branch::UNANSWERED; self.states()];
        for &state in states {
            children[usize::from(state)] = child;
        }
        self.node(&children)
    }

    /// The answers of `first`, and where it has none, those of `second`. Both are of one level.
    pub fn overlay(&mut self, first: Branch, second: Branch) -> Result<Branch, RuleFileFault> {
        if first == Branch::UNANSWERED || first == second {
            return Ok(second);
        }
        let (Some(first_index), Some(second_index)) = (first.node_index(), second.node_index()) else {
            return Ok(first);
        };
        self.spend(LOOK_UP_WORK)?;
        if let Some(&known) = self.overlays.get(&(first, second)) {
            return Ok(known);
        }
        let mut children = self.nodes[first_index].to_vec();
        let below = self.nodes[second_index].clone();
        for (child, &below) in children.iter_mut().zip(below.iter()) {
            *child = self.overlay(*child, below)?;
        }
        let node = self.node(&children)?;
        self.overlays.insert((first, second), node);
        Ok(node)
    }

    /// The overlay of them all, the earliest on top. It goes by halves, so that a large tree is rebuilt few times.
    pub fn overlay_all(&mut self, branches: &[Branch]) -> Result<Branch, RuleFileFault> {
        if branches.len() <= 1 {
            return Ok(branches.first().copied().unwrap_or(Branch::UNANSWERED));
        }
        let (early, late) = branches.split_at(branches.len() / 2);
        let early = self.overlay_all(early)?;
        let late = self.overlay_all(late)?;
        self.overlay(early, late)
    }

    /// For a root that has an answer on every path.
    pub fn flatten(&self, root: Branch, places: &'static [usize]) -> DecisionTree {
        let mut nodes = Vec::new();
        let root = self.append(root, &mut nodes, &mut vec![None; self.nodes.len()]);
        nodes.shrink_to_fit();
        DecisionTree { last_state: self.last_state, places, root, nodes }
    }

    /// The flat entry for a branch. `starts` has that of each node already in `flat`.
    fn append(&self, branch: Branch, flat: &mut Vec<u32>, starts: &mut [Option<u32>]) -> u32 {
        let Some(index) = branch.node_index() else { return branch.0 - 1 };
        if let Some(start) = starts[index] {
            return start;
        }
        let entries: Vec<u32> = self.nodes[index].iter().map(|&child| self.append(child, flat, starts)).collect();
        let start = flat.len() as u32;
        flat.extend(entries);
        starts[index] = Some(start);
        start
    }
}
