//! What is drawn on the plot, in the window and in an exported picture.

use std::collections::BTreeSet;

use petri_engine::{Generation, Rule, State};

use super::measure::{Measure, Series};
use super::pick::sample_of;
use super::time_axis::TimeAxis;
use petri_workbench::chart::{Axis, Chart, Datum, Ink, LegendEntry, Mark, Paper, Pen, Scale};
use petri_workbench::protocol::{Curves, Span};
use petri_workbench::render::{Palette, state_colour};
use petri_workbench::run::{PinId, PinnedRun, Sample};
use petri_workbench::words::describe_state;

/// More lines than this could not be told apart, and would slow the window.
const MOST_STATE_LINES: usize = 32;
/// A small colony's counts are drawn against this many, so that it does not start stretched.
const LOWEST_TOP: f64 = 10.0;
const HEADROOM: f64 = 0.06;
const PINNED_WIDTH: f32 = 1.2;
const OWN_WIDTH: f32 = 1.5;
const HIGHLIGHTED_WIDTH: f32 = 2.4;

pub struct Lines<'a> {
    pub curves: &'a Curves,
    pub measure: Measure,
    pub time: TimeAxis,
    pub has_log_counts: bool,
    pub paper: Paper,
    pub palette: Palette,
    pub rule: Rule,
    /// Drawn over the others, while it is pointed at in the legend.
    pub highlighted: Option<PinId>,
}

impl Lines<'_> {
    pub fn chart(&self) -> Chart {
        let mut marks = Vec::new();
        let (above, below): (Vec<_>, Vec<_>) = self.pinned().iter().partition(|run| self.would_hide(run));
        for run in below {
            self.draw_pinned(run, PINNED_WIDTH, &mut marks);
        }
        for (series, pen) in self.own_series() {
            self.draw(&self.curves.samples, series, pen, &mut marks);
        }
        for run in above {
            self.draw_pinned(run, OWN_WIDTH, &mut marks);
        }
        if let Some(run) = self.pinned().iter().find(|run| Some(run.id) == self.highlighted) {
            self.draw_pinned(run, HIGHLIGHTED_WIDTH, &mut marks);
        }
        let edits = self.curves.edits.iter().map(|&edit| self.time.offset(edit)).collect();
        marks.push(Mark::Flags { across: edits, ink: self.palette.stamp.into() });
        if self.measure == Measure::Population && self.pinned().is_empty() {
            marks.splice(..0, self.shading());
        }
        let highest = marks.iter().flat_map(data_of).map(|[_, count]| *count).fold(LOWEST_TOP, f64::max);
        let up = Axis::from_zero(self.measure.axis_title(), Scale::logarithmic_if(self.has_log_counts), highest);
        Chart { across: self.time.axis(), up: up.with_headroom(HEADROOM), marks }
    }

    pub fn legend(&self) -> Vec<LegendEntry> {
        let name = |series| match (self.measure, series) {
            (_, Series::Of(state)) => describe_state(self.rule, state),
            (Measure::Turnover, Series::Solid) => "Births".into(),
            (Measure::Turnover, Series::Dashed) => "Deaths".into(),
            (Measure::Size, Series::Solid) => "Width".into(),
            (Measure::Size, Series::Dashed) => "Height".into(),
            (Measure::Population | Measure::States, _) => "This run".into(),
        };
        let own = self.own_series().into_iter().rev().map(|(series, pen)| LegendEntry { name: name(series), pen });
        let pinned = self.pinned().iter().map(|run| LegendEntry {
            name: match self.measure {
                Measure::Population | Measure::States => run.name.clone(),
                Measure::Turnover | Measure::Size => format!("{}: {}", run.name, name(Series::Solid).to_lowercase()),
            },
            pen: Pen::solid(self.paper.shade(run.hue), 1.0),
        });
        own.chain(pinned).collect()
    }

    /// They keep no count of each state.
    fn pinned(&self) -> &[PinnedRun] {
        if self.measure == Measure::States { &[] } else { self.curves.pinned() }
    }

    /// The last is on top.
    fn own_series(&self) -> Vec<(Series, Pen)> {
        let solid = (Series::Solid, Pen::solid(self.paper.accent, OWN_WIDTH));
        match self.measure {
            Measure::Population if self.is_pinned() => Vec::new(),
            Measure::Population => vec![solid],
            Measure::Turnover | Measure::Size => vec![(Series::Dashed, Pen::dashed(self.paper.text, 1.0)), solid],
            Measure::States => {
                let counts = self.curves.samples.iter().flat_map(|sample| sample.states.as_deref().unwrap_or_default());
                let states: BTreeSet<State> = counts.map(|count| count.state).collect();
                let pen = |state| Pen::solid(Ink::from(state_colour(self.rule, &self.palette, state)), 1.8);
                states.into_iter().take(MOST_STATE_LINES).rev().map(|state| (Series::Of(state), pen(state))).collect()
            }
        }
    }

    /// Whether the run's own line lies all along a pinned one, which is then drawn over it.
    fn would_hide(&self, run: &PinnedRun) -> bool {
        let own = &self.curves.samples;
        let agrees = |sample: &Sample| {
            sample_of(&run.samples, sample.generation).is_none_or(|pinned| pinned.population == sample.population)
        };
        self.end_in_view(own) >= self.end_in_view(&run.samples) && own.iter().all(agrees)
    }

    /// Whether the run's own line is wholly under a pinned one.
    fn is_pinned(&self) -> bool {
        let end = self.end_in_view(&self.curves.samples);
        self.pinned().iter().any(|run| self.end_in_view(&run.samples) == end && self.would_hide(run))
    }

    fn end_in_view(&self, samples: &[Sample]) -> Option<Generation> {
        samples.last().map(|sample| sample.generation.min(self.time.in_view.last))
    }

    fn draw_pinned(&self, run: &PinnedRun, width: f32, marks: &mut Vec<Mark>) {
        let pen = Pen::solid(self.paper.shade(run.hue), width);
        self.draw(around(&run.samples, self.time.in_view), Series::Solid, pen, marks);
    }

    /// Lines where every generation was measured, and rings for samples that stand alone.
    fn draw(&self, samples: &[Sample], series: Series, pen: Pen, marks: &mut Vec<Mark>) {
        let mut rings = Vec::new();
        for stretch in self.measure.measured_stretches(samples, series) {
            let data = self.data(stretch, series);
            if stretch.len() == 1 {
                rings.extend(data);
            } else {
                marks.push(Mark::Line { data, pen });
            }
        }
        if !rings.is_empty() {
            marks.push(Mark::Dots { data: rings.clone(), radius: 3.0, ink: pen.ink });
            marks.push(Mark::Dots { data: rings, radius: 1.5, ink: self.paper.background });
        }
    }

    /// Under the run's own line.
    fn shading(&self) -> impl Iterator<Item = Mark> {
        self.measure.measured_stretches(&self.curves.samples, Series::Solid).map(|stretch| {
            let upper = self.data(stretch, Series::Solid);
            let lower = upper.iter().map(|&[time, _]| [time, 0.0]).collect();
            Mark::Band { lower, upper, ink: self.paper.accent.faded(0.1) }
        })
    }

    fn data(&self, samples: &[Sample], series: Series) -> Vec<Datum> {
        let datum = |sample: &Sample| Some([self.time.offset(sample.generation), self.measure.value(sample, series)?]);
        samples.iter().filter_map(datum).collect()
    }
}

fn data_of(mark: &Mark) -> &[Datum] {
    match mark {
        Mark::Line { data, .. } | Mark::Dots { data, .. } => data,
        Mark::Band { .. } | Mark::Upright { .. } | Mark::Flags { .. } => &[],
    }
}

/// Those within a span, and one beyond each end.
fn around(samples: &[Sample], span: Span) -> &[Sample] {
    let first = samples.partition_point(|sample| sample.generation < span.first);
    let end = samples.partition_point(|sample| sample.generation <= span.last);
    &samples[first.saturating_sub(1)..samples.len().min(end + 1)]
}
