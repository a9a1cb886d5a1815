//! The dish's size and edges.

use eframe::egui::{self, Ui};
use petri_engine::{Grid, MAX_GRID_SIDE, Seam, Topology, World};

use super::form::{Flow, checked, enter_key, finish, title};
use crate::ui::state::UiState;
use crate::ui::widgets::{FieldError, count_field};
use petri_workbench::protocol::DishRequest;

/// A narrower window has no room for the two sides in one row.
const ONE_ROW_WIDTH: f32 = 400.0;

/// `None` is the endless plane.
const KINDS: [(Option<Topology>, &str); 6] = [
    (Some(Topology::Torus), "Dish: opposite edges are joined"),
    (None, "Endless plane"),
    (Some(Topology::Plane), "Walled dish: nothing lives past the edge"),
    (Some(Topology::KleinBottle(Seam::TopBottom, false)), "Klein bottle: top and bottom are joined in mirror"),
    (Some(Topology::CrossSurface), "Cross-surface: both pairs are joined in mirror"),
    (Some(Topology::Sphere), "Sphere: top joins left, and bottom joins right"),
];

pub struct GridPicker {
    topology: Option<Topology>,
    width: u32,
    height: u32,
}

impl GridPicker {
    pub fn new(grid: Grid) -> Self {
        if grid.is_endless() {
            Self { topology: None, width: 256, height: 256 }
        } else {
            Self { topology: Some(grid.topology()), width: grid.width(), height: grid.height() }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Size and edges");
        for (topology, text) in KINDS {
            ui.radio_value(&mut self.topology, topology, text);
        }
        ui.separator();
        let is_square = self.topology == Some(Topology::Sphere);
        let sides = ui.add_enabled_ui(self.topology.is_some(), |ui| {
            egui::Grid::new("sides").show(ui, |ui| self.sides(ui, is_square)).inner
        });
        ui.weak("A side of 0 is endless. For a shifted torus, type its grid after the rule, as in B3/S23:T30+5,20.");
        let height = if is_square { self.width } else { self.height };
        let grid = match self.topology {
            Some(topology) => {
                checked(ui, sides.inner).and_then(|()| checked(ui, Grid::new(topology, self.width, height)))
            }
            None => Some(Grid::ENDLESS),
        };
        finish(ui, "Apply", grid, enter_key(ui), |grid| {
            state.send(DishRequest::SetWorld(World { grid, ..state.status.world }));
        })
    }

    fn sides(&mut self, ui: &mut Ui, is_square: bool) -> Result<(), FieldError> {
        let width = side_field(ui, "Width", &mut self.width);
        if ui.ctx().content_rect().width() < ONE_ROW_WIDTH {
            ui.end_row();
        }
        let height = if is_square { Ok(()) } else { side_field(ui, "Height", &mut self.height) };
        width.and(height)
    }
}

fn side_field(ui: &mut Ui, name: &str, side: &mut u32) -> Result<(), FieldError> {
    ui.label(name);
    count_field(ui, name, side, 0..=MAX_GRID_SIDE)
}
