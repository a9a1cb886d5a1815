//! Buttons that run commands.

use eframe::egui::{Button, Response, Role, Ui, WidgetInfo};
use lucide_icons::Icon;

use super::state::UiState;
use super::widgets::glyph;
use super::{commands, keys};
use crate::ui::command::Command;

const TOOLTIP_WIDTH: f32 = 260.0;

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
        if let Some(meaning) = meaning(command) {
            ui.set_max_width(TOOLTIP_WIDTH);
            ui.weak(meaning);
        }
    };
    response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip);
}

/// For a label that means little to someone new.
fn meaning(command: Command) -> Option<&'static str> {
    Some(match command {
        Command::LogTime => "Stretches the early generations: 1 to 10 gets as much room as 100 to 1,000.",
        Command::LogPopulation => "Stretches small populations: 1 to 10 gets as much room as 100 to 1,000.",
        Command::Autoregenerate => "Starts a new random colony whenever this one has settled.",
        Command::Fit => "Zooms so that everything is in view.",
        Command::Follow => "Moves the view to keep the cells in sight.",
        Command::WhyLens => "Counts each cell's neighbours, and marks the cells that are about to be born or die.",
        Command::Preview => "Shows what will become of the stamp, before you put it down.",
        Command::FindPlacement => "Tries every place and turn nearby, and lists what each would do.",
        Command::SwitchGrid => {
            "A dish wraps round: what leaves at one edge comes back at the other. The plane has no end."
        }
        Command::ChooseGrid => "A dashed edge is joined to another: what leaves there comes back in.",
        _ => return None,
    })
}
