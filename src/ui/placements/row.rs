//! One outcome: its picture and its words.

use eframe::egui::{Color32, Id, Rect, Response, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};
use petri_analysis::placement::Placement;
use petri_engine::{Pattern, Rule};
use petri_workbench::render::{Lattice, Palette};
use petri_workbench::words::placement::{EffectText, Wording, describe_validity};

use crate::ui::state::UiState;
use crate::ui::thumbnail::Thumbnail;

const PICTURE_SIDE: f32 = 56.0;
const PADDING: f32 = 5.0;
const GAP: f32 = 9.0;

pub struct Row {
    /// Where the part would go.
    pub cells: Pattern,
    /// It goes with the outcome, so that a click cannot land on another that has just been put in its place.
    id: Id,
    text: EffectText,
    caveat: Option<String>,
    thumbnail: Thumbnail,
}

impl Row {
    pub fn new(placement: &Placement, part_name: &str, rule: Rule, state: &UiState) -> Self {
        let wording = Wording {
            part_name,
            object_name: &|apgcode| state.object_name(apgcode, rule).map(String::from),
            drawn: &|distance| Lattice::of(rule).drawn(distance),
        };
        Self {
            cells: placement.cells.clone(),
            id: Id::unique(&placement.effect),
            text: wording.describe(&placement.effect),
            caveat: describe_validity(placement.validity),
            thumbnail: Thumbnail::of(&placement.picture, rule),
        }
    }

    pub fn show(&self, ui: &mut Ui, palette: &Palette) -> Response {
        let text_width = ui.available_width() - PICTURE_SIDE - GAP - 2.0 * PADDING;
        let visuals = ui.visuals();
        let paragraphs = [
            (self.text.headline.as_str(), TextStyle::Body, visuals.strong_text_color()),
            (self.text.detail.as_str(), TextStyle::Small, visuals.text_color()),
            (self.caveat.as_deref().unwrap_or_default(), TextStyle::Small, visuals.weak_text_color()),
        ];
        let mut galleys = Vec::new();
        for (text, style, colour) in paragraphs.into_iter().filter(|(text, ..)| !text.is_empty()) {
            galleys.push(ui.painter().layout(text.into(), style.resolve(ui.style()), colour, text_width));
        }
        let text_height: f32 = galleys.iter().map(|galley| galley.size().y).sum();
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), text_height.max(PICTURE_SIDE) + 2.0 * PADDING));
        let response = ui.interact(area, self.id, Sense::click());
        response.widget_info(|| {
            let texts: Vec<_> = galleys.iter().map(|galley| galley.text()).collect();
            WidgetInfo::labeled(Role::Button, true, format!("{}. {}", texts[0], texts[1..].join(" ")).trim_end())
        });
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if ui.is_rect_visible(area) {
            if response.hovered() || response.has_focus() {
                ui.painter().rect_filled(area, 9, ui.style().interact(&response).weak_bg_fill);
            }
            let picture = Rect::from_min_size(area.min + vec2(PADDING, PADDING), vec2(PICTURE_SIDE, PICTURE_SIDE));
            self.thumbnail.paint(ui.painter(), picture, palette);
            let mut corner = area.left_center() + vec2(PADDING + PICTURE_SIDE + GAP, -text_height / 2.0);
            for galley in galleys {
                let height = galley.size().y;
                ui.painter().galley(corner, galley, Color32::PLACEHOLDER);
                corner.y += height;
            }
        }
        response
    }
}
