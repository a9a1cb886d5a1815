//! Settings that have no place on the toolbar.

use eframe::egui::Ui;

use super::form::{Flow, checked, close_button, title};
use crate::platform::IS_WEB;
use crate::ui::site;
use crate::ui::soup_options::soup_options;
use crate::ui::state::UiState;
use crate::ui::widgets::{section, settled_count_field, text_field};

/// A worker has 4 GB of addresses, and needs room to grow its arrays by copying.
const MOST_MEGABYTES: u32 = if IS_WEB { 1500 } else { 1_000_000 };

pub(super) fn show(ui: &mut Ui, state: &mut UiState) -> Flow {
    title(ui, "Settings");
    section(ui, "Random");
    soup_options(ui, &mut state.preferences.options);
    ui.separator();
    let memory = ui.horizontal(|ui| {
        ui.label("Memory limit");
        let megabytes = &mut state.preferences.options.memory_megabytes;
        let typed = settled_count_field(ui, "Memory limit", megabytes, 16..=MOST_MEGABYTES);
        ui.label("MB");
        typed
    });
    checked(ui, memory.inner);
    ui.weak("For stepping, rewinding and Undo. Petri starts small and takes only what it needs.");
    if !IS_WEB {
        ui.separator();
        ui.label("Copied links lead to the web version at");
        text_field(ui, &mut state.preferences.site, "Address of the web version", site::EXAMPLE);
    }
    close_button(ui)
}
