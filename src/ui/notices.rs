//! Messages that do not interrupt. A problem stays for as long as it is true, and the rest fade.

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
    /// By when it can have been read.
    read_by: Instant,
    /// Whether it stays beyond that.
    is_current: bool,
}

impl ShownNotice {
    /// Notices that matter less make way first.
    fn is_lasting(&self) -> bool {
        self.notice.problem.is_some_and(|topic| topic != Topic::Attempt)
    }
}

#[derive(Default)]
pub struct Notices {
    /// Oldest first.
    shown: Vec<ShownNotice>,
}

impl Notices {
    pub fn add(&mut self, notice: Notice) {
        self.shown.retain(|shown| shown.notice != notice);
        if self.shown.len() == MOST_SHOWN {
            let least_missed = self.shown.iter().position(|shown| !shown.is_lasting());
            self.shown.remove(least_missed.unwrap_or(0));
        }
        let reading_time = Duration::from_millis(2500 + 50 * notice.text.len() as u64);
        self.shown.push(ShownNotice {
            is_current: notice.problem.is_some(),
            read_by: Instant::now() + reading_time,
            notice,
        });
    }

    pub fn tell(&mut self, text: impl Display) {
        self.add(Notice::information(text));
    }

    /// For something that the user tried, and that did not happen.
    pub fn warn(&mut self, error: impl Display) {
        self.add(Notice::problem(Topic::Attempt, error));
    }

    /// The cause of this kind of problem has gone.
    pub fn resolve(&mut self, topic: Topic) {
        self.shown.retain(|shown| shown.notice.problem != Some(topic));
    }

    /// The user has gone on to something else, so what they tried before stays only until it can have been read.
    pub fn outdate_attempts(&mut self) {
        for shown in &mut self.shown {
            shown.is_current &= shown.notice.problem != Some(Topic::Attempt);
        }
    }

    fn drop_outdated(&mut self, now: Instant) {
        self.shown.retain(|shown| shown.is_current || shown.read_by > now);
    }

    pub fn show(&mut self, ui: &Ui, canvas: Rect) {
        let now = Instant::now();
        self.drop_outdated(now);
        if self.shown.is_empty() {
            return;
        }
        if let Some(soonest) = self.shown.iter().filter(|shown| !shown.is_current).map(|shown| shown.read_by).min() {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn texts_after(notices: &mut Notices, seconds: u64) -> Vec<&str> {
        notices.drop_outdated(Instant::now() + Duration::from_secs(seconds));
        notices.shown.iter().map(|shown| shown.notice.text.as_str()).collect()
    }

    #[test]
    fn a_problem_stays_until_its_cause_has_gone_and_it_can_have_been_read() {
        let mut notices = Notices::default();
        notices.add(Notice::problem(Topic::Autosave, "full"));
        for text in ["one", "two", "three"] {
            notices.tell(text);
        }
        notices.warn("refused");
        assert_eq!(texts_after(&mut notices, 600), ["full", "refused"]);

        notices.outdate_attempts();
        assert_eq!(texts_after(&mut notices, 0), ["full", "refused"]);
        assert_eq!(texts_after(&mut notices, 600), ["full"]);
        notices.resolve(Topic::Autosave);
        assert!(texts_after(&mut notices, 0).is_empty());
    }
}
