//! Nodes and leaves. Their fields are atomic so that threads can share them; each access is a plain load or store.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

use super::table::Item;
use crate::LeafRows;

/// A node's index or, with [`LEAF_BIT`], a leaf's. 0 is an empty square of any level.
pub type Id = u32;
pub const EMPTY: Id = 0;
pub const LEAF_BIT: Id = 1 << 31;

#[inline(always)]
pub fn is_leaf(id: Id) -> bool {
    id & LEAF_BIT != 0
}

/// Four squares, two to a word with the western one in the low half.
#[derive(Clone, Copy, Default, Eq)]
pub struct Quadrants {
    north: u64,
    south: u64,
}

impl PartialEq for Quadrants {
    /// Without the branch that comparing one half after the other would take.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.north ^ other.north) | (self.south ^ other.south) == 0
    }
}

impl Quadrants {
    #[inline(always)]
    pub fn new([nw, ne, sw, se]: [Id; 4]) -> Self {
        Self { north: u64::from(ne) << 32 | u64::from(nw), south: u64::from(se) << 32 | u64::from(sw) }
    }

    #[inline(always)]
    pub fn ids(self) -> [Id; 4] {
        [self.north as Id, (self.north >> 32) as Id, self.south as Id, (self.south >> 32) as Id]
    }

    /// The square halfway to the one east of this.
    #[inline(always)]
    pub fn towards_east(self, east: Self) -> Self {
        Self { north: self.north >> 32 | east.north << 32, south: self.south >> 32 | east.south << 32 }
    }

    /// The square halfway to the one south of this.
    #[inline(always)]
    pub fn towards_south(self, south: Self) -> Self {
        Self { north: self.south, south: south.north }
    }

    /// The square in the middle of four.
    #[inline(always)]
    pub fn amid([nw, ne, sw, se]: [Self; 4]) -> Self {
        nw.towards_south(sw).towards_east(ne.towards_south(se))
    }
}

/// What is known of a node's result, and when that was last asked, so that the collector can keep what is in use.
#[derive(Clone, Copy, PartialEq)]
pub struct State(u16);

impl State {
    const CLAIMED: u8 = u8::MAX;

    pub fn unknown(epoch: u8) -> Self {
        Self(u16::from_le_bytes([0, epoch]))
    }

    /// A thread is working the result out.
    pub fn claimed(epoch: u8) -> Self {
        Self(u16::from_le_bytes([Self::CLAIMED, epoch]))
    }

    /// The result is 2^`step_log2` generations on.
    pub fn known(step_log2: u32, epoch: u8) -> Self {
        Self(u16::from_le_bytes([step_log2 as u8 + 1, epoch]))
    }

    /// Whether the two differ at most in their epoch.
    #[inline(always)]
    pub fn is_like(self, other: Self) -> bool {
        self.0 as u8 == other.0 as u8
    }

    pub fn epoch(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

#[derive(Default)]
pub struct Node {
    north: AtomicU64,
    south: AtomicU64,
    /// The middle half of the node, some generations on.
    result: AtomicU32,
    state: AtomicU16,
    /// 0 until someone asks, then one more than the counted cells, or the maximum for any larger count.
    pub population: AtomicU16,
}

impl Node {
    /// What `population` holds for so many cells.
    pub fn population_note(cells: u64) -> u16 {
        cells.saturating_add(1).try_into().unwrap_or(u16::MAX)
    }

    #[inline(always)]
    pub fn result(&self) -> Id {
        self.result.load(Relaxed)
    }

    #[inline(always)]
    pub fn state(&self) -> State {
        State(self.state.load(Acquire))
    }

    #[inline(always)]
    pub fn set_state(&self, state: State) {
        self.state.store(state.0, Release);
    }

    #[inline(always)]
    pub fn set_result(&self, result: Id, state: State) {
        self.result.store(result, Relaxed);
        self.set_state(state);
    }
}

#[inline(always)]
fn mix(sum: u64) -> u32 {
    ((sum ^ sum >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

impl Item for Node {
    type Key = Quadrants;
    const ID_BIT: Id = 0;
    const RESERVATION: usize = 64;

    #[inline(always)]
    fn hash(key: &Quadrants) -> u32 {
        mix(key.north.wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(32).wrapping_add(key.south))
    }

    #[inline(always)]
    fn key(&self) -> Quadrants {
        Quadrants { north: self.north.load(Relaxed), south: self.south.load(Relaxed) }
    }

    #[inline(always)]
    fn has_key(&self, key: &Quadrants) -> bool {
        self.key() == *key
    }

    #[inline(always)]
    fn set_key(&self, key: &Quadrants) {
        self.north.store(key.north, Relaxed);
        self.south.store(key.south, Relaxed);
    }
}

/// The pair of 32-bit rows halfway between two pairs that lie side by side.
#[inline(always)]
fn between(west: u64, east: u64) -> u64 {
    const WEST: u64 = 0x0000_FFFF_0000_FFFF;
    west >> 16 & WEST | east << 16 & !WEST
}

/// A leaf's rows, two to a word with the upper one in the low half.
#[derive(Clone, Copy, Default, Eq)]
pub struct RowPairs(pub [u64; 16]);

impl PartialEq for RowPairs {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let mut difference = 0;
        for (own, other) in self.0.iter().zip(&other.0) {
            difference |= own ^ other;
        }
        difference == 0
    }
}

impl RowPairs {
    #[inline(always)]
    pub fn new(rows: &LeafRows) -> Self {
        let mut pairs = Self::default();
        for (pair, &[upper, lower]) in pairs.0.iter_mut().zip(rows.as_chunks().0) {
            *pair = u64::from(lower) << 32 | u64::from(upper);
        }
        pairs
    }

    #[inline(always)]
    pub fn rows(&self) -> LeafRows {
        let mut rows = LeafRows::default();
        for (rows, &pair) in rows.as_chunks_mut().0.iter_mut().zip(&self.0) {
            *rows = [pair as u32, (pair >> 32) as u32];
        }
        rows
    }

    pub fn cell_count(&self) -> u64 {
        self.0.iter().map(|pair| u64::from(pair.count_ones())).sum()
    }

    /// The leaf in the middle of four.
    #[inline(always)]
    pub fn amid([nw, ne, sw, se]: [&Leaf; 4]) -> Self {
        let mut pairs = Self::default();
        for y in 0..8 {
            pairs.0[y] = between(nw.0[y + 8].load(Relaxed), ne.0[y + 8].load(Relaxed));
            pairs.0[y + 8] = between(sw.0[y].load(Relaxed), se.0[y].load(Relaxed));
        }
        pairs
    }
}

#[derive(Default)]
#[repr(align(64))]
pub struct Leaf([AtomicU64; 16]);

impl Item for Leaf {
    type Key = RowPairs;
    const ID_BIT: Id = LEAF_BIT;
    const RESERVATION: usize = 16;

    /// The NH hash: one 32-bit multiplication for each pair of rows, which vectorises everywhere.
    #[inline(always)]
    fn hash(key: &RowPairs) -> u32 {
        const OFFSETS: [u64; 16] = {
            let mut offsets = [0x1405_7B7E_F767_814F_u64; 16];
            let mut index = 1;
            while index < offsets.len() {
                offsets[index] = offsets[index - 1].wrapping_mul(0x5851_F42D_4C95_7F2D).rotate_left(31);
                index += 1;
            }
            offsets
        };
        let mut sum = 0u64;
        for (pair, offset) in key.0.iter().zip(&OFFSETS) {
            let rows = pair.wrapping_add(*offset);
            sum = sum.wrapping_add((rows >> 32) * (rows & 0xFFFF_FFFF));
        }
        mix(sum)
    }

    #[inline(always)]
    fn key(&self) -> RowPairs {
        let mut pairs = RowPairs::default();
        for (pair, stored) in pairs.0.iter_mut().zip(&self.0) {
            *pair = stored.load(Relaxed);
        }
        pairs
    }

    #[inline(always)]
    fn has_key(&self, key: &RowPairs) -> bool {
        let mut difference = 0;
        for (pair, stored) in key.0.iter().zip(&self.0) {
            difference |= pair ^ stored.load(Relaxed);
        }
        difference == 0
    }

    #[inline(always)]
    fn set_key(&self, key: &RowPairs) {
        for (&pair, stored) in key.0.iter().zip(&self.0) {
            stored.store(pair, Relaxed);
        }
    }
}

/// The states of 4 by 4 cells. Each word has two rows with the upper one in the low half, and a row's lowest byte is
/// its western cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ByteRows(pub [u64; 2]);

impl ByteRows {
    #[inline(always)]
    pub fn new([a, b, c, d]: [u32; 4]) -> Self {
        Self([u64::from(b) << 32 | u64::from(a), u64::from(d) << 32 | u64::from(c)])
    }

    #[inline(always)]
    pub fn rows(self) -> [u32; 4] {
        let [upper, lower] = self.0;
        [upper as u32, (upper >> 32) as u32, lower as u32, (lower >> 32) as u32]
    }

    /// The leaf in the middle of four.
    #[inline(always)]
    pub fn amid([nw, ne, sw, se]: [Self; 4]) -> Self {
        Self([between(nw.0[1], ne.0[1]), between(sw.0[0], se.0[0])])
    }
}

#[derive(Default)]
#[repr(align(16))]
pub struct ByteLeaf([AtomicU64; 2]);

impl Item for ByteLeaf {
    type Key = ByteRows;
    const ID_BIT: Id = LEAF_BIT;
    const RESERVATION: usize = 64;

    /// States are small numbers in every byte, so each word's high half is folded down before it is multiplied.
    #[inline(always)]
    fn hash(&ByteRows([upper, lower]): &ByteRows) -> u32 {
        let upper = (upper ^ upper >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let lower = (lower ^ lower >> 29).wrapping_mul(0x5851_F42D_4C95_7F2D);
        mix(upper.rotate_left(32).wrapping_add(lower))
    }

    #[inline(always)]
    fn key(&self) -> ByteRows {
        ByteRows([self.0[0].load(Relaxed), self.0[1].load(Relaxed)])
    }

    #[inline(always)]
    fn has_key(&self, key: &ByteRows) -> bool {
        let ByteRows([upper, lower]) = self.key();
        (upper ^ key.0[0]) | (lower ^ key.0[1]) == 0
    }

    #[inline(always)]
    fn set_key(&self, key: &ByteRows) {
        self.0[0].store(key.0[0], Relaxed);
        self.0[1].store(key.0[1], Relaxed);
    }
}
