//! What the plot can show of a run.

use num_traits::ToPrimitive;
use petri_engine::State;

use petri_workbench::run::Sample;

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
pub enum Series {
    Solid,
    Dashed,
    /// [`Measure::States`] has one for each, and no others.
    Of(State),
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::Population, Self::States, Self::Turnover, Self::Size];

    pub fn name(self) -> &'static str {
        match self {
            Self::Population => "Population",
            Self::States => "States",
            Self::Turnover => "Births and deaths",
            Self::Size => "Width and height",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Population => "How many cells are alive.",
            Self::States => "The cells in each state, in its colour.",
            Self::Turnover => "Births as a solid line, deaths as a dashed one.",
            Self::Size => "Of the smallest box around the cells: width as a solid line, height as a dashed one.",
        }
    }

    pub fn axis_title(self) -> &'static str {
        match self {
            Self::Population => "Live cells",
            Self::States | Self::Size => "Cells",
            Self::Turnover => "Cells in a generation",
        }
    }

    pub fn value(self, sample: &Sample, series: Series) -> Option<f64> {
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
    pub fn explain_absence(self, samples: &[Sample]) -> Option<&'static str> {
        let is_empty = samples.len() > 1 && samples.iter().all(|sample| self.main_value(sample).is_none());
        is_empty.then_some("Not measured here. Step or run slowly to measure.")
    }

    /// The samples that have a value, in stretches of which every generation was measured.
    pub fn measured_stretches(self, samples: &[Sample], series: Series) -> impl Iterator<Item = &[Sample]> {
        let has_value = move |sample: &Sample| self.value(sample, series).is_some();
        let stretches =
            samples.chunk_by(move |before, after| has_value(before) && has_value(after) && !after.follows_gap);
        stretches.filter(move |stretch| has_value(&stretch[0]))
    }
}

#[cfg(test)]
mod tests {
    use petri_engine::Generation;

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
