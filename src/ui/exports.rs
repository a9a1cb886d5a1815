//! Exports that are being made in the background.

use eframe::egui::{Align2, Area, Id, Rect, Ui, vec2};

use super::background::RunningJob;
use super::state::UiState;
use super::widgets::card;
use crate::platform;
use petri_workbench::files::Download;
use petri_workbench::jobs::{Export, Job, Outcome, Report};

#[derive(Default)]
pub struct Exports {
    jobs: Vec<RunningJob>,
}

impl Exports {
    pub fn start(&mut self, export: Export, state: &UiState) {
        self.jobs.push(state.background.start(Job::Export(export)));
    }

    pub fn poll(&mut self, state: &mut UiState) {
        for report in self.jobs.iter_mut().flat_map(RunningJob::take_reports) {
            match report {
                Report::Finished(Ok(Outcome::Exported { download: Some(file), .. })) => download(file, state),
                Report::Finished(Ok(Outcome::Exported { destination, download: None })) => {
                    state.notices.tell(format!("Wrote {}.", destination.path().display()));
                }
                Report::Finished(Err(failure)) => state.notices.warn(failure),
                _ => {}
            }
        }
        self.jobs.retain(|job| !job.is_finished());
    }

    pub fn show(&mut self, ui: &Ui, canvas: Rect) {
        if self.jobs.is_empty() {
            return;
        }
        let position = canvas.center_bottom() - vec2(0.0, 90.0);
        let area = Area::new(Id::unique("exports")).pivot(Align2::CENTER_CENTER).fixed_pos(position);
        area.show(ui.ctx(), |ui| card(ui).show(ui, |ui| self.show_progress(ui)));
    }

    fn show_progress(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spinner();
            ui.label("Exporting…");
            if ui.button("Cancel").clicked() {
                self.jobs.clear();
            }
        });
    }
}

/// Hands a file to the browser.
pub fn download(file: Download, state: &mut UiState) {
    if let Err(error) = platform::download(file) {
        state.notices.warn(error);
    }
}
