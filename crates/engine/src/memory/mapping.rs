//! Pages from Linux, which can be given more addresses without being copied.

use std::alloc::{Layout, handle_alloc_error};
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use libc::c_void;

use super::HUGE_PAGE;

/// A whole number of huge pages, aligned to one. Memory is taken only as they are written.
pub struct Mapping {
    start: *mut c_void,
    bytes: usize,
}

impl Mapping {
    /// Of at least this size. Older kernels do not align mappings, and break up huge pages that move to an address
    /// which is not aligned, so a wider range is mapped and trimmed.
    pub fn new(bytes: usize) -> Self {
        let bytes = bytes.next_multiple_of(HUGE_PAGE);
        let protection = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: a new mapping at an address of the kernel's choice touches nothing else.
        let wider = unsafe { libc::mmap(std::ptr::null_mut(), bytes + HUGE_PAGE, protection, flags, -1, 0) };
        if wider == libc::MAP_FAILED {
            out_of_addresses(bytes);
        }
        let margin = wider.addr().next_multiple_of(HUGE_PAGE) - wider.addr();
        let start = wider.wrapping_byte_add(margin);
        // SAFETY: both margins lie in the mapping just made, and outside the part that is kept.
        unsafe {
            if margin > 0 {
                libc::munmap(wider, margin);
            }
            libc::munmap(start.wrapping_byte_add(bytes), HUGE_PAGE - margin);
        }
        // Huge pages take a fraction of the page faults and TLB misses. The advice stays with pages that move.
        // SAFETY: the range is the part that is kept, and the advice does not change its contents.
        unsafe { libc::madvise(start, bytes, libc::MADV_HUGEPAGE) };
        Self { start, bytes }
    }

    pub fn start(&self) -> NonNull<u8> {
        NonNull::new(self.start.cast()).expect("the kernel maps nothing at 0")
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Moves the pages, with their contents, to the start of a larger range of addresses.
    pub fn grow(&mut self, bytes: usize) {
        let larger = ManuallyDrop::new(Self::new(bytes));
        let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED;
        // SAFETY: both ranges are ours, and nothing uses the larger one, which is replaced. The old one is forgotten.
        let moved = unsafe { libc::mremap(self.start, self.bytes, larger.bytes, flags, larger.start) };
        if moved == libc::MAP_FAILED {
            out_of_addresses(bytes);
        }
        self.start = moved;
        self.bytes = larger.bytes;
    }

    /// Gives back the memory of the huge pages that lie wholly past so many bytes. They then read as zeros.
    pub fn release_beyond(&mut self, bytes: usize) {
        let kept = bytes.next_multiple_of(HUGE_PAGE);
        if kept < self.bytes {
            // SAFETY: the range lies in this mapping.
            unsafe { libc::madvise(self.start.wrapping_byte_add(kept), self.bytes - kept, libc::MADV_DONTNEED) };
        }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping, which nothing uses any more.
        unsafe { libc::munmap(self.start, self.bytes) };
    }
}

/// Ends the process, as a `Vec` would.
fn out_of_addresses(bytes: usize) -> ! {
    handle_alloc_error(Layout::array::<u8>(bytes).expect("no array is larger than half of all addresses"))
}
