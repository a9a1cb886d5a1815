//! Reading the clipboard.

use eframe::egui::{Context, ViewportCommand};

use crate::platform::PendingText;

/// Only the window can, so the text comes as a paste among the next frame's events.
pub fn read_clipboard(ctx: &Context) -> Option<PendingText> {
    ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    None
}
