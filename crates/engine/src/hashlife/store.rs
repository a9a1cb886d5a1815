//! The nodes and leaves of HashLife, and their share of the memory.

use super::node::{Id, Node, Quadrants};
use super::table::{Batch, Full, Item, Reservation, Table};
use crate::resumable::{Meter, Paused};

#[derive(Default)]
pub struct SquareStore<T> {
    pub nodes: Table<Node>,
    pub leaves: Table<T>,
    /// Moves on as the store fills.
    epoch: u8,
    /// The size of the store when the epoch began.
    epoch_start_bytes: usize,
    /// The cap.
    memory_bytes: usize,
    /// The size at which to collect next. It rises to the cap as collections prove necessary.
    collect_at_bytes: usize,
}

/// Why work on the store stopped. All results so far are kept, so the same work can simply be asked for again.
#[derive(Clone, Copy, PartialEq)]
pub enum Halt {
    Paused,
    Full,
}

impl From<Paused> for Halt {
    fn from(_: Paused) -> Self {
        Self::Paused
    }
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// Most of what HashLife stores is never used again, so it is collected well before the cap.
const FIRST_COLLECTION_BYTES: usize = 340 << 20;
const EPOCHS_PER_FILL: usize = 8;
/// Ids have 31 bits, and an index has up to twice as many slots as items.
const MOST_BYTES: u64 = (1 << 30) * size_of::<Node>() as u64;

impl<T: Item> SquareStore<T> {
    /// It is full until it has grown once.
    pub fn new(memory_bytes: usize) -> Self {
        let memory_bytes = MOST_BYTES.min(memory_bytes as u64) as usize;
        Self { memory_bytes, collect_at_bytes: memory_bytes.min(FIRST_COLLECTION_BYTES), ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        Table::<Node>::bytes_for(self.nodes.items().len()) + Table::<T>::bytes_for(self.leaves.items().len())
    }

    pub fn memory_bytes(&self) -> usize {
        self.memory_bytes
    }

    #[inline(always)]
    pub fn epoch(&self) -> u8 {
        self.epoch
    }

    /// Whether [`SquareStore::grow`] would keep to the cap.
    pub fn can_grow(&self) -> bool {
        self.wanted_bytes() <= self.memory_bytes
    }

    pub fn is_due_a_collection(&self) -> bool {
        self.wanted_bytes() > self.collect_at_bytes
    }

    /// Puts the next collection further off, given what this one must keep, and returns the size that will cause it.
    pub fn plan_next_collection(&mut self, kept_bytes: usize) -> usize {
        let further = (self.collect_at_bytes / 4 * 5).max(kept_bytes.saturating_mul(3));
        self.collect_at_bytes = further.min(self.memory_bytes);
        self.collect_at_bytes
    }

    /// The size after [`SquareStore::grow`].
    fn wanted_bytes(&self) -> usize {
        Table::<Node>::bytes_for(self.nodes.wanted_length(self.memory_bytes))
            + Table::<T>::bytes_for(self.leaves.wanted_length(self.memory_bytes))
    }

    /// Lengthens whichever table is full.
    pub async fn grow(&mut self, threads: usize, meter: &Meter) {
        let cap = self.memory_bytes;
        self.nodes.lengthen(self.nodes.wanted_length(cap), cap, threads, meter).await;
        self.leaves.lengthen(self.leaves.wanted_length(cap), cap, threads, meter).await;
        if self.bytes() > self.epoch_start_bytes + self.collect_at_bytes / EPOCHS_PER_FILL {
            self.start_epoch();
        }
    }

    pub fn start_epoch(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
        self.epoch_start_bytes = self.bytes();
    }

    #[inline(always)]
    pub fn quadrants(&self, node: Id) -> Quadrants {
        self.nodes.get(node).key()
    }

    /// The quadrants of each quadrant.
    #[inline(always)]
    pub fn sixteenths(&self, square: Quadrants) -> [Quadrants; 4] {
        let [nw, ne, sw, se] = square.ids();
        [self.quadrants(nw), self.quadrants(ne), self.quadrants(sw), self.quadrants(se)]
    }

    /// Not inlined, since its loops need every register.
    #[inline(never)]
    pub fn join_all(&self, keys: Batch<Node>, reserved: &mut Reservation, answers: &mut [Id]) -> Result<(), Full> {
        self.nodes.find_all(keys, reserved, answers)
    }

    pub fn join(&self, quadrants: [Id; 4], reserved: &mut Reservation) -> Result<Id, Full> {
        self.nodes.find(&Quadrants::new(quadrants), reserved)
    }
}
