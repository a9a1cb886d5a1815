//! Sets of bricks, at one bit each.

use super::layout::GROUPS;

/// Some of 64 successive bricks. They are always in one column.
#[derive(Clone, Copy, Default)]
pub struct Group {
    /// The number of the first of the 64, over 64.
    pub index: usize,
    pub bits: u64,
}

impl Group {
    /// Its unbroken runs, cut into lengths of at most `longest`, which is less than 64.
    #[inline(always)]
    pub fn runs(self, longest: u32) -> impl Iterator<Item = Run> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            if bits == 0 {
                return None;
            }
            let first = bits.trailing_zeros();
            let length = (bits >> first).trailing_ones().min(longest);
            bits ^= ((1 << length) - 1) << first;
            Some(Run { first: 64 * self.index + first as usize, length: length as usize })
        })
    }
}

/// Bricks one below another, within a [`Group`].
#[derive(Clone, Copy)]
pub struct Run {
    pub first: usize,
    pub length: usize,
}

impl Run {
    /// A bit for each brick, from bit 0.
    #[inline(always)]
    pub fn mask(self) -> u64 {
        (1 << self.length) - 1
    }

    /// The group of those of its bricks that are in a mask like [`Run::mask`].
    #[inline(always)]
    pub fn group(self, mask: u64) -> Group {
        Group { index: self.first / 64, bits: mask << (self.first % 64) }
    }
}

/// Listing and clearing it take time for the groups that are in use, and none for the rest.
pub struct BrickSet {
    bits: [u64; PLACES],
    /// The first `used` are the indices of the groups that are not empty.
    indices: [u16; PLACES],
    used: usize,
}

/// More than there are groups. Taking an index modulo this is cheaper than checking it.
const PLACES: usize = (GROUPS + 1).next_power_of_two();

impl Default for BrickSet {
    fn default() -> Self {
        Self { bits: [0; PLACES], indices: [0; PLACES], used: 0 }
    }
}

impl BrickSet {
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    #[inline(always)]
    pub fn meets(&self, group: Group) -> bool {
        self.bits[group.index] & group.bits != 0
    }

    /// Those that are not empty, in the order in which they were first added to.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = Group> {
        let indices = self.indices[..self.used].iter().map(|&index| usize::from(index) % PLACES);
        indices.map(|index| Group { index, bits: self.bits[index] })
    }

    /// Whether a group is new is unpredictable, so this does not branch on it.
    #[inline(always)]
    pub fn add(&mut self, Group { index, bits }: Group) {
        let old = self.bits[index % PLACES];
        self.bits[index % PLACES] = old | bits;
        self.indices[self.used % PLACES] = index as u16;
        self.used += usize::from((old == 0) & (bits != 0));
    }

    /// Adds the bricks above and below them too.
    #[inline(always)]
    pub fn add_spread(&mut self, Group { index, bits }: Group) {
        self.add(Group { index, bits: bits << 1 | bits | bits >> 1 });
        if bits & (1 << 63 | 1) != 0 {
            self.add(Group { index: index - 1, bits: bits << 63 });
            self.add(Group { index: index + 1, bits: bits >> 63 });
        }
    }

    pub fn clear(&mut self) {
        self.drain().for_each(drop);
    }

    /// Gives its groups as [`BrickSet::groups`] does, and is empty once they have all been taken.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = Group> {
        let indices = self.indices[..std::mem::take(&mut self.used)].iter().map(|&index| usize::from(index) % PLACES);
        indices.map(|index| Group { index, bits: std::mem::take(&mut self.bits[index]) })
    }
}
