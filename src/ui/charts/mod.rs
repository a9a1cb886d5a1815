//! Charts in the window, and what the plot and the experiments share around theirs.

mod controls;
mod picture;
mod shapes;

use eframe::egui::{Color32, Rect, Response, Role, Sense, TextStyle, Ui};

use super::style::accent;
use super::widgets::named;
use petri_workbench::chart::{Chart, Ink, Lettering, Paper, Projection, Region};

pub use controls::{ExportChoice, Scales, export_menu, legend_button, scale_menu, swatch};
pub use picture::ChartFormat;
pub use shapes::tint;

#[derive(Clone, Copy, PartialEq)]
pub enum ChartKind {
    /// It has titles on its axes, and leaves a drag to scroll what it is in.
    Figure,
    /// It has no room for titles, and can be dragged along.
    Timeline,
}

pub struct ShownChart {
    /// Of the part within the axes.
    pub response: Response,
    pub projection: Projection,
}

/// The window's own.
pub fn paper(ui: &Ui) -> Paper {
    let ink = |colour: Color32| Ink::from([colour.r(), colour.g(), colour.b()]);
    let visuals = ui.visuals();
    Paper {
        is_dark: visuals.dark_mode,
        background: ink(visuals.panel_fill),
        grid: ink(visuals.widgets.noninteractive.bg_stroke.color),
        weak_text: ink(visuals.weak_text_color()),
        text: ink(visuals.text_color()),
        accent: ink(accent(ui)),
    }
}

/// `name` is what a screen reader calls it.
pub fn show(ui: &Ui, area: Rect, chart: &Chart, kind: ChartKind, name: &str) -> ShownChart {
    let painter = ui.painter_at(area.expand(2.0));
    let set_type = |words: &str, size| painter.layout_no_wrap(words.into(), shapes::font(size), Color32::PLACEHOLDER);
    let lettering = Lettering {
        paper: &paper(ui),
        size: TextStyle::Small.resolve(ui.style()).size,
        text_width: &|words, size| set_type(words, size).size().x,
        has_axis_titles: kind == ChartKind::Figure,
    };
    let region = Region { left: area.left(), top: area.top(), right: area.right(), bottom: area.bottom() };
    let mut figures = Vec::new();
    let projection = chart.lay_out(region, lettering, &mut figures);
    painter.extend(shapes::of(figures, &set_type));

    let Region { left, top, right, bottom } = projection.frame;
    let frame = Rect::from_x_y_ranges(left..=right, top..=bottom);
    let sense = if kind == ChartKind::Timeline { Sense::click_and_drag() } else { Sense::click() };
    let response = ui.interact(frame, ui.make_persistent_id(name), sense);
    ShownChart { response: named(response, Role::Figure, name), projection }
}
