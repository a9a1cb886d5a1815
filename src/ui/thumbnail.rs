//! Small pictures of shapes.

use eframe::egui::{Painter, Rect, Vec2, vec2};
use eframe::epaint::RectShape;
use petri_engine::{Pattern, Viewport};

use super::style::colour;
use crate::render::{Palette, Theme};

const MOST_SAMPLES: u128 = 40;

#[derive(Default)]
pub struct Thumbnail {
    /// The middle of each occupied sample, from the middle of the picture.
    marks: Vec<Vec2>,
    /// In samples.
    side: f32,
}

impl Thumbnail {
    pub fn of(pattern: &Pattern) -> Self {
        let Some(bounds) = pattern.bounds() else { return Self::default() };
        let longest_side = bounds.width().max(bounds.height()) as u128;
        let scale_log2 = longest_side.div_ceil(MOST_SAMPLES).next_power_of_two().ilog2();
        let samples_across = |cells: i128| ((cells - 1) >> scale_log2) as u32 + 1;
        let width = samples_across(bounds.width());
        let height = samples_across(bounds.height());
        let samples = pattern.sample(&Viewport { min: bounds.min, scale_log2, width, height });

        let middle = vec2(width as f32 - 1.0, height as f32 - 1.0) / 2.0;
        let mut marks = Vec::new();
        for (index, sample) in (0..).zip(samples) {
            if sample > 0 {
                marks.push(vec2((index % width) as f32, (index / width) as f32) - middle);
            }
        }
        Self { marks, side: width.max(height) as f32 }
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
