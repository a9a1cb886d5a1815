//! Named bytes in IndexedDB. Each call is one transaction, and so happens wholly or not at all.

use std::cell::RefCell;

use idb::builder::ObjectStoreBuilder;
use idb::{KeyRange, ObjectStore, Transaction, TransactionMode, TransactionResult};
use js_sys::Uint8Array;
use petri_workbench::storage::StorageError;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, IdbTransaction};

const NAME: &str = "petri";
const VERSION: u32 = 1;
const FILES: &str = "files";

#[derive(Default)]
pub struct Database {
    connection: RefCell<Option<idb::Database>>,
}

pub struct Move {
    pub from: String,
    pub to: String,
}

impl Database {
    pub async fn get(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        let files = self.begin(TransactionMode::ReadOnly).await?;
        let value = files.get(JsValue::from(key)).map_err(failure)?.await.map_err(failure)?;
        Ok(value.map(|value| Uint8Array::new(&value).to_vec()))
    }

    /// In order.
    pub async fn keys_in(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let files = self.begin(TransactionMode::ReadOnly).await?;
        // `0` is the character after `/`.
        let range = KeyRange::bound(&format!("{folder}/").into(), &format!("{folder}0").into(), None, Some(true));
        let request = files.get_all_keys(Some(range.map_err(failure)?.into()), None).map_err(failure)?;
        Ok(request.await.map_err(failure)?.iter().filter_map(JsValue::as_string).collect())
    }

    pub async fn put(&self, entries: &[(&str, &[u8])]) -> Result<(), StorageError> {
        let files = self.begin(TransactionMode::ReadWrite).await?;
        for &(key, bytes) in entries {
            files.put(&Uint8Array::from(bytes), Some(&key.into())).map_err(failure)?;
        }
        commit(files.transaction()).await
    }

    pub async fn delete(&self, keys: &[&str]) -> Result<(), StorageError> {
        let files = self.begin(TransactionMode::ReadWrite).await?;
        for &key in keys {
            files.delete(JsValue::from(key)).map_err(failure)?;
        }
        commit(files.transaction()).await
    }

    /// Says how many of them were there to be moved.
    pub async fn rename(&self, moves: &[Move]) -> Result<usize, StorageError> {
        let files = self.begin(TransactionMode::ReadWrite).await?;
        let mut found = Vec::new();
        for Move { from, to } in moves {
            if let Some(value) = files.get(JsValue::from(from)).map_err(failure)?.await.map_err(failure)? {
                found.push((from, to, value));
            }
        }
        for &(from, to, ref value) in &found {
            files.put(value, Some(&to.into())).map_err(failure)?;
            files.delete(JsValue::from(from)).map_err(failure)?;
        }
        commit(files.transaction()).await?;
        Ok(found.len())
    }

    /// Connects again if need be, since a browser closes the connection when the site's data is cleared.
    async fn begin(&self, mode: TransactionMode) -> Result<ObjectStore, StorageError> {
        let begin_on = |connection: &idb::Database| connection.transaction(&[FILES], mode)?.object_store(FILES);
        if let Some(Ok(files)) = self.connection.borrow().as_ref().map(begin_on) {
            return Ok(files);
        }
        let builder = idb::Database::builder(NAME).version(VERSION).add_object_store(ObjectStoreBuilder::new(FILES));
        let connection = builder.build().await.map_err(failure)?;
        let files = begin_on(&connection).map_err(failure);
        self.connection.replace(Some(connection));
        files
    }
}

/// Left to itself, a transaction commits only after another turn of the page, which a reload may cut off.
async fn commit(transaction: Transaction) -> Result<(), StorageError> {
    // Only the browser's own object says why it was aborted.
    let browsers = IdbTransaction::from(transaction.commit().map_err(failure)?);
    let result = Transaction::from(browsers.clone()).await;
    // An error is followed by more events, whose handlers have just been dropped.
    browsers.set_onerror(None);
    browsers.set_onabort(None);
    match (result, browsers.error()) {
        (Ok(TransactionResult::Committed), _) => Ok(()),
        (_, Some(exception)) => Err(failure_for(&exception)),
        (_, None) => Err(system_failure("the write was given up")),
    }
}

fn failure(error: idb::Error) -> StorageError {
    match &error {
        idb::Error::IndexedDbNotFound(_) | idb::Error::IndexedDbOpenFailed(_) => StorageError::Denied,
        idb::Error::DomException(exception) => failure_for(exception),
        idb::Error::UpdateFailed(thrown) => {
            thrown.dyn_ref().map_or_else(|| system_failure(&error.to_string()), failure_for)
        }
        _ => system_failure(&error.to_string()),
    }
}

fn failure_for(exception: &DomException) -> StorageError {
    match exception.name().as_str() {
        "QuotaExceededError" => StorageError::Full,
        "SecurityError" => StorageError::Denied,
        _ => system_failure(&exception.message()),
    }
}

fn system_failure(reason: &str) -> StorageError {
    StorageError::System { place: "the browser's storage".into(), reason: reason.trim_end_matches('.').into() }
}
