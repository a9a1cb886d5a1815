//! Messages that do not interrupt. Errors stay until they are dismissed; the rest fade.

use eframe::egui::{Align2, Area, Id, Label, Order, Rect, Ui, accesskit, vec2};
use lucide_icons::Icon;
use web_time::{Duration, Instant};

use super::style;
use super::widgets::{card, glyph, icon_button};
use crate::workbench::Notice;

const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices(Vec<(Notice, Option<Instant>)>);

impl Notices {
    pub fn add(&mut self, notice: Notice) {
        let reading_time = Duration::from_millis(2500 + 50 * notice.text.len() as u64);
        let expires = (!notice.is_error).then(|| Instant::now() + reading_time);
        self.0.retain(|(shown, _)| *shown != notice);
        self.0.push((notice, expires));
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(Notice { text: text.into(), is_error: false });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(Notice { text: text.into(), is_error: true });
    }

    pub fn check(&mut self, outcome: Result<(), String>) {
        outcome.err().into_iter().for_each(|text| self.warn(text));
    }

    pub fn show(&mut self, ui: &Ui, canvas: Rect) {
        let now = Instant::now();
        self.0.retain(|(_, expires)| expires.is_none_or(|expires| expires > now));
        if let Some(soonest) = self.0.iter().filter_map(|(_, expires)| *expires).min() {
            ui.ctx().request_repaint_after(soonest - now);
        } else if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("notices")).order(Order::Foreground).pivot(Align2::RIGHT_BOTTOM);
        area.fixed_pos(canvas.right_bottom() - vec2(10.0, 10.0)).show(ui.ctx(), |ui| {
            self.0.retain(|(Notice { text, is_error }, _)| {
                let row = |ui: &mut Ui| {
                    let (icon, tint) = if *is_error {
                        (Icon::TriangleAlert, ui.visuals().error_fg_color)
                    } else {
                        (Icon::Info, style::accent(ui))
                    };
                    ui.label(glyph(icon).color(tint));
                    ui.vertical(|ui| {
                        ui.set_width((canvas.width() - 110.0).clamp(120.0, 300.0));
                        ui.add_space(4.0);
                        let label = ui.add(Label::new(text).wrap().selectable(true));
                        ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(accesskit::Live::Polite));
                    });
                    !icon_button(ui, Icon::X, "Dismiss").clicked()
                };
                card(ui).show(ui, |ui| ui.horizontal(row).inner).inner
            });
        });
    }
}
