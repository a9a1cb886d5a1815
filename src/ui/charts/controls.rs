//! The menus and the legend that go with a chart.

use eframe::egui::{Button, Color32, Popup, PopupCloseBehavior, Response, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::{ChartFormat, tint};
use crate::ui::widgets::icon_button;
use petri_workbench::chart::Ink;

const SWATCH_RADIUS: f32 = 4.5;

#[derive(Clone, Copy)]
pub struct Scales {
    pub has_log_time: bool,
    pub has_log_counts: bool,
}

pub fn scale_menu(ui: &mut Ui, scales: &mut Scales) {
    let is_stretched = scales.has_log_time || scales.has_log_counts;
    let button = ui.add(Button::new("Scale").selected(is_stretched).frame_when_inactive(is_stretched));
    let explain = |ui: &mut Ui, text: &str| ui.label(RichText::new(text).small().weak());
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.checkbox(&mut scales.has_log_time, "Stretch early generations");
        explain(ui, "Logarithmic time: 1, 10, 100 and 1,000 lie evenly.");
        ui.checkbox(&mut scales.has_log_counts, "Stretch small counts");
        explain(ui, "Logarithmic counts: every doubling is as tall.");
    });
}

#[derive(Clone, Copy)]
pub enum ExportChoice {
    Picture(ChartFormat),
    Table,
}

/// `table` says what the rows of the CSV are.
pub fn export_menu(ui: &mut Ui, name: &str, table: &str) -> Option<ExportChoice> {
    let items = [
        ("Picture (PNG)…", ExportChoice::Picture(ChartFormat::Png)),
        ("Drawing for any size (SVG)…", ExportChoice::Picture(ChartFormat::Svg)),
        (table, ExportChoice::Table),
    ];
    let mut chosen = None;
    Popup::menu(&icon_button(ui, Icon::Download, name)).show(|ui| {
        for (label, choice) in items {
            if ui.button(label).clicked() {
                chosen = Some(choice);
            }
        }
    });
    chosen
}

/// A dot of a line's colour.
pub fn swatch(ui: &mut Ui, ink: Ink) {
    let (_, rect) = ui.allocate_space(vec2(2.0 * SWATCH_RADIUS, 2.0 * SWATCH_RADIUS));
    ui.painter().circle_filled(rect.center(), SWATCH_RADIUS, tint(ink));
}

/// A line's name, after a dot of its colour.
pub fn legend_button(ui: &mut Ui, name: &str, ink: Ink) -> Response {
    let room_for_the_dot = RichText::new("o").color(Color32::TRANSPARENT);
    let button = ui.add(Button::new((room_for_the_dot, RichText::new(name).small())).frame_when_inactive(false));
    let centre = button.rect.left_center() + vec2(ui.spacing().button_padding.x + SWATCH_RADIUS - 1.0, 0.0);
    ui.painter().circle_filled(centre, SWATCH_RADIUS, tint(ink));
    button
}
