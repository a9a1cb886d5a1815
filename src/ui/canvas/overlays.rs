//! What floats over the canvas: tools for the stamp or selection, the object under the pointer, and progress.

use eframe::egui::{Align2, Area, Id, Label, ProgressBar, Rect, RichText, TextWrapMode, Ui, vec2};
use lucide_icons::Icon;
use petri_engine::Generation;

use crate::ui::command::Command;
use crate::ui::command_button::{Face, command_button};
use crate::ui::state::UiState;
use crate::ui::style::accent;
use crate::ui::widgets::{card, count_field, glyph};
use petri_workbench::jobs::Specimen;
use petri_workbench::protocol::StampMode;
use petri_workbench::words::{brief, counted, describe_motion};

/// A bar of tools takes two rows on a narrower canvas.
const ONE_ROW_WIDTH: f32 = 620.0;

pub fn show(ui: &Ui, canvas: Rect, state: &mut UiState) {
    show_tools(ui, canvas, state);
    show_information(ui, canvas, state);
}

fn floating(name: &str, canvas: Rect, corner: Align2) -> Area {
    Area::new(Id::unique(name)).pivot(corner).fixed_pos(corner.pos_in_rect(&canvas.shrink(10.0))).fade_in(false)
}

fn show_card(ui: &Ui, area: Area, contents: impl FnOnce(&mut Ui)) {
    area.show(ui.ctx(), |ui| card(ui).show(ui, contents));
}

fn show_tools(ui: &Ui, canvas: Rect, state: &mut UiState) {
    let is_dragging = ui.input(|input| input.pointer.is_decidedly_dragging());
    if let Some(stamp) = &state.status.stamp
        && !stamp.is_lifted
    {
        let name: String = stamp.name.chars().take(22).collect();
        let area = floating("stamp", canvas, Align2::CENTER_TOP);
        show_card(ui, area, |ui| tool_bar(ui, canvas, state, &name, stamp_options));
    } else if let Some(selection) = &state.status.selection
        && !is_dragging
    {
        let size = format!("{} × {}", brief(selection.area.width()), brief(selection.area.height()));
        let area = floating("selection", canvas, Align2::CENTER_TOP);
        show_card(ui, area, |ui| tool_bar(ui, canvas, state, &size, selection_actions));
    }
}

fn show_information(ui: &Ui, canvas: Rect, state: &mut UiState) {
    let status = &state.status;
    let is_there = status.requests > 0 && status.activity.is_none();
    if let Some(jump) = status.jump {
        let area = floating("progress", canvas, Align2::CENTER_BOTTOM);
        show_card(ui, area, |ui| seeking_progress(ui, state, jump.to, jump.share_done));
    } else if let Some(specimen) = &status.specimen {
        let area = floating("specimen", canvas, Align2::LEFT_BOTTOM).interactable(false);
        show_card(ui, area, |ui| identity(ui, state, specimen));
    } else if is_there && status.bounds.is_none() && status.stamp.is_none() {
        let hint = if status.generation == 0 {
            "Draw here, or pick a shape from the library"
        } else {
            "The colony has died out"
        };
        let area = floating("hint", canvas, Align2::CENTER_BOTTOM).interactable(false);
        show_card(ui, area, |ui| {
            ui.add(Label::new(RichText::new(hint).weak()).extend());
        });
    }
}

/// The title and the buttons that turn, followed by `more_tools`.
fn tool_bar(ui: &mut Ui, canvas: Rect, state: &mut UiState, title: &str, more_tools: fn(&mut Ui, &mut UiState)) {
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    ui.spacing_mut().button_padding.x = 6.0;
    if canvas.width() < ONE_ROW_WIDTH {
        ui.horizontal(|ui| title_and_turns(ui, state, title));
        ui.horizontal(|ui| more_tools(ui, state));
    } else {
        ui.horizontal(|ui| {
            title_and_turns(ui, state, title);
            more_tools(ui, state);
        });
    }
}

fn title_and_turns(ui: &mut Ui, state: &mut UiState, title: &str) {
    ui.strong(title);
    ui.add_space(8.0);
    command_button(ui, state, Command::RotateLeft, Face::Icon(Icon::RotateCcw));
    command_button(ui, state, Command::RotateRight, Face::Icon(Icon::RotateCw));
    command_button(ui, state, Command::FlipX, Face::Icon(Icon::FlipVertical2));
    command_button(ui, state, Command::FlipY, Face::Icon(Icon::FlipHorizontal2));
    command_button(ui, state, Command::AdvancePart, Face::Icon(Icon::StepForward));
}

fn stamp_options(ui: &mut Ui, state: &mut UiState) {
    let mode = &mut state.preferences.options.stamp_mode;
    ui.selectable_value(mode, StampMode::Or, "Or").on_hover_text("Adds its cells");
    ui.selectable_value(mode, StampMode::Xor, "Xor").on_hover_text("Switches the cells under it");
    ui.selectable_value(mode, StampMode::Replace, "Replace").on_hover_text("Clears its box first");
    command_button(ui, state, Command::Preview, Face::Icon(Icon::Eye));
    if state.preferences.options.previews {
        let generations = &mut state.preferences.options.preview_generations;
        ui.label("+").on_hover_text("How many generations ahead the preview looks");
        if let Err(error) = count_field(ui, "Generations of preview", generations, 1..=2000) {
            // The bar has no room for the reason.
            let mark = ui.label(glyph(Icon::TriangleAlert).color(ui.visuals().error_fg_color));
            mark.show_tooltip_text(error.to_string());
        }
    }
    command_button(ui, state, Command::PutDown, Face::Icon(Icon::X));
}

fn selection_actions(ui: &mut Ui, state: &mut UiState) {
    command_button(ui, state, Command::Copy, Face::Icon(Icon::Copy));
    command_button(ui, state, Command::FillAtRandom, Face::Icon(Icon::Dices));
    command_button(ui, state, Command::ClearInside, Face::Icon(Icon::Trash2));
    command_button(ui, state, Command::ClearOutside, Face::Icon(Icon::Crop));
    command_button(ui, state, Command::SaveShape, Face::Icon(Icon::BookmarkPlus));
    command_button(ui, state, Command::PutDown, Face::Icon(Icon::X));
}

fn seeking_progress(ui: &mut Ui, state: &mut UiState, target: Generation, share_done: f32) {
    ui.horizontal(|ui| {
        ui.label(format!("Going to {}", brief(target)));
        ui.add(ProgressBar::new(share_done).desired_width(90.0).desired_height(8.0).fill(accent(ui)));
        if ui.button("Cancel").clicked() {
            state.run(Command::GoOrStop);
        }
    });
}

fn identity(ui: &mut Ui, state: &UiState, specimen: &Specimen) {
    let Specimen { bounds, population, species, heat } = specimen;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 2.0;
    let size = format!("{}, {} × {}", counted(population, "cell"), brief(bounds.width()), brief(bounds.height()));
    let Some((motion, apgcode)) = species else {
        ui.weak(size);
        return;
    };
    ui.strong(state.object_name(apgcode, state.status.world.rule).unwrap_or("Not in the library"));
    let period = if motion.travels() { format!(", period {}", motion.period) } else { String::new() };
    let heat = if *heat > 0.0 { format!(", heat {heat:.1}") } else { String::new() };
    ui.label(format!("{}{period}{heat}", describe_motion(*motion)));
    ui.weak(size);
    ui.weak(if apgcode.len() > 40 { format!("{}…", &apgcode[..40]) } else { apgcode.clone() });
}
