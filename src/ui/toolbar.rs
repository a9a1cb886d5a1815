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

pub const LENS_ICON: Icon = Icon::Glasses;

/// One row has room for words from this width,
const WORDS_WIDTH: f32 = 1175.0;
/// and for icons from this.
const ONE_ROW_WIDTH: f32 = 620.0;
const STATE_PICKER_WIDTH: f32 = 64.0;
/// What a row with icons keeps for the tools and the colony, before the speed slider grows.
const TOOLS_WIDTH: f32 = 355.0;
const SPEED_LABEL_WIDTH: f32 = 88.0;
const ICON_BUTTON_WIDTH: f32 = 30.0;
const GRID_SWITCH_WIDTH: f32 = 108.0;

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
    let picker_width = if state.status.world.rule.last_state() > 1 { STATE_PICKER_WIDTH } else { 0.0 };
    let width = ui.available_width() - picker_width;
    let room = if width < WORDS_WIDTH { Room::Tight } else { Room::Ample };
    set_spacing(ui, room);
    if width >= ONE_ROW_WIDTH {
        ui.horizontal(|ui| {
            time(ui, state, room, picker_width + TOOLS_WIDTH);
            divider(ui, room);
            tools_and_colony(ui, state, room);
        });
    } else {
        ui.horizontal(|ui| time(ui, state, room, 0.0));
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

fn divider(ui: &mut Ui, room: Room) {
    let spacing = if room == Room::Tight { 5.0 } else { 10.0 };
    ui.add(Separator::default().spacing(spacing).shrink(4.0));
}

pub fn go_button(ui: &mut Ui, state: &mut UiState) {
    let name = if state.status.is_moving() { "Stop" } else { "Go" };
    let icon = if state.status.is_moving() { Icon::Pause } else { Icon::Play };
    let response = ui.add(main_button(ui, Some(icon), name).min_size(vec2(72.0, 28.0)));
    attach_command(response, state, Command::GoOrStop, name);
}

/// It leaves `kept_width` of the row for what follows.
fn time(ui: &mut Ui, state: &mut UiState, room: Room, kept_width: f32) {
    go_button(ui, state);
    command_button(ui, state, Command::BackToStart, Face::Icon(Icon::SkipBack));
    command_button(ui, state, Command::StepBack, Face::Icon(Icon::StepBack));
    command_button(ui, state, Command::Step, room.face(Icon::StepForward, "Step"));
    ui.add_space(6.0);
    ui.spacing_mut().slider_width = (ui.available_width() - kept_width - SPEED_LABEL_WIDTH - 8.0).clamp(44.0, 124.0);
    speed_slider(ui, &mut state.preferences.options.speed);
}

fn speed_slider(ui: &mut Ui, speed: &mut Speed) {
    let ladder = Speed::ladder();
    let mut rung = speed.rung();
    let slider = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.add(Slider::new(&mut rung, 0..=ladder.len() - 1).show_value(false))
    });
    if labelled(ui, slider.inner, "Speed").on_hover_text("Speed   + and -").changed() {
        *speed = ladder[rung];
    }
    ui.add_sized([SPEED_LABEL_WIDTH, 24.0], Label::new(speed.label()));
}

fn tools_and_colony(ui: &mut Ui, state: &mut UiState, room: Room) {
    command_button(ui, state, Command::DrawTool, Face::Icon(Icon::Pencil));
    state_picker::show(ui, state);
    command_button(ui, state, Command::EraseTool, Face::Icon(Icon::Eraser));
    command_button(ui, state, Command::SelectTool, Face::Icon(Icon::SquareDashed));
    command_button(ui, state, Command::PanTool, Face::Icon(Icon::Hand));
    divider(ui, room);
    let extras = Extras::fitting(ui.available_width());
    colony(ui, state, room, extras);
    divider(ui, room);
    if extras.grid_switch {
        grid_switch(ui, state);
        divider(ui, room);
    }
    command_button(ui, state, Command::Fit, Face::Icon(Icon::ScanSearch));
    if extras.follow {
        command_button(ui, state, Command::Follow, Face::Icon(Icon::LocateFixed));
    }
    command_button(ui, state, Command::WhyLens, Face::Icon(LENS_ICON));
}

/// The buttons that are left to the menus and the settings when the row is short.
#[derive(Clone, Copy)]
struct Extras {
    soup_options: bool,
    autoregenerate: bool,
    follow: bool,
    grid_switch: bool,
}

impl Extras {
    /// `width` is also for Random, Clear, Fit, the lens and a divider.
    fn fitting(width: f32) -> Self {
        let spare = width - 4.0 * ICON_BUTTON_WIDTH - 6.0;
        Self {
            soup_options: spare >= ICON_BUTTON_WIDTH,
            autoregenerate: spare >= 2.0 * ICON_BUTTON_WIDTH,
            follow: spare >= 3.0 * ICON_BUTTON_WIDTH,
            grid_switch: spare >= 3.0 * ICON_BUTTON_WIDTH + GRID_SWITCH_WIDTH,
        }
    }
}

fn colony(ui: &mut Ui, state: &mut UiState, room: Room, extras: Extras) {
    command_button(ui, state, Command::Random, room.face(Icon::Dices, "Random"));
    if extras.soup_options {
        let more = icon_button(ui, Icon::ChevronDown, "Density and seed");
        Popup::from_toggle_button_response(&more)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| soup_options(ui, &mut state.preferences.options));
    }
    command_button(ui, state, Command::Clear, room.face(Icon::BrushCleaning, "Clear"));
    if !extras.autoregenerate {
        return;
    }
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
