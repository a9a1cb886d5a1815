//! The figures of the generation under the pointer.

use eframe::egui::{Label, Response};
use petri_engine::{Generation, Rule};

use super::lines::Measure;
use super::pick::sample_of;
use petri_workbench::protocol::Curves;
use petri_workbench::run::Sample;
use petri_workbench::words::{brief, describe_state, grouped};

const MOST_STATES_LISTED: usize = 12;

pub fn show(response: Response, generation: Generation, measure: Measure, curves: &Curves, rule: Rule) {
    response.on_hover_ui_at_pointer(|ui| {
        ui.add(Label::new(describe(generation, measure, curves, rule)).extend());
    });
}

fn describe(generation: Generation, measure: Measure, curves: &Curves, rule: Rule) -> String {
    let heading = format!("Generation {}", brief(generation));
    let mut lines = Vec::new();
    match sample_of(&curves.samples, generation) {
        Some(sample) => {
            lines.push(format!("{heading}: population {}", brief(&sample.population)));
            if measure == Measure::States {
                let counts = sample.states.as_deref().unwrap_or_default().iter().take(MOST_STATES_LISTED);
                lines.extend(
                    counts.map(|count| format!("{} in {}", grouped(count.cells), describe_state(rule, count.state))),
                );
            }
            lines.extend(turnover(sample));
            lines.extend(size(sample).map(|size| format!("Bounding box {size}")));
            if sample.follows_gap {
                lines.push("A sample: generations before it were not counted".into());
            }
        }
        None => lines.push(format!("{heading} is not on the plot. Click to go there.")),
    }
    if !curves.pinned.is_empty() {
        let figure = sample_of(&curves.pinned, generation).and_then(|pinned| match measure {
            Measure::Population | Measure::States => Some(format!("population {}", brief(&pinned.population))),
            Measure::Turnover => turnover(pinned),
            Measure::Size => size(pinned),
        });
        lines.push(format!("Pinned run: {}", figure.as_deref().unwrap_or("no figure for this generation")));
    }
    lines.join("\n")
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
        let samples = (0..3).map(|generation| Sample::new(generation, 5u8.into())).collect();
        let pinned = vec![Sample::new(0, 7u8.into()), Sample::new(2, 9u8.into())];
        let curves = Curves { samples, pinned, ..Curves::default() };
        let at = |generation| describe(generation, Measure::Population, &curves, Rule::LIFE);
        assert_eq!(at(1), "Generation 1: population 5\nPinned run: no figure for this generation");
        assert_eq!(at(2), "Generation 2: population 5\nPinned run: population 9");
    }
}
