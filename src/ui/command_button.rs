//! Buttons that run commands.

use eframe::egui::{Button, Response, Role, Ui, WidgetInfo};
use lucide_icons::Icon;

use super::state::UiState;
use super::widgets::glyph;
use super::{commands, keys};
use crate::ui::command::Command;

/// What a command's button shows.
pub enum Face<'a> {
    Icon(Icon),
    Text(&'a str),
    Both(Icon, &'a str),
}

pub fn command_button(ui: &mut Ui, state: &mut UiState, command: Command, face: Face) {
    let is_on = commands::is_on(command, state) == Some(true);
    let button = match face {
        Face::Icon(icon) => Button::new(glyph(icon)),
        Face::Text(text) => Button::new(text),
        Face::Both(icon, text) => Button::new((glyph(icon), text)),
    };
    let button = button.selected(is_on).frame_when_inactive(is_on);
    let response = ui.add_enabled(commands::is_enabled(command, state), button);
    attach_command(response, state, command, command.label());
}

/// Makes a widget run a command, and gives it a tooltip with the command's key.
pub fn attach_command(response: Response, state: &mut UiState, command: Command, name: &str) {
    response.widget_info(|| match commands::is_on(command, state) {
        Some(is_on) => WidgetInfo::selected(Role::CheckBox, response.enabled(), is_on, name),
        None => WidgetInfo::labeled(Role::Button, response.enabled(), name),
    });
    if response.clicked() {
        state.run(command);
    }
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(commands::full_label(command, state));
            ui.weak(keys::describe(ui.ctx(), command));
        });
    };
    response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip);
}
