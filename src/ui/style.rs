//! Colours, type and spacing.

use eframe::egui::{self, Color32, Context, CornerRadius, FontFamily, FontId, Stroke, TextStyle, Ui, vec2};
use eframe::epaint::text::{FontData, FontInsert, FontPriority, InsertFontFamily};
use petri_engine::{Pattern, Point};

use super::preferences::Preferences;
use petri_workbench::render::{Colour, Palette, Theme};

/// The icons that are named in this folder, which `build.rs` gathers.
const ICON_FONT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/icons.ttf"));
const INTERFACE_SCALES: [f32; 8] = [0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0];

struct Scheme {
    panel: Color32,
    /// Behind text fields.
    well: Color32,
    button: Color32,
    hovered: Color32,
    line: Color32,
    weak: Color32,
    text: Color32,
    strong: Color32,
    accent: Color32,
    selected: Color32,
    error: Color32,
}

const DARK: Scheme = Scheme {
    panel: hex(0x161C1F),
    well: hex(0x0E1315),
    button: hex(0x232C30),
    hovered: hex(0x2F3B40),
    line: hex(0x283236),
    weak: hex(0xAEBCC0),
    text: hex(0xDFE6E8),
    strong: hex(0xFFFFFF),
    accent: hex(0x45D19E),
    selected: hex(0x1B473C),
    error: hex(0xFF9B85),
};

const LIGHT: Scheme = Scheme {
    panel: hex(0xF5F7F6),
    well: hex(0xFFFFFF),
    button: hex(0xE4E9E7),
    hovered: hex(0xD5DDDA),
    line: hex(0xD6DDDA),
    weak: hex(0x404C49),
    text: hex(0x161F1D),
    strong: hex(0x000000),
    accent: hex(0x07664A),
    selected: hex(0xC6EBDD),
    error: hex(0xA62F16),
};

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
    ctx.add_font(FontInsert::new("lucide", FontData::from_static(ICON_FONT), vec![family]));
    ctx.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(13.5));
        style.text_styles.insert(TextStyle::Button, FontId::proportional(13.5));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.5));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(18.0));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.window_margin = 14.into();
        let scheme = if style.visuals.dark_mode { &DARK } else { &LIGHT };
        set_visuals(&mut style.visuals, scheme);
    });
}

fn set_visuals(visuals: &mut egui::Visuals, scheme: &Scheme) {
    visuals.panel_fill = scheme.panel;
    visuals.window_fill = scheme.panel;
    visuals.extreme_bg_color = scheme.well;
    visuals.faint_bg_color = scheme.button;
    visuals.hyperlink_color = scheme.accent;
    visuals.error_fg_color = scheme.error;
    visuals.weak_text_color = Some(scheme.weak);
    visuals.selection.bg_fill = scheme.selected;
    visuals.selection.stroke = Stroke::new(1.0, scheme.accent);
    visuals.window_stroke = Stroke::new(1.0, scheme.hovered);
    visuals.slider_trailing_fill = true;
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);

    let widgets = &mut visuals.widgets;
    set_widget(&mut widgets.noninteractive, scheme.panel, scheme.text);
    set_widget(&mut widgets.inactive, scheme.button, scheme.text);
    set_widget(&mut widgets.hovered, scheme.hovered, scheme.strong);
    set_widget(&mut widgets.active, scheme.hovered, scheme.strong);
    set_widget(&mut widgets.open, scheme.hovered, scheme.strong);
    // Empty boxes and rails have nothing else to show them by.
    widgets.inactive.bg_fill = scheme.button.lerp_to_gamma(scheme.weak, 0.3);
    widgets.hovered.bg_fill = scheme.button.lerp_to_gamma(scheme.weak, 0.45);
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, scheme.line);
    // This is also how keyboard focus shows.
    widgets.active.bg_stroke = Stroke::new(1.0, scheme.accent);
}

fn set_widget(widget: &mut egui::style::WidgetVisuals, fill: Color32, ink: Color32) {
    widget.bg_fill = fill;
    widget.weak_bg_fill = fill;
    widget.fg_stroke.color = ink;
    widget.corner_radius = CornerRadius::same(6);
    widget.expansion = 0.0;
    widget.bg_stroke = Stroke::NONE;
}

/// A glider in a round dish.
pub fn icon() -> egui::IconData {
    const CELL: u32 = 26;
    const SIDE: u32 = 5 * CELL;
    const RADIUS: f32 = SIDE as f32 / 2.0;
    let palette = Palette::new(Theme::Dish, true);
    let glider = Pattern::from_picture(".o. ..o ooo").translated(Point::diagonal(1));
    let mut rgba = Vec::new();
    for y in 0..SIDE {
        for x in 0..SIDE {
            let from_edge = RADIUS - (x as f32 + 0.5 - RADIUS).hypot(y as f32 + 0.5 - RADIUS);
            let is_live = glider.contains(Point::new((x / CELL).into(), (y / CELL).into()));
            let coverage = if is_live { palette.coverage(x % CELL, y % CELL, CELL) } else { 0.0 };
            let agar = colour(palette.empty).lerp_to_gamma(colour(palette.live), coverage);
            let pixel = agar.lerp_to_gamma(colour(palette.rim), (6.0 - from_edge).clamp(0.0, 1.0));
            rgba.extend([pixel.r(), pixel.g(), pixel.b(), (255.0 * from_edge) as u8]);
        }
    }
    egui::IconData { rgba, width: SIDE, height: SIDE }
}

pub enum InterfaceSize {
    Smaller,
    Usual,
    Larger,
}

pub fn resize_interface(size: InterfaceSize, preferences: &mut Preferences) {
    let present = preferences.interface_scale;
    let scale = match size {
        InterfaceSize::Smaller => INTERFACE_SCALES.into_iter().rfind(|&scale| scale < present),
        InterfaceSize::Usual => Some(1.0),
        InterfaceSize::Larger => INTERFACE_SCALES.into_iter().find(|&scale| scale > present),
    };
    preferences.interface_scale = scale.unwrap_or(present);
}

/// Keeps the setting and egui's zoom alike, whichever has changed: egui has keys of its own for it.
pub fn apply_interface_scale(ctx: &Context, preferences: &mut Preferences) {
    let id = egui::Id::unique("interface scale");
    let is_applied = ctx.data(|data| data.get_temp(id)) == Some(preferences.interface_scale);
    let wanted = if is_applied { ctx.zoom_factor() } else { preferences.interface_scale };
    let [smallest, .., largest] = INTERFACE_SCALES;
    preferences.interface_scale = wanted.clamp(smallest, largest);
    ctx.set_zoom_factor(preferences.interface_scale);
    ctx.data_mut(|data| data.insert_temp(id, preferences.interface_scale));
}
