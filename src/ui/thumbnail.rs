//! Small pictures of shapes.

use eframe::egui::{Painter, Rect, Vec2, vec2};
use petri_engine::{Pattern, Viewport};

use super::style::colour;
use crate::render::{Palette, Theme};

const MOST_SAMPLES: u128 = 40;

#[derive(Default)]
pub struct Thumbnail {
    /// The middle of each occupied sample, from the middle of the picture.
    marks: Vec<Vec2>,
    /// In samples.
    pub side: f32,
}

impl Thumbnail {
    pub fn of(pattern: &Pattern) -> Self {
        let Some(bounds) = pattern.bounds() else { return Self::default() };
        let scale_log2 =
            (bounds.width().max(bounds.height()) as u128).div_ceil(MOST_SAMPLES).next_power_of_two().ilog2();
        let [width, height] = [bounds.width(), bounds.height()].map(|cells| ((cells - 1) >> scale_log2) as u32 + 1);
        let samples = pattern.sample(&Viewport { min: bounds.min, scale_log2, width, height });
        let middle = vec2(width as f32 - 1.0, height as f32 - 1.0) / 2.0;
        let occupied = samples.into_iter().zip(0..).filter(|&(sample, _)| sample > 0);
        Self {
            marks: occupied.map(|(_, index)| vec2((index % width) as f32, (index / width) as f32) - middle).collect(),
            side: width.max(height) as f32,
        }
    }

    pub fn paint(&self, painter: &Painter, area: Rect, palette: &Palette) {
        painter.rect_filled(area, 7, colour(palette.empty));
        let cell = (area.width() - 8.0) / self.side.max(4.5);
        for centre in self.marks.iter().map(|&mark| area.center() + mark * cell) {
            if palette.theme() == Theme::Dish && cell >= 2.0 {
                painter.circle_filled(centre, 0.47 * cell, colour(palette.live));
            } else {
                let side = if cell > 4.0 { cell - 1.0 } else { cell };
                painter.add(
                    eframe::epaint::RectShape::filled(
                        Rect::from_center_size(centre, Vec2::splat(side)),
                        0,
                        colour(palette.live),
                    )
                    .with_round_to_pixels(false),
                );
            }
        }
    }
}
