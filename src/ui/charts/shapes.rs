//! A chart's figures as egui's shapes.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use eframe::egui::{Align2, Color32, FontId, Galley, Pos2, Shape, Stroke};
use eframe::epaint::{Mesh, TextShape};

use petri_workbench::chart::{Anchor, Figure, Ink, Pen, Position, Text};

/// Lays out some words, at a size in points and in no colour yet.
pub type SetType<'a> = &'a dyn Fn(&str, f32) -> Arc<Galley>;

pub fn tint(Ink { colour: [red, green, blue], opacity }: Ink) -> Color32 {
    Color32::from_rgb(red, green, blue).gamma_multiply(opacity)
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn of(figures: Vec<Figure>, set_type: SetType) -> Vec<Shape> {
    let points = |positions: &[Position]| positions.iter().map(Pos2::from).collect::<Vec<_>>();
    let mut shapes = Vec::new();
    for figure in figures {
        match figure {
            Figure::Line { through, pen } => {
                let stroke = Stroke::new(pen.width, tint(pen.ink));
                if pen.is_dashed {
                    Shape::dashed_line_many(&points(&through), stroke, Pen::DASH, Pen::DASH, &mut shapes);
                } else {
                    shapes.push(Shape::line(points(&through), stroke));
                }
            }
            Figure::Band { lower, upper, ink } => shapes.push(band(&lower, &upper, tint(ink))),
            Figure::Dots { centres, radius, ink } => {
                shapes.extend(centres.iter().map(|centre| Shape::circle_filled(centre.into(), radius, tint(ink))));
            }
            Figure::Triangle { corners, ink } => {
                shapes.push(Shape::convex_polygon(points(&corners), tint(ink), Stroke::NONE));
            }
            Figure::Text(words) => shapes.push(text(&words, set_type)),
        }
    }
    shapes
}

/// Bands are faint, so their edges need no softening, which would leave spikes at the sharp corners of a busy plot.
fn band(lower: &[Position], upper: &[Position], fill: Color32) -> Shape {
    let mut mesh = Mesh::default();
    for (below, above) in lower.iter().zip(upper) {
        let next = mesh.vertices.len() as u32;
        mesh.colored_vertex(below.into(), fill);
        mesh.colored_vertex(above.into(), fill);
        if next > 0 {
            mesh.add_triangle(next - 2, next - 1, next);
            mesh.add_triangle(next - 1, next, next + 1);
        }
    }
    Shape::mesh(mesh)
}

fn text(text: &Text, set_type: SetType) -> Shape {
    let galley = set_type(&text.words, text.size);
    let alignment = match text.anchor {
        Anchor::Start => Align2::LEFT_CENTER,
        Anchor::Middle | Anchor::Upwards => Align2::CENTER_CENTER,
        Anchor::End => Align2::RIGHT_CENTER,
    };
    let corner = alignment.anchor_size(text.position.into(), galley.size()).min;
    let angle = if text.anchor == Anchor::Upwards { -FRAC_PI_2 } else { 0.0 };
    TextShape::new(corner, galley, tint(text.ink)).with_angle_and_anchor(angle, alignment).into()
}
