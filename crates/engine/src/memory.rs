//! Hints to the memory system. The crate's only unsafe code is here, and none of it can change a result.
#![allow(unsafe_code)]

const HUGE_PAGE: usize = 2 << 20;

#[derive(Clone, Copy)]
enum Advice {
    UseHugePages,
    Release,
}

/// Advises the system on the whole huge pages in a vector's unused capacity.
fn advise_spare<T>(items: &mut Vec<T>, _advice: Advice) {
    let spare = items.spare_capacity_mut().as_mut_ptr_range();
    let (start, end) = (spare.start.addr().next_multiple_of(HUGE_PAGE), spare.end.addr() / HUGE_PAGE * HUGE_PAGE);
    if start < end {
        // SAFETY: the range is unused capacity that this vector owns, so whatever becomes of its contents is unseen.
        #[cfg(target_os = "linux")]
        unsafe {
            let advice = if let Advice::Release = _advice { libc::MADV_DONTNEED } else { libc::MADV_HUGEPAGE };
            libc::madvise(spare.start.with_addr(start).cast(), end - start, advice);
        }
    }
}

/// An empty vector with room for `capacity` items, which takes memory only as it fills.
///
/// Large ones ask for huge pages, which take a fraction of the page faults and TLB misses.
fn reserve<T>(capacity: usize) -> Vec<T> {
    let mut items = Vec::with_capacity(capacity);
    advise_spare(&mut items, Advice::UseHugePages);
    items
}

/// Gives the memory behind a vector's unused capacity back to the system.
pub fn release_spare<T>(items: &mut Vec<T>) {
    advise_spare(items, Advice::Release);
}

/// A vector of `length` copies of `item`, as from [`reserve`].
pub fn filled<T: Clone>(item: T, length: usize) -> Vec<T> {
    let mut items = reserve(length);
    items.resize(length, item);
    items
}

/// Makes room for one more item. Growing means copying, with both copies alive, so it happens in few large steps,
/// the last of which ends at `most` items.
#[inline]
pub fn make_room<T: Copy>(items: &mut Vec<T>, most: usize) {
    #[cold]
    fn grow<T: Copy>(items: &mut Vec<T>, most: usize) {
        let smaller = std::iter::successors(Some(most), |capacity| Some(capacity / 8));
        let capacity = smaller.take_while(|&capacity| capacity > items.len().max(15)).last();
        let mut larger = reserve(capacity.unwrap_or(items.len() + items.len() / 8 + 16));
        larger.extend_from_slice(items);
        *items = larger;
    }
    if items.len() == items.capacity() {
        grow(items, most);
    }
}

/// Starts fetching an item that will be read soon.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_line(items.as_ptr().wrapping_add(index).cast());
}

/// The same, for an item that may lie in two cache lines.
#[inline(always)]
pub fn prefetch_ends<T>(items: &[T], index: usize) {
    prefetch(items, index);
    prefetch_line(items.as_ptr().wrapping_add(index + 1).cast::<i8>().wrapping_sub(1));
}

#[inline(always)]
fn prefetch_line(_address: *const i8) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever the address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address, std::arch::x86_64::_MM_HINT_T0);
    }
}
