//! Which generation the pointer means. The tooltip and a click both ask here, so they agree.

use std::cmp::Ordering;

use petri_engine::Generation;

use super::measure::Measure;
use super::time_axis::TimeAxis;
use petri_workbench::chart::Projection;
use petri_workbench::protocol::Curves;
use petri_workbench::run::Sample;

/// A sample this many points to the side of the pointer is being pointed at.
const REACH: f32 = 6.0;
/// Of samples this near, the highest wins, so that a peak is easy to point at.
const EQUALLY_NEAR: f32 = 2.0;

pub fn generation_at(x: f32, projection: &Projection, time: TimeAxis, measure: Measure, curves: &Curves) -> Generation {
    let distance = |sample: &Sample| (projection.x(time.offset(sample.generation)) - x).abs();
    let nearness = |sample: &Sample| (distance(sample) / EQUALLY_NEAR) as u32;
    let height = |sample: &Sample| measure.main_value(sample);
    let within_reach = curves.samples.iter().filter(|sample| height(sample).is_some() && distance(sample) <= REACH);
    let best = within_reach.min_by(|a, b| {
        let by_height = height(b).partial_cmp(&height(a)).unwrap_or(Ordering::Equal);
        nearness(a).cmp(&nearness(b)).then(by_height).then(distance(a).total_cmp(&distance(b)))
    });
    if let Some(sample) = best {
        return sample.generation;
    }
    time.generation(projection.across_at(x)).clamp(curves.span.first, curves.span.last)
}

/// The sample of this very generation, if there is one.
pub fn sample_of(samples: &[Sample], generation: Generation) -> Option<&Sample> {
    samples.binary_search_by_key(&generation, |sample| sample.generation).ok().map(|index| &samples[index])
}
