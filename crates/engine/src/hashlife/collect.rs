//! The collector: keeps the pattern, the work in progress and what was used lately, and closes the gaps.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::node::{EMPTY, Id, LEAF_BIT, Node, Quadrants, State, is_leaf};
use super::store::SquareStore;
use super::table::{Item, Table};
use crate::resumable::Meter;
use crate::{Work, cost};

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

    /// Must come between the last mark and the first [`Marks::new_index`].
    fn number(&mut self) {
        let mut total = 0;
        self.marks_before = Vec::with_capacity(self.words.len());
        for word in &self.words {
            self.marks_before.push(total);
            total += word.count_ones();
        }
    }

    fn pieces(&self) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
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
    fn bytes<T: Item>(&self) -> usize {
        // With room to grow once, which may be just when an index becomes much larger.
        let roomy = |marks: &Marks| marks.count() / 8 * 9;
        Table::<Node>::bytes_for(roomy(&self.nodes)) + Table::<T>::bytes_for(roomy(&self.leaves))
    }

    fn has(&self, id: Id) -> bool {
        if is_leaf(id) { self.leaves.has((id & !LEAF_BIT) as usize) } else { self.nodes.has(id as usize) }
    }

    fn mark(&mut self, id: Id) {
        if is_leaf(id) { self.leaves.mark((id & !LEAF_BIT) as usize) } else { self.nodes.mark(id as usize) }
    }

    /// Marks what the nodes are made of, apart from those in `done`, whose parts are marked already.
    async fn mark_parts(&mut self, store: &SquareStore<impl Item>, done: &Marks, meter: &Meter) {
        // Children come before their parents, unless threads made them in different reservations. So one sweep
        // backwards, in the order of memory, meets nearly all of them, and the rest are followed at once.
        let mut passed = Vec::new();
        for piece in done.pieces().rev() {
            let mut visited = 0;
            for word in piece.rev() {
                let swept_nodes = 64 * (word as Id + 1)..LEAF_BIT;
                let mut done = done.words[word];
                while let Some(bit) = (self.nodes.words[word] & !done).checked_ilog2() {
                    done |= 1 << bit;
                    let mut next = Some(64 * word as Id + bit);
                    while let Some(node) = next {
                        for part in store.quadrants(node).ids() {
                            if swept_nodes.contains(&part) && !self.has(part) {
                                passed.push(part);
                            }
                            self.mark(part);
                        }
                        visited += 1;
                        next = passed.pop();
                    }
                }
            }
            meter.spend(visited * cost::hashlife::MARK).await;
        }
    }

    /// These survivors and some more squares, with all that they are made of.
    async fn with(&self, store: &SquareStore<impl Item>, more: &[Id], meter: &Meter) -> Self {
        let mut all = self.clone();
        for &id in more {
            all.mark(id);
        }
        all.mark_parts(store, &self.nodes, meter).await;
        all
    }

    /// These survivors and the nodes whose results were wanted lately, with those results.
    async fn with_recent(&self, store: &SquareStore<impl Item>, epochs: u8, meter: &Meter) -> Self {
        const PIECE: usize = 64 * WORDS_PER_PIECE;
        let mut all = self.clone();
        for (piece, first) in store.nodes.used().chunks(PIECE).zip((0..).step_by(PIECE)) {
            for (node, id) in piece.iter().zip(first..) {
                let age = store.epoch().wrapping_sub(node.state().epoch());
                let is_recent = (age <= epochs) & !node.state().is_like(State::unknown(0));
                let [id, result] = std::hint::select_unpredictable(is_recent, [id, node.result()], [EMPTY; 2]);
                all.mark(id);
                all.mark(result);
            }
            meter.spend(piece.len() as Work * cost::hashlife::AGE).await;
        }
        all.mark_parts(store, &self.nodes, meter).await;
        all
    }

    fn new_id(&self, id: Id) -> Id {
        if is_leaf(id) {
            self.leaves.new_index((id & !LEAF_BIT) as usize) | LEAF_BIT
        } else {
            self.nodes.new_index(id as usize)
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

pub struct Collected {
    pub root: Id,
    pub room: Room,
}

/// Frees about half of the store if it can. Every id becomes invalid, and the store must grow before it is used.
pub async fn collect<T: Item>(store: &mut SquareStore<T>, root: Id, in_progress: &[Id], meter: &Meter) -> Collected {
    let mut wanted = in_progress.to_vec();
    for &id in in_progress {
        if !is_leaf(id) {
            wanted.push(store.nodes.get(id).result());
        }
    }
    let nothing =
        Survivors { nodes: Marks::new(store.nodes.used().len()), leaves: Marks::new(store.leaves.used().len()) };
    let pattern = nothing.with(store, &[root], meter).await;
    let working = pattern.with(store, &wanted, meter).await;
    let room = if pattern.bytes::<T>() > store.memory_bytes() / 4 * 3 {
        Room::None
    } else if working.bytes::<T>() > store.memory_bytes() / 3 * 2 {
        Room::Tight
    } else {
        Room::Enough
    };

    let mut survivors = if room == Room::Enough { working } else { pattern };
    let next_collection_bytes = store.plan_next_collection(survivors.bytes::<T>());
    for epochs in [2, 1] {
        let wider = survivors.with_recent(store, epochs, meter).await;
        if wider.bytes::<T>() < next_collection_bytes / 3 * 2 {
            survivors = wider;
            break;
        }
    }
    survivors.nodes.number();
    survivors.leaves.number();
    compact(store, &survivors, meter).await;
    store.start_epoch();
    Collected { root: survivors.new_id(root), room }
}

async fn compact<T: Item>(store: &mut SquareStore<T>, survivors: &Survivors, meter: &Meter) {
    let move_leaf = |from: &T, to: &T| to.set_key(&from.key());
    close_gaps(&mut store.leaves, &survivors.leaves, move_leaf, meter).await;

    let move_node = |from: &Node, to: &Node| {
        let [nw, ne, sw, se] = from.key().ids();
        let new = |id| survivors.new_id(id);
        to.set_key(&Quadrants::new([new(nw), new(ne), new(sw), new(se)]));
        to.population.store(from.population.load(Relaxed), Relaxed);
        if survivors.has(from.result()) {
            to.set_result(new(from.result()), from.state());
        } else {
            to.set_result(EMPTY, State::unknown(from.state().epoch()));
        }
    };
    close_gaps(&mut store.nodes, &survivors.nodes, move_node, meter).await;
}

/// Moves each marked item to its new index, and drops the others.
async fn close_gaps<T: Item>(table: &mut Table<T>, marks: &Marks, move_item: impl Fn(&T, &T), meter: &Meter) {
    let mut length = 0;
    for piece in marks.pieces() {
        let moved = move_marked(table.items(), marks, piece, length, &move_item);
        length += moved;
        meter.spend(moved as Work * cost::hashlife::MOVE).await;
    }
    table.truncate(length);
}

/// Moves the items that some words mark to the places from `first` on, and counts them.
fn move_marked<T>(items: &[T], marks: &Marks, words: Range<usize>, first: usize, move_item: impl Fn(&T, &T)) -> usize {
    let mut next = first;
    for word in words {
        let mut bits = marks.words[word];
        while bits != 0 {
            move_item(&items[64 * word + bits.trailing_zeros() as usize], &items[next]);
            next += 1;
            bits &= bits - 1;
        }
    }
    next - first
}
