//! The rows of a census, in the findings and in the search.

use std::collections::HashMap;

use eframe::egui::{Align2, Response, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};
use petri_engine::Rule;

use super::state::UiState;
use super::style::accent;
use super::thumbnail::Thumbnail;
use petri_workbench::words::grouped;

const MOST_THUMBNAILS: usize = 2000;

pub struct ObjectRow<'a> {
    pub apgcode: &'a str,
    pub rule: Rule,
    pub count: u64,
    pub is_chosen: bool,
}

#[derive(Default)]
pub struct ObjectRows {
    /// By apgcode.
    thumbnails: HashMap<String, Thumbnail>,
}

impl ObjectRows {
    /// A thumbnail, a name and a count.
    pub fn show(&mut self, ui: &mut Ui, state: &UiState, row: ObjectRow) -> Response {
        let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 36.0), Sense::click());
        let name = state.object_name(row.apgcode, row.rule).unwrap_or(row.apgcode);
        let count = grouped(row.count);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, row.is_chosen, format!("{count} {name}")));
        if ui.is_rect_visible(area) {
            let visuals = ui.style().interact_selectable(&response, row.is_chosen);
            if row.is_chosen || response.hovered() || response.has_focus() {
                ui.painter().rect_filled(area, 7, visuals.weak_bg_fill);
            }
            let picture = Align2::LEFT_CENTER.align_size_within_rect(vec2(32.0, 32.0), area.shrink(2.0));
            self.thumbnail(row.apgcode).paint(ui.painter(), picture, &state.palette());

            let font = TextStyle::Body.resolve(ui.style());
            let count_end = area.right_center() - vec2(8.0, 0.0);
            let count_area = ui.painter().text(count_end, Align2::RIGHT_CENTER, count, font.clone(), accent(ui));
            let clipped = ui.painter_at(area.with_max_x(count_area.left() - 6.0));
            clipped.text(area.left_center() + vec2(42.0, 0.0), Align2::LEFT_CENTER, name, font, visuals.text_color());
        }
        response.on_hover_text(row.apgcode)
    }

    fn thumbnail(&mut self, apgcode: &str) -> &Thumbnail {
        if self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.clear();
        }
        let draw = || Thumbnail::of(&petri_formats::apgcode::decode(apgcode).unwrap_or_default());
        self.thumbnails.entry(apgcode.into()).or_insert_with(draw)
    }
}
