//! The list of what would come of putting the stamp at each place nearby.

use eframe::egui::Ui;

use super::state::UiState;
use petri_workbench::jobs::PlacementScene;

#[derive(Default)]
pub struct Placements {}

impl Placements {
    pub fn find(&mut self, _scene: PlacementScene, _state: &mut UiState) {}

    pub fn poll(&mut self, _state: &mut UiState) {}

    pub fn is_open(&self) -> bool {
        false
    }

    pub fn show(&mut self, _ui: &mut Ui, _state: &mut UiState) {}
}
