//! The plot's coordinates, grid lines and their labels.

use egui_plot::GridMark;
use petri_engine::Generation;

use petri_workbench::words::grouped;

/// Maps generations and counts to the plot's coordinates. Time is counted from the start, which keeps it precise.
#[derive(Clone, Copy)]
pub struct Axes {
    pub start: Generation,
    pub has_log_time: bool,
    pub has_log_counts: bool,
}

/// The start has no logarithm, and is drawn a little to the left of the generation after it.
const LOG_START_X: f64 = -0.3;

impl Axes {
    pub fn x(self, generation: Generation) -> f64 {
        let elapsed = generation.saturating_sub(self.start) as f64;
        if !self.has_log_time {
            elapsed
        } else if elapsed < 1.0 {
            LOG_START_X
        } else {
            elapsed.log10()
        }
    }

    pub fn generation(self, x: f64) -> Generation {
        let elapsed = if self.has_log_time && x > LOG_START_X / 2.0 { 10f64.powf(x) } else { x };
        self.start.saturating_add(elapsed.round() as Generation)
    }

    pub fn y(self, count: f64) -> f64 {
        if self.has_log_counts { count.max(0.5).log10() } else { count }
    }

    pub fn count(self, y: f64) -> f64 {
        if self.has_log_counts { 10f64.powf(y) } else { y }
    }
}

/// Short enough for an axis.
pub fn tick_label(value: f64) -> String {
    match value {
        ..1e6 => grouped(value.round()),
        ..1e9 => format!("{}M", (value / 1e3).round() / 1e3),
        _ => format!("{value:.2e}").replace(".00e", "e").replace("0e", "e"),
    }
}

/// At most so many grid lines, on whole numbers that step by 1, 2 or 5 times a power of ten.
pub fn grid_marks((low, high): (f64, f64), most: f32) -> Vec<GridMark> {
    let least_step = ((high - low) / f64::from(most.max(1.0))).max(1.0);
    let decade = 10f64.powf(least_step.log10().floor());
    let steps = [decade, 2.0 * decade, 5.0 * decade];
    let step_size = steps.into_iter().find(|&step| step >= least_step).unwrap_or(10.0 * decade);
    let first = (low / step_size).ceil();
    (0..=most as u32)
        .map(|index| (first + f64::from(index)) * step_size)
        .filter(|value| (0.0..=high).contains(value))
        .map(|value| GridMark { value: value.abs(), step_size })
        .collect()
}
