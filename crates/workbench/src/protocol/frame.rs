//! All that the window draws.

use petri_analysis::lanes::Lane;
use petri_engine::{Generation, Point, Population, Rect, World};
use petri_formats::Notes;
use serde::{Deserialize, Serialize};

use super::{Curves, Revision, TabList};
use crate::jobs::Specimen;
use crate::render::{Camera, Picture};
use crate::words::printable;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    pub picture: Picture,
    pub status: Status,
    pub curves: Curves,
    /// Where Follow moved the camera for this picture.
    pub followed: Option<Camera>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Status {
    /// How many [counted](super::Request::is_counted) requests the frame has taken in.
    pub requests: u64,
    pub revision: Revision,
    pub generation: Generation,
    pub population: Population,
    pub world: World,
    pub bounds: Option<Rect>,
    pub is_running: bool,
    /// Generations a second, as measured.
    pub rate: f64,
    pub jump: Option<JumpStatus>,
    /// Whether another frame will follow by itself, with a later generation or the specimen.
    pub is_behind: bool,
    /// How far the envelope has been traced, while that is short of the present.
    pub envelope_reached: Option<Generation>,
    pub activity: Option<Activity>,
    pub autoregenerates: bool,
    /// What Undo would take back.
    pub undo: Option<String>,
    /// What Redo would do again.
    pub redo: Option<String>,
    /// How many later edits Undo would bring back.
    pub dropped_edits: usize,
    pub notes: Notes,
    pub file_name: Option<String>,
    pub is_modified: bool,
    /// Whether the dish's file holds its present, but not the edits of other generations.
    pub has_unsaved_generations: bool,
    /// Whether there is unsaved work that the autosave has failed to store.
    pub is_at_risk: bool,
    pub selection: Option<SelectionStatus>,
    pub stamp: Option<StampStatus>,
    pub lanes: Lanes,
    /// The selected object, or else the one under the pointer.
    pub specimen: Option<Specimen>,
    pub tabs: TabList,
}

impl Status {
    /// Whether the frame shows the whole effect of its requests.
    pub fn has_arrived(&self) -> bool {
        self.jump.is_none() && !self.is_behind && self.activity.is_none()
    }

    pub fn is_moving(&self) -> bool {
        self.is_running || self.jump.is_some()
    }

    pub fn show_stopped(&mut self) {
        self.is_running = false;
        self.jump = None;
        self.rate = 0.0;
    }

    /// The file's name, or else the dish's own.
    pub fn name(&self) -> String {
        dish_name(self.file_name.as_deref(), &self.notes)
    }
}

pub fn dish_name(file_name: Option<&str>, notes: &Notes) -> String {
    let name = file_name.unwrap_or(&notes.name);
    if name.is_empty() { "Untitled".into() } else { printable(name) }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct JumpStatus {
    pub to: Generation,
    pub share_done: f32,
}

/// What the user is waiting for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    /// The last launch's dish. Until it is there, the dish takes no edits.
    Restoring,
    /// With the source's name.
    Opening(String),
    /// With the file's name.
    Saving(String),
    /// The last autosave.
    Quitting,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SelectionStatus {
    /// In one piece, which may hang over a joined edge.
    pub area: Rect,
    /// The parts of the grid that it covers.
    pub outlines: Vec<Rect>,
}

impl SelectionStatus {
    pub fn contains(&self, cell: Point) -> bool {
        self.outlines.iter().any(|outline| outline.contains(cell))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StampStatus {
    /// Tells it from earlier stamps of the same name.
    pub number: u64,
    pub name: String,
    /// Relative to the pointer.
    pub bounds: Option<Rect>,
    /// Whether it is the selection, being dragged.
    pub is_lifted: bool,
}

/// Where spaceships are heading, while a stamp or a selection is held.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lanes {
    pub of_held: Vec<Lane>,
    pub nearby: Vec<Lane>,
}
