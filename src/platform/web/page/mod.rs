//! The page, and starting the app in it.

mod address;
mod clipboard;
mod transfers;

use eframe::egui;
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Document, Element};

pub use address::{page_address, take_link};
pub use clipboard::{copy, read_clipboard};
pub use transfers::{download, pick, read_dropped};

use super::{Store, window};

fn document() -> Document {
    window().document().expect("a page has a document")
}

fn element_by_id<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("index.html has this element").unchecked_into()
}

/// Starts the app on the page's canvas.
pub fn show_in_page(create: impl FnOnce(&egui::Context, Store) -> Box<dyn eframe::App> + 'static) {
    spawn_local(async {
        let store = Store::open().await;
        let create = Box::new(|creation: &eframe::CreationContext| {
            // Following a link must be noticed even when nothing is moving.
            let ctx = creation.egui_ctx.clone();
            EventListener::new(&window(), "hashchange", move |_| ctx.request_repaint()).forget();
            Ok(create(&creation.egui_ctx, store))
        });
        let started =
            eframe::WebRunner::new().start(element_by_id("canvas"), eframe::WebOptions::default(), create).await;
        let loading: Element = element_by_id("loading");
        match started {
            Ok(()) => loading.remove(),
            Err(_) => loading
                .set_text_content(Some("Petri needs WebGL, which this browser does not offer or has switched off.")),
        }
    });
}

pub fn is_hidden() -> bool {
    document().hidden()
}

pub fn set_title(_: &egui::Context, title: String) {
    document().set_title(&title);
}
