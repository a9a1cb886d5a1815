//! What floats over the canvas: tools for the stamp or selection, the object under the pointer, and progress.

use eframe::egui::{Align2, Area, DragValue, Id, ProgressBar, Rect, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::library::name_of;
use crate::ui::desk::Desk;
use crate::ui::style::accent;
use crate::ui::widgets::{Face, card, labelled};
use crate::words::{brief, counted, describe_motion};
use crate::workbench::{Command, Specimen, StampMode};

/// Half of a bar of tools, which has a row to itself on a narrow canvas.
type Part<'a> = &'a dyn Fn(&mut Ui, &mut Desk);

fn float(ui: &Ui, canvas: Rect, name: &str, corner: Align2, takes_clicks: bool, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(name)).pivot(corner).fixed_pos(corner.pos_in_rect(&canvas.shrink(10.0)));
    area.interactable(takes_clicks).fade_in(false).show(ui.ctx(), |ui| card(ui).show(ui, contents));
}

pub fn show(ui: &Ui, canvas: Rect, desk: &mut Desk) {
    let status = desk.status.clone();
    let is_dragging = ui.input(|input| input.pointer.is_decidedly_dragging());
    let rows = |ui: &mut Ui, desk: &mut Desk, parts: [Part; 2]| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing, spacing.button_padding.x) = (vec2(2.0, 2.0), 6.0);
        for row in parts.chunks(if canvas.width() < 620.0 { 1 } else { 2 }) {
            ui.horizontal(|ui| row.iter().for_each(|part| part(ui, desk)));
        }
    };
    if let Some(stamp) = status.stamp.filter(|stamp| !stamp.is_lifted) {
        let name: String = stamp.name.chars().take(22).collect();
        float(ui, canvas, "stamp", Align2::CENTER_TOP, true, |ui| {
            rows(ui, desk, [&|ui, desk| turning(ui, desk, &name), &stamp_options])
        });
    } else if let Some(area) = status.selection.filter(|_| !is_dragging) {
        let size = format!("{} × {}", brief(area.width()), brief(area.height()));
        float(ui, canvas, "selection", Align2::CENTER_TOP, true, |ui| {
            rows(ui, desk, [&|ui, desk| turning(ui, desk, &size), &selection_actions])
        });
    }
    if let Some((to, done)) = status.journey {
        float(ui, canvas, "journey", Align2::CENTER_BOTTOM, true, |ui| journey(ui, desk, to, done));
    } else if let Some(specimen) = &status.specimen {
        float(ui, canvas, "specimen", Align2::LEFT_BOTTOM, false, |ui| identity(ui, desk, specimen));
    } else if status.bounds.is_none() && desk.status.stamp.is_none() && status.requests > 0 {
        let hint = if status.generation == 0 {
            "Draw here, or pick a shape from the library"
        } else {
            "The colony has died out"
        };
        float(ui, canvas, "hint", Align2::CENTER_BOTTOM, false, |ui| {
            drop(ui.add(eframe::egui::Label::new(RichText::new(hint).weak()).extend()))
        });
    }
}

fn icons(ui: &mut Ui, desk: &mut Desk, buttons: &[(Command, Icon)]) {
    buttons.iter().for_each(|&(command, icon)| drop(desk.button(ui, command, Face::Icon(icon))));
}

fn turning(ui: &mut Ui, desk: &mut Desk, title: &str) {
    ui.strong(title);
    ui.add_space(8.0);
    let buttons = [
        (Command::RotateLeft, Icon::RotateCcw),
        (Command::RotateRight, Icon::RotateCw),
        (Command::FlipX, Icon::FlipVertical2),
        (Command::FlipY, Icon::FlipHorizontal2),
        (Command::AdvancePart, Icon::StepForward),
    ];
    icons(ui, desk, &buttons);
}

fn stamp_options(ui: &mut Ui, desk: &mut Desk) {
    let modes = [
        (StampMode::Or, "Or", "Adds its cells"),
        (StampMode::Xor, "Xor", "Switches the cells under it"),
        (StampMode::Replace, "Replace", "Clears its box first"),
    ];
    for (mode, name, meaning) in modes {
        ui.selectable_value(&mut desk.preferences.options.stamp_mode, mode, name).on_hover_text(meaning);
    }
    desk.button(ui, Command::Preview, Face::Icon(Icon::Eye));
    if desk.preferences.options.previews {
        let response =
            ui.add(DragValue::new(&mut desk.preferences.options.preview_generations).range(1..=2000).prefix("+"));
        labelled(ui, response, "Generations of preview").on_hover_text("How many generations ahead the preview looks");
    }
    desk.button(ui, Command::PutDown, Face::Icon(Icon::X));
}

fn selection_actions(ui: &mut Ui, desk: &mut Desk) {
    let buttons = [
        (Command::Copy, Icon::Copy),
        (Command::FillAtRandom, Icon::Dices),
        (Command::ClearInside, Icon::Trash2),
        (Command::ClearOutside, Icon::Crop),
        (Command::SaveShape, Icon::BookmarkPlus),
        (Command::PutDown, Icon::X),
    ];
    icons(ui, desk, &buttons);
}

fn journey(ui: &mut Ui, desk: &mut Desk, to: u128, done: f32) {
    ui.horizontal(|ui| {
        ui.label(format!("Going to {}", brief(to)));
        ui.add(ProgressBar::new(done).desired_width(90.0).desired_height(8.0).fill(accent(ui)));
        if ui.button("Cancel").clicked() {
            desk.run(Command::GoOrStop);
        }
    });
}

fn identity(ui: &mut Ui, desk: &Desk, Specimen { bounds, population, species, heat }: &Specimen) {
    ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 2.0;
    let size = format!("{}, {} × {}", counted(population, "cell"), brief(bounds.width()), brief(bounds.height()));
    let Some((motion, apgcode)) = species else { return drop(ui.weak(size)) };
    ui.strong(name_of(apgcode, desk.status.world.rule).unwrap_or("Not in the library"));
    let period = if motion.travels() { format!(", period {}", motion.period) } else { String::new() };
    let heat = if *heat > 0.0 { format!(", heat {heat:.1}") } else { String::new() };
    ui.label(format!("{}{period}{heat}", describe_motion(*motion)));
    ui.weak(size);
    ui.weak(if apgcode.len() > 40 { format!("{}…", &apgcode[..40]) } else { apgcode.clone() });
}
