//! The window stays until the dish has been stored, and asks if it could not be.

use eframe::egui::{Context, ViewportCommand};
use petri_workbench::protocol::Request;

use super::client::Client;
use super::dialogs::Dialog;
use super::state::UiState;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Quitting {
    #[default]
    NotAsked,
    Storing,
    Allowed,
}

impl Quitting {
    /// Holds back a request to close the window.
    pub fn watch(&mut self, ctx: &Context, client: &mut Client) {
        if *self == Self::Storing && client.has_failed() {
            self.allow(ctx);
        }
        if *self == Self::Allowed || !ctx.input(|input| input.viewport().close_requested()) {
            return;
        }
        ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        ctx.request_repaint();
        client.send(Request::PrepareToQuit);
        *self = Self::Storing;
    }

    /// The workbench has stored all that it can.
    pub fn note_ready(&mut self, ctx: &Context, would_lose_work: bool, state: &mut UiState) {
        if *self != Self::Storing {
            return;
        }
        if would_lose_work {
            *self = Self::NotAsked;
            state.dialog = Some(Dialog::QuitUnsaved);
        } else {
            self.allow(ctx);
        }
    }

    pub fn allow(&mut self, ctx: &Context) {
        *self = Self::Allowed;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}
