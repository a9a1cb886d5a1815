//! The help sheet, drawn from the list of commands.

use eframe::egui::{ScrollArea, Sides, Ui, vec2};
use petri_workbench::lens::state_rule;

use super::form::{Flow, close_button, list_height, title};
use crate::ui::canvas::shades;
use crate::ui::command::Menu;
use crate::ui::state::UiState;
use crate::ui::widgets::section;
use crate::ui::{commands, keys};

const BASICS: &str = "Draw some cells or pick a shape from the library, then press Go. Drag on the plot to rewind. \
    The Why lens shows the rule at work.";

const GESTURES: [(&str, &str); 4] = [
    ("Zoom", "Wheel or pinch"),
    ("Pan", "Arrows, right drag"),
    ("Aim at the centre, cell by cell", "Shift+arrows"),
    ("Remove from the library", "Shift+F10"),
];

const COLUMNS: [&[Menu]; 2] = [&[Menu::Dish, Menu::View, Menu::Help], &[Menu::Edit, Menu::File]];

pub(super) fn show(ui: &mut Ui, state: &UiState) -> Flow {
    title(ui, "Keys and basics");
    ScrollArea::vertical().max_height(list_height(ui)).min_scrolled_height(list_height(ui)).show(ui, |ui| {
        ui.set_width(ui.available_width() - 12.0);
        ui.label(state_rule(state.status.world.rule, state.status.generation));
        ui.label(BASICS);
        shades::show(ui, state);
        ui.spacing_mut().item_spacing = vec2(28.0, 1.0);
        let column_count = if ui.available_width() < 500.0 { 1 } else { COLUMNS.len() };
        ui.columns(column_count, |columns| {
            for (index, menus) in COLUMNS.into_iter().enumerate() {
                for &menu in menus {
                    keys_of(&mut columns[index % column_count], menu);
                }
            }
        });
    });
    close_button(ui)
}

fn keys_of(ui: &mut Ui, menu: Menu) {
    ui.add_space(8.0);
    section(ui, &format!("{menu:?}"));
    for &command in menu.groups().iter().copied().flatten() {
        if !command.keys().is_empty() && commands::is_offered(command) {
            key_row(ui, command.label(), &keys::describe(ui.ctx(), command));
        }
    }
    if menu == Menu::View {
        for (label, gesture) in GESTURES {
            key_row(ui, label, gesture);
        }
    }
}

fn key_row(ui: &mut Ui, label: &str, key: &str) {
    let sides = Sides::new().height(17.0).shrink_left().truncate();
    sides.show(ui, |ui| ui.label(label.trim_end_matches('…')), |ui| ui.weak(key));
}
