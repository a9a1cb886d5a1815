//! The legend of the shades that cells have in the theme.

use eframe::egui::{Label, Rect, RichText, Sense, TextStyle, Ui, Vec2, vec2};
use petri_workbench::render::{Colour, Palette, Shade, Theme, envelope_shade, shades};

use crate::ui::state::UiState;
use crate::ui::style::colour;

const SWATCH_SIDE: f32 = 18.0;
const SWATCH_GAP: f32 = 5.0;

/// Those of the cells, and of the envelope if it is shown.
pub fn show(ui: &mut Ui, state: &UiState) {
    let palette = state.palette();
    let mut listed = shades(state.status.world.rule, &palette);
    if state.shows_envelope && state.status.world.rule.last_state() == 1 {
        listed.push(envelope_shade(&palette));
    }
    list(ui, &listed, &palette);
}

pub fn list(ui: &mut Ui, shades: &[Shade], palette: &Palette) {
    row(ui, |ui| {
        for shade in shades {
            entry(ui, palette, shade.colour, &shade.meaning);
        }
    });
}

/// For entries, which wrap on to further lines.
pub fn row(ui: &mut Ui, entries: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = SWATCH_SIDE;
        ui.spacing_mut().item_spacing = vec2(10.0, 3.0);
        ui.horizontal_wrapped(entries);
    });
}

/// A cell on the dish, and what it means. Returns where the cell is.
pub fn entry(ui: &mut Ui, palette: &Palette, fill: Colour, meaning: &str) -> Rect {
    let font = TextStyle::Small.resolve(ui.style());
    let text_width = ui.painter().layout_no_wrap(meaning.into(), font, ui.visuals().text_color()).size().x;
    // One allocation, so that a line never breaks between the two.
    let (area, _) = ui.allocate_exact_size(vec2(SWATCH_SIDE + SWATCH_GAP + text_width, SWATCH_SIDE), Sense::hover());
    let swatch = Rect::from_min_size(area.min, Vec2::splat(SWATCH_SIDE));
    let corner_radius = if palette.theme() == Theme::Dish { SWATCH_SIDE } else { 0.0 };
    ui.painter().rect_filled(swatch, 3, colour(palette.empty));
    ui.painter().rect_filled(swatch.shrink(2.0), corner_radius, colour(fill));
    ui.place(area.with_min_x(swatch.right() + SWATCH_GAP), Label::new(RichText::new(meaning).small()).extend());
    swatch
}
