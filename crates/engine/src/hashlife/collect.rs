//! The collector: keeps the pattern, the work in progress and what was used lately, and closes the gaps.

use super::store::{EMPTY, Id, LEAF_BIT, Leaf, NO_STEP, Node, Store};

/// The items to keep. An item's new index is the number of marks before it.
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

    /// Returns whether the mark is new.
    fn mark(&mut self, index: usize) -> bool {
        let is_new = !self.has(index);
        self.words[index / 64] |= 1 << (index % 64);
        is_new
    }

    fn number(&mut self) {
        let counts = self.words.iter().map(|word| word.count_ones());
        self.marks_before = counts.scan(0, |total, count| Some(std::mem::replace(total, *total + count))).collect();
    }

    fn new_index(&self, index: usize) -> Id {
        self.marks_before[index / 64] + (self.words[index / 64] & ((1 << (index % 64)) - 1)).count_ones()
    }
}

struct Survivors {
    nodes: Marks,
    leaves: Marks,
    bytes: usize,
}

impl Survivors {
    /// An index has up to four slots of four bytes for each item.
    const INDEX_BYTES: usize = 16;

    fn has(&self, id: Id) -> bool {
        if id & LEAF_BIT == 0 { self.nodes.has(id as usize) } else { self.leaves.has((id & !LEAF_BIT) as usize) }
    }

    fn keep(&mut self, store: &Store, id: Id) {
        if id & LEAF_BIT != 0 {
            self.bytes +=
                usize::from(self.leaves.mark((id & !LEAF_BIT) as usize)) * (size_of::<Leaf>() + Self::INDEX_BYTES);
        } else if self.nodes.mark(id as usize) {
            self.bytes += size_of::<Node>() + Self::INDEX_BYTES;
            store.quadrants(id).into_iter().for_each(|quadrant| self.keep(store, quadrant));
        }
    }

    fn keep_with_result(&mut self, store: &Store, id: Id) {
        self.keep(store, id);
        if id & LEAF_BIT == 0 {
            self.keep(store, store.nodes[id as usize].result);
        }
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
    /// Frees at least a third of the memory if it can. Every id but `root`, which is updated, becomes invalid.
    pub fn collect(&mut self, root: &mut Id, in_progress: &[Id]) -> Room {
        let pattern_only = |store: &Self| {
            let (nodes, leaves) = (Marks::new(store.nodes.len()), Marks::new(store.leaves.len()));
            let mut survivors = Survivors { nodes, leaves, bytes: 0 };
            survivors.keep(store, *root);
            survivors
        };
        let mut survivors = pattern_only(self);
        let mut room = if survivors.bytes > self.memory_bytes / 4 * 3 { Room::None } else { Room::Enough };
        in_progress.iter().for_each(|&id| survivors.keep_with_result(self, id));
        if room == Room::Enough && survivors.bytes > self.memory_bytes / 3 * 2 {
            (survivors, room) = (pattern_only(self), Room::Tight);
        }
        self.keep_recent(&mut survivors);
        self.compact(&mut survivors);
        *root = survivors.new_id(*root);
        room
    }

    fn keep_recent(&self, survivors: &mut Survivors) {
        for age in 0..Self::EPOCHS_PER_FILL {
            let epoch = self.epoch.wrapping_sub(age);
            for (id, _) in self.nodes.iter().enumerate().rev().filter(|(_, node)| node.epoch == epoch) {
                if survivors.bytes > self.memory_bytes / 2 {
                    return;
                }
                survivors.keep_with_result(self, id as Id);
            }
        }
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
