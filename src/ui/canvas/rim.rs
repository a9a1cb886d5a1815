//! The dish's edge. Where it is joined to another, it is dashed, and the cells from the far side show faintly beyond it.

use eframe::egui::{Painter, Pos2, Rect, Shape, Stroke, StrokeKind};
use petri_engine::{Grid, Topology};
use petri_workbench::render::{Palette, Theme};

use crate::ui::style::colour;

/// How much of their colour the cells beyond a joined edge keep.
pub const ECHO_STRENGTH: f32 = 0.38;
/// In points, between the cells and the glass.
const WALLED_MARGIN: f32 = 6.0;
const NARROWEST_JOINED_MARGIN: f32 = 12.0;
const WIDEST_JOINED_MARGIN: f32 = 60.0;
const DASH: f32 = 5.0;

pub struct Rim {
    is_joined: bool,
    margin: f32,
}

impl Rim {
    pub fn of(grid: Grid, cell_side: f32) -> Self {
        let is_joined = grid.topology() != Topology::Plane;
        let joined_margin = (0.55 * cell_side).clamp(NARROWEST_JOINED_MARGIN, WIDEST_JOINED_MARGIN);
        Self { is_joined, margin: if is_joined { joined_margin } else { WALLED_MARGIN } }
    }

    /// The agar, and round it a rim of glass.
    pub fn paint_dish(&self, painter: &Painter, dish: Rect, palette: &Palette) {
        if palette.theme() != Theme::Dish {
            painter.rect_filled(dish, 0, colour(palette.empty));
            return;
        }
        let glass = |width: f32, strength: f32| Stroke::new(width, colour(palette.rim).gamma_multiply(strength));
        let agar = dish.expand(self.margin);
        painter.rect_filled(agar, 16, colour(palette.empty));
        painter.rect_stroke(agar, 16, glass(7.0, 0.13), StrokeKind::Outside);
        painter.rect_stroke(agar, 16, glass(1.0, 0.3), StrokeKind::Outside);
        painter.rect_stroke(agar.expand(6.0), 22, glass(1.2, 0.6), StrokeKind::Outside);
    }

    /// The strips beyond joined edges.
    pub fn echo_strips(&self, dish: Rect) -> Vec<Rect> {
        if !self.is_joined {
            return Vec::new();
        }
        let outer = dish.expand(self.margin);
        vec![
            Rect::from_x_y_ranges(dish.x_range(), outer.top()..=dish.top()),
            Rect::from_x_y_ranges(dish.x_range(), dish.bottom()..=outer.bottom()),
            Rect::from_x_y_ranges(outer.left()..=dish.left(), dish.y_range()),
            Rect::from_x_y_ranges(dish.right()..=outer.right(), dish.y_range()),
        ]
    }

    /// For square cells, whose glass may be edge enough.
    pub fn paint_edge(&self, painter: &Painter, dish: Rect, palette: &Palette) {
        if self.is_joined || palette.theme() != Theme::Dish {
            let edge = dish.expand(0.75);
            let corners = [edge.left_top(), edge.right_top(), edge.right_bottom(), edge.left_bottom()];
            self.paint_line(painter, corners, palette);
        }
    }

    pub fn paint_line(&self, painter: &Painter, corners: [Pos2; 4], palette: &Palette) {
        if self.is_joined {
            let strength = if palette.theme() == Theme::Dish { 0.5 } else { 1.0 };
            let stroke = Stroke::new(1.0, colour(palette.rim).gamma_multiply(strength));
            let [a, b, c, d] = corners;
            painter.extend(Shape::dashed_line(&[a, b, c, d, a], stroke, DASH, DASH));
        } else {
            painter.add(Shape::closed_line(corners.to_vec(), Stroke::new(1.5, colour(palette.rim))));
        }
    }
}
