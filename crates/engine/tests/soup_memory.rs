//! Holds `Soup::bytes_for` against what filling really allocates. It is alone here because it counts the whole heap.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use petri_engine::{Pattern, Point, Rect, Soup, Symmetry};

/// What a typical allocator adds to each block.
const OVERHEAD: usize = 16;
/// The estimate leaves out the few squares round the root.
const ROOT_BYTES: f64 = 10_000.0;

struct CountingAllocator {
    held: AtomicUsize,
    peak: AtomicUsize,
}

// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let bytes = layout.size() + OVERHEAD;
        self.peak.fetch_max(self.held.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.held.fetch_sub(layout.size() + OVERHEAD, Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static HEAP: CountingAllocator = CountingAllocator { held: AtomicUsize::new(0), peak: AtomicUsize::new(0) };

#[test]
fn filling_takes_no_more_than_was_foreseen_and_little_more_than_the_soup_itself() {
    for (width, height) in [(1_000_000, 1), (1, 1_000_000), (400_001, 2), (33, 200_001), (3001, 2999)] {
        let area = Rect::new(Point::new(-7, 3), width, height);
        for (symmetry, name, _) in Symmetry::ALL {
            let soup = Soup { symmetry, ..Soup::new(1) };
            let before = HEAP.held.load(Relaxed);
            HEAP.peak.store(before, Relaxed);
            let pattern = soup.fill(area);
            let peak = (HEAP.peak.load(Relaxed) - before) as f64;

            let foreseen = soup.bytes_for(area) as f64;
            let case = format!("{width} by {height}, {name}: took {peak}, and {foreseen} were foreseen");
            assert!(peak <= foreseen + ROOT_BYTES, "{case}");
            assert!(foreseen <= 1.15 * pattern.bytes_beyond(&Pattern::default()) as f64 + ROOT_BYTES, "{case}");
        }
    }
}
