//! Which generation the pointer means. The tooltip and a click both ask here, so they agree.

use std::cmp::Ordering;

use egui_plot::PlotTransform;
use petri_engine::Generation;

use super::axes::Axes;
use super::lines::Measure;
use petri_workbench::run::Sample;

/// A sample this many points to the side of the pointer is being pointed at.
const REACH: f32 = 6.0;
/// Of samples this near, the highest wins, so that a peak is easy to point at.
const EQUALLY_NEAR: f32 = 2.0;

pub fn generation_at(
    x: f32,
    transform: &PlotTransform,
    axes: Axes,
    measure: Measure,
    samples: &[Sample],
) -> Generation {
    let distance = |sample: &Sample| (transform.position_from_point_x(axes.x(sample.generation)) - x).abs();
    let nearness = |sample: &Sample| (distance(sample) / EQUALLY_NEAR) as u32;
    let height = |sample: &Sample| measure.main_value(sample);
    let within_reach = samples.iter().filter(|sample| height(sample).is_some() && distance(sample) <= REACH);
    let best = within_reach.min_by(|a, b| {
        let by_height = height(b).partial_cmp(&height(a)).unwrap_or(Ordering::Equal);
        nearness(a).cmp(&nearness(b)).then(by_height).then(distance(a).total_cmp(&distance(b)))
    });
    if let Some(sample) = best {
        return sample.generation;
    }
    let pointed_at = axes.generation(transform.value_from_position([x, 0.0].into()).x);
    // The plot can run on past this run's ends, to the pinned run's.
    match (samples.first(), samples.last()) {
        (Some(first), Some(last)) => pointed_at.clamp(first.generation, last.generation),
        _ => pointed_at,
    }
}

/// The sample of this very generation, if there is one.
pub fn sample_of(samples: &[Sample], generation: Generation) -> Option<&Sample> {
    samples.binary_search_by_key(&generation, |sample| sample.generation).ok().map(|index| &samples[index])
}
