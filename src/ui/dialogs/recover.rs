//! Bringing back a dish that was replaced, or that another window kept.

use std::time::Duration;

use eframe::egui::{Align, Label, Layout, RichText, Role, ScrollArea, Sense, Ui, Vec2};
use lucide_icons::Icon;
use petri_workbench::protocol::{DishRequest, RecoveryEntry, RecoveryKey, SummaryState};
use petri_workbench::storage::Origin;
use petri_workbench::words::{brief, counted, printable};

use super::form::{Flow, close_button, focus_by_default, list_height, title};
use crate::ui::state::UiState;
use crate::ui::thumbnail::Thumbnail;
use crate::ui::widgets::{icon_button, named};

const PICTURE_SIDE: f32 = 56.0;

#[derive(Default)]
pub struct RecoveryList {
    /// `None` until the workbench has answered.
    entries: Option<Vec<RecoveryEntry>>,
    /// Deleting cannot be undone, so it takes a second press.
    doomed: Option<RecoveryKey>,
}

impl RecoveryList {
    pub fn set_entries(&mut self, entries: Vec<RecoveryEntry>) {
        self.entries = Some(entries);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Recover a replaced dish");
        ui.weak(
            "Petri keeps unsaved work here: the last ten dishes that were replaced, and the last fifty tabs closed.",
        );
        ui.add_space(4.0);
        let mut flow = Flow::Stay;
        match self.entries.as_deref() {
            None => {
                ui.spinner();
                // A button would take the keyboard before the first dish could.
                return flow;
            }
            Some([]) => {
                ui.label("Nothing has been replaced.");
            }
            Some(entries) => {
                let height = list_height(ui);
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                    for entry in entries {
                        // The keyboard must not pass from one button to another that takes its place.
                        let id = (&entry.key, self.doomed.as_ref() == Some(&entry.key));
                        if ui.push_id(id, |ui| row(ui, entry, &mut self.doomed, state)).inner == Flow::Close {
                            flow = Flow::Close;
                        }
                    }
                });
            }
        }
        if close_button(ui) == Flow::Close { Flow::Close } else { flow }
    }
}

fn row(ui: &mut Ui, entry: &RecoveryEntry, doomed: &mut Option<RecoveryKey>, state: &mut UiState) -> Flow {
    let row = ui.horizontal(|ui| {
        let (area, _) = ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::hover());
        let thumbnail = match &entry.summary {
            SummaryState::Known(summary) => Thumbnail::from_picture(summary.picture.clone(), summary.rule),
            SummaryState::Reading | SummaryState::Unreadable(_) => Thumbnail::default(),
        };
        thumbnail.paint(ui.painter(), area, &state.palette());
        let beside_picture = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let flow = buttons(ui, entry, doomed, state);
            ui.vertical(|ui| description(ui, entry));
            flow
        });
        beside_picture.inner
    });
    row.inner
}

/// From the right.
fn buttons(ui: &mut Ui, entry: &RecoveryEntry, doomed: &mut Option<RecoveryKey>, state: &mut UiState) -> Flow {
    let name = name(entry);
    if doomed.as_ref() == Some(&entry.key) {
        if ui.button("Keep").clicked() {
            *doomed = None;
        }
        if ui.button(RichText::new("Delete for good").color(ui.visuals().error_fg_color)).clicked() {
            state.send(DishRequest::DeleteRecoverable(entry.key.clone()));
            *doomed = None;
        }
        return Flow::Stay;
    }
    let delete =
        ui.add_enabled_ui(entry.can_be_deleted(), |ui| icon_button(ui, Icon::Trash2, &format!("Delete {name}")));
    if delete.inner.clicked() {
        *doomed = Some(entry.key.clone());
    }
    let recover = named(ui.button("Recover"), Role::Button, &format!("Recover {name}"));
    if doomed.is_none() {
        focus_by_default(ui, &recover);
    }
    if recover.clicked() {
        state.send(DishRequest::Recover(entry.key.clone()));
        return Flow::Close;
    }
    Flow::Stay
}

fn description(ui: &mut Ui, entry: &RecoveryEntry) {
    let contents = match &entry.summary {
        SummaryState::Known(summary) => {
            format!("{}, generation {}", counted(&summary.population, "cell"), brief(summary.generation))
        }
        SummaryState::Reading => String::new(),
        SummaryState::Unreadable(reason) => reason.clone(),
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add_space(3.0);
    ui.add(Label::new(RichText::new(name(entry)).strong()).truncate());
    ui.add(Label::new(contents).truncate());
    ui.add(Label::new(RichText::new(provenance(entry)).weak()).truncate());
}

fn name(entry: &RecoveryEntry) -> String {
    match &entry.summary {
        SummaryState::Known(summary) if summary.name.is_empty() => "Untitled".into(),
        SummaryState::Known(summary) => printable(&summary.name),
        SummaryState::Reading => "Reading…".into(),
        SummaryState::Unreadable(_) => "Unreadable".into(),
    }
}

fn provenance(entry: &RecoveryEntry) -> String {
    let when = entry.age.map(ago);
    match (entry.origin, when) {
        (Origin::Replaced(_), when) => format!("Kept {}", when.unwrap_or_default()),
        (Origin::OpenWindow, _) => "Open in another window".into(),
        (Origin::ClosedWindow, Some(when)) => format!("From another window, {when}"),
        (Origin::ClosedWindow, None) => "From another window".into(),
    }
}

fn ago(age: Duration) -> String {
    let seconds = age.as_secs();
    let minutes = seconds / 60;
    let hours = minutes / 60;
    let time = if seconds < 120 {
        counted(seconds.max(1), "second")
    } else if minutes < 120 {
        counted(minutes, "minute")
    } else if hours < 48 {
        counted(hours, "hour")
    } else {
        counted(hours / 24, "day")
    };
    format!("{time} ago")
}
