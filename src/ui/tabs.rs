//! The strip of open dishes, and what the window remembers for each.

use std::collections::HashSet;

use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{
    Button, Frame, Id, Margin, Panel, Popup, Response, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, UiBuilder,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;
use petri_workbench::protocol::{DishRequest, TabId, TabList, TabRequest, TabStatus};

use super::command::Command;
use super::state::UiState;
use super::style;
use super::widgets::{glyph, icon_button, named};

const NARROWEST_TAB: f32 = 124.0;
const WIDEST_TAB: f32 = 190.0;
const CLOSE_BUTTON_WIDTH: f32 = 22.0;
const ICON_BUTTON_WIDTH: f32 = 40.0;
const GAP: f32 = 4.0;

/// The window's own settings that go with a tab.
#[derive(Default)]
pub struct TabSettings {
    tab: Option<TabId>,
    /// The other tabs in which Follow was left on.
    following: HashSet<TabId>,
}

impl TabSettings {
    /// The tab that the camera belongs to, once the workbench has said.
    pub fn tab(&self) -> Option<TabId> {
        self.tab
    }

    pub fn turn_to(&mut self, tab: TabId, state: &mut UiState) {
        let Some(left) = self.tab.replace(tab) else { return };
        if state.follows {
            self.following.insert(left);
        }
        state.follows = self.following.remove(&tab);
    }
}

pub fn has_several(state: &UiState) -> bool {
    state.status.tabs.all.len() > 1
}

pub fn show(ui: &mut Ui, state: &mut UiState) {
    if !has_several(state) {
        return;
    }
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(6, 4));
    Panel::top("tabs").resizable(false).frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            row(ui, state);
            if icon_button(ui, Icon::Plus, Command::NewTab.label()).clicked() {
                state.run(Command::NewTab);
            }
        });
    });
}

/// The tabs narrow as they grow in number, and then scroll and are listed in a menu too.
fn row(ui: &mut Ui, state: &mut UiState) {
    let tabs = state.status.tabs.clone();
    let mut room = ui.available_width() - ICON_BUTTON_WIDTH;
    let share = (room / tabs.all.len() as f32 - GAP).floor();
    let width = share.clamp(NARROWEST_TAB, WIDEST_TAB);
    if share < NARROWEST_TAB {
        room -= ICON_BUTTON_WIDTH;
        list_menu(ui, &tabs, state);
    }
    let last_shown =
        ui.data_mut(|data| data.get_temp_mut_or_default::<Option<TabId>>(Id::unique("shown tab")).replace(tabs.shown));
    ui.style_mut().always_scroll_the_only_direction = true;
    // A bar would lie over the tabs, and take their clicks.
    ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).max_width(room).show(ui, |ui| {
        for tab in &tabs.all {
            let is_shown = tab.id == tabs.shown;
            let area = ui.scope_builder(UiBuilder::new().id_salt(tab.id), |ui| button(ui, tab, is_shown, width));
            if is_shown && last_shown != Some(tab.id) {
                area.response.scroll_to_me(None);
            }
            if let Some(request) = area.inner {
                state.send(DishRequest::Tab(request));
            }
        }
    });
}

fn list_menu(ui: &mut Ui, tabs: &TabList, state: &mut UiState) {
    Popup::menu(&icon_button(ui, Icon::ChevronDown, "All tabs")).show(|ui| {
        ui.set_width(WIDEST_TAB);
        ScrollArea::vertical().show(ui, |ui| {
            for tab in &tabs.all {
                if ui.add(Button::selectable(tab.id == tabs.shown, marked_name(tab)).truncate()).clicked() {
                    state.send(DishRequest::Tab(TabRequest::Show(tab.id)));
                }
            }
        });
    });
}

fn marked_name(tab: &TabStatus) -> String {
    if tab.is_modified { format!("• {}", tab.name) } else { tab.name.clone() }
}

/// A click shows it, the middle button or its cross closes it, and another can be dragged to its place.
fn button(ui: &mut Ui, tab: &TabStatus, is_shown: bool, width: f32) -> Option<TabRequest> {
    let fill = if is_shown { ui.visuals().selection.bg_fill } else { ui.visuals().faint_bg_color };
    let parts = Frame::new().fill(fill).corner_radius(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let name = name_button(ui, tab, is_shown, width - CLOSE_BUTTON_WIDTH);
        ui.spacing_mut().button_padding.x = 3.0;
        let cross = Button::new(glyph(Icon::X).size(13.0)).frame_when_inactive(false);
        let cross = ui.add_sized(vec2(CLOSE_BUTTON_WIDTH, name.rect.height()), cross);
        (name, named(cross, Role::Button, &format!("Close {}", tab.name)))
    });
    let (name, cross) = parts.inner;
    name.dnd_set_drag_payload(tab.id);
    if parts.response.dnd_hover_payload::<TabId>().is_some_and(|dragged| *dragged != tab.id) {
        ui.painter().rect_stroke(parts.response.rect, 6, (1.0, style::accent(ui)), StrokeKind::Inside);
    }
    if let Some(dragged) = parts.response.dnd_release_payload::<TabId>() {
        // A click that slips a little is still a click.
        Some(if *dragged == tab.id { TabRequest::Show(tab.id) } else { TabRequest::Move { tab: *dragged, to: tab.id } })
    } else if cross.clicked() || name.middle_clicked() {
        Some(TabRequest::Close(tab.id))
    } else {
        name.clicked().then_some(TabRequest::Show(tab.id))
    }
}

fn name_button(ui: &mut Ui, tab: &TabStatus, is_shown: bool, width: f32) -> Response {
    let text = RichText::new(marked_name(tab));
    let text = if is_shown { text.strong() } else { text.weak() };
    let size = vec2(width, ui.spacing().interact_size.y);
    let button = Button::new(text).right_text("").truncate().frame_when_inactive(false).sense(Sense::click_and_drag());
    let response = ui.add_sized(size, button).on_hover_text(&tab.name);
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_shown, format!("Tab {}", tab.name)));
    response
}
