//! The strip of open dishes.

use eframe::egui::{Context, Ui};

use super::client::Client;
use super::command::Neighbour;
use super::state::UiState;

pub fn has_several(_state: &UiState) -> bool {
    false
}

pub fn show(_ui: &mut Ui, _state: &mut UiState) {}

pub fn open_empty(_client: &mut Client, _state: &mut UiState) {}

pub fn close(_client: &mut Client, _state: &mut UiState) {}

pub fn show_neighbour(_neighbour: Neighbour, _client: &mut Client, _state: &mut UiState) {}

pub fn open_clipboard(_ctx: &Context, _state: &mut UiState) {}
