//! Hints to the memory system. The crate's only unsafe code is here, and none of it can change a result.
#![allow(unsafe_code)]

use rayon::prelude::*;

use crate::cost;
use crate::resumable::Meter;

const HUGE_PAGE: usize = 2 << 20;
/// Copying more, into fresh pages, takes longer than reserving addresses.
const MOST_BYTES_COPIED: usize = 64 << 10;

#[derive(Clone, Copy)]
enum Advice {
    /// They take a fraction of the page faults and TLB misses.
    UseHugePages,
    Release,
}

/// Advises the system on the whole huge pages in a vector's unused capacity.
fn advise_spare<T>(items: &mut Vec<T>, _advice: Advice) {
    let spare = items.spare_capacity_mut().as_mut_ptr_range();
    let start = spare.start.addr().next_multiple_of(HUGE_PAGE);
    let end = spare.end.addr() / HUGE_PAGE * HUGE_PAGE;
    if start < end {
        // SAFETY: the range is unused capacity that this vector owns, so whatever becomes of its contents is unseen.
        #[cfg(target_os = "linux")]
        unsafe {
            let advice = match _advice {
                Advice::UseHugePages => libc::MADV_HUGEPAGE,
                Advice::Release => libc::MADV_DONTNEED,
            };
            libc::madvise(spare.start.with_addr(start).cast(), end - start, advice);
        }
    }
}

/// Gives the memory behind a vector's unused capacity back to the system.
pub fn release_spare<T>(items: &mut Vec<T>) {
    advise_spare(items, Advice::Release);
}

/// Makes room for `more` items, in a vector that should never need to hold more than `most`.
#[inline]
pub fn make_room<T>(items: &mut Vec<T>, more: usize, most: usize) {
    if items.capacity() - items.len() < more {
        grow(items, items.len() + more, most);
    }
}

/// Growing means copying, with both copies alive, so it happens in few large steps. Where addresses are plentiful,
/// a vector that proves large asks for all that it may need at once.
#[cold]
fn grow<T>(items: &mut Vec<T>, length: usize, most: usize) {
    let mut larger = Vec::new();
    let is_large = usize::BITS > 32 && length * size_of::<T>() > MOST_BYTES_COPIED;
    if !is_large || most < length || larger.try_reserve_exact(most).is_err() {
        let smaller = std::iter::successors(Some(most), |capacity| Some(capacity / 8));
        let capacity = smaller.take_while(|&capacity| capacity >= length.max(16)).last();
        larger.reserve_exact(capacity.unwrap_or(length + length / 8 + 16));
    }
    advise_spare(&mut larger, Advice::UseHugePages);
    larger.append(items);
    *items = larger;
}

/// Adds default items up to `length`. Most of the time goes to the system's finding fresh pages, which threads share.
pub async fn lengthen<T: Default + Send>(
    items: &mut Vec<T>,
    length: usize,
    most_bytes: usize,
    threads: usize,
    meter: &Meter,
) {
    make_room(items, length - items.len(), most_bytes / size_of::<T>());
    while items.len() < length {
        let more = (length - items.len()).min(threads * HUGE_PAGE / size_of::<T>());
        if threads > 1 && more * size_of::<T>() >= HUGE_PAGE {
            items.par_extend((0..more).into_par_iter().with_min_len(more / threads).map(|_| T::default()));
        } else {
            items.resize_with(items.len() + more, T::default);
        }
        meter.spend(cost::fresh_memory(more * size_of::<T>())).await;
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
