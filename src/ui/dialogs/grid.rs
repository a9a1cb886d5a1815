//! The dish's size and edges.

use eframe::egui::{DragValue, Ui};
use petri_engine::{Grid, MAX_GRID_SIDE, Seam, Topology, World};

use super::{Flow, finish, title};
use crate::ui::desk::Desk;
use crate::workbench::Request;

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
    size: [u32; 2],
}

impl GridPicker {
    pub fn new(desk: &Desk) -> Self {
        let grid = desk.status.world.grid;
        match grid.is_endless() {
            true => Self { topology: None, size: [256, 256] },
            false => Self { topology: Some(grid.topology()), size: [grid.width(), grid.height()] },
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Flow {
        title(ui, "Size and edges");
        KINDS.into_iter().for_each(|(topology, text)| drop(ui.radio_value(&mut self.topology, topology, text)));
        ui.separator();
        let sides = if self.topology == Some(Topology::Sphere) { 1 } else { 2 };
        ui.add_enabled_ui(self.topology.is_some(), |ui| {
            ui.horizontal(|ui| {
                for (name, side) in ["Width", "Height"].into_iter().zip(&mut self.size).take(sides) {
                    let label = ui.label(name);
                    ui.add(DragValue::new(side).range(0..=MAX_GRID_SIDE)).labelled_by(label.id);
                }
            });
        });
        ui.weak("A side of 0 is endless. For a shifted torus, type its grid after the rule, as in B3/S23:T30+5,20.");
        let grid =
            self.topology.map_or(Ok(Grid::ENDLESS), |topology| Grid::new(topology, self.size[0], self.size[sides - 1]));
        finish(ui, "Apply", grid.map_err(|error| error.to_string()), false, |grid| {
            desk.send(Request::SetWorld(World { grid, ..desk.status.world }))
        })
    }
}
