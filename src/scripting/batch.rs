//! Many pieces of work on all cores, under one memory limit.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use petri_engine::{Generation, Settings};

use super::{Watcher, Worker};

/// With less, ordinary soups begin not to fit, so fewer threads are used.
const LEAST_BYTES_EACH: usize = 16_000_000;
/// The threads wait for a slow reader once this many results are on their way to it.
const MOST_RESULTS_SENT: usize = 256;
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(20);

/// One thread's part of the cores and the memory.
pub struct Share<'a> {
    worker: Worker<'a>,
    whole: Settings,
    /// Held for reading by those who use their share, and for writing by one who uses it all.
    memory: &'a RwLock<()>,
    is_stopped: &'a AtomicBool,
}

impl Share<'_> {
    /// Work that does not fit in this share of the memory is done again with all of it, while the other threads wait.
    /// So no result depends on the number of threads.
    pub fn attempt<T>(&mut self, work: impl Fn(&mut Worker) -> T, lacked_memory: impl Fn(&T) -> bool) -> T {
        let sharing = self.memory.read();
        let result = work(&mut self.worker);
        drop(sharing);
        if self.worker.settings().memory_bytes == self.whole.memory_bytes || !lacked_memory(&result) {
            return result;
        }
        drop(result);
        let _alone = self.memory.write();
        work(&mut Worker::new(self.whole, Rc::new(self.is_stopped)))
    }
}

impl Drop for Share<'_> {
    /// After a panic a result is missing, and all the later ones would pile up behind it.
    fn drop(&mut self) {
        if thread::panicking() {
            self.is_stopped.store(true, Ordering::Relaxed);
        }
    }
}

impl Watcher for &AtomicBool {
    fn keep_going(&self, _: Generation) -> bool {
        !self.load(Ordering::Relaxed)
    }
}

/// Does the `work` for each number below `count`. On this thread, `take` gets the results in that order, each as soon as
/// it can.
///
/// Once `keep_going` says no, work under way is cut short and its results are the last. An error of `take` ends it all.
pub fn in_order<T: Send, E>(
    count: u64,
    settings: Settings,
    keep_going: impl Fn() -> bool,
    work: impl Fn(&mut Share, u64) -> T + Sync,
    take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let most_threads = settings.threads.min(settings.memory_bytes / LEAST_BYTES_EACH);
    let threads = count.min(most_threads as u64).max(1) as usize;
    let part =
        Settings { threads: settings.threads / threads, memory_bytes: settings.memory_bytes / threads, ..settings };
    let next = AtomicU64::new(0);
    let memory = RwLock::new(());
    let is_stopped = AtomicBool::new(false);
    let (sender, results) = mpsc::sync_channel(MOST_RESULTS_SENT);
    let work_through = |sender: mpsc::SyncSender<_>| {
        let worker = Worker::new(part, Rc::new(&is_stopped));
        let mut share = Share { worker, whole: settings, memory: &memory, is_stopped: &is_stopped };
        while !is_stopped.load(Ordering::Relaxed) {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= count || sender.send((number, work(&mut share, number))).is_err() {
                break;
            }
        }
    };
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            scope.spawn(|| work_through(sender));
        }
        let poll = || {
            if !keep_going() {
                is_stopped.store(true, Ordering::Relaxed);
            }
        };
        let outcome = deliver(results, poll, take);
        is_stopped.store(true, Ordering::Relaxed);
        outcome
    })
}

/// Every number that is begun gets a result, so there are no gaps.
fn deliver<T, E>(
    results: Receiver<(u64, T)>,
    poll: impl Fn(),
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let mut early = BTreeMap::new();
    let mut due = 0;
    loop {
        poll();
        let (number, result) = match results.recv_timeout(TIME_BETWEEN_POLLS) {
            Ok(numbered) => numbered,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        early.insert(number, result);
        while let Some(result) = early.remove(&due) {
            take(result)?;
            due += 1;
        }
    }
}
