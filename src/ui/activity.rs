//! Saying what the user is waiting for, once it has proved slow.

use eframe::egui::{Align2, Area, Id, Label, Rect, Ui};
use petri_workbench::protocol::Activity;
use petri_workbench::words::printable;
use web_time::{Duration, Instant};

use super::widgets::card;

const PATIENCE: Duration = Duration::from_millis(250);
const LONGEST_NAME: usize = 30;

#[derive(Default)]
pub struct ActivityCard {
    busy_since: Option<Instant>,
}

impl ActivityCard {
    pub fn show(&mut self, ui: &Ui, canvas: Rect, activity: Option<&Activity>) {
        let Some(activity) = activity else {
            self.busy_since = None;
            return;
        };
        let waited = self.busy_since.get_or_insert_with(Instant::now).elapsed();
        if waited < PATIENCE {
            ui.ctx().request_repaint_after(PATIENCE - waited);
            return;
        }
        let area = Area::new(Id::unique("activity")).pivot(Align2::CENTER_CENTER).fixed_pos(canvas.center());
        area.interactable(false).show(ui.ctx(), |ui| card(ui).show(ui, |ui| row(ui, activity)));
    }
}

fn row(ui: &mut Ui, activity: &Activity) {
    let short = |name: &str| printable(name).chars().take(LONGEST_NAME).collect::<String>();
    let text = match activity {
        Activity::Restoring => "Loading your dish…".into(),
        Activity::Opening(name) => format!("Opening {}…", short(name)),
        Activity::Saving(name) => format!("Saving {}…", short(name)),
        Activity::Quitting => "Saving your dish before quitting…".into(),
    };
    ui.horizontal(|ui| {
        ui.spinner();
        ui.add(Label::new(text).extend());
    });
}
