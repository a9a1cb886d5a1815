//! The files of a collection that could not be read.

use eframe::egui::{ScrollArea, Ui};

use super::form::{Flow, close_button, list_height, title};

const MOST_SHOWN: usize = 1000;

pub(super) fn show(ui: &mut Ui, messages: &[String]) -> Flow {
    title(ui, "Files that could not be read");
    ScrollArea::vertical().max_height(list_height(ui)).show(ui, |ui| {
        for message in messages.iter().take(MOST_SHOWN) {
            ui.label(message);
        }
    });
    close_button(ui)
}
