//! The lines of the library: headings, and shapes to arm with a click, drag to the canvas or open alone.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, Color32, Id, Pos2, Rect, Response, Role, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::outline::Heading;
use super::pictures::Pictures;
use crate::ui::actions::Action;
use crate::ui::canvas::DraggedShape;
use crate::ui::state::UiState;
use crate::ui::style::{accent, icon_font};
use crate::ui::widgets::named;
use petri_workbench::library::Shape;
use petri_workbench::protocol::DishRequest;
use petri_workbench::words::grouped;

pub const SHAPE_HEIGHT: f32 = 56.0;
pub const HEADING_HEIGHT: f32 = 28.0;
/// What the two small buttons take from the name's line.
const BUTTONS_WIDTH: f32 = 46.0;

pub fn show_heading(ui: &Ui, id: Id, area: Rect, heading: &Heading) -> Response {
    let response = ui.interact(area, id, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, heading.is_open, &heading.name));
    scroll_to_focus(&response);
    highlight_if_pointed_at(ui, &response);

    let painter = ui.painter();
    let weak = ui.visuals().weak_text_color();
    let strong = ui.visuals().strong_text_color();
    let body = TextStyle::Body.resolve(ui.style());
    let small = TextStyle::Small.resolve(ui.style());
    let chevron = if heading.is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    let count = grouped(heading.shape_count);
    painter.text(area.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER, chevron.unicode(), icon_font(14.0), weak);
    painter.text(area.left_center() + vec2(22.0, 0.0), Align2::LEFT_CENTER, &heading.name, body, strong);
    painter.text(area.right_center() - vec2(12.0, 0.0), Align2::RIGHT_CENTER, count, small, weak);
    response
}

pub fn show_shape(
    ui: &Ui,
    id: Id,
    area: Rect,
    shape: &Shape,
    pictures: &mut Pictures,
    state: &mut UiState,
) -> Response {
    // On a touch screen, dragging scrolls the list.
    let has_touch_screen = ui.input(|input| input.has_touch_screen());
    let sense = if has_touch_screen { Sense::click() } else { Sense::click_and_drag() };
    let response = named(ui.interact(area, id, sense), Role::Button, &shape.name);
    scroll_to_focus(&response);
    let is_armed = state.status.stamp.as_ref().is_some_and(|stamp| stamp.name == shape.name);
    if is_armed {
        fill(ui, area, ui.visuals().selection.bg_fill);
    } else {
        highlight_if_pointed_at(ui, &response);
    }

    let is_hovered = response.contains_pointer();
    let picture = Rect::from_min_size(area.min + vec2(5.0, 6.0), vec2(44.0, 44.0));
    let memory_bytes = state.background.memory_bytes();
    let thumbnail = if is_hovered { pictures.animated(ui.ctx(), shape, memory_bytes) } else { pictures.still(shape) };
    thumbnail.paint(ui.painter(), picture, &state.palette());

    let is_favourite = state.preferences.favourites.iter().any(|key| shape.has_key(key));
    let shows_buttons = is_hovered || has_touch_screen;
    let text_area = area.with_min_x(picture.right() + 9.0).with_max_x(area.right() - 5.0);
    let reserved = if shows_buttons || is_favourite { BUTTONS_WIDTH } else { 0.0 };
    write_name_and_description(ui, shape, text_area, reserved);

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
        is_lit: is_favourite,
    };
    let is_opened = open_button.show(ui, id).clicked();
    if star.show(ui, id).clicked() {
        if is_favourite {
            state.preferences.favourites.retain(|key| !shape.has_key(key));
        } else {
            state.preferences.favourites.push(shape.key());
        }
    }
    response.dnd_set_drag_payload(DraggedShape);
    if is_opened {
        use_shape(shape, DishRequest::Open(shape.into()), state);
    } else if response.clicked() || response.drag_started() {
        use_shape(shape, DishRequest::Arm(shape.into()), state);
    }
    response
}

fn use_shape(shape: &Shape, request: DishRequest, state: &mut UiState) {
    state.send(request);
    state.preferences.note_shape(shape.key());
    state.queue(Action::CloseDrawer);
}

pub fn shape_tooltip(ui: &mut Ui, shape: &Shape) {
    ui.set_max_width(280.0);
    ui.strong(&shape.name);
    for line in [&shape.description, &shape.facts()] {
        if !line.is_empty() {
            ui.label(line);
        }
    }
    if !shape.other_names.is_empty() {
        ui.label(format!("Also: {}", shape.other_names.join(", ")));
    }
}

/// The name leaves `reserved` points free at its right.
fn write_name_and_description(ui: &Ui, shape: &Shape, area: Rect, reserved: f32) {
    let write = |text: &str, style: TextStyle, top: f32, wrap: TextWrapping, ink: Color32| {
        let mut job = LayoutJob::simple_singleline(text.into(), style.resolve(ui.style()), ink);
        job.wrap = wrap;
        ui.painter().galley(area.min + vec2(0.0, top), ui.painter().layout_job(job), ink);
    };
    let one_line = TextWrapping { max_width: area.width() - reserved, max_rows: 1, ..TextWrapping::default() };
    let two_lines = TextWrapping { max_width: area.width(), max_rows: 2, ..TextWrapping::default() };
    write(&shape.name, TextStyle::Body, 5.0, one_line, ui.visuals().strong_text_color());
    write(&shape.description, TextStyle::Small, 23.0, two_lines, ui.visuals().weak_text_color());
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
