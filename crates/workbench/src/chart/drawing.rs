//! A chart once everything in it has a place.

use super::Ink;

/// In points, from the top left corner.
pub type Position = [f32; 2];

/// Measures some text, at a size in points.
pub type TextWidth<'a> = &'a dyn Fn(&str, f32) -> f32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Region {
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Position {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub ink: Ink,
    pub width: f32,
    pub is_dashed: bool,
}

impl Pen {
    /// The length of a dash, and of the gap after it.
    pub const DASH: f32 = 4.0;

    pub fn solid(ink: Ink, width: f32) -> Self {
        Self { ink, width, is_dashed: false }
    }

    pub fn dashed(ink: Ink, width: f32) -> Self {
        Self { ink, width, is_dashed: true }
    }
}

/// Which part of a line of text is at its position, half way up the letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// The middle, of text that reads upwards.
    Upwards,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub words: String,
    pub position: Position,
    pub anchor: Anchor,
    pub size: f32,
    pub ink: Ink,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Line {
        through: Vec<Position>,
        pen: Pen,
    },
    /// The two edges have their corners above one another, from left to right.
    Band {
        lower: Vec<Position>,
        upper: Vec<Position>,
        ink: Ink,
    },
    Dots {
        centres: Vec<Position>,
        radius: f32,
        ink: Ink,
    },
    /// Clockwise.
    Triangle {
        corners: [Position; 3],
        ink: Ink,
    },
    Text(Text),
}

/// A whole picture.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub title: String,
    pub size: [f32; 2],
    pub background: Ink,
    /// The last is on top.
    pub figures: Vec<Figure>,
}
