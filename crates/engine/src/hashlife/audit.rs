//! The invariants of the store, which test builds assert after every attempt at a leap and every upkeep.
//!
//! Threads write the store without locks, so a mistake there could give wrong cells rarely and far from its cause.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::node::{EMPTY, Id, Node, Quadrants, State, is_leaf};
use super::root::Root;
use super::store::SquareStore;
use super::table::{Item, Table};

/// No thread may be working on the store.
pub fn assert_sound<L: Layout>(layout: &L, store: &SquareStore<L::Leaf>, root: Root) {
    assert_stored_once(&store.nodes);
    assert_stored_once(&store.leaves);
    let mut audit = Audit { layout, store, nodes: FxHashMap::default() };
    for (node, id) in store.nodes.items().iter().zip(0..) {
        audit.assert_node_is_sound(node, id);
    }
    if root.id != EMPTY {
        assert_eq!(audit.measure(root.id).level, root.level, "the root has the wrong level");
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

struct Audit<'a, L: Layout> {
    layout: &'a L,
    store: &'a SquareStore<L::Leaf>,
    nodes: FxHashMap<Id, Measure>,
}

impl<L: Layout> Audit<'_, L> {
    fn assert_node_is_sound(&mut self, node: &Node, id: Id) {
        let noted_cells = node.population.load(Relaxed);
        if node.key() == Quadrants::default() {
            let is_blank = node.state().is_like(State::unknown(0)) && node.result() == EMPTY && noted_cells == 0;
            assert!(is_blank, "the next node in a gap would inherit what is noted there");
            return;
        }
        let Measure { level, cells } = self.measure(id);
        if level < L::BASE_LEVEL {
            let is_blank = node.state().is_like(State::unknown(0)) && noted_cells == 0;
            assert!(is_blank, "a stack of planes was taken for a node of four squares");
        }
        if node.result() != EMPTY {
            assert_eq!(self.measure(node.result()).level, level - 1, "a result is not half the size of its node");
        }
        if noted_cells != 0 {
            assert_eq!(noted_cells, Node::population_note(cells), "a noted population is wrong");
        }
    }

    /// For a square that is not empty.
    fn measure(&mut self, id: Id) -> Measure {
        if is_leaf(id) {
            assert!(self.store.leaves.get(id).key() != Default::default(), "an id names a gap");
            return self.measured(id, L::SMALLEST_LEVEL - self.layout.stack_depth(), 0);
        }
        if let Some(&known) = self.nodes.get(&id) {
            return known;
        }
        let quadrants = self.store.quadrants(id).ids().into_iter().filter(|&part| part != EMPTY);
        let parts: Vec<Measure> = quadrants.map(|part| self.measure(part)).collect();
        let first = parts.first().expect("an id names a gap");
        assert!(parts.iter().all(|part| part.level == first.level), "a node's quadrants differ in level");
        let cells = parts.iter().map(|part| part.cells).fold(0, u64::saturating_add);
        let measure = self.measured(id, first.level + 1, cells);
        self.nodes.insert(id, measure);
        measure
    }

    /// The parts of a stack count as levels below the smallest square, and their cells mean nothing.
    fn measured(&self, id: Id, level: u32, cells_of_parts: u64) -> Measure {
        let cells = if level == L::SMALLEST_LEVEL { self.layout.cell_count(self.store, id) } else { cells_of_parts };
        Measure { level, cells }
    }
}

mod tests {
    use super::super::layout::Bits;
    use super::super::{HashLife, HashLifeFactory};
    use super::*;
    use crate::kernel::{Kernel, PlaneSet};
    use crate::resumable::Budget;
    use crate::stepper::{Conditions, Counting, StepRequest, Stepper, StepperFactory};
    use crate::{Blend, Generation, Pattern, Point, Rect, Rule, Soup, VectorLevel, Work, World};

    fn advance(hashlife: &mut dyn Stepper, generations: Generation, threads: usize, budget: Work) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut left = generations;
        while left > 0 {
            let request = StepRequest { generations: left, budget, threads, counting: Counting::Nothing };
            left -= pool.install(|| hashlife.step(request, &mut Vec::new())).unwrap().generations;
        }
    }

    fn soup(seed: u64, side: i128) -> Pattern {
        Soup::new(seed).fill(Rect::new(Point::ZERO, side, side))
    }

    fn small_life() -> HashLife<Bits, 1> {
        let layout = Bits::new(Conditions::of_life(1 << 20).kernel);
        let mut hashlife = HashLife::new(layout, Rule::LIFE, 1 << 20, soup(5, 64));
        advance(&mut hashlife, 8, 1, Work::MAX);
        hashlife
    }

    /// Each cap and number of threads must give what ample memory and one thread do.
    fn check_under_caps(rule: &str, start: &Pattern, generations: Generation, caps: &[(usize, usize)]) {
        let world: World = rule.parse().unwrap();
        let cells = |memory_bytes, threads, budget| {
            let kernel = Kernel::new(&world.rule, VectorLevel::default());
            let conditions = Conditions { world, planes: PlaneSet::new(&kernel, start), kernel, memory_bytes };
            let mut filling = HashLifeFactory.fill(start.clone(), 0, conditions);
            let mut hashlife = Budget::unlimited(|budget| filling.resume(budget)).unwrap();
            advance(hashlife.as_mut(), generations, threads, budget);
            Budget::unlimited(|budget| hashlife.export(budget))
        };
        let expected = cells(1 << 30, 1, Work::MAX);
        for &(memory_bytes, threads) in caps {
            assert!(cells(memory_bytes, threads, 1_000_000) == expected, "{threads} threads, {memory_bytes} bytes");
        }
    }

    #[test]
    fn the_store_stays_sound_through_growth_collections_and_pauses_on_any_number_of_threads() {
        check_under_caps("Life", &soup(5, 700), 600, &[(2_000_000, 1), (8_000_000, 2), (12_000_000, 4)]);
    }

    #[test]
    fn stacks_of_planes_stay_sound() {
        check_under_caps("LifeHistory", &soup(5, 300), 500, &[(1_000_000, 1), (7_000_000, 3)]);
        check_under_caps("345/2/40", &soup(5, 200), 200, &[(1_500_000, 1), (7_000_000, 3)]);
    }

    #[test]
    fn leaves_of_bytes_stay_sound() {
        let sparks = Soup { density: 0.05, ..Soup::new(6) }.fill(Rect::new(Point::ZERO, 150, 150));
        let wires = soup(5, 150).painted(3).blended(&sparks, Blend::Or);
        check_under_caps("WireWorld", &wires, 40, &[(600_000, 1), (6_000_000, 3)]);
    }

    #[test]
    #[should_panic(expected = "stored twice")]
    fn a_duplicate_is_noticed() {
        let HashLife { layout, store, root, .. } = small_life();
        store.nodes.get(1).set_key(&store.quadrants(root.id));
        assert_sound(&layout, &store, root);
    }

    #[test]
    #[should_panic(expected = "half the size")]
    fn a_result_of_the_wrong_level_is_noticed() {
        let HashLife { layout, store, root, .. } = small_life();
        store.nodes.get(root.id).set_result(root.id, State::known(0, 0));
        assert_sound(&layout, &store, root);
    }
}
