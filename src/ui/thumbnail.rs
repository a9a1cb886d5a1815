//! Small pictures of shapes.

use eframe::egui::{Painter, Rect, Vec2, vec2};
use eframe::epaint::RectShape;
use petri_engine::{Pattern, Rule};
use petri_workbench::render::{Ink, Inks, Lattice, Palette, Picture, Theme};

use super::style::colour;

/// In points. A smaller mark would fade to nothing.
const SMALLEST_MARK: f32 = 1.3;
/// A tiny shape is drawn as if it were this many cells wide.
const LEAST_SIDE: f32 = 4.5;

/// An occupied sample.
struct Mark {
    index: usize,
    /// From the middle of the picture, in samples.
    place: Vec2,
}

#[derive(Default)]
pub struct Thumbnail {
    picture: Picture,
    rule: Rule,
    marks: Vec<Mark>,
    /// In samples.
    side: f32,
}

impl Thumbnail {
    pub fn of(pattern: &Pattern, rule: Rule) -> Self {
        Self::from_picture(Picture::thumbnail(pattern, rule), rule)
    }

    pub fn from_picture(picture: Picture, rule: Rule) -> Self {
        let width = picture.viewport.width as usize;
        let mut marks = Vec::new();
        let mut extent = Rect::NOTHING;
        for index in (0..picture.inks.len()).filter(|&index| picture.inks[index] != Ink::Empty as u8) {
            let [x, y] = picture.lattice.drawn([(index % width) as f64, (index / width) as f64]);
            let place = vec2(x as f32, y as f32);
            extent.extend_with(place.to_pos2());
            marks.push(Mark { index, place });
        }
        for mark in &mut marks {
            mark.place -= extent.center().to_vec2();
        }
        let side = if marks.is_empty() { 0.0 } else { extent.size().max_elem() + 1.0 };
        Self { picture, rule, marks, side }
    }

    /// The next picture of an animation. The scale only ever shrinks, so that an oscillator does not pulse in size.
    pub fn followed_by(&self, pattern: &Pattern) -> Self {
        let mut next = Self::of(pattern, self.rule);
        next.side = next.side.max(self.side);
        next
    }

    pub fn paint(&self, painter: &Painter, area: Rect, palette: &Palette) {
        painter.rect_filled(area, 7, colour(palette.empty));
        let inks = Inks::new(*palette, self.rule);
        let cell = (area.width() - 8.0) / self.side.max(LEAST_SIDE);
        let is_round = palette.theme() == Theme::Dish || self.picture.lattice == Lattice::Hexagonal;
        for mark in &self.marks {
            let centre = area.center() + mark.place * cell;
            let fill = colour(inks.colour_at(&self.picture, mark.index));
            if is_round && cell >= 2.0 {
                painter.circle_filled(centre, 0.47 * cell, fill);
            } else {
                let side = if cell > 4.0 { cell - 1.0 } else { cell.max(SMALLEST_MARK) };
                let square = Rect::from_center_size(centre, Vec2::splat(side));
                painter.add(RectShape::filled(square, 0, fill).with_round_to_pixels(false));
            }
        }
    }
}
