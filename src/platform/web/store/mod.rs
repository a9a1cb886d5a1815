//! What is kept between visits, in IndexedDB, under the same keys as the desktop's files.

mod autosaves;
mod database;
mod local_storage;
mod presence;
mod queue;
mod tab_note;

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use petri_engine::Generation;
use petri_workbench::storage::{OtherAutosave, Storage, StorageError};

use super::window;
use autosaves::Date;
use database::Database;
use queue::Queue;
use tab_note::{TabNote, TabState};

#[derive(Clone)]
pub struct Store(Rc<Shared>);

struct Shared {
    database: Database,
    queue: Queue,
    autosave_key: String,
    /// When the user last did something to this page's dish.
    last_use: Cell<Option<Date>>,
    generation_on_screen: Cell<Option<Generation>>,
    generation_left_at: Option<Generation>,
    upgrade_failure: Option<StorageError>,
}

impl Store {
    /// Gives a store even if the browser denies it, which then shows in whatever is asked of it.
    pub(super) async fn open() -> Self {
        let database = Database::default();
        let upgrade_failure = local_storage::move_into(&database).await.err();
        let claim = autosaves::claim(&database, TabNote::read()).await;
        let store = Self(Rc::new(Shared {
            database,
            queue: Queue::default(),
            autosave_key: claim.key,
            last_use: Cell::new(None),
            generation_on_screen: Cell::new(claim.generation_left_at),
            generation_left_at: claim.generation_left_at,
            upgrade_failure,
        }));
        store.keep_tab_note();
        store
    }

    /// The generation that this tab showed before it was reloaded, which its autosave may fall short of.
    pub fn generation_left_at(&self) -> Option<Generation> {
        self.0.generation_left_at
    }

    /// Why what an earlier version stored is not here yet.
    pub fn upgrade_failure(&self) -> Option<&StorageError> {
        self.0.upgrade_failure.as_ref()
    }

    /// Does some work with the store, once all that was handed in before it is done.
    pub fn in_turn(&self, work: impl Future<Output = ()> + 'static) {
        self.0.queue.push(work);
    }

    pub(super) fn note_use(&self) {
        self.0.last_use.set(Some(Date::now()));
    }

    /// `None` if running the autosave would not lead to what is on screen.
    pub(super) fn note_generation_on_screen(&self, generation: Option<Generation>) {
        self.0.generation_on_screen.set(generation);
    }

    fn keep_tab_note(&self) {
        self.write_tab_note(TabState::Open);
        let store = self.clone();
        let on_leaving = move |_: &_| store.write_tab_note(TabState::Left(store.0.generation_on_screen.get()));
        EventListener::new(&window(), "pagehide", on_leaving).forget();
        // The Back button may bring this very page back.
        let store = self.clone();
        EventListener::new(&window(), "pageshow", move |_| store.write_tab_note(TabState::Open)).forget();
    }

    fn write_tab_note(&self, state: TabState) {
        TabNote { autosave_key: self.autosave_key(), state }.write();
    }
}

impl Storage for Store {
    async fn load(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.0.database.get(key).await
    }

    async fn save(&self, key: &str, bytes: &[u8]) -> Result<(), StorageError> {
        if autosaves::owner_of(key) == Some(&self.0.autosave_key) {
            autosaves::save(&self.0.database, key, bytes, self.0.last_use.get()).await
        } else {
            self.0.database.put(&[(key, bytes)]).await
        }
    }

    async fn remove(&self, key: &str) -> Result<(), StorageError> {
        self.0.database.delete(&[key]).await?;
        match autosaves::owner_of(key) {
            Some(owner) if owner != self.0.autosave_key => autosaves::remove_if_empty(&self.0.database, owner).await,
            _ => Ok(()),
        }
    }

    async fn list(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        self.0.database.keys_in(folder).await
    }

    fn autosave_key(&self) -> String {
        self.0.autosave_key.clone()
    }

    async fn other_autosaves(&self) -> Result<Vec<OtherAutosave>, StorageError> {
        autosaves::others(&self.0.database, &self.0.autosave_key).await
    }
}
