//! Uploads and downloads.

use std::sync::mpsc;

use eframe::egui::DroppedFileHandle;
use js_sys::{Array, Uint8Array};
use petri_formats::{Cause, MAX_FILE_BYTES};
use petri_workbench::files::{Destination, Download, Source};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::document;
use crate::platform::{PendingPick, Pick, Picked, Waker};

#[derive(Debug, thiserror::Error)]
enum UploadError {
    #[error("{}", Cause::FileTooLarge)]
    TooLarge,
    #[error("it could not be read")]
    Unreadable,
}

#[derive(Debug, thiserror::Error)]
#[error("The browser refused to download {name}.")]
pub struct DownloadRefused {
    name: String,
}

fn new_element<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("the tag is valid").unchecked_into()
}

pub fn pick(pick: &Pick, wake: Waker) -> PendingPick {
    let (answer, pending) = mpsc::channel();
    if let Pick::NewFile(name) = pick {
        _ = answer.send(Picked::Destination(Destination::Download(name.clone())));
        wake();
        return pending;
    }
    let input: HtmlInputElement = new_element("input");
    let chooser = input.clone();
    let on_change = Closure::once_into_js(move || {
        if let Some(file) = chooser.files().and_then(|files| files.get(0)) {
            answer_once_read(file.name(), read(file), answer, wake);
        }
    });
    input.set_type("file");
    input.set_onchange(Some(on_change.unchecked_ref()));
    input.click();
    pending
}

pub fn read_dropped(file: DroppedFileHandle, wake: Waker) -> PendingPick {
    let (answer, pending) = mpsc::channel();
    let name = file.path().display().to_string();
    let bytes = async move { file.bytes_async().await.map_err(|_| UploadError::Unreadable) };
    answer_once_read(name, bytes, answer, wake);
    pending
}

async fn read(file: File) -> Result<Vec<u8>, UploadError> {
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(UploadError::TooLarge);
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| UploadError::Unreadable)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

fn answer_once_read(
    name: String,
    bytes: impl Future<Output = Result<Vec<u8>, UploadError>> + 'static,
    answer: mpsc::Sender<Picked>,
    wake: Waker,
) {
    spawn_local(async move {
        let picked = match bytes.await {
            Ok(bytes) => Picked::Source(Source::Bytes { name, bytes }),
            Err(error) => Picked::Failed(format!("{name}: {error}")),
        };
        _ = answer.send(picked);
        wake();
    });
}

pub fn download(Download { name, bytes }: Download) -> Result<(), DownloadRefused> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..])));
    let Ok(url) = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)) else {
        return Err(DownloadRefused { name });
    };
    let anchor: HtmlAnchorElement = new_element("a");
    anchor.set_href(&url);
    anchor.set_download(&name);
    anchor.click();
    _ = Url::revoke_object_url(&url);
    Ok(())
}
