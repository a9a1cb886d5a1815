//! The window in which soups of several densities, sizes or rules are compared.

use eframe::egui::Context;

use super::state::UiState;

#[derive(Default)]
pub struct Experiments {}

impl Experiments {
    pub fn open(&mut self, _state: &mut UiState) {}

    pub fn poll(&mut self, _state: &mut UiState) {}

    pub fn show(&mut self, _ctx: &Context, _state: &mut UiState) {}
}
