//! Small pictures of shapes.

use eframe::egui::{Painter, Rect, Vec2, vec2};
use eframe::epaint::RectShape;
use petri_engine::Pattern;

use super::style::colour;
use petri_workbench::render::{Palette, Theme, miniature};

#[derive(Default)]
pub struct Thumbnail {
    /// The middle of each occupied sample, from the middle of the picture.
    marks: Vec<Vec2>,
    /// In samples.
    side: f32,
}

impl Thumbnail {
    pub fn of(pattern: &Pattern) -> Self {
        let miniature = miniature(pattern);
        let Some(bounds) = miniature.bounds() else { return Self::default() };
        let size = vec2(bounds.width() as f32, bounds.height() as f32);
        let middle = vec2(bounds.min.x as f32, bounds.min.y as f32) + (size - Vec2::splat(1.0)) / 2.0;
        let marks = miniature.cells().iter().map(|cell| vec2(cell.x as f32, cell.y as f32) - middle).collect();
        Self { marks, side: size.max_elem() }
    }

    /// The next picture of an animation. The scale only ever shrinks, so that an oscillator does not pulse in size.
    pub fn followed_by(&self, pattern: &Pattern) -> Self {
        let mut next = Self::of(pattern);
        next.side = next.side.max(self.side);
        next
    }

    pub fn paint(&self, painter: &Painter, area: Rect, palette: &Palette) {
        painter.rect_filled(area, 7, colour(palette.empty));
        let cell = (area.width() - 8.0) / self.side.max(4.5);
        let live = colour(palette.live);
        for &mark in &self.marks {
            let centre = area.center() + mark * cell;
            if palette.theme() == Theme::Dish && cell >= 2.0 {
                painter.circle_filled(centre, 0.47 * cell, live);
            } else {
                let side = if cell > 4.0 { cell - 1.0 } else { cell };
                let square = Rect::from_center_size(centre, Vec2::splat(side));
                painter.add(RectShape::filled(square, 0, live).with_round_to_pixels(false));
            }
        }
    }
}
