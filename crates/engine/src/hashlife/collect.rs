//! The collector: keeps the pattern, the work in progress and what was used lately, and closes the gaps.

use super::store::{EMPTY, Id, LEAF_BIT, Leaf, NO_STEP, Node, Store};

/// The items to keep. An item's new index is the number of marks before it.
#[derive(Clone)]
struct Marks {
    words: Vec<u64>,
    marks_before: Vec<u32>,
}

impl Marks {
    /// Only the empty item is marked.
    fn new(items: usize) -> Self {
        let mut marks = Self { words: vec![0; items.div_ceil(64)], marks_before: Vec::new() };
        marks.mark(0);
        marks
    }

    fn has(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    fn mark(&mut self, index: usize) {
        self.words[index / 64] |= 1 << (index % 64);
    }

    fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn number(&mut self) {
        let counts = self.words.iter().map(|word| word.count_ones());
        self.marks_before = counts.scan(0, |total, count| Some(std::mem::replace(total, *total + count))).collect();
    }

    fn new_index(&self, index: usize) -> Id {
        self.marks_before[index / 64] + (self.words[index / 64] & ((1 << (index % 64)) - 1)).count_ones()
    }
}

#[derive(Clone)]
struct Survivors {
    nodes: Marks,
    leaves: Marks,
}

impl Survivors {
    fn bytes(&self) -> usize {
        // An index has up to four slots of four bytes for each item.
        self.nodes.count() * (size_of::<Node>() + 16) + self.leaves.count() * (size_of::<Leaf>() + 16)
    }

    fn has(&self, id: Id) -> bool {
        if id & LEAF_BIT == 0 { self.nodes.has(id as usize) } else { self.leaves.has((id & !LEAF_BIT) as usize) }
    }

    fn mark(&mut self, id: Id) {
        if id & LEAF_BIT == 0 { self.nodes.mark(id as usize) } else { self.leaves.mark((id & !LEAF_BIT) as usize) }
    }

    /// These survivors and some more squares, with all that they are made of.
    fn with(&self, store: &Store, more: impl Iterator<Item = Id>) -> Self {
        let mut all = self.clone();
        more.for_each(|id| all.mark(id));
        // Children come before their parents, so one sweep backwards, in the order of memory, finds them all.
        for word in (0..all.nodes.words.len()).rev() {
            let mut done = self.nodes.words[word];
            while let Some(bit) = (all.nodes.words[word] & !done).checked_ilog2() {
                store.nodes[64 * word + bit as usize].quadrants.into_iter().for_each(|quadrant| all.mark(quadrant));
                done |= 1 << bit;
            }
        }
        all
    }

    fn new_id(&self, id: Id) -> Id {
        match id & LEAF_BIT {
            0 => self.nodes.new_index(id as usize),
            _ => self.leaves.new_index((id & !LEAF_BIT) as usize) | LEAF_BIT,
        }
    }
}

/// How much room a collection found.
#[derive(PartialEq)]
pub enum Room {
    /// Enough to go on with the leap in progress.
    Enough,
    /// Only enough after dropping that leap: take a smaller one.
    Tight,
    /// The pattern alone nearly fills the memory.
    None,
}

impl Store {
    /// Frees about half of the store if it can. Every id but `root`, which is updated, becomes invalid.
    pub fn collect(&mut self, root: &mut Id, in_progress: &[Id]) -> Room {
        let nothing = Survivors { nodes: Marks::new(self.nodes.len()), leaves: Marks::new(self.leaves.len()) };
        let with_result = |id: Id| [id, if id & LEAF_BIT == 0 { self.nodes[id as usize].result } else { EMPTY }];
        let pattern = nothing.with(self, [*root].into_iter());
        let working = pattern.with(self, in_progress.iter().copied().flat_map(with_result));
        let (mut survivors, room) = match () {
            () if pattern.bytes() > self.memory_bytes / 4 * 3 => (pattern, Room::None),
            () if working.bytes() > self.memory_bytes / 3 * 2 => (pattern, Room::Tight),
            () => (working, Room::Enough),
        };
        let collect_at_bytes =
            (self.collect_at_bytes / 4 * 5).max(survivors.bytes().saturating_mul(3)).min(self.memory_bytes);
        for epochs in [2, 1] {
            let recent = self.nodes.iter().zip(0..).filter(|(node, _)| self.epoch.wrapping_sub(node.epoch) <= epochs);
            let wider = survivors.with(self, recent.flat_map(|(node, id)| [id, node.result]));
            if wider.bytes() < collect_at_bytes / 3 * 2 {
                survivors = wider;
                break;
            }
        }
        self.collect_at_bytes = collect_at_bytes;
        self.compact(&mut survivors);
        *root = survivors.new_id(*root);
        room
    }

    /// The epoch moves on this many times while the memory fills.
    pub const EPOCHS_PER_FILL: u8 = 8;

    fn compact(&mut self, survivors: &mut Survivors) {
        survivors.nodes.number();
        survivors.leaves.number();
        retain_marked(&mut self.leaves, &survivors.leaves, |_| {});
        retain_marked(&mut self.nodes, &survivors.nodes, |node| {
            node.quadrants = node.quadrants.map(|id| survivors.new_id(id));
            if survivors.has(node.result) {
                node.result = survivors.new_id(node.result);
            } else {
                (node.result, node.step_log2) = (EMPTY, NO_STEP);
            }
        });
        self.large_populations.clear();
        self.index_nodes();
        self.index_leaves();
    }
}

fn retain_marked<T>(items: &mut Vec<T>, marks: &Marks, mut update: impl FnMut(&mut T)) {
    let mut indices = 0..;
    items.retain_mut(|item| indices.next().is_some_and(|index| marks.has(index)).then(|| update(item)).is_some());
    // Nodes and leaves share one cap, so the pages that one of them frees must be there for the other.
    crate::memory::release_spare(items);
}
