//! What the window and the workbench say to each other. It is all plain data, since on the web they share no memory.

use std::path::PathBuf;

use petri_analysis::Motion;
use petri_engine::{Generation, Point, Population, Rect, Snapshot, Symmetry, World};
use petri_formats::Notes;
use serde::{Deserialize, Serialize};

use super::{Camera, Command, Sample, Speed};
use crate::files::{Destination, Document, Download, Source};
use crate::jobs::Job;
use crate::render::{ImageOptions, Picture};

/// From the window to the workbench.
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// The first request: brings back the autosave, or makes a first colony.
    Start {
        autosave: Option<Vec<u8>>,
    },
    /// A command that needs nothing more.
    Do(Command),
    Configure(Options),
    Look(Look),
    /// The last frame has been drawn, so another may be sent.
    FrameSeen,
    /// The pointer went down on a cell.
    StartStroke {
        at: Point,
        erases: bool,
    },
    ContinueStroke(Point),
    EndStroke,
    /// Makes something the floating stamp.
    Arm(Source),
    Paste(String),
    /// Puts the stamp down with its middle at a cell.
    Place(Point),
    /// Picks the selection up by a cell; [`Request::Place`] drops it.
    Lift(Point),
    Select(Rect),
    SelectObject(Point),
    GoTo(Generation),
    /// Unlike the command, does nothing if the run has just ended by itself.
    Stop,
    SetWorld(World),
    SetNotes(Notes),
    Open(Source),
    /// A colony in which any character is a cell.
    OpenTyped(String),
    Save(Destination),
    SaveShape(String),
    ExportImage(Destination, ImageOptions),
    ExportCsv(Destination),
    /// The choice made in reply to [`Event::Ask`], if any.
    Answer(Option<usize>),
    /// The fate of [`Event::Study`] is known from this generation on.
    Settles {
        revision: u64,
        generation: Generation,
    },
    /// Autosaves now.
    Flush,
}

/// From the workbench to the window.
#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    Frame(Box<Frame>),
    Notice(Notice),
    /// Nothing goes ahead until [`Request::Answer`].
    Ask {
        question: String,
        choices: Vec<String>,
    },
    /// Move the camera here or, with `None`, fit the next frame.
    Show(Option<Camera>),
    /// The future has changed, and now follows from this moment.
    Study {
        revision: u64,
        start: Snapshot,
    },
    Delegate(Box<Job>),
    Clipboard(String),
    /// A share link's fragment.
    Link(String),
    Download(Download),
    /// A file was opened or saved.
    Used(PathBuf),
    /// Save needs a name.
    AskWhereToSave,
    /// For the platform to store.
    Keep(Keepsake, Parcel),
    /// A shape was saved, with this name and text.
    NewShape(String, Vec<u8>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Keepsake {
    Autosave,
    /// Unsaved work that Open, Clear or Random replaced, or an autosave that could not be read.
    Replaced,
}

/// Packing a large dish takes a while, so it is left to the platform, which may have a thread for it.
#[derive(Debug, Serialize, Deserialize)]
pub enum Parcel {
    Packed(Vec<u8>),
    /// Must be packed before it is sent anywhere that shares no memory.
    #[serde(skip)]
    Document(Box<Document>),
}

impl Parcel {
    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Document(document) => petri_formats::gzip(document.to_json().as_bytes()),
            Self::Packed(bytes) => bytes,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// How a stamp's cells meet those under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StampMode {
    #[default]
    Or,
    Xor,
    /// Its bounding box is cleared first.
    Replace,
}

/// The settings that the workbench needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub speed: Speed,
    pub density: f32,
    /// A fresh one each time if `None`.
    pub seed: Option<u64>,
    pub symmetry: Symmetry,
    pub stamp_mode: StampMode,
    pub previews: bool,
    pub preview_generations: u32,
    pub memory_megabytes: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            speed: Speed::default(),
            density: 0.35,
            seed: None,
            symmetry: Symmetry::C1,
            stamp_mode: StampMode::Or,
            previews: false,
            preview_generations: 100,
            memory_megabytes: (petri_engine::Settings::default().memory_bytes / 1_000_000) as u32,
        }
    }
}

/// What the window is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub camera: Camera,
    /// The canvas, in pixels.
    pub size: [f64; 2],
    /// Whether the camera keeps the pattern in view.
    pub follows: bool,
    pub pointer: Option<Point>,
    /// The generations on the plot, if it is zoomed in.
    pub plot_range: Option<(Generation, Generation)>,
    pub has_log_time: bool,
}

/// All that the window draws.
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
    /// How many requests, other than those about looking and autosaving, the frame has taken in.
    pub requests: u64,
    /// Changes whenever the future does.
    pub revision: u64,
    pub generation: Generation,
    pub population: Population,
    pub world: World,
    pub bounds: Option<Rect>,
    pub is_running: bool,
    /// Generations a second, as measured.
    pub rate: f64,
    /// Where a jump in time is going, and the share of it that is done.
    pub journey: Option<(Generation, f32)>,
    /// Whether a later generation has been reached, whose frame will follow.
    pub is_behind: bool,
    pub autoregenerates: bool,
    /// What Undo and Redo would do.
    pub undo: [Option<String>; 2],
    pub notes: Notes,
    pub file_name: Option<String>,
    pub is_modified: bool,
    pub selection: Option<Rect>,
    pub stamp: Option<StampStatus>,
    /// The selected object, or else the one under the pointer.
    pub specimen: Option<Specimen>,
}

impl Status {
    /// Whether the frame shows where the last jump in time ended.
    pub fn has_arrived(&self) -> bool {
        self.journey.is_none() && !self.is_behind
    }

    pub fn show_stopped(&mut self) {
        (self.is_running, self.journey, self.rate) = (false, None, 0.0);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StampStatus {
    pub name: String,
    /// Relative to the pointer.
    pub bounds: Option<Rect>,
    /// Whether it is the selection, being dragged.
    pub is_lifted: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Specimen {
    pub bounds: Rect,
    pub population: Population,
    /// The motion and apgcode, if it repeats.
    pub species: Option<(Motion, String)>,
    pub heat: f64,
}

/// The plot, thinned to about what its pixels can show.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Curves {
    /// The first and last generation of anything plotted.
    pub span: (Generation, Generation),
    pub samples: Vec<Sample>,
    pub pinned: Vec<Sample>,
    pub edits: Vec<Generation>,
}
