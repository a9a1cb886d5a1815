//! The charts of an experiment, and the soups that can be pointed at on them.

use petri_analysis::SoupRow;
use petri_analysis::experiment::{Quartiles, Summary};

use super::results::{Group, Results};
use crate::ui::charts::Scales;
use petri_workbench::chart::{Axis, Chart, Datum, Ink, Mark, Paper, Pen, Position, Projection, Scale};

/// More dots than this in one value's column would show no more.
const MOST_DOTS: usize = 300;
/// In shares of a column.
const DOTS_WIDTH: f64 = 0.56;
const BOX_WIDTH: f64 = 0.72;
/// Its multiples spread evenly between 0 and 1, however many are taken.
const GOLDEN_SHARE: f64 = 0.618_033_988_749_895;
const HEADROOM: f64 = 0.04;
/// The populations are drawn until this many times the latest upper quartile of the lifespans.
const AFTERMATH: f64 = 2.0;
/// The axes reach at least this far.
const SHORTEST_TIME: f64 = 10.0;
const FEWEST_CELLS: f64 = 10.0;

/// What one chart shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Population,
    Lifespan,
    FinalDensity,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Self::Population => "Median populations",
            Self::Lifespan => "Lifespans",
            Self::FinalDensity => "Final densities",
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum View {
    #[default]
    OverTime,
    InTheEnd,
}

impl View {
    pub const ALL: [Self; 2] = [Self::OverTime, Self::InTheEnd];

    pub fn name(self) -> &'static str {
        match self {
            Self::OverTime => "Over time",
            Self::InTheEnd => "In the end",
        }
    }

    pub fn subjects(self) -> &'static [Subject] {
        match self {
            Self::OverTime => &[Subject::Population],
            Self::InTheEnd => &[Subject::Lifespan, Subject::FinalDensity],
        }
    }

    /// How to read it.
    pub fn key(self) -> &'static str {
        match self {
            Self::OverTime => "Each line is the median soup, and its band holds the middle half of them.",
            Self::InTheEnd => "Each dot is a soup. The bar is the median, and the box holds the middle half.",
        }
    }
}

/// A soup on a chart.
pub struct Spot<'a> {
    /// Of its group.
    pub place: usize,
    pub row: &'a SoupRow,
    pub datum: Datum,
}

pub struct Drafter<'a> {
    pub results: &'a Results,
    pub scales: Scales,
    pub paper: Paper,
    /// The place of a group that stands out from the others.
    pub highlighted: Option<usize>,
}

impl<'a> Drafter<'a> {
    pub fn chart(&self, subject: Subject) -> Chart {
        match subject {
            Subject::Population => self.populations(),
            Subject::Lifespan => {
                let up = Axis::from_zero("Lifespan in generations", Scale::Even, SHORTEST_TIME);
                self.columns(subject, up, |summary| summary.lifespan, 1.0)
            }
            Subject::FinalDensity => {
                let up = Axis::from_zero("Final density", Scale::Percent, 1.0);
                self.columns(subject, up, |summary| summary.final_density, 100.0)
            }
        }
    }

    /// The soup nearest to a position. Among the populations, it is one of the value whose line is nearest.
    pub fn spot_at(&self, subject: Subject, projection: &Projection, [x, y]: Position) -> Option<Spot<'a>> {
        let distance = |datum| {
            let [datum_x, datum_y] = projection.position(datum);
            (datum_x - x).hypot(datum_y - y)
        };
        let spots: Vec<_> = if subject == Subject::Population {
            let times = self.times().enumerate();
            let (count, time) = nearest(times, |&(_, time)| (projection.x(time) - x).abs())?;
            let medians = self
                .results
                .summaries()
                .filter_map(|(place, group, summary)| Some((place, group, summary.populations.get(count)?.median)));
            let (place, group, _) = nearest(medians, |&(_, _, median)| distance([time, median]))?;
            let spot = |row: &'a SoupRow| Some(Spot { place, row, datum: [time, *row.populations.get(count)? as f64] });
            group.rows.iter().filter_map(spot).collect()
        } else {
            self.results.summaries().flat_map(|(place, group, _)| dots(subject, place, group)).collect()
        };
        nearest(spots.into_iter(), |spot| distance(spot.datum))
    }

    /// One soup's own populations.
    pub fn trace(&self, row: &SoupRow) -> Mark {
        let data = self.times().zip(&row.populations).map(|(time, &cells)| [time, cells as f64]);
        Mark::Line { data: data.collect(), pen: Pen::solid(self.paper.text, 1.0) }
    }

    fn times(&self) -> impl Iterator<Item = f64> {
        self.results.generations.iter().map(|&generation| generation as f64)
    }

    fn ink(&self, place: usize) -> Ink {
        let is_dimmed = self.highlighted.is_some_and(|highlighted| highlighted != place);
        self.paper.shade(self.results.groups[place].hue).faded(if is_dimmed { 0.35 } else { 1.0 })
    }

    fn populations(&self) -> Chart {
        let mut marks = Vec::new();
        let mut medians = Vec::new();
        let mut lowest = f64::INFINITY;
        let mut highest = FEWEST_CELLS;
        let mut latest = SHORTEST_TIME;
        for (place, _, summary) in self.results.summaries() {
            let line = |figure: fn(&Quartiles) -> f64| -> Vec<Datum> {
                self.times().zip(&summary.populations).map(|(time, cells)| [time, figure(cells)]).collect()
            };
            let ink = self.ink(place);
            marks.push(Mark::Band {
                lower: line(|cells| cells.lower),
                upper: line(|cells| cells.upper),
                ink: ink.faded(0.16),
            });
            medians.push(Mark::Line { data: line(|cells| cells.median), pen: Pen::solid(ink, 2.0) });
            lowest = summary.populations.iter().map(|cells| cells.lower).fold(lowest, f64::min);
            highest = summary.populations.iter().map(|cells| cells.upper).fold(highest, f64::max);
            latest = latest.max(AFTERMATH * summary.lifespan.upper);
        }
        marks.extend(medians);
        let latest = latest.min(self.results.experiment.limit as f64);
        let mut up = Axis::from_zero("Live cells", Scale::logarithmic_if(self.scales.has_log_counts), highest);
        if self.scales.has_log_counts && (2.0..=highest).contains(&lowest) {
            // The power of ten that is well below every band.
            up.low = 10f64.powf((lowest / 2.0).log10().floor());
        }
        let across = Axis::from_zero("Generation", Scale::logarithmic_if(self.scales.has_log_time), latest);
        Chart { across, up: up.with_headroom(HEADROOM), marks }
    }

    /// A column for each value. `up` is made as tall as it needs to be.
    fn columns(&self, subject: Subject, mut up: Axis, figure: fn(&Summary) -> Quartiles, unit: f64) -> Chart {
        let mut marks = Vec::new();
        for (place, group, summary) in self.results.summaries() {
            let Quartiles { lower, median, upper, .. } = figure(summary);
            let middle = place as f64;
            let level = |height: f64| {
                vec![[middle - BOX_WIDTH / 2.0, unit * height], [middle + BOX_WIDTH / 2.0, unit * height]]
            };
            let data: Vec<_> = dots(subject, place, group).map(|spot| spot.datum).collect();
            up.high = data.iter().map(|[_, height]| *height).fold(up.high.max(unit * upper), f64::max);
            let ink = self.ink(place);
            marks.push(Mark::Band { lower: level(lower), upper: level(upper), ink: ink.faded(0.2) });
            marks.push(Mark::Dots { data, radius: 1.9, ink: ink.faded(0.7) });
            marks.push(Mark::Line { data: level(median), pen: Pen::solid(self.paper.text, 2.5) });
        }
        let labels = self.results.groups.iter().map(|group| group.label.clone()).collect();
        Chart { across: Axis::named(self.results.variable.name(), labels), up: up.with_headroom(HEADROOM), marks }
    }
}

fn dots(subject: Subject, place: usize, group: &Group) -> impl Iterator<Item = Spot<'_>> {
    group.rows.iter().take(MOST_DOTS).map(move |row| {
        let aside = ((row.seed as u16) as f64 * GOLDEN_SHARE).fract() - 0.5;
        let height = match subject {
            Subject::FinalDensity => 100.0 * group.search.final_density(row),
            Subject::Population | Subject::Lifespan => row.fate.generation as f64,
        };
        Spot { place, row, datum: [place as f64 + DOTS_WIDTH * aside, height] }
    })
}

fn nearest<T>(items: impl Iterator<Item = T>, distance: impl Fn(&T) -> f32) -> Option<T> {
    items.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
