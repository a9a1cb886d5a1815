//! The lines of the library: headings, and shapes to arm with a click, drag to the canvas or open alone.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Color32, Id, Pos2, Rect, Response, Role, Sense, TextFormat, TextStyle, Ui, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;
use petri_analysis::Motion;
use petri_engine::Point;

use super::outline::Heading;
use super::pictures::Pictures;
use crate::ui::canvas::DraggedShape;
use crate::ui::state::UiState;
use crate::ui::style::{accent, icon_font};
use crate::ui::widgets::named;
use petri_workbench::library::Shape;
use petri_workbench::words::{counted, explain_motion, grouped, printable};

pub const SHAPE_HEIGHT: f32 = 56.0;
pub const HEADING_HEIGHT: f32 = 28.0;
/// What the two small buttons take from the name's line.
const BUTTONS_WIDTH: f32 = 46.0;
const SEPARATOR: &str = " · ";

/// A shape, with what its line shows beside it.
pub struct ShapeRow<'a> {
    pub shape: &'a Shape,
    /// Its rule, if the dish has another.
    pub other_rule: Option<&'a str>,
    /// The folder that it is in, where the list does not show that.
    pub folder: Option<&'a str>,
    pub is_favourite: bool,
    pub is_armed: bool,
    /// Whether the keys for the next and previous file go on from it.
    pub is_current: bool,
}

#[derive(Clone, Copy)]
pub enum ShapeAction {
    Arm,
    Open,
    ToggleFavourite,
}

pub fn show_heading(ui: &Ui, id: Id, area: Rect, heading: &Heading) -> Response {
    let response = ui.interact(area, id, Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, heading.is_open, &heading.section.name));
    scroll_to_focus(&response);
    highlight_if_pointed_at(ui, &response);

    let painter = ui.painter();
    let weak = ui.visuals().weak_text_color();
    let strong = ui.visuals().strong_text_color();
    let small = TextStyle::Small.resolve(ui.style());
    let chevron = if heading.is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    let count = grouped(heading.section.shape_count());
    painter.text(area.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER, chevron.unicode(), icon_font(14.0), weak);
    let count_area = painter.text(area.right_center() - vec2(12.0, 0.0), Align2::RIGHT_CENTER, count, small, weak);
    let name_area = area.with_min_x(area.left() + 22.0).with_max_x(count_area.left() - 6.0);
    write(ui, text(ui, &heading.section.name, TextStyle::Body, strong), name_area.translate(vec2(0.0, 6.0)), 1);
    response
}

impl ShapeRow<'_> {
    pub fn show(
        &self,
        ui: &Ui,
        id: Id,
        area: Rect,
        pictures: &mut Pictures,
        state: &UiState,
    ) -> (Response, Option<ShapeAction>) {
        let shape = self.shape;
        // On a touch screen, dragging scrolls the list.
        let has_touch_screen = ui.input(|input| input.has_touch_screen());
        let sense = if has_touch_screen { Sense::click() } else { Sense::click_and_drag() };
        let response = named(ui.interact(area, id, sense), Role::Button, &shape.name);
        scroll_to_focus(&response);
        self.paint_background(ui, &response);

        let is_hovered = response.contains_pointer();
        let picture = Rect::from_min_size(area.min + vec2(5.0, 6.0), vec2(44.0, 44.0));
        let memory_bytes = state.background.memory_bytes();
        let thumbnail =
            if is_hovered { pictures.animated(ui.ctx(), shape, memory_bytes) } else { pictures.still(shape) };
        thumbnail.paint(ui.painter(), picture, &state.palette());

        let shows_buttons = is_hovered || has_touch_screen;
        let text_area = area.with_min_x(picture.right() + 9.0).with_max_x(area.right() - 5.0);
        let reserved = if shows_buttons || self.is_favourite { BUTTONS_WIDTH } else { 0.0 };
        self.write_text(ui, id, text_area, reserved);

        let open_button = SmallButton {
            centre: pos2(area.right() - 44.0, area.top() + 14.0),
            icon: Icon::SquareArrowOutUpRight,
            name: format!("Open {} alone", shape.name),
            is_shown: shows_buttons,
            is_lit: false,
        };
        let star = SmallButton {
            centre: pos2(area.right() - 20.0, area.top() + 14.0),
            icon: Icon::Star,
            name: format!("Favourite {}", shape.name),
            is_shown: shows_buttons,
            is_lit: self.is_favourite,
        };
        let is_opened = open_button.show(ui, id).clicked();
        let is_starred = star.show(ui, id).clicked();
        response.dnd_set_drag_payload(DraggedShape);
        let action = if is_opened {
            Some(ShapeAction::Open)
        } else if is_starred {
            Some(ShapeAction::ToggleFavourite)
        } else if response.clicked() || response.drag_started() {
            Some(ShapeAction::Arm)
        } else {
            None
        };
        (response, action)
    }

    fn paint_background(&self, ui: &Ui, response: &Response) {
        if self.is_armed {
            fill(ui, response.rect, ui.visuals().selection.bg_fill);
        } else if self.is_current {
            fill(ui, response.rect, ui.visuals().faint_bg_color);
            let bar = response.rect.shrink2(vec2(0.0, 14.0)).with_max_x(response.rect.left() + 2.5);
            ui.painter().rect_filled(bar, 1, accent(ui));
        } else {
            highlight_if_pointed_at(ui, response);
        }
    }

    /// The name leaves `reserved` points free at its right.
    fn write_text(&self, ui: &Ui, id: Id, area: Rect, reserved: f32) {
        let below = |points| area.with_min_y(area.top() + points);
        let name = text(ui, &self.shape.name, TextStyle::Body, ui.visuals().strong_text_color());
        write(ui, name, below(5.0).with_max_x(area.right() - reserved), 1);

        let description = text(ui, &self.shape.description, TextStyle::Small, ui.visuals().weak_text_color());
        let footnote = self.footnote(ui);
        if footnote.is_empty() {
            return write(ui, description, below(23.0), 2);
        }
        let footnote_area = below(if description.is_empty() { 23.0 } else { 37.0 });
        named(ui.interact(footnote_area, id.with("footnote"), Sense::hover()), Role::Label, &footnote.text);
        write(ui, description, below(23.0), 1);
        write(ui, footnote, footnote_area, 1);
    }

    /// What matters when choosing it: another rule, its repeat time, and where it is from.
    fn footnote(&self, ui: &Ui) -> LayoutJob {
        let plain = ui.visuals().text_color();
        let parts = [
            (self.other_rule.map(|rule| format!("Rule {rule}")), accent(ui)),
            (self.shape.repeat_time.map(|time| format!("Repeat time {}", grouped(time))), plain),
            (self.folder.map(|folder| format!("In {folder}")), plain),
        ];
        let format = |ink| TextFormat::simple(TextStyle::Small.resolve(ui.style()), ink);
        let mut footnote = LayoutJob::default();
        for (part, ink) in parts {
            let Some(part) = part else { continue };
            if !footnote.is_empty() {
                footnote.append(SEPARATOR, 0.0, format(plain));
            }
            footnote.append(&printable(&part), 0.0, format(ink));
        }
        footnote
    }

    pub fn tooltip(&self, ui: &mut Ui) {
        let shape = self.shape;
        ui.set_max_width(280.0);
        ui.strong(&shape.name);
        for line in [&shape.description, &shape.facts()] {
            if !line.is_empty() {
                ui.label(line);
            }
        }
        if let Some(motion) = shape.motion() {
            ui.label(explain_speed(motion));
        }
        if let Some(time) = shape.repeat_time {
            ui.label(format!("Gliders may follow each other into it as closely as {}.", counted(time, "generation")));
        }
        if !shape.other_names.is_empty() {
            ui.label(format!("Also: {}", shape.other_names.join(", ")));
        }
        if self.other_rule.is_some() {
            ui.label(format!("Its rule is {}, and the dish has another.", shape.rule));
        }
    }
}

/// A stated speed does not say which way an oblique spaceship leans.
fn explain_speed(motion: Motion) -> String {
    let Point { x: long, y: short } = motion.shift;
    if short == 0 || short == long {
        return explain_motion(motion);
    }
    format!("Moves {long} cells ahead and {short} to the side every {}", counted(motion.period, "generation"))
}

fn text(ui: &Ui, text: &str, style: TextStyle, ink: Color32) -> LayoutJob {
    LayoutJob::simple_singleline(printable(text), style.resolve(ui.style()), ink)
}

/// From the top left of the area. What does not fit ends in an ellipsis.
fn write(ui: &Ui, mut text: LayoutJob, area: Rect, max_rows: usize) {
    text.wrap = TextWrapping { max_width: area.width(), max_rows, break_anywhere: max_rows == 1, ..Default::default() };
    ui.painter().galley(area.min, ui.painter().layout_job(text), ui.visuals().text_color());
}

/// It is there for the keyboard and screen readers even while it is not shown.
struct SmallButton {
    centre: Pos2,
    icon: Icon,
    name: String,
    is_shown: bool,
    is_lit: bool,
}

impl SmallButton {
    fn show(self, ui: &Ui, row: Id) -> Response {
        let area = Rect::from_center_size(self.centre, vec2(24.0, 24.0));
        let response = named(ui.interact(area, row.with(&self.name), Sense::click()), Role::Button, &self.name);
        let stands_out = self.is_lit || response.has_focus();
        if self.is_shown || stands_out {
            let ink = if stands_out || response.hovered() { accent(ui) } else { ui.visuals().weak_text_color() };
            ui.painter().text(area.center(), Align2::CENTER_CENTER, self.icon.unicode(), icon_font(14.0), ink);
        }
        response.on_hover_text(self.name)
    }
}

fn scroll_to_focus(response: &Response) {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}

fn highlight_if_pointed_at(ui: &Ui, response: &Response) {
    if response.contains_pointer() || response.has_focus() {
        fill(ui, response.rect, ui.visuals().faint_bg_color);
    }
}

fn fill(ui: &Ui, area: Rect, colour: Color32) {
    ui.painter().rect_filled(area.shrink2(vec2(0.0, 1.0)), 8, colour);
}
