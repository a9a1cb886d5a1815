//! Asks where links are to lead, before the first is copied.

use eframe::egui::Ui;
use petri_workbench::protocol::{DishCommand, LinkForm};

use super::form::{Flow, checked, finish, main_field, title};
use crate::ui::site::{self, Site};
use crate::ui::state::UiState;
use crate::ui::widgets::text_field;

pub struct SitePrompt {
    text: String,
    /// What to copy once the address is known.
    form: LinkForm,
}

impl SitePrompt {
    pub fn new(text: String, form: LinkForm) -> Self {
        Self { text, form }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Where should links lead?");
        ui.label(
            "A link opens the dish in Petri's web version, so it needs the address of one. Without one, share a file.",
        );
        let field = text_field(ui, &mut self.text, "Address of the web version", site::EXAMPLE);
        let shortcut = main_field(ui, &field);
        let site = if self.text.is_empty() { None } else { checked(ui, Site::parse(&self.text)) };
        let label = if self.form == LinkForm::Address { "Copy link" } else { "Copy embed code" };
        finish(ui, label, site, shortcut, |site| {
            state.preferences.site = site.address().into();
            state.send(DishCommand::CopyLink(self.form).into());
        })
    }
}
