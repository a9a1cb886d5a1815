//! A growing array for what may fill most of the memory.
//!
//! A `Vec` of aligned items grows by copying, with both copies alive, which is slow and would pass the memory cap.
//! Reserving the cap at once would take gigabytes of addresses for megabytes of cells, and those may be limited too.
//! So on Linux a large array has a mapping of its own, whose pages move. Elsewhere it is copied, in few large steps.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use rayon::prelude::*;

use super::HUGE_PAGE;
#[cfg(target_os = "linux")]
use super::mapping::Mapping;
use crate::cost;
use crate::resumable::Meter;

/// Copying more, into fresh pages, takes longer than clearing a huge page.
#[cfg(target_os = "linux")]
const MOST_BYTES_COPIED: usize = 256 << 10;
/// An array on the heap grows this many times over.
const HEAP_GROWTH: usize = 8;
const LEAST_CAPACITY: usize = 16;

/// Invariant: `start` is the start of `space`, which has room for `capacity` items. The first `length` are written.
pub struct Array<T> {
    start: NonNull<T>,
    length: usize,
    capacity: usize,
    space: Space<T>,
}

enum Space<T> {
    /// Only its capacity is used.
    Heap(Vec<T>),
    #[cfg(target_os = "linux")]
    Mapped(Mapping),
}

// SAFETY: an array owns its items and lends them only as slices, as a `Vec` does.
unsafe impl<T: Send> Send for Array<T> {}
// SAFETY: the same.
unsafe impl<T: Sync> Sync for Array<T> {}

impl<T> Default for Array<T> {
    fn default() -> Self {
        const { assert!(size_of::<T>() > 0 && align_of::<T>() <= HUGE_PAGE) };
        const { assert!(!std::mem::needs_drop::<T>(), "items are never dropped") };
        Self { start: NonNull::dangling(), length: 0, capacity: 0, space: Space::Heap(Vec::new()) }
    }
}

impl<T> Deref for Array<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the invariant.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.length) }
    }
}

impl<T> DerefMut for Array<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: the invariant.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.length) }
    }
}

impl<T: Default + Send> Array<T> {
    /// Adds default items up to `length`, in an array that should never need to hold more than `most`.
    #[inline]
    pub fn lengthen(&mut self, length: usize, most: usize) {
        self.make_room(length, most);
        self.add_defaults(length - self.length, 1);
    }

    /// The same, a budget at a time. Most of the time goes to the system's finding fresh pages, which threads share.
    pub async fn lengthen_resumably(&mut self, length: usize, most: usize, threads: usize, meter: &Meter) {
        self.make_room(length, most);
        while self.length < length {
            let more = (length - self.length).min(threads * HUGE_PAGE / size_of::<T>());
            let bytes = more * size_of::<T>();
            self.add_defaults(more, if bytes >= HUGE_PAGE { threads } else { 1 });
            meter.spend(cost::fresh_memory(bytes)).await;
        }
    }

    /// Keeps the memory, for the items to come.
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }

    /// Gives the memory past the last item back to the system, where that can be done.
    pub fn release_spare(&mut self) {
        match &mut self.space {
            Space::Heap(_) => {}
            #[cfg(target_os = "linux")]
            Space::Mapped(mapping) => mapping.release_beyond(self.length * size_of::<T>()),
        }
    }

    #[inline]
    fn add_defaults(&mut self, more: usize, threads: usize) {
        assert!(more <= self.capacity - self.length, "room is made first");
        // SAFETY: these places are within the capacity, and past every item that can be borrowed.
        let places: &mut [MaybeUninit<T>] =
            unsafe { std::slice::from_raw_parts_mut(self.start.add(self.length).as_ptr().cast(), more) };
        let fill = |places: &mut [MaybeUninit<T>]| places.fill_with(|| MaybeUninit::new(T::default()));
        if threads > 1 {
            places.par_chunks_mut(more.div_ceil(threads)).for_each(fill);
        } else {
            fill(places);
        }
        self.length += more;
    }

    #[inline]
    fn make_room(&mut self, length: usize, most: usize) {
        if length > self.capacity {
            self.grow(length, most);
        }
    }

    #[cold]
    fn grow(&mut self, length: usize, most: usize) {
        #[cfg(target_os = "linux")]
        {
            let bytes = length.checked_mul(size_of::<T>()).expect("the array fits in the address space");
            let most_bytes = most.max(length).saturating_mul(size_of::<T>());
            let roomy_bytes = bytes.saturating_add(bytes / 4).min(most_bytes);
            if let Space::Mapped(mapping) = &mut self.space {
                mapping.grow(roomy_bytes);
                self.start = mapping.start().cast();
                self.capacity = mapping.bytes() / size_of::<T>();
                return;
            }
            if bytes > MOST_BYTES_COPIED && most_bytes > HUGE_PAGE {
                self.move_to(Space::Mapped(Mapping::new(roomy_bytes)));
                return;
            }
        }
        self.move_to(Space::Heap(Vec::with_capacity(heap_capacity(length, most))));
    }

    fn move_to(&mut self, mut space: Space<T>) {
        let capacity = match &space {
            Space::Heap(items) => items.capacity(),
            #[cfg(target_os = "linux")]
            Space::Mapped(mapping) => mapping.bytes() / size_of::<T>(),
        };
        let start = match &mut space {
            Space::Heap(items) => NonNull::new(items.as_mut_ptr()).expect("a vector is never at 0"),
            #[cfg(target_os = "linux")]
            Space::Mapped(mapping) => mapping.start().cast(),
        };
        assert!(capacity >= self.length, "an array moves only to a larger space");
        // SAFETY: the new space is apart from the old, aligned for the items, and large enough for them.
        unsafe { start.copy_from_nonoverlapping(self.start, self.length) };
        *self = Self { start, length: self.length, capacity, space };
    }
}

/// The steps lead up to `most` exactly, so the last copy is of only a small part of it.
fn heap_capacity(length: usize, most: usize) -> usize {
    if length > most {
        return length + length / 8 + LEAST_CAPACITY;
    }
    let mut capacity = most;
    while capacity / HEAP_GROWTH >= length.max(LEAST_CAPACITY) {
        capacity /= HEAP_GROWTH;
    }
    capacity
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::Words;
    use crate::resumable::{Budget, Resumable};

    /// Items in four gigabytes.
    const MOST: usize = 1 << 26;

    #[test]
    fn addresses_follow_use_and_items_survive_each_move() {
        let mut array = Array::<Words>::default();
        for length in 1..=500_000 {
            array.lengthen(length, MOST);
            assert!(array[length - 1] == Words::default());
            array[length - 1].0[7] = length as u64;

            let used = length * size_of::<Words>();
            let allowed = if cfg!(target_os = "linux") { used / 4 * 5 } else { (HEAP_GROWTH + 1) * used };
            assert!(array.capacity * size_of::<Words>() <= allowed + HUGE_PAGE, "{length} items");
        }
        assert!(array.as_ptr().is_aligned());
        assert!(array.iter().zip(1..).all(|(words, number)| words.0[7] == number));
    }

    #[test]
    fn an_array_can_pass_the_length_that_was_foreseen() {
        for most in [0, 100, 50_000] {
            let mut array = Array::<Words>::default();
            for length in (0..200_000).step_by(97) {
                array.lengthen(length + 1, most);
                array[length].0[0] = 1;
            }
            assert!(array.iter().step_by(97).all(|words| words.0[0] == 1));
        }
    }

    #[test]
    fn what_is_cut_off_comes_back_as_defaults_and_the_rest_is_kept() {
        let mut work = Resumable::new(|meter| async move {
            let mut array = Array::<u64>::default();
            array.lengthen_resumably(1_000_000, MOST, 3, &meter).await;
            array.fill(7);
            array.truncate(300_000);
            array.release_spare();
            array.lengthen_resumably(2_000_000, MOST, 3, &meter).await;
            array
        });
        let array = Budget::unlimited(|budget| work.resume(budget));
        assert!(array[..300_000].iter().all(|&item| item == 7));
        assert!(array[300_000..] == vec![0; 1_700_000]);
    }
}
