//! The rows of a census, and what an object's code means.

use std::collections::HashMap;

use eframe::egui::{Align2, Response, Role, Sense, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, vec2};
use petri_engine::{Pattern, Rule};

use super::state::UiState;
use super::style::accent;
use super::thumbnail::Thumbnail;
use petri_workbench::library::{ApgcodePrefix, ObjectKind};
use petri_workbench::words::{grouped, shortened};

const MOST_THUMBNAILS: usize = 2000;
pub const LONGEST_CODE_SHOWN: usize = 60;

pub struct ObjectRow<'a> {
    pub subject: Subject<'a>,
    pub count: u64,
    pub usage: RowUse,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Object {
        apgcode: &'a str,
        rule: Rule,
    },
    /// Something that has no apgcode. Its name must be the only one of its kind in the list.
    Cells {
        name: &'a str,
        pattern: &'a Pattern,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum RowUse {
    Label,
    Button,
    ChosenButton,
}

#[derive(Default)]
pub struct ObjectRows {
    /// By apgcode or name, and rule.
    thumbnails: HashMap<(String, Rule), Thumbnail>,
}

impl ObjectRows {
    /// A thumbnail, a name and a count.
    pub fn show(&mut self, ui: &mut Ui, state: &UiState, row: ObjectRow) -> Response {
        let sense = if row.usage == RowUse::Label { Sense::hover() } else { Sense::click() };
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 36.0), sense);
        let name = match row.subject {
            Subject::Object { apgcode, rule } => state.object_name(apgcode, rule).unwrap_or(apgcode),
            Subject::Cells { name, .. } => name,
        };
        let count = grouped(row.count);
        let is_chosen = row.usage == RowUse::ChosenButton;
        response.widget_info(|| match row.usage {
            RowUse::Label => WidgetInfo::labeled(Role::Label, true, format!("{count} {name}")),
            _ => WidgetInfo::selected(Role::Button, true, is_chosen, format!("{count} {name}")),
        });
        if ui.is_rect_visible(area) {
            let visuals = ui.style().interact_selectable(&response, is_chosen);
            if row.usage != RowUse::Label && (is_chosen || response.hovered() || response.has_focus()) {
                ui.painter().rect_filled(area, 7, visuals.weak_bg_fill);
            }
            let picture = Align2::LEFT_CENTER.align_size_within_rect(vec2(32.0, 32.0), area.shrink(2.0));
            self.thumbnail(row.subject, state.status.world.rule).paint(ui.painter(), picture, &state.palette());

            let font = TextStyle::Body.resolve(ui.style());
            let count_end = area.right_center() - vec2(8.0, 0.0);
            let count_area = ui.painter().text(count_end, Align2::RIGHT_CENTER, count, font, accent(ui));
            let name_area = area.with_min_x(area.left() + 42.0).with_max_x(count_area.left() - 6.0);
            let wrap = Some(TextWrapMode::Truncate);
            let text = WidgetText::from(name).into_galley(ui, wrap, name_area.width(), TextStyle::Body);
            let corner = Align2::LEFT_CENTER.align_size_within_rect(text.size(), name_area).min;
            ui.painter().galley(corner, text, visuals.text_color());
        }
        match row.subject {
            Subject::Object { apgcode, .. } => response.on_hover_ui(|ui| object_tooltip(ui, name, apgcode)),
            Subject::Cells { .. } => response,
        }
    }

    fn thumbnail(&mut self, subject: Subject, dish_rule: Rule) -> &Thumbnail {
        if self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.clear();
        }
        match subject {
            Subject::Object { apgcode, rule } => {
                let draw =
                    || Thumbnail::of(&petri_formats::apgcode::decode_under(apgcode, &rule).unwrap_or_default(), rule);
                self.thumbnails.entry((apgcode.into(), rule)).or_insert_with(draw)
            }
            Subject::Cells { name, pattern } => {
                self.thumbnails.entry((name.into(), dish_rule)).or_insert_with(|| Thumbnail::of(pattern, dish_rule))
            }
        }
    }
}

/// `name` is the apgcode itself for an object that the library does not know.
pub fn object_tooltip(ui: &mut Ui, name: &str, apgcode: &str) {
    ui.set_max_width(280.0);
    if name != apgcode {
        ui.strong(name);
    }
    ui.label(explain_apgcode(apgcode));
}

pub fn explain_apgcode(apgcode: &str) -> String {
    let object = match ApgcodePrefix::of(apgcode) {
        Some(ApgcodePrefix { kind: ObjectKind::StillLife, .. }) => "A still life".into(),
        Some(ApgcodePrefix { kind: ObjectKind::Oscillator, period }) => {
            format!("An oscillator of period {}", grouped(period))
        }
        Some(ApgcodePrefix { kind: ObjectKind::Spaceship, period }) => {
            format!("A spaceship of period {}", grouped(period))
        }
        None => "An object".into(),
    };
    if !petri_formats::apgcode::is_apgcode(apgcode) {
        return format!("{object}, too large for its cells to be spelt in a code.");
    }
    let code = shortened(apgcode, LONGEST_CODE_SHOWN);
    format!("{object}. Catalogues know it by this code for its cells (an apgcode): {code}")
}
