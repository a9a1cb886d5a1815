//! Which cell a click would act on. The arrow keys can take that away from the pointer.

use eframe::egui::Pos2;
use petri_engine::Point;

use super::view::View;

/// In points. A hand on the mouse trembles, and must not undo a nudge.
const TREMOR: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Aim {
    #[default]
    Pointer,
    /// The middle of the canvas, under which the cells are moved.
    Centre,
    /// Where the stamp has been nudged to, until the pointer leaves the place where it was then.
    Nudged { cell: Point, pointer: Option<Pos2> },
}

impl Aim {
    /// `None` if it is for the pointer to say.
    pub fn cell(self, view: &View) -> Option<Point> {
        match self {
            Self::Pointer => None,
            Self::Centre => Some(view.cell_at(view.area().center())),
            Self::Nudged { cell, .. } => Some(cell),
        }
    }

    /// Once the pointer has moved to a position.
    pub fn after_move(self, position: Pos2) -> Self {
        match self {
            Self::Nudged { pointer: Some(rest), .. } if rest.distance(position) <= TREMOR => self,
            Self::Pointer | Self::Centre | Self::Nudged { .. } => Self::Pointer,
        }
    }
}
