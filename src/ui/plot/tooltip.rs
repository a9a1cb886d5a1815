//! The figures of the generation under the pointer.

use eframe::egui::{Label, Rect, RectAlign, Response, TextStyle, Tooltip};
use petri_engine::{Generation, Rule};

use super::measure::Measure;
use super::pick::sample_of;
use crate::ui::charts::{paper, swatch};
use crate::ui::state::UiState;
use petri_workbench::run::Sample;
use petri_workbench::words::{brief, describe_state, grouped};

const MOST_STATES_LISTED: usize = 12;
const MOST_PINS_LISTED: usize = 12;

/// Above `column`, which is as tall as the panel, so that it hides no line.
pub fn show(plot: &Response, column: Rect, generation: Generation, measure: Measure, state: &UiState) {
    let mut tooltip = Tooltip::always_open(plot.ctx.clone(), plot.layer_id, plot.id, column).gap(8.0);
    let at_the_edges = [RectAlign::TOP_START, RectAlign::TOP_END];
    tooltip.popup = tooltip.popup.anchor(column).align(RectAlign::TOP).align_alternatives(&at_the_edges);
    tooltip.show(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = ui.text_style_height(&TextStyle::Body);
        ui.add(Label::new(describe(generation, measure, &state.curves.samples, state.status.world.rule)).extend());
        let pinned = state.curves.pinned();
        for run in pinned.iter().take(MOST_PINS_LISTED) {
            ui.horizontal(|ui| {
                swatch(ui, paper(ui).shade(run.hue));
                ui.add(
                    Label::new(format!("{}: {}", run.name, describe_pinned(generation, measure, &run.samples)))
                        .extend(),
                );
            });
        }
        if pinned.len() > MOST_PINS_LISTED {
            ui.weak(format!("and {} more", pinned.len() - MOST_PINS_LISTED));
        }
    });
}

fn describe(generation: Generation, measure: Measure, samples: &[Sample], rule: Rule) -> String {
    let heading = format!("Generation {}", brief(generation));
    let mut lines = Vec::new();
    match sample_of(samples, generation) {
        Some(sample) => {
            lines.push(format!("{heading}: population {}", brief(&sample.population)));
            if measure == Measure::States {
                let counts = sample.states.as_deref().unwrap_or_default().iter().take(MOST_STATES_LISTED);
                lines.extend(
                    counts.map(|count| format!("{} in {}", grouped(count.cells), describe_state(rule, count.state))),
                );
            }
            lines.extend(turnover(sample));
            lines.extend(size(sample).map(|size| format!("Fits in {size}")));
            if sample.follows_gap {
                lines.push("A sample: generations before it were not counted".into());
            }
        }
        None => lines.push(format!("{heading} is not on this run's line. Click to go there.")),
    }
    lines.join("\n")
}

/// If the run lacks that generation, of the last before it.
fn describe_pinned(generation: Generation, measure: Measure, samples: &[Sample]) -> String {
    let until_then = &samples[..samples.partition_point(|sample| sample.generation <= generation)];
    let Some(sample) = until_then.last() else { return "starts later".into() };
    let figure = match measure {
        Measure::Population | Measure::States => Some(format!("population {}", brief(&sample.population))),
        Measure::Turnover => turnover(sample),
        Measure::Size => size(sample),
    };
    match figure {
        None => "not measured".into(),
        Some(figure) if sample.generation == generation => figure,
        Some(figure) => format!("{figure} at generation {}", brief(sample.generation)),
    }
}

fn turnover(sample: &Sample) -> Option<String> {
    sample.turnover.map(|[births, deaths]| format!("{} born, {} died", grouped(births), grouped(deaths)))
}

fn size(sample: &Sample) -> Option<String> {
    sample.size.map(|[width, height]| format!("{} × {}", brief(width), brief(height)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_neighbours_value_is_not_passed_off_as_the_pinned_runs() {
        let pinned = [Sample::new(1, 7u8.into()), Sample::new(3, 9u8.into())];
        let at = |generation| describe_pinned(generation, Measure::Population, &pinned);
        assert_eq!(at(0), "starts later");
        assert_eq!(at(2), "population 7 at generation 1");
        assert_eq!(at(3), "population 9");
    }
}
