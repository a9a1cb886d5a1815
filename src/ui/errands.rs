//! Exports that are being made in the background.

use eframe::egui::{Align2, Area, Id, Rect, Ui, vec2};

use super::desk::Desk;
use super::widgets::card;
use crate::jobs::{Job, Report};
use crate::platform::{self, Errand};

#[derive(Default)]
pub struct Errands(Vec<Errand>);

impl Errands {
    pub fn start(&mut self, job: Job, desk: &Desk) {
        self.0.push(Errand::start(job, desk.wake.clone()));
    }

    pub fn poll(&mut self, desk: &mut Desk) {
        self.0.retain_mut(|errand| {
            let reports = errand.reports();
            let is_finished = matches!(reports.last(), Some(Report::Finished));
            for report in reports {
                match report {
                    Report::Written(_, Some(download)) => desk.notices.check(platform::download(download)),
                    Report::Written(destination, None) => {
                        desk.notices.tell(format!("Wrote {}.", destination.path().display()))
                    }
                    Report::Failed(text) => desk.notices.warn(text),
                    _ => {}
                }
            }
            !is_finished
        });
    }

    pub fn show(&mut self, ui: &Ui, canvas: Rect) {
        if self.0.is_empty() {
            return;
        }
        Area::new(Id::unique("errands"))
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(canvas.center_bottom() - vec2(0.0, 90.0))
            .show(ui.ctx(), |ui| {
                let row = |ui: &mut Ui| (ui.spinner(), ui.label("Exporting…"), ui.button("Cancel")).2.clicked();
                if card(ui).show(ui, |ui| ui.horizontal(row).inner).inner {
                    self.0.clear();
                }
            });
    }
}
