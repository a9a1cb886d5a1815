//! The right-hand panel: what the dish is, what becomes of it, and what it leaves.

mod census;
mod marks;
mod notes;
mod study;

use eframe::egui::{RichText, ScrollArea, Ui};
use petri_analysis::Verdict;
use petri_engine::{Generation, Rect, Snapshot};

use super::state::UiState;
use super::style::accent;
use super::widgets::section;
use census::CensusList;
use petri_workbench::protocol::{DishRequest, Revision, Status};
use petri_workbench::words::{FateText, brief, describe_fate_at, explain_motion};
use study::{NextStep, Outcome, Study};

#[derive(Default)]
pub struct FindingsPanel {
    study: Option<Study>,
    census: CensusList,
}

impl FindingsPanel {
    pub fn study(&mut self, revision: Revision, start: Snapshot, state: &UiState) {
        // The old job is cancelled before the new one starts.
        self.study = None;
        self.study = Some(Study::begin(revision, start, &state.background));
        self.census = CensusList::default();
    }

    pub fn poll(&mut self, state: &mut UiState) {
        if let Some(study) = &mut self.study {
            study.poll(state);
        }
    }

    pub fn settling_point(&self, status: &Status) -> Option<Generation> {
        let fate = &current_outcome(&self.study, status)?.fate;
        fate.settles().then_some(fate.generation)
    }

    /// Where the highlighted objects are now or, before the dish has settled, will be.
    pub fn highlights(&self, status: &Status) -> Vec<Rect> {
        current_outcome(&self.study, status).map_or_else(Vec::new, |outcome| self.census.marks(outcome, status))
    }

    /// Whether the view should go to the highlights. It says so once for each click.
    pub fn take_view_request(&mut self) -> bool {
        self.census.take_view_request()
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut UiState) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            notes::show(ui, state);
            ui.add_space(10.0);
            section(ui, "Fate");
            match &mut self.study {
                Some(study) if study.is_of(&state.status) => show_fate(ui, study, state),
                _ => {
                    ui.weak("Looking ahead…");
                }
            }
            ui.add_space(10.0);
            if self.study.as_ref().is_some_and(|study| !study.start().pattern.is_empty()) {
                let outcome = current_outcome(&self.study, &state.status);
                self.census.show(ui, state, outcome);
            }
        });
    }
}

/// The outcome, unless an edit has outdated it.
fn current_outcome<'a>(study: &'a Option<Study>, status: &Status) -> Option<&'a Outcome> {
    study.as_ref().filter(|study| study.is_of(status))?.outcome()
}

fn show_fate(ui: &mut Ui, study: &mut Study, state: &mut UiState) {
    if study.start().pattern.is_empty() {
        ui.weak("Add some cells to learn what becomes of them.");
        return;
    }
    if let Some(outcome) = study.outcome() {
        let fate = &outcome.fate;
        let FateText { headline, detail } = describe_fate_at(fate, state.status.generation);
        ui.label(RichText::new(headline).size(16.0).color(accent(ui)));
        ui.label(detail);
        if let Verdict::Travels(motion) | Verdict::Grows(motion) = fate.verdict
            && motion.travels()
        {
            ui.weak(format!("{}.", explain_motion(motion)));
        }
        let settles_later = fate.settles() && fate.generation > study.start().generation;
        if settles_later && ui.button(format!("Go to generation {}", brief(fate.generation))).clicked() {
            state.send(DishRequest::GoTo(fate.generation));
        }
    }
    match study.progress() {
        Some(reached) => show_progress(ui, study, reached, &state.status),
        None => offer_next_step(ui, study, state),
    }
}

fn show_progress(ui: &mut Ui, study: &mut Study, reached: Generation, status: &Status) {
    ui.weak(format!("Looking ahead: generation {}", brief(reached)));
    // Autoregenerate would only start it again.
    let can_stop = reached > study.start().generation && !study.is_awaited(status);
    if can_stop && ui.button("Stop looking").clicked() {
        study.stop();
    }
}

fn offer_next_step(ui: &mut Ui, study: &mut Study, state: &UiState) {
    if let Some(failure) = study.failure() {
        ui.colored_label(ui.visuals().error_fg_color, failure.to_string());
    }
    let label = match study.next_step(&state.background) {
        Some(NextStep::FirstLook) => "Work out its fate",
        Some(NextStep::LookFurther) => "Look further",
        Some(NextStep::UseMoreMemory) => "Try again with more memory",
        Some(NextStep::RaiseMemoryLimit) => {
            ui.weak("A higher memory limit in Settings may help.");
            return;
        }
        None => return,
    };
    if ui.button(label).clicked() {
        study.look(&state.background);
    }
}
