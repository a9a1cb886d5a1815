//! The menu bar.

use eframe::egui::{Align, Button, Color32, Layout, MenuBar, RichText, Role, ScrollArea, Ui};
use lucide_icons::Icon;

use super::command_button::{Face, command_button};
use super::layout::WindowShape;
use super::state::UiState;
use super::widgets::{glyph, named};
use super::{commands, keys, status_bar, style};
use crate::ui::command::Command;
use crate::ui::command::Menu;
use petri_workbench::files::Source;
use petri_workbench::protocol::DishRequest;

/// What the buttons at the end of the bar need, in points.
const ROOM_FOR_WORDS: f32 = 290.0;
const ROOM_FOR_PLOT_SWITCH: f32 = 120.0;

pub fn show(ui: &mut Ui, state: &mut UiState) {
    let shape = WindowShape::of(ui.ctx());
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = if shape == WindowShape::Narrow { 5.0 } else { 6.0 };
        ui.spacing_mut().item_spacing.x = 2.0;
        for menu in Menu::ALL {
            ui.menu_button(format!("{menu:?}"), |ui| {
                let height = ui.ctx().content_rect().height() - 60.0;
                ScrollArea::vertical().min_scrolled_height(height).show(ui, |ui| items(ui, menu, state));
            });
        }
        if shape == WindowShape::Low {
            ui.add_space(12.0);
            status_bar::counters(ui, state);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| buttons_from_the_right(ui, state, shape));
    });
}

fn buttons_from_the_right(ui: &mut Ui, state: &mut UiState, shape: WindowShape) {
    // Panels that start closed are named, or nobody would know of them.
    let has_words = shape != WindowShape::Large && ui.available_width() > ROOM_FOR_WORDS;
    let face = |icon, text| if has_words { Face::Both(icon, text) } else { Face::Icon(icon) };
    command_button(ui, state, Command::ShowFindings, face(Icon::Microscope, "Fate"));
    if ui.available_width() > ROOM_FOR_PLOT_SWITCH {
        command_button(ui, state, Command::ShowPlot, face(Icon::ChartLine, "Plot"));
    }
    command_button(ui, state, Command::ShowLibrary, face(Icon::Shapes, "Library"));
    command_button(ui, state, Command::Redo, Face::Icon(Icon::Redo2));
    command_button(ui, state, Command::Undo, Face::Icon(Icon::Undo2));
}

fn items(ui: &mut Ui, menu: Menu, state: &mut UiState) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, group) in menu.groups().iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            if commands::is_offered(command) {
                item(ui, command, state);
            }
            if command == Command::Open && !state.preferences.recent_files.is_empty() {
                ui.menu_button((room_for_tick(), "Open recent"), |ui| recent_files(ui, state));
            }
        }
    }
}

fn item(ui: &mut Ui, command: Command, state: &mut UiState) {
    let is_on = commands::is_on(command, state) == Some(true);
    let tick = if is_on { glyph(Icon::Check).color(style::accent(ui)) } else { room_for_tick() };
    let key = keys::describe(ui.ctx(), command);
    let button = Button::new((tick, commands::full_label(command, state))).shortcut_text(key);
    let response = ui.add_enabled(commands::is_enabled(command, state), button);
    if named(response, Role::Button, command.label()).clicked() {
        state.run(command);
    }
}

/// Keeps the labels in line.
fn room_for_tick() -> RichText {
    glyph(Icon::Check).color(Color32::TRANSPARENT)
}

fn recent_files(ui: &mut Ui, state: &mut UiState) {
    for path in state.preferences.recent_files.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let response = ui.button(name).on_hover_text(path.display().to_string());
        if response.clicked() {
            state.send(DishRequest::Open(Source::Path(path)));
        }
    }
}
