//! The invariants of the store, which test builds assert after every attempt at a leap and every upkeep.
//!
//! Threads write the store without locks, so a mistake there could give wrong cells rarely and far from its cause.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::node::{EMPTY, Id, Node, Quadrants, State, is_leaf};
use super::store::SquareStore;
use super::table::{Item, Table};
use crate::LEAF_LEVEL;

/// No thread may be working on the store.
pub fn assert_sound(store: &SquareStore, root: Id, root_level: u32) {
    assert_stored_once(&store.nodes);
    assert_stored_once(&store.leaves);
    let mut audit = Audit { store, nodes: FxHashMap::default() };
    for (node, id) in store.nodes.items().iter().zip(0..) {
        audit.assert_node_is_sound(node, id);
    }
    if root != EMPTY {
        assert_eq!(audit.measure(root).level, root_level, "the root has the wrong level");
    }
}

/// Equal squares have equal ids only if the index leads from each item's key back to that very item.
fn assert_stored_once<T: Item>(table: &Table<T>) {
    for (index, item) in table.items().iter().enumerate() {
        let key = item.key();
        if key != T::Key::default() {
            assert!((1..table.used().len()).contains(&index), "an item was written in a place that nobody reserved");
            assert_eq!(table.listed(&key), Some(index), "an item is stored twice, or is not in the index");
        }
    }
}

#[derive(Clone, Copy)]
struct Measure {
    level: u32,
    cells: u64,
}

struct Audit<'a> {
    store: &'a SquareStore,
    nodes: FxHashMap<Id, Measure>,
}

impl Audit<'_> {
    fn assert_node_is_sound(&mut self, node: &Node, id: Id) {
        let noted_cells = node.population.load(Relaxed);
        if node.key() == Quadrants::default() {
            let is_blank = node.state().is_like(State::unknown(0)) && node.result() == EMPTY && noted_cells == 0;
            assert!(is_blank, "the next node in a gap would inherit what is noted there");
            return;
        }
        let Measure { level, cells } = self.measure(id);
        if node.result() != EMPTY {
            assert_eq!(self.measure(node.result()).level, level - 1, "a result is not half the size of its node");
        }
        if noted_cells != 0 {
            assert_eq!(u64::from(noted_cells), cells.min(u16::MAX.into()), "a noted population is wrong");
        }
    }

    /// For a square that is not empty.
    fn measure(&mut self, id: Id) -> Measure {
        if is_leaf(id) {
            let cells = self.store.leaves.get(id).key().cell_count();
            assert!(cells > 0, "an id names a gap");
            return Measure { level: LEAF_LEVEL, cells };
        }
        if let Some(&known) = self.nodes.get(&id) {
            return known;
        }
        let quadrants = self.store.quadrants(id).ids().into_iter().filter(|&part| part != EMPTY);
        let parts: Vec<Measure> = quadrants.map(|part| self.measure(part)).collect();
        let first = parts.first().expect("an id names a gap");
        assert!(parts.iter().all(|part| part.level == first.level), "a node's quadrants differ in level");
        let cells = parts.iter().map(|part| part.cells).fold(0, u64::saturating_add);
        let measure = Measure { level: first.level + 1, cells };
        self.nodes.insert(id, measure);
        measure
    }
}

mod tests {
    use super::super::HashLife;
    use super::*;
    use crate::resumable::Budget;
    use crate::stepper::{Conditions, Counting, StepRequest, Stepper};
    use crate::{Generation, Pattern, Point, Rect, Soup, Work};

    fn stepped(side: i128, generations: Generation, memory_bytes: usize, threads: usize, budget: Work) -> HashLife {
        let soup = Soup::new(5).fill(Rect::new(Point::ZERO, side, side));
        let mut hashlife = HashLife::new(Conditions::of_life(memory_bytes).kernel, memory_bytes, soup);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut left = generations;
        while left > 0 {
            let request = StepRequest { generations: left, budget, threads, counting: Counting::Nothing };
            left -= pool.install(|| hashlife.step(request, &mut Vec::new())).unwrap().generations;
        }
        hashlife
    }

    fn cells(mut hashlife: HashLife) -> Pattern {
        Budget::unlimited(|budget| hashlife.export(budget))
    }

    #[test]
    fn the_store_stays_sound_through_growth_collections_and_pauses_on_any_number_of_threads() {
        let expected = cells(stepped(700, 600, 1 << 30, 1, Work::MAX));
        for (memory_bytes, threads) in [(2_000_000, 1), (8_000_000, 2), (12_000_000, 4)] {
            let hashlife = stepped(700, 600, memory_bytes, threads, 1_000_000);
            assert!(cells(hashlife) == expected, "{threads} threads, {memory_bytes} bytes");
        }
    }

    #[test]
    #[should_panic(expected = "stored twice")]
    fn a_duplicate_is_noticed() {
        let HashLife { store, root, .. } = stepped(64, 8, 1 << 20, 1, Work::MAX);
        store.nodes.get(1).set_key(&store.quadrants(root.id));
        assert_sound(&store, root.id, root.level);
    }

    #[test]
    #[should_panic(expected = "half the size")]
    fn a_result_of_the_wrong_level_is_noticed() {
        let HashLife { store, root, .. } = stepped(64, 8, 1 << 20, 1, Work::MAX);
        store.nodes.get(root.id).set_result(root.id, State::known(0, 0));
        assert_sound(&store, root.id, root.level);
    }
}
