//! Large arrays, and hints to the memory system. The crate's only unsafe code is here.
#![allow(unsafe_code)]

mod array;
#[cfg(target_os = "linux")]
mod mapping;

pub use array::Array;

const HUGE_PAGE: usize = 2 << 20;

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
