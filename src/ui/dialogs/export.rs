//! Exporting a picture or a GIF.

use eframe::egui::{DragValue, Ui};

use super::{Flow, finish, title};
use crate::render::{ImageFormat, ImageOptions};
use crate::ui::desk::{Action, Desk};
use crate::ui::picking::Purpose;
use crate::ui::widgets::labelled;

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
    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Flow {
        title(ui, "Export a picture or GIF");
        ui.radio_value(&mut self.kind, Kind::Picture, "A PNG of this generation");
        ui.radio_value(&mut self.kind, Kind::Period, "A looping GIF of one period");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.kind, Kind::Range, "A GIF from here, of");
            let response = ui.add(DragValue::new(&mut self.generations).range(2..=2000).suffix(" generations"));
            labelled(ui, response, "Generations in the GIF");
        });
        ui.weak(format!(
            "It shows {}, in the theme that you see.",
            if desk.status.selection.is_some() { "the selection" } else { "the whole pattern" }
        ));
        let options = ImageOptions {
            format: if self.kind == Kind::Picture { ImageFormat::Png } else { ImageFormat::Gif },
            theme: desk.preferences.theme,
            is_dark: desk.preferences.is_dark,
            cell_size: None,
            generations: (self.kind == Kind::Range).then_some(self.generations.into()),
        };
        finish(ui, "Export", Ok(options), false, |options| desk.actions.push(Action::Pick(Purpose::Image(options))))
    }
}
