//! A list whose copies share their unchanged stretches, so that Undo can hold hundreds of nearly equal ones.

use std::sync::Arc;

pub const CHUNK_LENGTH: usize = 256;

/// The searches take a test that holds for some first items and for none after them.
#[derive(Clone, Debug)]
pub struct SharedList<T> {
    /// None is empty.
    chunks: Vec<Arc<Vec<T>>>,
}

/// Where the first items end. `chunk` may be one past the last.
struct Boundary {
    chunk: usize,
    index: usize,
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self { chunks: Vec::new() }
    }
}

impl<T: Clone> SharedList<T> {
    pub fn chunks(&self) -> &[Arc<Vec<T>>] {
        &self.chunks
    }

    pub fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.len()).sum()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn first(&self) -> Option<&T> {
        self.chunks.first()?.first()
    }

    pub fn last(&self) -> Option<&T> {
        self.chunks.last()?.last()
    }

    pub fn push(&mut self, item: T) {
        match self.chunks.last_mut() {
            Some(chunk) if chunk.len() < CHUNK_LENGTH => Arc::make_mut(chunk).push(item),
            _ => self.chunks.push(Arc::new(vec![item])),
        }
    }

    pub fn append(&mut self, other: Self) {
        self.chunks.extend(other.chunks);
    }

    /// The first items, last first.
    pub fn backwards_through(&self, is_first: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
        let Boundary { chunk, index } = self.boundary(is_first);
        let whole = self.chunks[..chunk].iter().flat_map(|chunk| chunk.iter());
        let part = self.chunks.get(chunk).map_or(&[][..], |chunk| &chunk[..index]);
        whole.chain(part).rev()
    }

    /// The items after the first ones.
    pub fn after(&self, is_first: impl Fn(&T) -> bool) -> impl Iterator<Item = &T> {
        let Boundary { chunk, index } = self.boundary(is_first);
        self.chunks[chunk..].iter().flat_map(|chunk| chunk.iter()).skip(index)
    }

    /// The item that follows the first ones.
    pub fn next_mut(&mut self, is_first: impl Fn(&T) -> bool) -> Option<&mut T> {
        let Boundary { chunk, index } = self.boundary(is_first);
        Arc::make_mut(self.chunks.get_mut(chunk)?).get_mut(index)
    }

    /// Keeps the first items, and returns the rest.
    pub fn split_off(&mut self, is_first: impl Fn(&T) -> bool) -> Self {
        let Boundary { chunk, index } = self.boundary(is_first);
        let mut rest = self.chunks.split_off(chunk);
        if index > 0 {
            let (kept, cut) = rest[0].split_at(index);
            self.chunks.push(Arc::new(kept.to_vec()));
            rest[0] = Arc::new(cut.to_vec());
        }
        Self { chunks: rest }
    }

    fn boundary(&self, is_first: impl Fn(&T) -> bool) -> Boundary {
        let chunk = self.chunks.partition_point(|chunk| chunk.last().is_some_and(&is_first));
        let index = self.chunks.get(chunk).map_or(0, |chunk| chunk.partition_point(&is_first));
        Boundary { chunk, index }
    }
}

impl<T: Clone> FromIterator<T> for SharedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        for item in items {
            list.push(item);
        }
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_searched_and_split_at_any_place_and_its_copies_are_left_alone() {
        let whole: SharedList<usize> = (0..600).collect();
        for place in [0, 1, 255, 256, 257, 599, 600] {
            let is_first = |&item: &usize| item < place;
            assert!(whole.after(is_first).copied().eq(place..600));
            assert!(whole.backwards_through(is_first).copied().eq((0..place).rev()));

            let mut first = whole.clone();
            let rest = first.split_off(is_first);
            assert!(first.iter().copied().eq(0..place));
            first.append(rest);
            assert!(first.iter().eq(whole.iter()));
        }
        assert!(whole.iter().copied().eq(0..600));
    }
}
