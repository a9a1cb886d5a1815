//! The nodes and leaves of HashLife, each stored once.

use rustc_hash::FxHashMap;

use super::index::Index;
use crate::{LeafRows, memory};

/// A node or, with [`LEAF_BIT`], a leaf. 0 is an empty square of any level.
pub type Id = u32;
pub const EMPTY: Id = 0;
pub const LEAF_BIT: Id = 1 << 31;

/// In [`Node::step_log2`], no result is known.
pub const NO_STEP: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Node {
    pub quadrants: [Id; 4],
    /// The middle half of the node, 2^`step_log2` generations on.
    pub result: Id,
    pub step_log2: u8,
    /// When the node was last looked up, so that the collector can keep what is in use.
    pub epoch: u8,
    /// 0 until someone asks. Larger counts, which few nodes have, are in [`Store::large_populations`].
    population: u16,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(64))]
pub struct Leaf(pub LeafRows);

/// Children always come before their parents. The first node and the first leaf are the empty ones.
pub struct Store {
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
    pub node_index: Index,
    pub leaf_index: Index,
    pub large_populations: FxHashMap<Id, u64>,
    pub epoch: u8,
    /// The cap.
    pub memory_bytes: usize,
    /// The size at which to collect next. It rises to the cap as collections prove necessary.
    pub collect_at_bytes: usize,
    /// Working space: the place of a key in its batch, and its hash.
    wanted: Vec<(usize, u64)>,
}

/// Most of what HashLife stores is never used again, so it is collected well before the cap.
const FIRST_COLLECTION_BYTES: usize = 160 << 20;

#[inline(always)]
fn mix(hash: u64) -> u64 {
    (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline(always)]
pub fn hash_node([a, b, c, d]: [Id; 4]) -> u64 {
    let pair = |low: Id, high: Id| u64::from(high) << 32 | u64::from(low);
    mix(pair(a, b)
        .wrapping_mul(0xD6E8_FEB8_6659_FD93)
        .wrapping_add(pair(c, d).wrapping_mul(0xA076_1D64_78BD_642F).rotate_left(23)))
}

/// The NH hash: one 32-bit multiplication for each pair of rows, which vectorises everywhere.
#[inline(always)]
pub fn hash_leaf(Leaf(rows): &Leaf) -> u64 {
    const KEYS: LeafRows = {
        let (mut keys, mut index, mut state) = ([0; 32], 0, 1u64);
        while index < keys.len() {
            state = state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
            keys[index] = (state >> 32) as u32;
            index += 1;
        }
        keys
    };
    let mut sum = 0u64;
    for y in 0..16 {
        let product = u64::from(rows[y].wrapping_add(KEYS[y])) * u64::from(rows[y + 16].wrapping_add(KEYS[y + 16]));
        sum = sum.wrapping_add(product);
    }
    mix(sum)
}

impl Store {
    pub fn new(memory_bytes: usize) -> Self {
        Self {
            nodes: vec![Node { quadrants: [EMPTY; 4], result: EMPTY, step_log2: NO_STEP, epoch: 0, population: 0 }],
            leaves: vec![Leaf([0; 32])],
            node_index: Index::new(),
            leaf_index: Index::new(),
            large_populations: FxHashMap::default(),
            epoch: 0,
            memory_bytes,
            collect_at_bytes: memory_bytes.min(FIRST_COLLECTION_BYTES),
            wanted: Vec::new(),
        }
    }

    /// The memory in use, counting an index that is about to double as doubled.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.leaves[..])
            + self.node_index.bytes_soon(self.nodes.len())
            + self.leaf_index.bytes_soon(self.leaves.len())
    }

    pub fn needs_collecting(&self) -> bool {
        self.bytes() > self.collect_at_bytes || self.is_full()
    }

    pub fn is_full(&self) -> bool {
        self.bytes() > self.memory_bytes || self.nodes.len().max(self.leaves.len()) > 1 << 30
    }

    #[inline(always)]
    pub fn quadrants(&self, node: Id) -> [Id; 4] {
        self.nodes[node as usize].quadrants
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: Id) -> &Leaf {
        &self.leaves[(leaf & !LEAF_BIT) as usize]
    }

    #[inline(always)]
    pub fn prefetch_leaf(&self, leaf: Id) {
        memory::prefetch_ends(&self.leaves, (leaf & !LEAF_BIT) as usize);
    }

    /// Appends the nodes with these quadrants to `ids`. Their slots, and then the nodes that those name,
    /// are fetched side by side, so that the batch waits for memory twice and not twice for each node.
    pub fn join_all(&mut self, keys: &[[Id; 4]], ids: &mut Vec<Id>) {
        // In a sparse pattern many squares are empty, unpredictably, so they are left out without a branch.
        let (mut wanted, mut length) = (std::mem::take(&mut self.wanted), 0);
        wanted.resize(wanted.len().max(keys.len()), (0, 0));
        for (index, &[a, b, c, d]) in keys.iter().enumerate() {
            wanted[length].0 = index;
            length += usize::from(a | b | c | d != EMPTY);
        }
        for (index, hash) in &mut wanted[..length] {
            *hash = hash_node(keys[*index]);
            self.node_index.prefetch(*hash);
        }
        let first = ids.len();
        ids.resize(first + keys.len(), EMPTY);
        let ids = &mut ids[first..];
        for &(index, hash) in &wanted[..length] {
            ids[index] = self.node_index.first_guess(hash) as Id;
            self.prefetch_node(ids[index]);
        }
        // Most guesses are right. The others are set aside, again without a branch, and looked up in full.
        let mut wrong = 0;
        for place in 0..length {
            let (index, hash) = wanted[place];
            let (node, key) = (&mut self.nodes[ids[index] as usize], &keys[index]);
            node.epoch = self.epoch;
            wanted[wrong] = (index, hash);
            wrong += usize::from(node.quadrants != *key);
        }
        for &(index, hash) in &wanted[..wrong] {
            ids[index] = self.join_hashed(keys[index], hash);
        }
        self.wanted = wanted;
    }

    /// Appends the ids of leaves, given with their hashes, in the same way.
    #[inline(always)]
    pub fn intern_all(&mut self, leaves: &[(Leaf, u64)], ids: &mut Vec<Id>) {
        for &(_, hash) in leaves {
            self.prefetch_leaf(self.leaf_index.first_guess(hash) as Id);
        }
        for (leaf, hash) in leaves {
            ids.push(self.intern_leaf(leaf, *hash));
        }
    }

    /// Hashes a leaf for [`Store::intern_all`], and starts fetching its slot.
    #[inline(always)]
    pub fn prepare(&self, leaf: Leaf) -> (Leaf, u64) {
        let hash = hash_leaf(&leaf);
        self.leaf_index.prefetch(hash);
        (leaf, hash)
    }

    #[inline(always)]
    pub fn prefetch_node(&self, node: Id) {
        memory::prefetch_ends(&self.nodes, node as usize);
    }

    #[inline(always)]
    pub fn join(&mut self, quadrants: [Id; 4]) -> Id {
        if quadrants == [EMPTY; 4] { EMPTY } else { self.join_hashed(quadrants, hash_node(quadrants)) }
    }

    #[inline(always)]
    fn join_hashed(&mut self, quadrants: [Id; 4], hash: u64) -> Id {
        match self.node_index.find(hash, |index| self.nodes[index].quadrants == quadrants) {
            Ok(index) => {
                self.nodes[index].epoch = self.epoch;
                index as Id
            }
            Err(vacancy) => self.add_node(quadrants, vacancy),
        }
    }

    #[inline(always)]
    fn add_node(&mut self, quadrants: [Id; 4], vacancy: super::index::Vacancy) -> Id {
        let index = self.nodes.len();
        memory::make_room(&mut self.nodes, self.memory_bytes / size_of::<Node>());
        self.nodes.push(Node { quadrants, result: EMPTY, step_log2: NO_STEP, epoch: self.epoch, population: 0 });
        if self.node_index.insert(vacancy, index) {
            self.index_nodes();
        }
        index as Id
    }

    #[inline(always)]
    pub fn intern_leaf(&mut self, leaf: &Leaf, hash: u64) -> Id {
        if leaf.0 == [0; 32] {
            return EMPTY;
        }
        let index = self.leaf_index.find(hash, |index| self.leaves[index] == *leaf).unwrap_or_else(|vacancy| {
            memory::make_room(&mut self.leaves, self.memory_bytes / size_of::<Leaf>());
            self.leaves.push(*leaf);
            if self.leaf_index.insert(vacancy, self.leaves.len() - 1) {
                self.index_leaves();
            }
            self.leaves.len() - 1
        });
        index as Id | LEAF_BIT
    }

    #[cold]
    pub fn index_nodes(&mut self) {
        self.node_index.rebuild(&self.nodes, |node| hash_node(node.quadrants));
    }

    #[cold]
    pub fn index_leaves(&mut self) {
        self.leaf_index.rebuild(&self.leaves, hash_leaf);
    }

    /// Live cells, saturating.
    pub fn population(&mut self, id: Id) -> u64 {
        if id == EMPTY || id & LEAF_BIT != 0 {
            return self.leaf(id).0.iter().map(|row| row.count_ones()).sum::<u32>().into();
        }
        match self.nodes[id as usize].population {
            0 => {}
            u16::MAX if !self.large_populations.contains_key(&id) => {}
            u16::MAX => return self.large_populations[&id],
            cells => return cells.into(),
        }
        let cells = self.quadrants(id).map(|part| self.population(part)).into_iter().fold(0, u64::saturating_add);
        self.nodes[id as usize].population = cells.try_into().unwrap_or(u16::MAX);
        if cells >= u16::MAX.into() {
            self.large_populations.insert(id, cells);
        }
        cells
    }

    /// The quadrants of a square's middle half.
    pub fn inner_quadrants(&self, [nw, ne, sw, se]: [Id; 4]) -> [Id; 4] {
        [self.quadrants(nw)[3], self.quadrants(ne)[2], self.quadrants(sw)[1], self.quadrants(se)[0]]
    }
}
