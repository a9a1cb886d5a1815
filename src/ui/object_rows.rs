//! The rows of a census, in the findings and in the search.

use std::collections::HashMap;

use eframe::egui::{Align2, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::desk::Desk;
use super::style::accent;
use super::thumbnail::Thumbnail;
use crate::words::grouped;

/// Pictures of objects, by apgcode.
#[derive(Default)]
pub struct ObjectRows(HashMap<String, Thumbnail>);

impl ObjectRows {
    /// A thumbnail, a name and a count. Returns whether it was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        (apgcode, name): (&str, Option<&str>),
        count: u64,
        is_chosen: bool,
    ) -> bool {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 36.0), Sense::click());
        let (name, count) = (name.unwrap_or(apgcode), grouped(count));
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, format!("{count} {name}")));
        if ui.is_rect_visible(area) {
            if self.0.len() > 2000 {
                self.0.clear();
            }
            let visuals = ui.style().interact_selectable(&response, is_chosen);
            if is_chosen || response.hovered() || response.has_focus() {
                ui.painter().rect_filled(area, 7, visuals.weak_bg_fill);
            }
            let thumbnail = self
                .0
                .entry(apgcode.into())
                .or_insert_with(|| Thumbnail::of(&petri_formats::apgcode::decode(apgcode).unwrap_or_default()));
            thumbnail.paint(
                ui.painter(),
                Align2::LEFT_CENTER.align_size_within_rect(vec2(32.0, 32.0), area.shrink(2.0)),
                &desk.palette(),
            );
            let font = TextStyle::Body.resolve(ui.style());
            let figure = ui.painter().text(
                area.right_center() - vec2(8.0, 0.0),
                Align2::RIGHT_CENTER,
                count,
                font.clone(),
                accent(ui),
            );
            let room = ui.painter_at(area.with_max_x(figure.left() - 6.0));
            room.text(area.left_center() + vec2(42.0, 0.0), Align2::LEFT_CENTER, name, font, visuals.text_color());
        }
        response.on_hover_text(apgcode).clicked()
    }
}
