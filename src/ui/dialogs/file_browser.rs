//! The window's own file dialog, for desktops that have none.

use std::io;
use std::path::{Path, PathBuf};

use eframe::egui::{Button, Label, Role, ScrollArea, Ui};
use lucide_icons::Icon;

use super::form::{Flow, Shortcut, finish, list_height, main_field, problem, title};
use crate::platform::{self, FolderEntry, Pick, Picked};
use crate::ui::file_picker::Purpose;
use crate::ui::state::UiState;
use crate::ui::widgets::{glyph, icon_button, named, text_field};
use petri_workbench::files::{Destination, Source};

struct Folder {
    path: PathBuf,
    entries: io::Result<Vec<FolderEntry>>,
}

impl Folder {
    fn read(path: &Path) -> Self {
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let entries = platform::list_folder(&path);
        Self { path, entries }
    }

    /// A name that is not Unicode is shown with stand-ins, so the entry that it was shown for comes first.
    fn path_of(&self, name: &str) -> PathBuf {
        let listed = self.entries.iter().flatten().find(|entry| entry.name.to_string_lossy() == name);
        self.path.join(listed.map_or(name.as_ref(), |entry| entry.name.as_os_str()))
    }
}

pub struct FileBrowser {
    purpose: Purpose,
    pick: Pick,
    folder: Folder,
    /// A name in the folder, or a whole path.
    name: String,
}

impl FileBrowser {
    pub fn new(purpose: Purpose, state: &UiState) -> Self {
        let last_file = state.preferences.recent_files.first();
        let last_folder = last_file.and_then(|file| file.parent()).filter(|folder| folder.is_dir());
        let folder = Folder::read(last_folder.unwrap_or(Path::new(".")));
        let pick = purpose.pick(&state.status);
        let name = match &pick {
            Pick::NewFile(name) => name.clone(),
            Pick::File | Pick::Folder => String::new(),
        };
        Self { purpose, pick, folder, name }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        let (heading, verb) = match self.pick {
            Pick::File => ("Choose a file", "Open file"),
            Pick::Folder => ("Choose a folder", "Use this folder"),
            Pick::NewFile(_) => ("Choose where to save", "Save file"),
        };
        title(ui, heading);
        let mut shortcut = self.listing(ui);
        let field = text_field(ui, &mut self.name, "File name", "A name, or a whole path");
        let path = self.folder.path_of(self.name.trim());
        if main_field(ui, &field) == Shortcut::Taken {
            shortcut = Shortcut::Taken;
            if path.is_dir() && self.pick != Pick::Folder {
                self.folder = Folder::read(&path);
                self.name.clear();
            }
        }
        if let Purpose::Save { .. } = self.purpose {
            ui.weak("The ending picks the format: .petri, .rle, .mc, .cells or .lif");
        }

        let picked = self.picked(path);
        let replaces = matches!(&picked, Some(Picked::Destination(file)) if file.path().exists());
        let accept = |picked| self.purpose.fulfil(picked, state);
        if replaces {
            // Replacing a file takes a press of the button that says so.
            finish(ui, "Replace the file", picked, Shortcut::NotTaken, accept)
        } else {
            finish(ui, verb, picked, shortcut, accept)
        }
    }

    /// `None` if the path is not the kind of thing that is wanted.
    fn picked(&self, path: PathBuf) -> Option<Picked> {
        match self.pick {
            Pick::NewFile(_) if !path.is_dir() => {
                Some(Picked::Destination(Destination::Path(self.purpose.completed(&path))))
            }
            Pick::File if path.is_file() => Some(Picked::Source(Source::Path(path))),
            Pick::Folder if path.is_dir() => Some(Picked::Source(Source::Path(path))),
            _ => None,
        }
    }

    /// A double click on a file accepts it.
    fn listing(&mut self, ui: &mut Ui) -> Shortcut {
        let mut next_folder = None;
        ui.horizontal(|ui| {
            if icon_button(ui, Icon::ArrowUp, "Parent folder").clicked() {
                next_folder = Some(self.folder.path.join(".."));
            }
            ui.add(Label::new(self.folder.path.display().to_string()).truncate());
        });
        if let Err(error) = &self.folder.entries {
            problem(ui, error);
        }

        let mut shortcut = Shortcut::NotTaken;
        let entries = self.folder.entries.as_deref().unwrap_or_default();
        let height = list_height(ui).min(320.0);
        let list = ScrollArea::vertical().id_salt(&self.folder.path).auto_shrink(false);
        list.max_height(height).min_scrolled_height(height).show_rows(ui, 24.0, entries.len(), |ui, rows| {
            for entry in &entries[rows] {
                let icon = if entry.is_folder { Icon::Folder } else { Icon::File };
                let name = entry.name.to_string_lossy();
                let button = Button::selectable(name == self.name, (glyph(icon), &*name));
                let response = named(ui.add(button.truncate()), Role::Button, &name);
                if response.clicked() && entry.is_folder {
                    next_folder = Some(self.folder.path.join(&entry.name));
                } else if response.clicked() {
                    self.name = name.into();
                    if response.double_clicked() {
                        shortcut = Shortcut::Taken;
                    }
                }
            }
        });
        if let Some(path) = next_folder {
            self.folder = Folder::read(&path);
        }
        shortcut
    }
}
