//! The lines of the table of objects. Where there is no room for columns, an object's figures go under its name.

use eframe::egui::{
    Align, Align2, Label, Layout, Rect, Response, RichText, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use petri_workbench::library::ObjectKind;
use petri_workbench::words::{explain_motion, grouped, shortened};

use super::object::FoundObject;
use crate::ui::object_rows::{LONGEST_CODE_SHOWN, object_tooltip};
use crate::ui::state::UiState;
use crate::ui::style::accent;
use crate::ui::widgets::{glyph, icon_button, named};

pub const ROW_HEIGHT: f32 = 34.0;
const TITLES_HEIGHT: f32 = 20.0;
const NARROWEST_WITH_COLUMNS: f32 = 420.0;
const PICTURE_WIDTH: f32 = 38.0;
const PERIOD_WIDTH: f32 = 44.0;
const SPEED_WIDTH: f32 = 58.0;
const COUNT_WIDTH: f32 = 76.0;
/// With room for the scroll bar.
const BUTTONS_WIDTH: f32 = 116.0;

const PERIOD_HINT: &str = "The generations after which it has the same shape again";
const SPEED_HINT: &str = "c is one cell a generation, so c/4 is one cell every 4 generations";
const COUNT_HINT: &str = "How many all the soups have left";

#[derive(Clone, Copy, PartialEq)]
pub enum ObjectAction {
    Open,
    Stamp,
    Copy,
    /// The first that left the object.
    OpenSoup,
}

/// The parts of a line.
struct Cells {
    picture: Rect,
    name: Rect,
    figures: Figures,
    buttons: Rect,
}

enum Figures {
    Columns { period: Rect, speed: Rect, count: Rect },
    UnderName(Rect),
}

impl Cells {
    fn of(line: Rect) -> Self {
        let (picture, rest) = line.split_left_right_at_x(line.left() + PICTURE_WIDTH);
        let (rest, buttons) = rest.split_left_right_at_x(rest.right() - BUTTONS_WIDTH);
        if line.width() < NARROWEST_WITH_COLUMNS {
            let (name, figures) = rest.split_top_bottom_at_fraction(0.55);
            return Self { picture, name, figures: Figures::UnderName(figures), buttons };
        }
        let (rest, count) = rest.split_left_right_at_x(rest.right() - COUNT_WIDTH);
        let (rest, speed) = rest.split_left_right_at_x(rest.right() - SPEED_WIDTH);
        let (name, period) = rest.split_left_right_at_x(rest.right() - PERIOD_WIDTH);
        Self { picture, name, figures: Figures::Columns { period, speed, count }, buttons }
    }
}

pub fn show_column_titles(ui: &mut Ui) {
    let (_, line) = ui.allocate_space(vec2(ui.available_width(), TITLES_HEIGHT));
    let cells = Cells::of(line);
    let title = |text| RichText::new(text).small().weak();
    match cells.figures {
        Figures::Columns { period, speed, count } => {
            write(ui, cells.name, Align::Min, title("Object"));
            write(ui, period, Align::Max, title("Period")).on_hover_text(PERIOD_HINT);
            write(ui, speed, Align::Max, title("Speed")).on_hover_text(SPEED_HINT);
            write(ui, count, Align::Max, title("Found")).on_hover_text(COUNT_HINT);
        }
        Figures::UnderName(_) => {
            write(ui, line, Align::Min, title("Under each name: how many, period (p) and speed"));
        }
    }
}

pub fn show_heading(ui: &mut Ui, kind: ObjectKind, objects: usize, is_open: bool) -> Response {
    let name = match kind {
        ObjectKind::Spaceship => "Spaceships",
        ObjectKind::Oscillator => "Oscillators",
        ObjectKind::StillLife => "Still lifes",
    };
    let title = format!("{name} ({})", grouped(objects));
    let (_, line) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(line, ui.scope_id().with(kind), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, name));
    let fill = ui.style().interact(&response).weak_bg_fill;
    ui.painter().rect_filled(line.shrink2(vec2(0.0, 4.0)), 6, fill);
    let (arrow, rest) = line.split_left_right_at_x(line.left() + PICTURE_WIDTH);
    let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    write(ui, arrow.shrink2(vec2(9.0, 0.0)), Align::Min, glyph(chevron).weak());
    write(ui, rest, Align::Min, RichText::new(title).strong());
    response
}

pub struct Row<'a> {
    pub name: &'a str,
    pub apgcode: &'a str,
    pub period: u64,
    pub count: u64,
    pub object: &'a FoundObject,
}

impl Row<'_> {
    pub fn show(&self, ui: &mut Ui, state: &UiState) -> Option<ObjectAction> {
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        // Rows change places during a search, and a click that began on one object must not end on another.
        let ui = &mut ui.new_child(UiBuilder::new().scope_id(ui.scope_id().with(self.apgcode)).max_rect(line));
        if ui.rect_contains_pointer(line) {
            ui.painter().rect_filled(line, 6, ui.visuals().faint_bg_color);
        }
        let cells = Cells::of(line);
        let picture = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(30.0), cells.picture.shrink(2.0));
        self.object.thumbnail.paint(ui.painter(), picture, &state.palette());
        let name = write(ui, cells.name, Align::Min, self.name.into());
        named(name, Role::Label, &self.spoken()).on_hover_ui(|ui| object_tooltip(ui, self.name, self.apgcode));
        self.show_figures(ui, &cells.figures);
        self.show_buttons(ui, cells.buttons)
    }

    /// The whole line, for a screen reader.
    fn spoken(&self) -> String {
        let speed = self.object.motion.map(|motion| format!(", speed {}", motion.speed())).unwrap_or_default();
        format!("{}: period {}{speed}, {} found", self.name, grouped(self.period), grouped(self.count))
    }

    fn show_figures(&self, ui: &mut Ui, figures: &Figures) {
        let speed = self.object.motion.map(|motion| motion.speed());
        let count = grouped(self.count);
        let with_speed = match *figures {
            Figures::Columns { period: period_area, speed: speed_area, count: count_area } => {
                write(ui, period_area, Align::Max, grouped(self.period).into()).on_hover_text(PERIOD_HINT);
                write(ui, count_area, Align::Max, RichText::new(count).color(accent(ui)));
                write(ui, speed_area, Align::Max, speed.unwrap_or_default().into())
            }
            Figures::UnderName(area) => {
                let parts = [Some(count), (self.period > 1).then(|| format!("p{}", self.period)), speed];
                let text = parts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
                write(ui, area, Align::Min, RichText::new(text).small().weak())
            }
        };
        if let Some(motion) = self.object.motion {
            with_speed.on_hover_text(explain_motion(motion));
        }
    }

    fn show_buttons(&self, ui: &mut Ui, area: Rect) -> Option<ObjectAction> {
        let layout = Layout::left_to_right(Align::Center);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(area.with_min_x(area.left() + 8.0)).layout(layout));
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 4.5;
        let name = shortened(self.name, LONGEST_CODE_SHOWN);
        let buttons = [
            (ObjectAction::Open, Icon::SquareArrowOutUpRight, format!("Open {name}")),
            (ObjectAction::Stamp, Icon::Stamp, format!("Stamp {name}")),
            (ObjectAction::Copy, Icon::Copy, format!("Copy {name}")),
            (ObjectAction::OpenSoup, Icon::Dices, format!("Open a soup that leaves {name}")),
        ];
        let mut chosen = None;
        for (action, icon, label) in buttons {
            let is_possible = action == ObjectAction::OpenSoup || self.object.has_cells();
            let button = ui.add_enabled_ui(is_possible, |ui| icon_button(ui, icon, &label)).inner;
            if button.gained_focus() {
                ui.scroll_to_rect(area.expand2(vec2(0.0, ROW_HEIGHT)), None);
            }
            if button.on_disabled_hover_text("Its cells are too many to keep. Open its soup instead.").clicked() {
                chosen = Some(action);
            }
        }
        chosen
    }
}

/// At one side of an area. What does not fit ends in an ellipsis.
fn write(ui: &mut Ui, area: Rect, side: Align, text: RichText) -> Response {
    let layout =
        if side == Align::Max { Layout::right_to_left(Align::Center) } else { Layout::left_to_right(Align::Center) };
    let label = Label::new(text).truncate().show_tooltip_when_elided(false);
    ui.new_child(UiBuilder::new().max_rect(area).layout(layout)).add(label)
}
