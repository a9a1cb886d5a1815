//! Sharing passes between threads.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::Yield;

use crate::Work;

/// Below this much work in a pass, meeting another thread costs more than it saves.
const WORK_PER_THREAD: Work = 6000;
/// A helper that finds nothing to do this many times in a row, for a millisecond or so, goes back to the pool.
const PATIENCE: u32 = 3000;

/// How many of the threads on offer a pass should use.
pub fn threads_for(work: Work, on_offer: usize) -> usize {
    ((work / WORK_PER_THREAD) as usize).clamp(1, on_offer.max(1))
}

/// Runs many passes inside rayon's pool, with helpers that stay awake between them.
/// Waking a thread takes longer than a typical pass.
pub fn with_spinning_helpers<T: Send>(threads: usize, passes: impl FnOnce() -> T + Send) -> T {
    let is_over = &AtomicBool::new(false);
    rayon::scope(|scope| {
        let leader = rayon::current_thread_index().unwrap_or(0);
        scope.spawn_broadcast(move |_, thread| {
            let is_helper =
                (1..threads).contains(&((thread.index() + thread.num_threads() - leader) % thread.num_threads()));
            let mut idle = 0;
            while is_helper && idle < PATIENCE && !is_over.load(Ordering::Relaxed) {
                idle = if rayon::yield_now() == Some(Yield::Executed) { 0 } else { idle + 1 };
                // On a busy machine the leader may be waiting for this very core.
                std::thread::yield_now();
            }
        });
        let result = passes();
        is_over.store(true, Ordering::Relaxed);
        result
    })
}
