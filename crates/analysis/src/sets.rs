//! Union-find over the numbers from 0.

pub struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    /// Each item in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// The least member of an item's set.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b)] = a.min(b);
    }

    pub fn into_partition(mut self) -> Partition {
        let mut items: Vec<_> = (0..self.parents.len()).collect();
        for &item in &items {
            self.parents[item] = self.root(item);
        }
        let roots = self.parents;
        items.sort_by_key(|&item| roots[item]);
        Partition { items, roots }
    }
}

/// Sets to which nothing more will be joined.
pub struct Partition {
    /// Set by set.
    items: Vec<usize>,
    roots: Vec<usize>,
}

impl Partition {
    /// The members of each set, in the order of the least of them.
    pub fn sets(&self) -> impl Iterator<Item = &[usize]> {
        self.items.chunk_by(|&a, &b| self.roots[a] == self.roots[b])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_come_in_the_order_of_their_least_members() {
        let mut sets = DisjointSets::new(6);
        sets.join(5, 3);
        sets.join(4, 1);
        sets.join(3, 0);
        assert_eq!(sets.root(5), 0);
        assert_eq!(sets.into_partition().sets().collect::<Vec<_>>(), [&[0, 3, 5][..], &[1, 4], &[2]]);
    }
}
