//! The right-hand panel: what the dish is, what becomes of it, and what it leaves.

mod notes;
mod study;

use eframe::egui::{RichText, ScrollArea, Ui};
use petri_analysis::{Place, Verdict};
use petri_engine::{Generation, Grid, Point, Rect, Snapshot, Topology};

use super::actions::Action;
use super::object_rows::{ObjectRow, ObjectRows};
use super::state::UiState;
use super::style::accent;
use super::widgets::section;
use petri_workbench::protocol::{DishRequest, Revision, Status};
use petri_workbench::words::{FateText, brief, counted, describe_fate};
use study::{Outcome, Study};

#[derive(Default)]
pub struct FindingsPanel {
    study: Option<Study>,
    /// The apgcode whose objects are marked on the canvas.
    highlighted: Option<String>,
    rows: ObjectRows,
}

impl FindingsPanel {
    pub fn study(&mut self, revision: Revision, start: Snapshot, state: &UiState) {
        // The old job is cancelled before the new one starts.
        self.study = None;
        self.study = Some(Study::begin(revision, start, &state.background));
        self.highlighted = None;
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
        let Some(Outcome { fate, census: Some(census) }) = current_outcome(&self.study, status) else {
            return Vec::new();
        };
        let Some(row) = census.rows.iter().find(|row| Some(&row.apgcode) == self.highlighted.as_ref()) else {
            return Vec::new();
        };
        let elapsed = status.generation.max(fate.generation) as i128 - census.generation as i128;
        row.places.iter().filter_map(|place| envelope_after(place, elapsed, status.world.grid)).collect()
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
            self.show_census(ui, state);
        });
    }

    fn show_census(&mut self, ui: &mut Ui, state: &mut UiState) {
        let Some(Outcome { fate, census: Some(census) }) = current_outcome(&self.study, &state.status) else { return };
        if fate.verdict == Verdict::Dies {
            return;
        }
        section(ui, "Census of what is left");
        ui.spacing_mut().item_spacing.y = 2.0;
        for object in &census.rows {
            let is_chosen = self.highlighted.as_ref() == Some(&object.apgcode);
            let count = object.places.len() as u64;
            let row = ObjectRow { apgcode: &object.apgcode, rule: state.status.world.rule, count, is_chosen };
            if self.rows.show(ui, state, row).clicked() {
                self.highlighted = if is_chosen { None } else { Some(object.apgcode.clone()) };
                state.queue(Action::CloseDrawer);
            }
        }
        if census.other_cells > 0u8.into() {
            ui.weak(format!("and {} in no object", counted(&census.other_cells, "cell")));
        }
    }
}

/// The outcome, unless an edit has outdated it.
fn current_outcome<'a>(study: &'a Option<Study>, status: &Status) -> Option<&'a Outcome> {
    study.as_ref().filter(|study| study.is_of(status))?.outcome()
}

/// Where an object is so many generations after the census, if that is in range.
fn envelope_after(place: &Place, elapsed: i128, grid: Grid) -> Option<Rect> {
    let motion = &place.motion;
    let travelled = |shift: i128| Some(shift.checked_mul(elapsed)?.div_euclid(motion.period.into()));
    let mut area = place.envelope.translated(Point::new(travelled(motion.shift.x)?, travelled(motion.shift.y)?));
    if grid.topology() == Topology::Torus {
        area = area.translated(grid.wrap(area.centre())? - area.centre());
    }
    area.is_in_range().then_some(area)
}

fn show_fate(ui: &mut Ui, study: &mut Study, state: &mut UiState) {
    if study.start().pattern.is_empty() {
        ui.weak("Add some cells to learn what becomes of them.");
        return;
    }
    if let Some(outcome) = study.outcome() {
        let fate = &outcome.fate;
        let FateText { headline, detail } = describe_fate(fate);
        ui.label(RichText::new(headline).size(16.0).color(accent(ui)));
        ui.label(detail);
        let settles_later = fate.settles() && fate.generation > study.start().generation;
        if settles_later && ui.button(format!("Go to generation {}", brief(fate.generation))).clicked() {
            state.send(DishRequest::GoTo(fate.generation));
        }
        if outcome.is_decided() {
            return;
        }
    }
    if let Some(reached) = study.progress() {
        ui.weak(format!("Looking ahead: generation {}", brief(reached)));
        if reached > study.start().generation && ui.button("Stop looking").clicked() {
            study.stop();
        }
    } else {
        let label = if study.outcome().is_some() { "Look further" } else { "Work out its fate" };
        if ui.button(label).clicked() {
            study.look_further(&state.background);
        }
    }
}
