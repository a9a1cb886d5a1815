//! The toolbar: time, tools and the colony.

use eframe::egui::{Button, Checkbox, Label, Popup, PopupCloseBehavior, Separator, Slider, Ui, vec2};
use lucide_icons::Icon;

use super::command_button::{Face, attach_command, command_button};
use super::soup_options::soup_options;
use super::state::UiState;
use super::state_picker;
use super::widgets::{icon_button, labelled, main_button};
use crate::ui::command::Command;
use petri_workbench::protocol::Speed;

/// All of the toolbar fits in one row from this width.
const ONE_ROW_WIDTH: f32 = 1140.0;
const STATE_PICKER_WIDTH: f32 = 64.0;
/// Buttons have room for words from this width.
const ROOMY_WIDTH: f32 = 700.0;

#[derive(Clone, Copy, PartialEq)]
enum Room {
    Tight,
    Ample,
}

impl Room {
    fn face(self, icon: Icon, text: &str) -> Face<'_> {
        match self {
            Self::Tight => Face::Icon(icon),
            Self::Ample => Face::Both(icon, text),
        }
    }
}

pub fn show(ui: &mut Ui, state: &mut UiState) {
    let width = ui.available_width();
    let room = if width < ROOMY_WIDTH { Room::Tight } else { Room::Ample };
    set_spacing(ui, room);
    let picker_width = if state.status.world.rule.last_state() > 1 { STATE_PICKER_WIDTH } else { 0.0 };
    if width >= ONE_ROW_WIDTH + picker_width {
        ui.horizontal(|ui| {
            time(ui, state, room);
            divider(ui);
            tools_and_colony(ui, state, room);
        });
    } else {
        ui.horizontal(|ui| time(ui, state, room));
        ui.horizontal(|ui| tools_and_colony(ui, state, room));
    }
}

fn set_spacing(ui: &mut Ui, room: Room) {
    let spacing = ui.spacing_mut();
    match room {
        Room::Tight => {
            spacing.item_spacing.x = 1.0;
            spacing.interact_size.y = 32.0;
            spacing.button_padding.x = 7.0;
        }
        Room::Ample => {
            spacing.item_spacing.x = 3.0;
            spacing.interact_size.y = 28.0;
            spacing.button_padding.x = 8.0;
        }
    }
}

fn divider(ui: &mut Ui) {
    ui.add(Separator::default().spacing(10.0).shrink(4.0));
}

fn time(ui: &mut Ui, state: &mut UiState, room: Room) {
    let name = if state.status.is_moving() { "Stop" } else { "Go" };
    let icon = if state.status.is_moving() { Icon::Pause } else { Icon::Play };
    let response = ui.add(main_button(ui, Some(icon), name).min_size(vec2(72.0, 28.0)));
    attach_command(response, state, Command::GoOrStop, name);
    command_button(ui, state, Command::BackToStart, Face::Icon(Icon::SkipBack));
    command_button(ui, state, Command::StepBack, Face::Icon(Icon::StepBack));
    command_button(ui, state, Command::Step, room.face(Icon::StepForward, "Step"));
    ui.add_space(6.0);
    speed_slider(ui, &mut state.preferences.options.speed, room);
}

fn speed_slider(ui: &mut Ui, speed: &mut Speed, room: Room) {
    let ladder = Speed::ladder();
    let mut rung = speed.rung();
    ui.spacing_mut().slider_width = match room {
        Room::Tight => (ui.available_width() - 96.0).clamp(50.0, 150.0),
        Room::Ample => 124.0,
    };
    let slider = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.add(Slider::new(&mut rung, 0..=ladder.len() - 1).show_value(false))
    });
    if labelled(ui, slider.inner, "Speed").on_hover_text("Speed   + and -").changed() {
        *speed = ladder[rung];
    }
    ui.add_sized([88.0, 24.0], Label::new(speed.label()));
}

fn tools_and_colony(ui: &mut Ui, state: &mut UiState, room: Room) {
    command_button(ui, state, Command::DrawTool, Face::Icon(Icon::Pencil));
    state_picker::show(ui, state);
    command_button(ui, state, Command::EraseTool, Face::Icon(Icon::Eraser));
    command_button(ui, state, Command::SelectTool, Face::Icon(Icon::SquareDashed));
    command_button(ui, state, Command::PanTool, Face::Icon(Icon::Hand));
    divider(ui);
    colony(ui, state, room);
    divider(ui);
    if room == Room::Ample {
        grid_switch(ui, state);
        divider(ui);
    }
    command_button(ui, state, Command::Fit, Face::Icon(Icon::Scan));
    command_button(ui, state, Command::Follow, Face::Icon(Icon::LocateFixed));
}

fn colony(ui: &mut Ui, state: &mut UiState, room: Room) {
    command_button(ui, state, Command::Random, room.face(Icon::Dices, "Random"));
    let more = icon_button(ui, Icon::ChevronDown, "Density and seed");
    Popup::from_toggle_button_response(&more)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| soup_options(ui, &mut state.preferences.options));
    command_button(ui, state, Command::Clear, room.face(Icon::BrushCleaning, "Clear"));
    match room {
        Room::Tight => command_button(ui, state, Command::Autoregenerate, Face::Icon(Icon::RefreshCw)),
        Room::Ample => {
            ui.add_space(4.0);
            // The box changes only a copy: the workbench has the last word.
            let mut is_ticked = state.status.autoregenerates;
            let response = ui.add(Checkbox::new(&mut is_ticked, "Autoregenerate"));
            attach_command(response, state, Command::Autoregenerate, "Autoregenerate");
        }
    }
}

fn grid_switch(ui: &mut Ui, state: &mut UiState) {
    let is_endless = state.status.world.grid.is_endless();
    for (name, is_chosen) in [("Dish", !is_endless), ("Plane", is_endless)] {
        let response = ui.add(Button::selectable(is_chosen, name));
        if !is_chosen {
            attach_command(response, state, Command::SwitchGrid, &format!("Switch to the {}", name.to_lowercase()));
        }
    }
}
