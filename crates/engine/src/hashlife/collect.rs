//! The collector: keeps the pattern, the work in progress and what was used lately, and closes the gaps.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{EMPTY, Id, LEAF_BIT, Leaf, Node, Quadrants, State};
use super::store::Store;
use super::table::{Item, Table};
use crate::resumable::Meter;

/// The collector may pause after this many words of marks.
const WORDS_PER_PIECE: usize = 1024;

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

    /// The marked indices in some of the words.
    fn indices(&self, words: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        words.flat_map(|word| {
            let rest = std::iter::successors(Some(self.words[word]), |rest| Some(rest & rest.wrapping_sub(1)));
            rest.take_while(|&rest| rest != 0).map(move |rest| 64 * word + rest.trailing_zeros() as usize)
        })
    }

    fn pieces(&self) -> impl DoubleEndedIterator<Item = std::ops::Range<usize>> + use<> {
        let words = self.words.len();
        (0..words).step_by(WORDS_PER_PIECE).map(move |first| first..words.min(first + WORDS_PER_PIECE))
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
        // With room to grow once, which may be just when an index becomes much larger.
        let roomy = |marks: &Marks| marks.count() / 8 * 9;
        Table::<Node>::bytes_for(roomy(&self.nodes)) + Table::<Leaf>::bytes_for(roomy(&self.leaves))
    }

    fn has(&self, id: Id) -> bool {
        if id & LEAF_BIT == 0 { self.nodes.has(id as usize) } else { self.leaves.has((id & !LEAF_BIT) as usize) }
    }

    fn mark(&mut self, id: Id) {
        if id & LEAF_BIT == 0 { self.nodes.mark(id as usize) } else { self.leaves.mark((id & !LEAF_BIT) as usize) }
    }

    /// Marks what the nodes are made of, apart from those in `done`, whose parts are marked already.
    async fn mark_parts(&mut self, store: &Store, done: &Marks, meter: &Meter) {
        // Children come before their parents, unless threads made them in different reservations. So one sweep backwards,
        // in the order of memory, meets nearly all of them, and the rest are followed at once.
        let mut passed = Vec::new();
        for piece in done.pieces().rev() {
            let mut visited = 0;
            for word in piece.rev() {
                let mut done = done.words[word];
                while let Some(bit) = (self.nodes.words[word] & !done).checked_ilog2() {
                    done |= 1 << bit;
                    let mut next = Some(64 * word as Id + bit);
                    while let Some(node) = next {
                        for part in store.quadrants(node).ids() {
                            if (64 * (word as Id + 1)..LEAF_BIT).contains(&part) && !self.has(part) {
                                passed.push(part);
                            }
                            self.mark(part);
                        }
                        (next, visited) = (passed.pop(), visited + 1);
                    }
                }
            }
            meter.spend(10 * visited).await;
        }
    }

    /// These survivors and some more squares, with all that they are made of.
    async fn with(&self, store: &Store, more: &[Id], meter: &Meter) -> Self {
        let mut all = self.clone();
        more.iter().for_each(|&id| all.mark(id));
        all.mark_parts(store, &self.nodes, meter).await;
        all
    }

    /// These survivors and the nodes whose results were wanted lately, with those results.
    async fn with_recent(&self, store: &Store, epochs: u8, meter: &Meter) -> Self {
        const PIECE: usize = 64 * WORDS_PER_PIECE;
        let mut all = self.clone();
        for (piece, first) in store.nodes.used().chunks(PIECE).zip((0..).step_by(PIECE)) {
            for (node, id) in piece.iter().zip(first..) {
                let is_recent = (store.epoch.wrapping_sub(node.state().epoch()) <= epochs)
                    & !node.state().is_like(State::unknown(0));
                let [id, result] = std::hint::select_unpredictable(is_recent, [id, node.result()], [EMPTY; 2]);
                all.mark(id);
                all.mark(result);
            }
            meter.spend(4 * piece.len()).await;
        }
        all.mark_parts(store, &self.nodes, meter).await;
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
    /// Frees about half of the store if it can. Every id but `root`, which is updated, becomes invalid,
    /// and the store must grow before it is used.
    pub async fn collect(&mut self, root: &mut Id, in_progress: &[Id], meter: &Meter) -> Room {
        let nothing =
            Survivors { nodes: Marks::new(self.nodes.used().len()), leaves: Marks::new(self.leaves.used().len()) };
        let with_result = |id: Id| [id, if id & LEAF_BIT == 0 { self.nodes.get(id).result() } else { EMPTY }];
        let in_progress: Vec<_> = in_progress.iter().copied().flat_map(with_result).collect();
        let pattern = nothing.with(self, &[*root], meter).await;
        let working = pattern.with(self, &in_progress, meter).await;
        let (mut survivors, room) = match () {
            () if pattern.bytes() > self.memory_bytes / 4 * 3 => (pattern, Room::None),
            () if working.bytes() > self.memory_bytes / 3 * 2 => (pattern, Room::Tight),
            () => (working, Room::Enough),
        };
        self.collect_at_bytes =
            (self.collect_at_bytes / 4 * 5).max(survivors.bytes().saturating_mul(3)).min(self.memory_bytes);
        for epochs in [2, 1] {
            let wider = survivors.with_recent(self, epochs, meter).await;
            if wider.bytes() < self.collect_at_bytes / 3 * 2 {
                survivors = wider;
                break;
            }
        }
        survivors.nodes.number();
        survivors.leaves.number();
        self.compact(&survivors, meter).await;
        self.start_epoch();
        *root = survivors.new_id(*root);
        room
    }

    async fn compact(&mut self, survivors: &Survivors, meter: &Meter) {
        let leaves = &self.leaves.items;
        let move_leaf = |from: usize, to: usize| leaves[to].set_key(&leaves[from].key());
        let length = close_gaps(&survivors.leaves, move_leaf, meter).await;
        self.leaves.truncate(length);

        let nodes = &self.nodes.items;
        let move_node = |from: usize, to: usize| {
            let (from, to) = (&nodes[from], &nodes[to]);
            let [nw, ne, sw, se] = from.key().ids();
            let new = |id| survivors.new_id(id);
            to.set_key(&Quadrants::new([new(nw), new(ne), new(sw), new(se)]));
            to.population.store(from.population.load(Relaxed), Relaxed);
            match survivors.has(from.result()) {
                true => to.set_result(new(from.result()), from.state()),
                false => to.set_result(EMPTY, State::unknown(from.state().epoch())),
            }
        };
        let length = close_gaps(&survivors.nodes, move_node, meter).await;
        self.nodes.truncate(length);
    }
}

/// Moves each marked item to its new index, and counts them.
async fn close_gaps(marks: &Marks, move_item: impl Fn(usize, usize), meter: &Meter) -> usize {
    let mut length = 0;
    for piece in marks.pieces() {
        let before = length;
        marks.indices(piece).for_each(|index| {
            move_item(index, length);
            length += 1;
        });
        meter.spend(15 * (length - before)).await;
    }
    length
}
