//! The help sheet and the command palette, both drawn from the list of commands.

use eframe::egui::{Button, Key, Modifiers, Role, ScrollArea, Ui};

use super::{Flow, close_button, is_submitted, list_height, title};
use crate::ui::desk::Desk;
use crate::ui::keys;
use crate::ui::widgets::{named, section, text_field};
use crate::workbench::{Command, Menu};

const BASICS: &str = "Each generation, a cell with two or three neighbours survives, and an empty place with exactly three comes \
    alive. Draw some cells or pick a shape from the library, then press Go. Drag on the plot to rewind.";

const GESTURES: [(&str, &str); 4] = [
    ("Zoom", "Wheel or pinch"),
    ("Pan", "Arrows, right drag"),
    ("Aim at the centre, cell by cell", "Shift+arrows"),
    ("Remove from the library", "Shift+F10"),
];

fn key_row(ui: &mut Ui, label: &str, key: &str) {
    eframe::egui::Sides::new().height(17.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(label.trim_end_matches('…')),
        |ui| ui.weak(key),
    );
}

pub(super) fn show(ui: &mut Ui) -> Flow {
    title(ui, "Keys and basics");
    ui.label(BASICS);
    let groups: [&[Menu]; 2] = [&[Menu::Dish, Menu::View, Menu::Help], &[Menu::Edit, Menu::File]];
    ScrollArea::vertical().max_height(list_height(ui)).min_scrolled_height(list_height(ui)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = eframe::egui::vec2(28.0, 1.0);
        ui.set_width(ui.available_width() - 12.0);
        ui.columns(if ui.available_width() < 500.0 { 1 } else { 2 }, |columns| {
            for (menus, column) in groups.into_iter().zip((0..columns.len()).cycle()) {
                menus.iter().for_each(|&menu| keys_of(&mut columns[column], menu));
            }
        });
    });
    close_button(ui)
}

fn keys_of(ui: &mut Ui, menu: Menu) {
    ui.add_space(8.0);
    section(ui, &format!("{menu:?}"));
    for &command in
        menu.groups().iter().copied().flatten().filter(|&&command| !command.keys().is_empty() && Desk::offers(command))
    {
        key_row(ui, command.label(), &keys::describe(ui.ctx(), command));
    }
    GESTURES.iter().filter(|_| menu == Menu::View).for_each(|(label, gesture)| key_row(ui, label, gesture));
}

#[derive(Default)]
pub struct CommandPalette {
    query: String,
    chosen: usize,
}

impl CommandPalette {
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Flow {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key) as isize);
        let moved = presses(Key::ArrowDown) - presses(Key::ArrowUp);
        let field = text_field(ui, &mut self.query, "Command to find", "Type a command");
        let query = self.query.to_lowercase();
        let matches =
            |command: &Command| query.split_whitespace().all(|word| command.label().to_lowercase().contains(word));
        let mut found: Vec<_> = Command::ALL
            .iter()
            .copied()
            .filter(|&command| Desk::offers(command) && desk.is_enabled(command))
            .filter(matches)
            .collect();
        found.sort_by_key(|command| {
            (command.label().to_lowercase() != query, !command.label().to_lowercase().starts_with(&query))
        });
        self.chosen = if field.changed() {
            0
        } else {
            self.chosen.saturating_add_signed(moved).min(found.len().saturating_sub(1))
        };
        let mut picked = found.get(self.chosen).filter(|_| is_submitted(ui, &field)).copied();
        ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, &command) in found.iter().enumerate() {
                let button = Button::selectable(index == self.chosen, command.label())
                    .shortcut_text(keys::describe(ui.ctx(), command));
                let response = named(ui.add_sized([ui.available_width(), 26.0], button), Role::Button, command.label());
                if index == self.chosen && moved != 0 {
                    response.scroll_to_me(None);
                }
                picked = response.clicked().then_some(command).or(picked);
            }
        });
        picked.map(|command| desk.run(command)).map_or(Flow::Stay, |()| Flow::Close)
    }
}
