//! The window's own file dialog, for desktops that have none.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, Role, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{Flow, finish, is_submitted, list_height, title};
use crate::files::{Destination, Source};
use crate::platform::{self, Pick, Picked};
use crate::ui::desk::Desk;
use crate::ui::picking::Purpose;
use crate::ui::widgets::{glyph, icon_button, named, text_field};

pub struct Browser {
    purpose: Purpose,
    pick: Pick,
    folder: PathBuf,
    entries: Result<Vec<(String, bool)>, String>,
    /// A name in the folder, or a whole path.
    name: String,
}

impl Browser {
    pub fn new(purpose: Purpose, desk: &Desk) -> Self {
        let recent =
            desk.preferences.recent_files.first().and_then(|file| file.parent()).filter(|folder| folder.is_dir());
        let pick = purpose.pick(&desk.status);
        let name = if let Pick::NewFile(name) = &pick { name.clone() } else { String::new() };
        let mut browser = Self { purpose, pick, folder: PathBuf::new(), entries: Ok(Vec::new()), name };
        browser.enter(recent.unwrap_or(Path::new(".")));
        browser
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = folder.canonicalize().unwrap_or(folder.into());
        self.entries = platform::list_folder(&self.folder).map_err(|error| error.to_string());
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Flow {
        let (heading, verb) = match self.pick {
            Pick::File => ("Choose a file", "Open file"),
            Pick::Folder => ("Choose a folder", "Use this folder"),
            Pick::NewFile(_) => ("Choose where to save", "Save file"),
        };
        title(ui, heading);
        let is_double_clicked = self.listing(ui);
        let field = text_field(ui, &mut self.name, "File name", "A name, or a whole path");
        let is_entered = is_submitted(ui, &field);
        let path = self.folder.join(self.name.trim());
        if is_entered && path.is_dir() && self.pick != Pick::Folder {
            self.enter(&path);
            self.name.clear();
        }
        if let Purpose::Save(_) = self.purpose {
            ui.weak("The ending picks the format: .petri, .rle, .mc, .cells or .lif");
        }
        let new_file = self.purpose.completed(&path);
        let picked = match self.pick {
            Pick::NewFile(_) if !path.is_dir() => Ok(Picked::Destination(Destination::Path(new_file.clone()))),
            Pick::File if path.is_file() => Ok(Picked::Source(Source::Path(path))),
            Pick::Folder if path.is_dir() => Ok(Picked::Source(Source::Path(path))),
            _ => Err(String::new()),
        };
        // Replacing a file takes a press of the button that says so.
        let replaces = matches!(picked, Ok(Picked::Destination(_))) && new_file.exists();
        let (verb, is_confirmed) =
            if replaces { ("Replace the file", false) } else { (verb, is_entered || is_double_clicked) };
        finish(ui, verb, picked, is_confirmed, |picked| self.purpose.clone().fulfil(picked, desk))
    }

    /// Returns whether a file was double-clicked.
    fn listing(&mut self, ui: &mut Ui) -> bool {
        let (mut entered, mut is_double_clicked) = (None, false);
        ui.horizontal(|ui| {
            entered = icon_button(ui, Icon::ArrowUp, "Parent folder").clicked().then(|| self.folder.join(".."));
            ui.add(eframe::egui::Label::new(self.folder.display().to_string()).truncate());
        });
        let entries = self
            .entries
            .as_deref()
            .inspect_err(|reason| drop(ui.colored_label(ui.visuals().error_fg_color, *reason)))
            .unwrap_or_default();
        let list =
            ScrollArea::vertical().id_salt(&self.folder).max_height(list_height(ui).min(320.0)).auto_shrink(false);
        list.min_scrolled_height(list_height(ui).min(320.0)).show_rows(ui, 24.0, entries.len(), |ui, rows| {
            for (name, is_folder) in &entries[rows] {
                let button = Button::selectable(
                    *name == self.name,
                    (glyph(if *is_folder { Icon::Folder } else { Icon::File }), name.as_str()),
                );
                let response = named(ui.add(button.truncate()), Role::Button, name);
                if response.clicked() && *is_folder {
                    entered = Some(self.folder.join(name));
                } else if response.clicked() {
                    (self.name, is_double_clicked) = (name.clone(), response.double_clicked());
                }
            }
        });
        entered.into_iter().for_each(|folder| self.enter(&folder));
        is_double_clicked
    }
}
