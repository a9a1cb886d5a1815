//! The page: starting the app in it, and its address, uploads and downloads.

use std::sync::mpsc;

use eframe::egui::{self, DroppedFileHandle};
use js_sys::{Array, Uint8Array};
use petri_formats::{Cause, MAX_FILE_BYTES};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Document, HtmlAnchorElement, HtmlInputElement, Url, Window};

use super::Store;
use crate::platform::{PendingPick, Pick, Picked, Waker};
use petri_workbench::files::{Destination, Download, Source};

fn window() -> Window {
    web_sys::window().expect("the app runs in a page")
}

fn document() -> Document {
    window().document().expect("a page has a document")
}

fn element<T: JsCast>(tag: &str) -> T {
    document().create_element(tag).expect("the tag is valid").unchecked_into()
}

/// Starts the app on the page's canvas.
pub fn show_in_page(create: impl FnOnce(&egui::Context, Store) -> Box<dyn eframe::App> + 'static) {
    spawn_local(async {
        let by_id = |id| document().get_element_by_id(id).expect("index.html has this element");
        let create = Box::new(|creation: &eframe::CreationContext| {
            // Following a link or leaving the tab must be noticed even when nothing is moving.
            let ctx = creation.egui_ctx.clone();
            let repaint = Closure::<dyn Fn()>::new(move || ctx.request_repaint()).into_js_value();
            drop(window().add_event_listener_with_callback("hashchange", repaint.unchecked_ref()));
            Ok(create(&creation.egui_ctx, Store::default()))
        });
        match eframe::WebRunner::new()
            .start(by_id("canvas").unchecked_into(), eframe::WebOptions::default(), create)
            .await
        {
            Ok(()) => by_id("loading").remove(),
            Err(_) => by_id("loading")
                .set_text_content(Some("Petri needs WebGL, which this browser does not offer or has switched off.")),
        }
    });
}

fn read_later(
    name: String,
    bytes: impl Future<Output = Result<Vec<u8>, String>> + 'static,
    answer: mpsc::Sender<Picked>,
    wake: Waker,
) {
    spawn_local(async move {
        drop(answer.send(match bytes.await {
            Ok(bytes) => Picked::Source(Source::Bytes { name, bytes }),
            Err(reason) => Picked::Failed(format!("{name}: {reason}")),
        }));
        wake();
    });
}

pub fn pick(pick: &Pick, wake: Waker) -> PendingPick {
    let (answer, pending) = mpsc::channel();
    if let Pick::NewFile(name) = pick {
        drop(answer.send(Picked::Destination(Destination::Download(name.clone()))));
        wake();
        return pending;
    }
    let input: HtmlInputElement = element("input");
    let chooser = input.clone();
    let on_change = Closure::once_into_js(move || {
        let Some(file) = chooser.files().and_then(|files| files.get(0)) else { return };
        let name = file.name();
        let bytes = async move {
            if file.size() > MAX_FILE_BYTES as f64 {
                return Err(Cause::FileTooLarge.to_string());
            }
            Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(|_| "it could not be read")?)
                .to_vec())
        };
        read_later(name, bytes, answer, wake);
    });
    input.set_type("file");
    input.set_onchange(Some(on_change.unchecked_ref()));
    input.click();
    pending
}

pub fn read_dropped(file: DroppedFileHandle, wake: Waker) -> PendingPick {
    let (answer, pending) = mpsc::channel();
    read_later(file.path().display().to_string(), async move { file.bytes_async().await }, answer, wake);
    pending
}

pub fn download(Download { name, bytes }: Download) -> Result<(), String> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..])));
    let url = blob
        .and_then(|blob| Url::create_object_url_with_blob(&blob))
        .map_err(|_| format!("The browser refused to download {name}."))?;
    let anchor: HtmlAnchorElement = element("a");
    anchor.set_href(&url);
    anchor.set_download(&name);
    anchor.click();
    drop(Url::revoke_object_url(&url));
    Ok(())
}

pub fn page_address() -> Option<String> {
    window().location().href().ok()?.split('#').next().map(String::from)
}

/// The fragment is taken out of the address, so that a reload brings back the dish and not the link.
pub fn take_link() -> Option<String> {
    let fragment = window().location().hash().ok().filter(|fragment| fragment.len() > 1)?;
    window().history().ok()?.replace_state_with_url(&JsValue::NULL, "", page_address().as_deref()).ok()?;
    Some(fragment)
}

pub fn is_hidden() -> bool {
    document().hidden()
}

pub fn set_title(_: &egui::Context, title: String) {
    document().set_title(&title);
}
