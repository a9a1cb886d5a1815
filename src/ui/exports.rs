//! Exports that are being made in the background.

use std::ops::RangeInclusive;

use eframe::egui::{Align, Align2, Area, Id, Label, Layout, ProgressBar, Rect, RichText, Ui, vec2};
use petri_engine::Generation;

use super::background::{Background, RunningJob};
use super::state::UiState;
use super::style::accent;
use super::widgets::card;
use crate::platform;
use petri_workbench::files::Download;
use petri_workbench::jobs::{Export, ExportContent, Job, JobFailure, Outcome, Report};
use petri_workbench::protocol::DishRequest;
use petri_workbench::words::brief;

const CARD_WIDTH: f32 = 290.0;

#[derive(Default)]
pub struct Exports {
    under_way: Vec<RunningExport>,
}

impl Exports {
    pub fn start(&mut self, export: Export, state: &UiState) {
        self.under_way.push(RunningExport::start(export, &state.background));
    }

    pub fn poll(&mut self, state: &mut UiState) {
        for export in &mut self.under_way {
            export.poll(state);
        }
        self.under_way.retain(|export| !export.job.is_finished());
    }

    pub fn show(&mut self, ui: &Ui, canvas: Rect, background: &Background) {
        if self.under_way.is_empty() {
            return;
        }
        let position = canvas.center_bottom() - vec2(0.0, 60.0);
        let area = Area::new(Id::unique("exports")).pivot(Align2::CENTER_BOTTOM).fixed_pos(position);
        area.show(ui.ctx(), |ui| {
            for export in std::mem::take(&mut self.under_way) {
                match card(ui).inner_margin(12).show(ui, |ui| export.show(ui)).inner {
                    Choice::Wait => self.under_way.push(export),
                    Choice::Cancel => {}
                    Choice::Quicker => {
                        // The slow job is cancelled first, since both write the same file.
                        drop(export.job);
                        if let Some(quicker) = export.quicker {
                            self.under_way.push(RunningExport::start(quicker, background));
                        }
                    }
                }
            }
        });
    }
}

enum Choice {
    Wait,
    Cancel,
    Quicker,
}

struct RunningExport {
    job: RunningJob,
    file_name: String,
    has_only_plotted_points: bool,
    span: Option<RangeInclusive<Generation>>,
    /// A job reports this only once it has taken a while.
    reached: Option<Generation>,
    quicker: Option<Export>,
}

impl RunningExport {
    fn start(export: Export, background: &Background) -> Self {
        Self {
            file_name: export.destination.file_name(),
            has_only_plotted_points: matches!(export.content, ExportContent::Samples(_)),
            span: export.span(),
            reached: None,
            quicker: export.quicker(),
            job: background.start(Job::Export(export)),
        }
    }

    fn poll(&mut self, state: &mut UiState) {
        for report in self.job.take_reports() {
            match report {
                Report::Progress(generation) => self.reached = Some(generation),
                Report::Finished(Ok(Outcome::Exported { destination, identity, download: file })) => {
                    if let Some(identity) = identity {
                        state.send(DishRequest::Exported(identity));
                    }
                    match file {
                        Some(file) => download(file, state),
                        None => state.notices.tell(format!("Wrote {}.", destination.path().display())),
                    }
                    if self.has_only_plotted_points {
                        state.notices.tell("The table has the plot's points, which may skip generations.");
                    }
                }
                Report::Finished(Err(JobFailure::Cancelled)) => {}
                Report::Finished(Err(failure)) => state.notices.warn(failure),
                _ => {}
            }
        }
    }

    fn show(&self, ui: &mut Ui) -> Choice {
        ui.set_width(CARD_WIDTH.min(ui.ctx().content_rect().width() - 48.0));
        ui.horizontal(|ui| {
            if self.reached.is_none() {
                ui.spinner();
            }
            ui.add(Label::new(RichText::new(format!("Exporting {}", self.file_name)).strong()).truncate());
        });
        if let (Some(span), Some(reached)) = (&self.span, self.reached) {
            let share = reached.saturating_sub(*span.start()) as f32 / (span.end() - span.start()).max(1) as f32;
            ui.add(ProgressBar::new(share).desired_height(8.0).fill(accent(ui)));
            ui.weak(format!("Counted to generation {} of {}", brief(reached), brief(span.end())));
        }
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.buttons(ui)).inner).inner
    }

    fn buttons(&self, ui: &mut Ui) -> Choice {
        if ui.button("Cancel").clicked() {
            return Choice::Cancel;
        }
        if self.quicker.is_some() && self.reached.is_some() {
            let button = ui.button("Export the plot's points");
            if button.on_hover_text("Done at once, but it may skip generations").clicked() {
                return Choice::Quicker;
            }
        }
        Choice::Wait
    }
}

/// Hands a file to the browser.
pub fn download(file: Download, state: &mut UiState) {
    if let Err(error) = platform::download(file) {
        state.notices.warn(error);
    }
}
