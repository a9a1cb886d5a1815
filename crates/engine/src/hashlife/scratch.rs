//! What each thread needs of its own in order to work on the store.

use std::sync::{Mutex, MutexGuard};

use super::node::{ByteRows, Id, Quadrants, RowPairs};
use super::table::{Reservation, Wanted};
use crate::Work;

/// The working space that every level of the recursion shares.
#[derive(Default)]
pub struct Scratch {
    pub reserved_nodes: Reservation,
    pub reserved_leaves: Reservation,
    pub wanted_nodes: Vec<Wanted<Quadrants>>,
    pub wanted_leaves: Vec<Wanted<RowPairs>>,
    pub wanted_byte_leaves: Vec<Wanted<ByteRows>>,
    /// Fours of the smallest squares, whose middles are wanted.
    pub squares: Vec<Quadrants>,
    /// Leaves on their way into stacks.
    pub stack_parts: Vec<Id>,
    /// Work that has not yet been added to the leap's total.
    pub work: Work,
}

/// The working space of one level.
#[derive(Default)]
pub struct LevelLists {
    /// The nodes being worked on.
    pub batch: Vec<Id>,
    /// Nine squares for each of them.
    pub nine: Vec<Id>,
    /// Four squares for each of them.
    pub four: Vec<Id>,
    /// Those of the nine or the four whose results are not yet known.
    pub waiting: Vec<Id>,
}

#[derive(Default)]
struct ThreadSpace {
    scratch: Scratch,
    lists: Vec<LevelLists>,
}

/// Working space that no thread is using. Its reservations last until the store is collected.
#[derive(Default)]
pub struct ScratchPool {
    unused: Mutex<Vec<ThreadSpace>>,
}

impl ScratchPool {
    pub fn lend<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        self.lend_with_lists(0, |scratch, _| work(scratch))
    }

    /// With lists for all the levels up to this one.
    pub fn lend_with_lists<T>(&self, level: u32, work: impl FnOnce(&mut Scratch, &mut [LevelLists]) -> T) -> T {
        let mut space = self.unused().pop().unwrap_or_default();
        let levels = level as usize + 1;
        if space.lists.len() < levels {
            space.lists.resize_with(levels, LevelLists::default);
        }
        let outcome = work(&mut space.scratch, &mut space.lists[..levels]);
        self.unused().push(space);
        outcome
    }

    fn unused(&self) -> MutexGuard<'_, Vec<ThreadSpace>> {
        self.unused.lock().expect("nothing panics while it holds the lock")
    }
}
