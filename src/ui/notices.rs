//! Messages that do not interrupt. Errors stay until they are dismissed; the rest fade.

use std::fmt::Display;

use eframe::egui::{Align2, Area, Id, Label, Order, Rect, Response, Ui, accesskit, vec2};
use lucide_icons::Icon;
use web_time::{Duration, Instant};

use super::style;
use super::widgets::{card, glyph, icon_button};
use petri_workbench::protocol::{Notice, Topic};

const MOST_SHOWN: usize = 3;

struct ShownNotice {
    notice: Notice,
    expires: Option<Instant>,
}

#[derive(Default)]
pub struct Notices {
    /// Oldest first.
    shown: Vec<ShownNotice>,
}

impl Notices {
    pub fn add(&mut self, notice: Notice) {
        let reading_time = Duration::from_millis(2500 + 50 * notice.text.len() as u64);
        let expires = if notice.problem.is_some() { None } else { Some(Instant::now() + reading_time) };
        self.shown.retain(|shown| shown.notice != notice);
        self.shown.push(ShownNotice { notice, expires });
        if self.shown.len() > MOST_SHOWN {
            self.shown.remove(0);
        }
    }

    pub fn tell(&mut self, text: impl Display) {
        self.add(Notice::information(text));
    }

    pub fn warn(&mut self, error: impl Display) {
        self.add(Notice::problem(Topic::Attempt, error));
    }

    pub fn resolve(&mut self, topic: Topic) {
        self.shown.retain(|shown| shown.notice.problem != Some(topic));
    }

    pub fn show(&mut self, ui: &Ui, canvas: Rect) {
        let now = Instant::now();
        self.shown.retain(|shown| shown.expires.is_none_or(|expires| expires > now));
        if self.shown.is_empty() {
            return;
        }
        if let Some(soonest) = self.shown.iter().filter_map(|shown| shown.expires).min() {
            ui.ctx().request_repaint_after(soonest - now);
        }
        let text_width = (canvas.width() - 110.0).clamp(120.0, 300.0);
        let area = Area::new(Id::unique("notices")).order(Order::Foreground).pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(canvas.right_bottom() - vec2(10.0, 10.0)).show(ui.ctx(), |ui| {
            self.shown.retain(|shown| {
                let dismiss = card(ui).show(ui, |ui| row(ui, &shown.notice, text_width)).inner;
                !dismiss.clicked()
            });
        });
    }
}

/// Returns its Dismiss button.
fn row(ui: &mut Ui, notice: &Notice, text_width: f32) -> Response {
    let icon = if notice.problem.is_some() {
        glyph(Icon::TriangleAlert).color(ui.visuals().error_fg_color)
    } else {
        glyph(Icon::Info).color(style::accent(ui))
    };
    let row = ui.horizontal(|ui| {
        ui.label(icon);
        ui.vertical(|ui| {
            ui.set_width(text_width);
            ui.add_space(4.0);
            let label = ui.add(Label::new(&notice.text).wrap().selectable(true));
            ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(accesskit::Live::Polite));
        });
        icon_button(ui, Icon::X, "Dismiss")
    });
    row.inner
}
