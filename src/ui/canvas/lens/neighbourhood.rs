//! The cell that is pointed at: its neighbours outlined, and the sentence that says what they do to it.

use eframe::egui::{
    Align2, Area, Color32, Id, Label, Mesh, Painter, Pos2, RichText, Stroke, Ui, Vec2, accesskit, vec2,
};
use petri_engine::{Point, Rect};
use petri_workbench::lens::Lens;
use petri_workbench::render::{Lattice, hexagon};

use super::Places;
use crate::ui::canvas::overlays::{card_width, show_card};
use crate::ui::canvas::view::View;
use crate::ui::state::UiState;

/// In points, between the sentence and the cells that it is about.
const SENTENCE_GAP: f32 = 8.0;
/// The sentence goes below the cells if there is less room above.
const SENTENCE_HEIGHT: f32 = 64.0;
/// In points. The sentence stays this near its cell, however far the neighbours reach.
const FARTHEST_SENTENCE: f32 = 200.0;

/// One side of a cell.
struct Side {
    /// In points from the cell's middle.
    ends: [Vec2; 2],
    /// The offset of the cell on its other side.
    beyond: Point,
}

fn sides(lattice: Lattice, cell_side: f32) -> Vec<Side> {
    // Both go clockwise.
    let (corners, beyond): (&[[f64; 2]], &[(i128, i128)]) = match lattice {
        Lattice::Square => (&[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]], &[(0, -1), (1, 0), (0, 1), (-1, 0)]),
        Lattice::Hexagonal => (&hexagon(), &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]),
    };
    let corner = |index: usize| {
        let [x, y] = corners[index % corners.len()];
        vec2(x as f32, y as f32) * cell_side
    };
    let side = |(index, &(x, y))| Side { ends: [corner(index), corner(index + 1)], beyond: Point::new(x, y) };
    beyond.iter().enumerate().map(side).collect()
}

/// A tint on the neighbours, and a line wherever they end.
pub fn paint(ui: &Ui, painter: &Painter, lens: &Lens, places: &Places, lattice: Lattice) {
    let ink = ui.visuals().strong_text_color();
    let sides = sides(lattice, places.side);
    let is_neighbour = |cell: Point| lens.at(cell).is_some_and(|shown| shown.is_neighbour);
    let mut tint = Mesh::default();
    let mut outline = Vec::new();
    for (cell, _) in lens.cells().filter(|(_, shown)| shown.is_neighbour) {
        let Some(middle) = places.middle(cell) else { continue };
        add_cell(&mut tint, middle, &sides, ink.gamma_multiply(0.12));
        let outer_sides = sides.iter().filter(|side| !is_neighbour(cell + side.beyond));
        outline.extend(outer_sides.map(|side| side.ends.map(|end| middle + end)));
    }
    painter.add(tint);
    for ends in outline {
        painter.line_segment(ends, Stroke::new(2.0, ink));
    }
}

fn add_cell(mesh: &mut Mesh, middle: Pos2, sides: &[Side], fill: Color32) {
    let first = mesh.vertices.len() as u32;
    for side in sides {
        mesh.colored_vertex(middle + side.ends[0], fill);
    }
    for triangle in 1..sides.len() as u32 - 1 {
        mesh.add_triangle(first, first + triangle, first + triangle + 1);
    }
}

pub fn show_sentence(ui: &Ui, view: &View, lens: &Lens, state: &UiState) {
    // A stamp has the pointer for itself.
    let Some(explanation) = lens.explanation().filter(|_| state.status.stamp.is_none()) else { return };
    let canvas = view.area();
    let cell = view.area_of(Rect::new(explanation.cell, 1, 1));
    let reach = (cell.height() * state.status.world.rule.range() as f32).min(FARTHEST_SENTENCE);
    let clear_of = cell.expand(reach + SENTENCE_GAP);
    let (pivot, position) = if clear_of.top() - canvas.top() >= SENTENCE_HEIGHT {
        (Align2::CENTER_BOTTOM, clear_of.center_top())
    } else {
        (Align2::CENTER_TOP, clear_of.center_bottom())
    };
    let area = Area::new(Id::unique("why")).pivot(pivot).fixed_pos(position).constrain_to(canvas);
    show_card(ui, area.interactable(false).fade_in(false), |ui| {
        ui.set_max_width(card_width(canvas));
        let size = if state.is_presenting { 22.0 } else { 15.0 };
        let label = ui.add(Label::new(RichText::new(&explanation.sentence).size(size).strong()).wrap());
        // While it runs, the sentence changes too often to be read out.
        if !state.status.is_moving() {
            ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(accesskit::Live::Polite));
        }
    });
}
