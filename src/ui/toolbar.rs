//! The toolbar: time, tools and the colony.

use eframe::egui::{Button, Checkbox, DragValue, Grid, Label, Popup, PopupCloseBehavior, Slider, Ui, vec2};
use lucide_icons::Icon;
use petri_engine::Symmetry;

use super::desk::Desk;
use super::widgets::{Face, icon_button, labelled, main_button};
use crate::workbench::{Command, Options, Speed};

/// All of the toolbar fits in one row from this width.
const ONE_ROW_WIDTH: f32 = 1140.0;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (width, spacing) = (ui.available_width(), ui.spacing_mut());
    let is_tight = width < 700.0;
    (spacing.item_spacing.x, spacing.interact_size.y, spacing.button_padding.x) =
        if is_tight { (1.0, 32.0, 7.0) } else { (3.0, 28.0, 8.0) };
    ui.horizontal(|ui| {
        time(ui, desk, is_tight);
        if width >= ONE_ROW_WIDTH {
            divider(ui);
            tools_and_colony(ui, desk, false);
        }
    });
    if width < ONE_ROW_WIDTH {
        ui.horizontal(|ui| tools_and_colony(ui, desk, is_tight));
    }
}

fn divider(ui: &mut Ui) {
    ui.add(eframe::egui::Separator::default().spacing(10.0).shrink(4.0));
}

fn time(ui: &mut Ui, desk: &mut Desk, is_tight: bool) {
    let is_moving = desk.status.is_running || desk.status.journey.is_some();
    let (icon, name) = if is_moving { (Icon::Pause, "Stop") } else { (Icon::Play, "Go") };
    let response = ui.add(main_button(ui, Some(icon), name).min_size(vec2(72.0, 28.0)));
    desk.attach(response, Command::GoOrStop, name);
    desk.button(ui, Command::BackToStart, Face::Icon(Icon::SkipBack));
    desk.button(ui, Command::StepBack, Face::Icon(Icon::StepBack));
    desk.button(
        ui,
        Command::Step,
        if is_tight { Face::Icon(Icon::StepForward) } else { Face::Both(Icon::StepForward, "Step") },
    );
    ui.add_space(6.0);

    let (speed, ladder) = (&mut desk.preferences.options.speed, Speed::ladder());
    let mut rung = speed.rung();
    ui.spacing_mut().slider_width = if is_tight { (ui.available_width() - 96.0).clamp(50.0, 150.0) } else { 124.0 };
    let slider = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.add(Slider::new(&mut rung, 0..=ladder.len() - 1).show_value(false))
    });
    if labelled(ui, slider.inner, "Speed").on_hover_text("Speed   + and -").changed() {
        *speed = ladder[rung];
    }
    ui.add_sized([88.0, 24.0], Label::new(speed.label()));
}

fn tools_and_colony(ui: &mut Ui, desk: &mut Desk, is_tight: bool) {
    let face = |icon, text| if is_tight { Face::Icon(icon) } else { Face::Both(icon, text) };
    desk.button(ui, Command::DrawTool, Face::Icon(Icon::Pencil));
    desk.button(ui, Command::EraseTool, Face::Icon(Icon::Eraser));
    desk.button(ui, Command::SelectTool, Face::Icon(Icon::SquareDashed));
    desk.button(ui, Command::PanTool, Face::Icon(Icon::Hand));
    divider(ui);
    desk.button(ui, Command::Random, face(Icon::Dices, "Random"));
    let more = icon_button(ui, Icon::ChevronDown, "Density and seed");
    Popup::from_toggle_button_response(&more)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| soup_options(ui, &mut desk.preferences.options));
    desk.button(ui, Command::Clear, face(Icon::BrushCleaning, "Clear"));
    if is_tight {
        desk.button(ui, Command::Autoregenerate, Face::Icon(Icon::RefreshCw));
    } else {
        ui.add_space(4.0);
        let response = ui.add(Checkbox::new(&mut desk.status.autoregenerates.clone(), "Autoregenerate"));
        desk.attach(response, Command::Autoregenerate, "Autoregenerate");
    }
    divider(ui);
    if !is_tight {
        let is_endless = desk.status.world.grid.is_endless();
        for (name, is_chosen) in [("Dish", !is_endless), ("Plane", is_endless)] {
            let response = ui.add(Button::selectable(is_chosen, name));
            if !is_chosen {
                desk.attach(response, Command::SwitchGrid, &format!("Switch to the {}", name.to_lowercase()));
            }
        }
        divider(ui);
    }
    desk.button(ui, Command::Fit, Face::Icon(Icon::Scan));
    desk.button(ui, Command::Follow, Face::Icon(Icon::LocateFixed));
}

pub fn soup_options(ui: &mut Ui, options: &mut Options) {
    Grid::new("soup").num_columns(2).show(ui, |ui| {
        let label = ui.label("Density");
        let percent = Slider::new(&mut options.density, 0.01..=1.0)
            .custom_formatter(|share, _| format!("{:.0}%", 100.0 * share))
            .custom_parser(|text| Some(text.trim_end_matches(['%', ' ']).parse::<f64>().ok()? / 100.0));
        ui.add(percent).labelled_by(label.id);
        ui.end_row();

        let mut is_fixed = options.seed.is_some();
        ui.checkbox(&mut is_fixed, "Seed").on_hover_text("The same seed always gives the same colony");
        let mut seed = options.seed.unwrap_or(1);
        let response = ui.add_enabled(is_fixed, DragValue::new(&mut seed).range(0..=1u64 << 53));
        labelled(ui, response, "Seed number");
        options.seed = is_fixed.then_some(seed);
        ui.end_row();

        ui.label("Symmetry");
        symmetry_picker(ui, &mut options.symmetry);
        ui.end_row();
    });
}

/// Buttons rather than a menu, since a menu would close the popup that this is in.
pub fn symmetry_picker(ui: &mut Ui, chosen: &mut Symmetry) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for (symmetry, name, description) in Symmetry::ALL {
            ui.selectable_value(chosen, symmetry, if symmetry == Symmetry::C1 { "None" } else { name })
                .on_hover_text(description);
        }
    });
}
