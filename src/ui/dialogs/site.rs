//! Asks where links are to lead, before the first is copied.

use eframe::egui::Ui;

use super::form::{Flow, checked, finish, main_field, title};
use crate::ui::command::Command;
use crate::ui::site::{self, Site};
use crate::ui::state::UiState;
use crate::ui::widgets::text_field;

pub struct SitePrompt {
    text: String,
}

impl SitePrompt {
    pub fn new(text: String) -> Self {
        Self { text }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Where should links lead?");
        ui.label(
            "A link opens the dish in Petri's web version, so it needs the address of one. Without one, share a file.",
        );
        let field = text_field(ui, &mut self.text, "Address of the web version", site::EXAMPLE);
        let shortcut = main_field(ui, &field);
        let site = if self.text.is_empty() { None } else { checked(ui, Site::parse(&self.text)) };
        finish(ui, "Copy link", site, shortcut, |site| {
            state.preferences.site = site.address().into();
            state.run(Command::CopyLink);
        })
    }
}
