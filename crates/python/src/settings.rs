//! What `--threads`, `--memory` and `--rules` are to the command line.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard};

use petri::platform;
use petri_engine::Settings;
use petri_workbench::host::Host;
use petri_workbench::words::grouped;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

const MOST_THREADS: usize = 1024;
const LEAST_MEMORY_BYTES: usize = 1_000_000;

struct Configuration {
    settings: Settings,
    rule_folders: Vec<PathBuf>,
}

static CONFIGURATION: LazyLock<Mutex<Configuration>> = LazyLock::new(|| {
    let settings = Settings { threads: platform::cores(), ..Settings::default() };
    Mutex::new(Configuration { settings, rule_folders: Vec::new() })
});
static IS_FORKED: AtomicBool = AtomicBool::new(false);

/// Sets how Petri may use the machine, for the whole process. What is left out stays as it is.
///
/// `threads` is the most to use, by default all cores. `memory` is the cap, in bytes, for each call and for each
/// array that Petri makes, by default 2,000,000,000. `rules` lists more folders to look in for `.rule` files.
#[pyfunction]
#[pyo3(signature = (*, threads=None, memory=None, rules=None))]
pub fn configure(threads: Option<usize>, memory: Option<usize>, rules: Option<Vec<PathBuf>>) -> PyResult<()> {
    if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
        return Err(PyValueError::new_err(format!("threads must be from 1 to {}", grouped(MOST_THREADS))));
    }
    if memory.is_some_and(|bytes| bytes < LEAST_MEMORY_BYTES) {
        return Err(PyValueError::new_err(format!("memory is in bytes, and at least {}", grouped(LEAST_MEMORY_BYTES))));
    }
    if let Some(missing) = rules.iter().flatten().find(|folder| !folder.is_dir()) {
        return Err(
            io::Error::new(ErrorKind::NotFound, format!("{}: there is no such folder", missing.display())).into()
        );
    }
    let mut configuration = configuration();
    if let Some(threads) = threads {
        configuration.settings.threads = threads;
    }
    if let Some(bytes) = memory {
        configuration.settings.memory_bytes = bytes;
    }
    if let Some(folders) = rules {
        configuration.rule_folders = folders;
    }
    Ok(())
}

/// The threads of the engine's pool do not survive a fork, and to wait for them would be to hang.
#[pyfunction]
pub fn note_fork() {
    IS_FORKED.store(true, Ordering::Relaxed);
}

pub fn settings() -> Settings {
    let settings = configuration().settings;
    if IS_FORKED.load(Ordering::Relaxed) { Settings { threads: 1, ..settings } } else { settings }
}

pub fn host() -> Host {
    let mut host = platform::host();
    host.rules.given_folders = configuration().rule_folders.clone();
    host
}

/// Refuses to make something that would take more than the memory cap.
pub fn check_room(bytes: u128, thing: impl FnOnce() -> String) -> PyResult<()> {
    let cap = settings().memory_bytes;
    if bytes > cap as u128 {
        let limit = format!("the memory limit of {} bytes, which configure(memory=) raises", grouped(cap));
        return Err(PyMemoryError::new_err(format!("{} would not fit in {limit}", thing())));
    }
    Ok(())
}

/// Only a thread that has the interpreter asks, so it is never held across a fork.
fn configuration() -> MutexGuard<'static, Configuration> {
    CONFIGURATION.lock().expect("nothing panics while it is held")
}
