//! Exporting a picture or a GIF.

use eframe::egui::Ui;

use super::form::{Flow, checked, enter_key, finish, title};
use crate::ui::actions::Action;
use crate::ui::file_picker::Purpose;
use crate::ui::state::UiState;
use crate::ui::widgets::count_field;
use petri_workbench::render::{ImageFormat, ImageOptions};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Picture,
    Period,
    Range,
}

pub struct ImageExport {
    kind: Kind,
    generations: u32,
}

impl Default for ImageExport {
    fn default() -> Self {
        Self { kind: Kind::Picture, generations: 100 }
    }
}

impl ImageExport {
    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Export a picture or GIF");
        ui.radio_value(&mut self.kind, Kind::Picture, "A PNG of this generation");
        ui.radio_value(&mut self.kind, Kind::Period, "A looping GIF of one period");
        let length = ui.horizontal_wrapped(|ui| {
            ui.radio_value(&mut self.kind, Kind::Range, "A GIF from here, of");
            let field = |ui: &mut Ui| count_field(ui, "Generations in the GIF", &mut self.generations, 2..=2000);
            let length = ui.add_enabled_ui(self.kind == Kind::Range, field).inner;
            ui.label("generations");
            length
        });
        let subject = if state.status.selection.is_some() { "the selection" } else { "the whole pattern" };
        ui.weak(format!("It shows {subject}, in the theme that you see."));
        let options = ImageOptions {
            format: if self.kind == Kind::Picture { ImageFormat::Png } else { ImageFormat::Gif },
            theme: state.preferences.theme,
            is_dark: state.preferences.is_dark,
            cell_size: None,
            generations: (self.kind == Kind::Range).then_some(self.generations.into()),
        };
        let options = checked(ui, length.inner).map(|()| options);
        finish(ui, "Export", options, enter_key(ui), |options| state.queue(Action::Pick(Purpose::Image(options))))
    }
}
