//! What is drawn on the plot.

use std::collections::BTreeSet;

use eframe::egui::{Color32, Ui};
use egui_plot::{Line, LineStyle, MarkerShape, PlotUi, Points, VLine};
use num_traits::ToPrimitive;
use petri_engine::{Generation, Rule, State};

use super::axes::Axes;
use crate::ui::style::{accent, colour};
use petri_workbench::protocol::Curves;
use petri_workbench::render::{Palette, state_colour};
use petri_workbench::run::Sample;

/// More lines than this could not be told apart, and would slow the window.
const MOST_STATE_LINES: usize = 32;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Measure {
    #[default]
    Population,
    /// Only under a rule with more than two.
    States,
    Turnover,
    Size,
}

/// A measure has a solid line, and may have a dashed one.
#[derive(Clone, Copy)]
enum Series {
    Solid,
    Dashed,
    /// [`Measure::States`] has one for each, and no others.
    Of(State),
}

impl Measure {
    fn value(self, sample: &Sample, series: Series) -> Option<f64> {
        match (self, series) {
            (Self::States, Series::Of(state)) => {
                let count = sample.states.as_ref()?.iter().find(|count| count.state == state);
                Some(count.map_or(0.0, |count| count.cells as f64))
            }
            // The highest line.
            (Self::States, Series::Solid) => {
                Some(sample.states.as_ref()?.iter().map(|count| count.cells).max().unwrap_or(0) as f64)
            }
            (Self::States, Series::Dashed) | (_, Series::Of(_)) => None,
            (Self::Population, Series::Solid) => sample.population.to_f64(),
            (Self::Population, Series::Dashed) => None,
            (Self::Turnover, Series::Solid) => sample.turnover.map(|[births, _]| births as f64),
            (Self::Turnover, Series::Dashed) => sample.turnover.map(|[_, deaths]| deaths as f64),
            (Self::Size, Series::Solid) => sample.size.map(|[width, _]| width),
            (Self::Size, Series::Dashed) => sample.size.map(|[_, height]| height),
        }
    }

    /// The value on the solid line.
    pub fn main_value(self, sample: &Sample) -> Option<f64> {
        self.value(sample, Series::Solid)
    }

    /// Why the plot is empty, if it is.
    pub fn explain_absence(self, curves: &Curves) -> Option<&'static str> {
        let is_empty =
            curves.samples.len() > 1 && curves.samples.iter().all(|sample| self.main_value(sample).is_none());
        is_empty.then_some("Not measured here. Step or run slowly to measure.")
    }

    /// The samples that have a value, in stretches of which every generation was measured.
    fn measured_stretches(self, samples: &[Sample], series: Series) -> impl Iterator<Item = &[Sample]> {
        let has_value = move |sample: &Sample| self.value(sample, series).is_some();
        let stretches =
            samples.chunk_by(move |before, after| has_value(before) && has_value(after) && !after.follows_gap);
        stretches.filter(move |stretch| has_value(&stretch[0]))
    }

    /// Of this run and the pinned one.
    pub fn highest(self, curves: &Curves) -> f64 {
        let samples = curves.samples.iter().chain(&curves.pinned);
        let values = samples.flat_map(|sample| [self.value(sample, Series::Solid), self.value(sample, Series::Dashed)]);
        values.flatten().fold(0.0, f64::max)
    }
}

pub struct Inks {
    solid: Color32,
    dashed: Color32,
    faint: Color32,
    strong: Color32,
    background: Color32,
    palette: Palette,
    rule: Rule,
}

impl Inks {
    pub fn new(ui: &Ui, palette: &Palette, rule: Rule) -> Self {
        Self {
            solid: accent(ui),
            dashed: colour(palette.stamp),
            faint: ui.visuals().weak_text_color(),
            strong: ui.visuals().strong_text_color(),
            background: ui.visuals().panel_fill,
            palette: *palette,
            rule,
        }
    }
}

pub struct Lines<'a> {
    pub curves: &'a Curves,
    pub measure: Measure,
    pub axes: Axes,
    pub inks: Inks,
    pub settling_point: Option<Generation>,
    pub playhead: Generation,
}

impl Lines<'_> {
    pub fn draw(&self, plot: &mut PlotUi) {
        let Self { curves, axes, inks, .. } = self;
        let floor = axes.y(0.0);
        if self.measure == Measure::States {
            self.draw_states(plot);
        } else {
            self.draw_solid_and_dashed(plot);
        }

        let edits: Vec<_> = curves.edits.iter().map(|&edit| [axes.x(edit), floor]).collect();
        plot.points(Points::new("Edits", edits).color(inks.dashed).shape(MarkerShape::Up).radius(7.0).filled(true));
        if let Some(generation) = self.settling_point {
            plot.vline(VLine::new("Settles", axes.x(generation)).color(inks.faint).style(LineStyle::dashed_dense()));
        }
        plot.vline(VLine::new("Now", axes.x(self.playhead)).color(inks.strong).width(1.5));
    }

    fn draw_solid_and_dashed(&self, plot: &mut PlotUi) {
        let Self { curves, axes, inks, .. } = self;
        self.draw_series(plot, &curves.pinned, Series::Solid, inks.faint, |line| line.width(1.2));
        self.draw_series(plot, &curves.samples, Series::Solid, inks.solid, |line| match self.measure {
            Measure::Population => line.width(1.5).fill(axes.y(0.0) as f32).fill_alpha(0.1),
            Measure::States | Measure::Turnover | Measure::Size => line.width(1.5),
        });
        self.draw_series(plot, &curves.samples, Series::Dashed, inks.dashed, |line| {
            line.style(LineStyle::dashed_dense())
        });
    }

    /// Each in its cells' colour, with the lowest states on top.
    fn draw_states(&self, plot: &mut PlotUi) {
        let counts = self.curves.samples.iter().flat_map(|sample| sample.states.as_deref().unwrap_or_default());
        let states: BTreeSet<State> = counts.map(|count| count.state).collect();
        for &state in states.iter().take(MOST_STATE_LINES).rev() {
            let ink = colour(state_colour(self.inks.rule, &self.inks.palette, state));
            self.draw_series(plot, &self.curves.samples, Series::Of(state), ink, |line| line.width(1.8));
        }
    }

    /// Lines where every generation was measured, and rings for samples that stand alone.
    fn draw_series(
        &self,
        plot: &mut PlotUi,
        samples: &[Sample],
        series: Series,
        ink: Color32,
        styled: impl Fn(Line<'static>) -> Line<'static>,
    ) {
        let mut rings = Vec::new();
        for stretch in self.measure.measured_stretches(samples, series) {
            let points = self.points(stretch, series);
            if stretch.len() == 1 {
                rings.extend(points);
            } else {
                plot.line(styled(Line::new("Measured", points).color(ink)));
            }
        }
        // An unfilled marker's outline is too thin to see.
        plot.points(Points::new("Samples", rings.clone()).color(ink).radius(3.0));
        plot.points(Points::new("Holes", rings).color(self.inks.background).radius(1.5));
    }

    fn points<'s>(&self, samples: impl IntoIterator<Item = &'s Sample>, series: Series) -> Vec<[f64; 2]> {
        let point = |sample: &Sample| {
            let value = self.measure.value(sample, series)?;
            Some([self.axes.x(sample.generation), self.axes.y(value)])
        };
        samples.into_iter().filter_map(point).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_crosses_a_generation_that_was_not_measured() {
        let sized = |generation| Sample { size: Some([3.0, 3.0]), ..Sample::new(generation, 5u8.into()) };
        let samples =
            [sized(0), sized(1), Sample::new(2, 5u8.into()), sized(3), Sample { follows_gap: true, ..sized(9) }];
        let stretches = |measure: Measure| -> Vec<Vec<Generation>> {
            let stretches = measure.measured_stretches(&samples, Series::Solid);
            stretches.map(|stretch| stretch.iter().map(|sample| sample.generation).collect()).collect()
        };
        assert_eq!(stretches(Measure::Size), [vec![0, 1], vec![3], vec![9]]);
        assert_eq!(stretches(Measure::Population), [vec![0, 1, 2, 3], vec![9]]);
        assert!(stretches(Measure::Turnover).is_empty());
    }
}
