//! Presentation: the whole screen for the canvas, with counters that can be read from the back of a room.

use eframe::egui::{Align, Context, Key, Label, Layout, RichText, Ui, ViewportCommand, vec2};
use lucide_icons::Icon;
use petri_workbench::words::brief;

use crate::platform::IS_WEB;
use crate::ui::command::Command;
use crate::ui::command_button::{Face, command_button};
use crate::ui::state::UiState;
use crate::ui::{keys, toolbar};

/// The counters and the buttons share a row from this width.
const ONE_ROW_WIDTH: f32 = 760.0;
const LARGEST_FIGURES: f32 = 48.0;
/// A digit's width, as a share of the font's size.
const DIGIT_WIDTH: f32 = 0.58;

pub fn switch_presentation(ctx: &Context, state: &mut UiState) {
    state.is_presenting = !state.is_presenting;
    // A browser has a full screen of its own.
    if !IS_WEB {
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(state.is_presenting));
    }
}

/// The counters, and the few buttons that a talk needs.
pub fn show_bar(ui: &mut Ui, state: &mut UiState) {
    leave_on_escape(ui, state);
    if ui.available_width() >= ONE_ROW_WIDTH {
        ui.horizontal(|ui| {
            counters(ui, state);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| buttons_from_the_right(ui, state));
        });
    } else {
        ui.horizontal(|ui| counters(ui, state));
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| buttons_from_the_right(ui, state))
        });
    }
}

/// Unless the key has something else to put away.
fn leave_on_escape(ui: &Ui, state: &mut UiState) {
    let holds_something = state.status.stamp.is_some() || state.status.selection.is_some();
    if !holds_something && keys::are_free(ui.ctx(), state) && ui.input(|input| input.key_pressed(Key::Escape)) {
        state.run(Command::Presentation);
    }
}

fn counters(ui: &mut Ui, state: &UiState) {
    let screen = ui.ctx().content_rect();
    let size = (screen.width() / 26.0).min(screen.height() / 14.0).clamp(22.0, LARGEST_FIGURES);
    counter(ui, "Generation", brief(state.status.generation), size);
    counter(ui, "Population", brief(&state.status.population), size);
}

/// Its slot widens only when the number gains several digits.
fn counter(ui: &mut Ui, name: &str, figure: String, size: f32) {
    let places = figure.len().max(8).next_multiple_of(4);
    let width = DIGIT_WIDTH * size * places as f32;
    ui.allocate_ui_with_layout(vec2(width, 1.6 * size), Layout::top_down(Align::Min), |ui| {
        ui.set_min_width(width);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(name).size((0.4 * size).max(12.0)).weak());
        ui.add(Label::new(RichText::new(figure).size(size).strong()).extend());
    });
}

fn buttons_from_the_right(ui: &mut Ui, state: &mut UiState) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 7.0;
    ui.spacing_mut().interact_size.y = 30.0;
    command_button(ui, state, Command::Presentation, Face::Icon(Icon::Minimize));
    command_button(ui, state, Command::ShowPlot, Face::Icon(Icon::ChartLine));
    command_button(ui, state, Command::WhyLens, Face::Icon(toolbar::LENS_ICON));
    command_button(ui, state, Command::Step, Face::Icon(Icon::StepForward));
    command_button(ui, state, Command::StepBack, Face::Icon(Icon::StepBack));
    toolbar::go_button(ui, state);
}
