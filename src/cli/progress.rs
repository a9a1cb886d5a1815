//! A progress bar on standard error, for a terminal only, and only once the work has proved long.

use std::ops::Range;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use petri_engine::{Generation, StepError, Universe, Work};
use petri_workbench::words::brief;

pub const WORK_BETWEEN_REPORTS: Work = 30_000_000;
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

    /// Steps a universe to a generation, and shows how it is getting on.
    pub fn follow(&mut self, universe: &mut Universe, target: Generation) -> Result<(), StepError> {
        while universe.generation() < target {
            universe.advance_towards(target, WORK_BETWEEN_REPORTS)?;
            self.show(universe.generation() + universe.generations_under_way());
        }
        Ok(())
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

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {bar:30} {msg}  {elapsed}").expect("the template is valid");
    ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
}
