//! What is drawn on the plot.

use eframe::egui::{Color32, Ui};
use egui_plot::{Line, LineStyle, MarkerShape, PlotUi, Points, VLine};
use num_traits::ToPrimitive;
use petri_engine::Generation;

use super::axes::Axes;
use crate::ui::style::{accent, colour};
use petri_workbench::protocol::Curves;
use petri_workbench::render::Palette;
use petri_workbench::run::Sample;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Measure {
    #[default]
    Population,
    Turnover,
    Size,
}

/// A measure has a solid line, and may have a dashed one.
#[derive(Clone, Copy)]
enum Series {
    Solid,
    Dashed,
}

impl Measure {
    fn value(self, sample: &Sample, series: Series) -> Option<f64> {
        match (self, series) {
            (Self::Population, Series::Solid) => sample.population.to_f64(),
            (Self::Population, Series::Dashed) => None,
            (Self::Turnover, Series::Solid) => sample.turnover.map(|[births, _]| births as f64),
            (Self::Turnover, Series::Dashed) => sample.turnover.map(|[_, deaths]| deaths as f64),
            (Self::Size, Series::Solid) => sample.size.map(|[width, _]| width),
            (Self::Size, Series::Dashed) => sample.size.map(|[_, height]| height),
        }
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
}

impl Inks {
    pub fn new(ui: &Ui, palette: &Palette) -> Self {
        Self {
            solid: accent(ui),
            dashed: colour(palette.stamp),
            faint: ui.visuals().weak_text_color(),
            strong: ui.visuals().strong_text_color(),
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
        plot.line(Line::new("Pinned", self.points(&curves.pinned, Series::Solid)).color(inks.faint).width(1.2));

        let mut solid = Line::new("First", self.points(&curves.samples, Series::Solid)).color(inks.solid).width(1.5);
        if self.measure == Measure::Population {
            solid = solid.fill(floor as f32).fill_alpha(0.1);
        }
        plot.line(solid);
        let dashed = Line::new("Second", self.points(&curves.samples, Series::Dashed));
        plot.line(dashed.color(inks.dashed).style(LineStyle::dashed_dense()));

        let after_gaps = self.points(curves.samples.iter().filter(|sample| sample.follows_gap), Series::Solid);
        plot.points(Points::new("Samples", after_gaps).color(inks.solid).radius(2.2).filled(false));
        // One sample makes no line.
        if curves.samples.len() == 1 {
            let start = self.points(&curves.samples, Series::Solid);
            plot.points(Points::new("Start", start).color(inks.solid).radius(3.5));
        }

        let edits: Vec<_> = curves.edits.iter().map(|&edit| [axes.x(edit), floor]).collect();
        plot.points(Points::new("Edits", edits).color(inks.dashed).shape(MarkerShape::Up).radius(7.0).filled(true));
        if let Some(generation) = self.settling_point {
            plot.vline(VLine::new("Settles", axes.x(generation)).color(inks.faint).style(LineStyle::dashed_dense()));
        }
        plot.vline(VLine::new("Now", axes.x(self.playhead)).color(inks.strong).width(1.5));
    }

    fn points<'s>(&self, samples: impl IntoIterator<Item = &'s Sample>, series: Series) -> Vec<[f64; 2]> {
        let point = |sample: &Sample| {
            let value = self.measure.value(sample, series)?;
            Some([self.axes.x(sample.generation), self.axes.y(value)])
        };
        samples.into_iter().filter_map(point).collect()
    }
}
