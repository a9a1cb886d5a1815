//! The list of what would come of putting the stamp at each place nearby.

mod row;
mod search;

use eframe::egui::{Align, Layout, ScrollArea, Ui};
use lucide_icons::Icon;
use petri_engine::{Generation, Pattern, Rect, Rule};
use petri_workbench::jobs::PlacementScene;
use petri_workbench::protocol::{DishRequest, Revision, Status, TabId};
use petri_workbench::words::placement::{describe_coverage, describe_obstacle};
use petri_workbench::words::{printable, shortened};

use super::state::UiState;
use super::widgets::{icon_button, section};
use row::Row;
use search::{Ending, Search};

const MOST_ROWS: usize = 100;
const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub struct Placements {
    list: Option<List>,
    /// What the canvas has been asked to preview.
    posed: Option<Pattern>,
}

struct List {
    part_name: String,
    rule: Rule,
    search: Search,
    rows: Vec<Row>,
    basis: Basis,
}

/// What the placements were found for. The question's answer comes before the frame that shows the dish as it was then.
enum Basis {
    AwaitingFrame { requests_seen: u64 },
    Known(Situation),
}

/// The list holds only while all this stays the same.
#[derive(PartialEq)]
struct Situation {
    tab: TabId,
    revision: Revision,
    generation: Generation,
    stamp_number: Option<u64>,
    selection: Option<Rect>,
}

impl Situation {
    fn of(status: &Status) -> Self {
        Self {
            tab: status.tabs.shown,
            revision: status.revision,
            generation: status.generation,
            stamp_number: status.stamp.as_ref().map(|stamp| stamp.number),
            selection: status.selection.as_ref().map(|selection| selection.area),
        }
    }
}

impl Placements {
    pub fn find(&mut self, scene: PlacementScene, state: &mut UiState) {
        // The old search is cancelled before the new one starts.
        self.close(state);
        self.list = Some(List {
            part_name: shortened(&printable(&scene.name), LONGEST_NAME),
            rule: scene.rest.world.rule,
            search: Search::start(&scene, &state.background),
            rows: Vec::new(),
            basis: Basis::AwaitingFrame { requests_seen: state.status.requests },
        });
    }

    pub fn poll(&mut self, state: &mut UiState) {
        let Some(list) = &mut self.list else { return };
        if list.search.poll() {
            let placements = list.search.placements().iter().take(MOST_ROWS);
            list.rows = placements.map(|placement| Row::new(placement, &list.part_name, list.rule, state)).collect();
        }
        match &list.basis {
            Basis::AwaitingFrame { requests_seen } if state.status.requests > *requests_seen => {
                list.basis = Basis::Known(Situation::of(&state.status));
            }
            Basis::Known(situation) if *situation != Situation::of(&state.status) => self.close(state),
            _ => {}
        }
    }

    pub fn is_open(&self) -> bool {
        self.list.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut UiState) {
        let Some(list) = &self.list else { return };
        let mut is_done = show_heading(ui);
        list.show_summary(ui);
        ui.add_space(4.0);
        let mut pointed_at = None;
        let mut focused = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for row in &list.rows {
                let response = row.show(ui, &state.palette());
                if response.hovered() {
                    pointed_at = Some(row.cells.clone());
                } else if response.has_focus() {
                    focused = Some(row.cells.clone());
                }
                if response.clicked()
                    && let Basis::Known(Situation { revision, generation, .. }) = list.basis
                {
                    state.send(DishRequest::PlacePosed { cells: row.cells.clone(), revision, generation });
                    is_done = true;
                }
            }
            if let Some(Ending::Covered(coverage)) = list.search.ending() {
                ui.add_space(8.0);
                ui.small(describe_coverage(*coverage, list.search.placements().len()));
            }
        });
        if is_done {
            self.close(state);
        } else {
            self.pose(pointed_at.or(focused), state);
        }
    }

    fn close(&mut self, state: &mut UiState) {
        self.list = None;
        self.pose(None, state);
    }

    fn pose(&mut self, cells: Option<Pattern>, state: &mut UiState) {
        if cells != self.posed {
            self.posed = cells.clone();
            state.send(DishRequest::Pose(cells));
        }
    }
}

impl List {
    /// Above any rows it is always one line, so that they do not move when the search ends.
    fn show_summary(&self, ui: &mut Ui) {
        match self.search.ending() {
            None => {
                ui.weak("Trying every place nearby…");
            }
            Some(Ending::Covered(_)) if self.rows.is_empty() => {
                ui.label("No outcome here could be confirmed. Try somewhere calmer, or further from an edge.");
            }
            Some(Ending::Covered(_)) => {
                ui.weak("Point to preview, click to place.");
            }
            Some(Ending::Blocked(obstacle)) => {
                ui.label(describe_obstacle(*obstacle));
            }
            Some(Ending::Failed(failure)) => {
                ui.label(failure.to_string());
            }
        }
    }
}

/// Returns whether the list is to be closed.
fn show_heading(ui: &mut Ui) -> bool {
    let heading = ui.horizontal(|ui| {
        section(ui, "Placements");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| icon_button(ui, Icon::X, "Close the placements"))
            .inner
    });
    heading.inner.clicked()
}
