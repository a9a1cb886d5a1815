//! Copying, and reading the clipboard. eframe only logs a refusal, so the page asks the browser itself.

use std::sync::mpsc;

use eframe::egui;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Clipboard, Element, HtmlDialogElement, HtmlTextAreaElement};

use super::{element_by_id, window};
use crate::platform::{Copied, PendingCopy, PendingText};

#[derive(Debug, thiserror::Error)]
enum ClipboardError {
    #[error("The browser gives the clipboard only to pages that come over https.")]
    Absent,
    #[error("The browser refused Petri the clipboard.")]
    Refused,
}

pub fn copy(ctx: &egui::Context, text: String) -> PendingCopy {
    let (answer, pending) = mpsc::channel();
    let ctx = ctx.clone();
    spawn_local(async move {
        let copied = match write(&text).await {
            Ok(()) => Copied::ToClipboard,
            Err(error) => {
                show_for_copying(&text, &error);
                Copied::LeftToUser
            }
        };
        _ = answer.send(copied);
        ctx.request_repaint();
    });
    pending
}

/// The browser may ask the user first.
pub fn read_clipboard(ctx: &egui::Context) -> Option<PendingText> {
    let (answer, pending) = mpsc::channel();
    let ctx = ctx.clone();
    spawn_local(async move {
        _ = answer.send(read().await.map_err(|error| error.to_string()));
        ctx.request_repaint();
    });
    Some(pending)
}

fn clipboard() -> Result<Clipboard, ClipboardError> {
    let clipboard = window().navigator().clipboard();
    if clipboard.is_undefined() { Err(ClipboardError::Absent) } else { Ok(clipboard) }
}

async fn read() -> Result<String, ClipboardError> {
    let text = JsFuture::from(clipboard()?.read_text()).await.map_err(|_| ClipboardError::Refused)?;
    Ok(text.as_string().unwrap_or_default())
}

async fn write(text: &str) -> Result<(), ClipboardError> {
    JsFuture::from(clipboard()?.write_text(text)).await.map_err(|_| ClipboardError::Refused)?;
    Ok(())
}

/// In the browser's own text field, since copying from one of egui's would be refused too.
fn show_for_copying(text: &str, reason: &ClipboardError) {
    element_by_id::<Element>("copy-reason").set_text_content(Some(&reason.to_string()));
    let field: HtmlTextAreaElement = element_by_id("copy-text");
    field.set_value(text);
    // It fails only if it is open already.
    _ = element_by_id::<HtmlDialogElement>("copy-by-hand").show_modal();
    field.select();
}
