//! The shapes that the user has saved.

use std::io;
use std::path::Path;

use petri_workbench::library::Collection;

use crate::ui::state::UiState;
use crate::ui::storage::{Listing, Reply, StorageError};

/// Their category.
pub const OWN: &str = "My shapes";

#[derive(Default)]
pub struct OwnShapes {
    collection: Collection,
    /// Counts the changes to the collection.
    revision: u64,
    listing: Option<Reply<Listing>>,
    writes: Vec<Write>,
}

struct Write {
    kind: WriteKind,
    outcome: Reply<Result<(), StorageError>>,
}

enum WriteKind {
    Adding { name: String },
    Removing,
}

impl OwnShapes {
    pub fn collection(&self) -> &Collection {
        &self.collection
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn load(&mut self, state: &UiState) {
        self.listing = Some(state.storage.shapes());
    }

    pub fn add(&mut self, name: &str, text: &[u8], state: &UiState) {
        let outcome = state.storage.add_shape(name, text.into());
        self.writes.push(Write { kind: WriteKind::Adding { name: name.into() }, outcome });
        self.load(state);
    }

    pub fn remove(&mut self, text: &[u8], state: &UiState) {
        self.writes.push(Write { kind: WriteKind::Removing, outcome: state.storage.remove_shape(text.into()) });
        self.load(state);
    }

    pub fn poll(&mut self, state: &mut UiState) {
        for write in std::mem::take(&mut self.writes) {
            match write.outcome.take() {
                Some(outcome) => report(write.kind, outcome, state),
                None => self.writes.push(write),
            }
        }
        if let Some(listing) = self.listing.as_ref().and_then(Reply::take) {
            self.listing = None;
            self.receive(listing, state);
        }
    }

    fn receive(&mut self, listing: Listing, state: &mut UiState) {
        let files = match listing {
            Ok(files) => files,
            // The autosave's notice says so.
            Err(StorageError::Denied) => return,
            Err(error) => return state.notices.warn(format!("Your shapes cannot be listed: {error}.")),
        };
        self.collection = Collection::new(OWN);
        self.revision += 1;
        for file in files {
            let file_name = Path::new(&file.key).file_name().unwrap_or_default();
            if let Err(error) = self.collection.add(Path::new(file_name), file.bytes.map_err(io::Error::other)) {
                state.notices.warn(error);
            }
        }
    }
}

fn report(kind: WriteKind, outcome: Result<(), StorageError>, state: &mut UiState) {
    let notices = &mut state.notices;
    match (kind, outcome) {
        (WriteKind::Adding { name }, Ok(())) => notices.tell(format!("“{name}” is now in the library, under {OWN}.")),
        (WriteKind::Adding { .. }, Err(error)) => notices.warn(format!("The shape could not be saved: {error}.")),
        (WriteKind::Removing, Ok(())) => {}
        (WriteKind::Removing, Err(error)) => notices.warn(format!("The shape could not be deleted: {error}.")),
    }
}
