//! Colours, type and spacing.

use eframe::egui::{self, Color32, Context, CornerRadius, FontFamily, FontId, Stroke, TextStyle, Ui, vec2};
use eframe::epaint::text::{FontData, FontInsert, FontPriority, InsertFontFamily};
use petri_engine::{Pattern, Point};

use crate::render::{Colour, Palette, Theme};

pub fn colour([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const fn hex(colour: u32) -> Color32 {
    Color32::from_rgb((colour >> 16) as u8, (colour >> 8) as u8, colour as u8)
}

pub fn accent(ui: &Ui) -> Color32 {
    ui.visuals().hyperlink_color
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn install(ctx: &Context) {
    let family = InsertFontFamily { family: icon_font(1.0).family, priority: FontPriority::Highest };
    ctx.add_font(FontInsert::new("lucide", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES), vec![family]));
    ctx.all_styles_mut(|style| {
        let sizes =
            [(TextStyle::Body, 13.5), (TextStyle::Button, 13.5), (TextStyle::Small, 11.5), (TextStyle::Heading, 18.0)];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.interaction.selectable_labels = false;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
            (vec2(6.0, 6.0), vec2(9.0, 4.0), 24.0);
        spacing.window_margin = 14.into();
        paint(&mut style.visuals);
    });
}

fn paint(visuals: &mut egui::Visuals) {
    let [panel, well, button, hovered, line, weak, text, strong, accent, selected, error] = if visuals.dark_mode {
        [0x161C1F, 0x0E1315, 0x232C30, 0x2F3B40, 0x283236, 0x93A3A8, 0xD3DCDE, 0xFFFFFF, 0x45D19E, 0x1B473C, 0xFF9B85]
    } else {
        [0xF5F7F6, 0xFFFFFF, 0xE4E9E7, 0xD5DDDA, 0xD6DDDA, 0x56635F, 0x1D2825, 0x000000, 0x0A7556, 0xC6EBDD, 0xB3361B]
    }
    .map(hex);
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
        (panel, panel, well, button);
    (visuals.hyperlink_color, visuals.error_fg_color, visuals.weak_text_color) = (accent, error, Some(weak));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (selected, Stroke::new(1.0, accent));
    (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, hovered), true);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(10), CornerRadius::same(8));
    let widgets = &mut visuals.widgets;
    for (widget, fill, ink) in [
        (&mut widgets.noninteractive, panel, text),
        (&mut widgets.inactive, button, text),
        (&mut widgets.hovered, hovered, strong),
        (&mut widgets.active, hovered, strong),
        (&mut widgets.open, hovered, strong),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, ink);
        (widget.corner_radius, widget.expansion, widget.bg_stroke) = (CornerRadius::same(6), 0.0, Stroke::NONE);
    }
    // Empty boxes and rails have nothing else to show them by.
    [widgets.inactive.bg_fill, widgets.hovered.bg_fill] = [0.3, 0.45].map(|share| button.lerp_to_gamma(weak, share));
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, line);
    // This is also how keyboard focus shows.
    widgets.active.bg_stroke = Stroke::new(1.0, accent);
}

/// A glider in a round dish.
pub fn icon() -> egui::IconData {
    const CELL: u32 = 26;
    const SIDE: u32 = 5 * CELL;
    let (palette, glider) =
        (Palette::new(Theme::Dish, true), Pattern::from_picture(".o. ..o ooo").translated(Point::diagonal(1)));
    let pixel = |index: u32| {
        let (x, y, radius) = (index % SIDE, index / SIDE, SIDE as f32 / 2.0);
        let inside = radius - (x as f32 + 0.5 - radius).hypot(y as f32 + 0.5 - radius);
        let is_live = glider.contains(Point::new((x / CELL).into(), (y / CELL).into()));
        let cell = if is_live { palette.coverage(x % CELL, y % CELL, CELL) } else { 0.0 };
        let agar = colour(palette.empty).lerp_to_gamma(colour(palette.live), cell);
        let [red, green, blue, _] = agar.lerp_to_gamma(colour(palette.rim), (6.0 - inside).clamp(0.0, 1.0)).to_array();
        [red, green, blue, (255.0 * inside) as u8]
    };
    egui::IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
