//! The figures of the sample under the pointer.

use std::cmp::Reverse;

use eframe::egui::{Label, Pos2, Response};
use egui_plot::PlotTransform;

use super::axes::Axes;
use petri_workbench::protocol::Curves;
use petri_workbench::run::Sample;
use petri_workbench::words::{brief, grouped};

pub fn show(response: Response, pointer: Pos2, transform: &PlotTransform, axes: Axes, curves: &Curves) {
    let distance = |sample: &Sample| {
        let x = transform.position_from_point_x(axes.x(sample.generation));
        ((x - pointer.x).abs() / 2.0) as u32
    };
    let Some(sample) = nearest(&curves.samples, distance) else { return };
    let pinned = nearest(&curves.pinned, distance).filter(|pinned| distance(pinned) <= distance(sample) + 2);
    response.on_hover_ui_at_pointer(|ui| {
        ui.add(Label::new(describe(sample, pinned)).extend());
    });
}

/// Among points that share a pixel the highest wins, so that a peak is easy to point at.
fn nearest(samples: &[Sample], distance: impl Fn(&Sample) -> u32) -> Option<&Sample> {
    samples.iter().min_by_key(|sample| (distance(sample), Reverse(&sample.population)))
}

fn describe(sample: &Sample, pinned: Option<&Sample>) -> String {
    let mut lines = vec![format!("Generation {}: population {}", brief(sample.generation), brief(&sample.population))];
    if let Some([births, deaths]) = sample.turnover {
        lines.push(format!("{} born, {} died", grouped(births), grouped(deaths)));
    }
    if let Some([width, height]) = sample.size {
        lines.push(format!("Bounding box {} × {}", brief(width), brief(height)));
    }
    if let Some(pinned) = pinned {
        lines.push(format!("Pinned run: {} at {}", brief(&pinned.population), brief(pinned.generation)));
    }
    if sample.follows_gap {
        lines.push("A sample: the generations before it were not counted".into());
    }
    lines.join("\n")
}
