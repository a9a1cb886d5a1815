//! Asking for files, and acting on the answer.

use std::path::Path;
use std::sync::mpsc::TryRecvError;

use eframe::egui::DroppedFileHandle;

use super::desk::{Action, Desk};
use super::dialogs::{Browser, Dialog};
use crate::files::{Destination, Source};
use crate::platform::{self, PendingPick, Pick, Picked};
use crate::render::{ImageFormat, ImageOptions};
use crate::workbench::{Request, Status};

/// Why a file is wanted.
#[derive(Clone)]
pub enum Purpose {
    Open,
    /// With the name to suggest, if one has been chosen.
    Save(Option<String>),
    Csv,
    Image(ImageOptions),
    Folder,
    Zip,
}

/// A name for files made from the dish, without an extension.
pub fn stem(status: &Status) -> String {
    let name =
        status.file_name.as_deref().map_or(status.notes.name.as_str(), |name| name.split('.').next().unwrap_or(name));
    let name: String = name.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c)).take(60).collect();
    if name.trim().is_empty() { "Untitled".into() } else { name.trim().into() }
}

impl Purpose {
    fn extension(&self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Image(ImageOptions { format: ImageFormat::Png, .. }) => "png",
            Self::Image(_) => "gif",
            _ => "petri",
        }
    }

    pub fn pick(&self, status: &Status) -> Pick {
        match self {
            Self::Open | Self::Zip => Pick::File,
            Self::Folder => Pick::Folder,
            Self::Save(Some(name)) => Pick::NewFile(name.clone()),
            _ => Pick::NewFile(format!("{}.{}", stem(status), self.extension())),
        }
    }

    /// The name with the usual extension added, if it has none.
    pub fn completed(&self, path: &Path) -> std::path::PathBuf {
        if path.extension().is_some() { path.into() } else { path.with_extension(self.extension()) }
    }

    pub fn fulfil(self, picked: Picked, desk: &mut Desk) {
        match (picked, self) {
            (Picked::Source(source), Self::Folder | Self::Zip) => desk.actions.push(Action::AddCollection(source)),
            (Picked::Source(source), _) => {
                let is_collection = source.name().to_lowercase().ends_with(".zip")
                    || matches!(&source, Source::Path(path) if path.is_dir());
                desk.actions.push(if is_collection {
                    Action::AddCollection(source)
                } else {
                    Action::Send(Request::Open(source))
                });
            }
            (Picked::Destination(destination), purpose) => {
                let completed = purpose.completed(destination.path());
                let destination = match destination {
                    // The dialog asked about replacing another name, not this one.
                    Destination::Path(path) if completed != path && completed.exists() => {
                        return desk.notices.warn(format!(
                            "{} already exists. Choose it by its full name to replace it.",
                            completed.display()
                        ));
                    }
                    Destination::Path(_) => Destination::Path(completed),
                    Destination::Download(_) => Destination::Download(completed.display().to_string()),
                };
                desk.send(match purpose {
                    Self::Csv => Request::ExportCsv(destination),
                    Self::Image(options) => Request::ExportImage(destination, options),
                    _ => Request::Save(destination),
                });
            }
            (Picked::Failed(text), _) => desk.notices.warn(text),
            (Picked::NoDialog, purpose) => desk.dialog = Some(Dialog::Browser(Browser::new(purpose, desk))),
        }
    }
}

pub struct Picker {
    has_system_dialogs: bool,
    pending: Vec<(Purpose, PendingPick)>,
}

impl Picker {
    pub fn new(has_system_dialogs: bool) -> Self {
        Self { has_system_dialogs, pending: Vec::new() }
    }

    pub fn ask(&mut self, purpose: Purpose, desk: &mut Desk) {
        if self.has_system_dialogs {
            let pending = platform::pick(&purpose.pick(&desk.status), desk.wake.clone());
            self.pending.push((purpose, pending));
        } else {
            purpose.fulfil(Picked::NoDialog, desk);
        }
    }

    pub fn add_dropped(&mut self, file: DroppedFileHandle, desk: &Desk) {
        self.pending.push((Purpose::Open, platform::read_dropped(file, desk.wake.clone())));
        (desk.wake)();
    }

    pub fn poll(&mut self, desk: &mut Desk) {
        self.pending.retain(|(purpose, pending)| {
            pending.try_recv().map(|picked| purpose.clone().fulfil(picked, desk)) == Err(TryRecvError::Empty)
        });
    }
}
