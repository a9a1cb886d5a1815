//! The menu bar.

use eframe::egui::{Align, Button, Color32, Layout, MenuBar, ScrollArea, Ui};
use lucide_icons::Icon;

use super::desk::Desk;
use super::widgets::{Face, glyph};
use super::{keys, style};
use crate::files::Source;
use crate::workbench::{Command, Menu, Request};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for menu in Menu::ALL {
            ui.menu_button(format!("{menu:?}"), |ui| {
                ScrollArea::vertical()
                    .min_scrolled_height(ui.ctx().content_rect().height() - 60.0)
                    .show(ui, |ui| items(ui, menu, desk));
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            desk.button(ui, Command::ShowFindings, Face::Icon(Icon::Microscope));
            desk.button(ui, Command::ShowLibrary, Face::Icon(Icon::Shapes));
            desk.button(ui, Command::Redo, Face::Icon(Icon::Redo2));
            desk.button(ui, Command::Undo, Face::Icon(Icon::Undo2));
        });
    });
}

fn items(ui: &mut Ui, menu: Menu, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let tick =
        |ui: &Ui, is_on: bool| glyph(Icon::Check).color(if is_on { style::accent(ui) } else { Color32::TRANSPARENT });
    for (index, group) in menu.groups().iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in group.iter().filter(|&&command| Desk::offers(command)) {
            let button = Button::new((tick(ui, desk.is_on(command) == Some(true)), desk.label(command)));
            let response =
                ui.add_enabled(desk.is_enabled(command), button.shortcut_text(keys::describe(ui.ctx(), command)));
            if super::widgets::named(response, eframe::egui::Role::Button, command.label()).clicked() {
                desk.run(command);
            }
            if command == Command::Open && !desk.preferences.recent_files.is_empty() {
                ui.menu_button((tick(ui, false), "Open recent"), |ui| recent_files(ui, desk));
            }
        }
    }
}

fn recent_files(ui: &mut Ui, desk: &mut Desk) {
    for path in desk.preferences.recent_files.clone() {
        if ui
            .button(path.file_name().unwrap_or_default().to_string_lossy())
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            desk.send(Request::Open(Source::Path(path)));
        }
    }
}
