//! A progress bar on standard error, for a terminal only, and only once the work has proved long.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use petri_engine::Generation;
use petri_workbench::words::brief;

use super::Options;
use crate::scripting::{Watcher, Worker};

const PATIENCE: Duration = Duration::from_millis(400);
const STEPS: u64 = 10_000;

/// Dropping it clears the bar.
pub struct Progress {
    noun: &'static str,
    span: Range<u128>,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(noun: &'static str, span: Range<u128>) -> Self {
        Self { noun, span, started: Instant::now(), bar: None }
    }

    pub fn show(&mut self, reached: u128) {
        if self.started.elapsed() < PATIENCE {
            return;
        }
        let Range { start, end } = self.span;
        let share = reached.saturating_sub(start) as f64 / (end - start) as f64;
        let bar = self.bar.get_or_insert_with(new_bar);
        bar.set_message(format!("{} {} of {}", self.noun, brief(reached), brief(end)));
        bar.set_position((STEPS as f64 * share) as u64);
        bar.tick();
    }
}

/// Shows how each run or analysis is getting on, and calls none off.
#[derive(Default)]
struct GenerationProgress(RefCell<Option<Progress>>);

impl Watcher for GenerationProgress {
    fn begin(&self, generations: Range<Generation>) {
        self.0.replace(Some(Progress::new("generation", generations)));
    }

    fn keep_going(&self, reached: Generation) -> bool {
        if let Some(progress) = &mut *self.0.borrow_mut() {
            progress.show(reached);
        }
        true
    }

    fn finish(&self) {
        self.0.take();
    }
}

/// For a command that has one pattern, and so all the cores and memory for it.
pub fn sole_worker(options: &Options) -> Worker<'static> {
    Worker::new(options.settings(), Rc::new(GenerationProgress::default()))
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {bar:30} {msg}  {elapsed}").expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
}
