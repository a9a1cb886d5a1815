//! From the window to the workbench.

use std::path::PathBuf;
use std::time::Duration;

use petri_engine::{Generation, Orientation, Pattern, Point, Rect, Settings, Symmetry, World};
use petri_formats::Notes;
use serde::{Deserialize, Serialize};

use super::{Answer, Brush, Direction, RecoveryKey, Revision, Span, Speed, StampMode, TabId, TabRequest};
use crate::editing::SoupRecipe;
use crate::files::{Destination, Source};
use crate::jobs::ExportContent;
use crate::render::{Camera, ImageOptions};
use crate::run::PinChange;

const LEAST_MEMORY_MEGABYTES: u32 = 16;
/// Jobs run beside the dish, so they get no more than this.
const MOST_BYTES_FOR_A_JOB: usize = 400_000_000;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Brings back the autosaved tabs, or makes a first colony.
    Start(AutosavePace),
    Configure(Options),
    Look(Look),
    /// The last frame has been drawn, so another may be sent.
    FrameSeen,
    /// Autosaves now.
    Flush,
    /// Stops and autosaves. [`Event::ReadyToQuit`](super::Event::ReadyToQuit) follows.
    PrepareToQuit,
    Dish(DishRequest),
}

impl Request {
    /// Whether it counts towards [`Status::requests`](super::Status::requests), and so is answered by a frame.
    pub fn is_counted(&self) -> bool {
        !matches!(self, Self::Look(_) | Self::FrameSeen | Self::Flush)
    }
}

impl From<DishRequest> for Request {
    fn from(request: DishRequest) -> Self {
        Self::Dish(request)
    }
}

impl From<DishCommand> for Request {
    fn from(command: DishCommand) -> Self {
        Self::Dish(command.into())
    }
}

impl From<TabRequest> for Request {
    fn from(request: TabRequest) -> Self {
        Self::Dish(DishRequest::Tab(request))
    }
}

/// What needs the dish to be there.
#[derive(Debug, Serialize, Deserialize)]
pub enum DishRequest {
    Do(DishCommand),
    /// The fate of an [`Event::Study`](super::Event::Study) is known from this generation on.
    Settles {
        revision: Revision,
        generation: Generation,
    },
    /// The pointer went down on a cell.
    StartStroke {
        at: Point,
        brush: Brush,
    },
    /// The same, for a stroke that is a straight line.
    StartLine {
        at: Point,
        brush: Brush,
    },
    ContinueStroke(Point),
    EndStroke,
    /// Makes something the stamp, and asks if it names another rule.
    Arm(Source),
    /// The same, for text.
    Paste(String),
    /// Puts the stamp, or the lifted selection, down at a cell.
    Place(Point),
    /// Shows these cells where they are, in place of the stamp or the selected cells. `None` ends that.
    Pose(Option<Pattern>),
    /// Puts these cells down where they are, in place of the stamp or the selected cells, if the dish is still as it was.
    PlacePosed {
        cells: Pattern,
        revision: Revision,
        generation: Generation,
    },
    /// Picks the selection up by a cell.
    Lift(Point),
    Select(Rect),
    SelectObject(Point),
    /// The clipboard refused a [`Clipping`](super::Clipping) that was cut, so its cells are to come back.
    RevertCut(Revision),
    GoTo(Generation),
    SetWorld(World),
    SetNotes(Notes),
    Pins(PinChange),
    /// To a [`Question`](super::Question). `None` is Cancel.
    Answer(Option<Answer>),
    Tab(TabRequest),
    /// In a new tab, if the dish has unsaved work.
    Open(Source),
    /// The same for what was on the clipboard.
    OpenPasted(String),
    /// A colony in which any character is a cell.
    OpenTyped(String),
    SaveAs(Destination),
    SaveShape(String),
    ExportImage(Destination, ImageOptions),
    ExportCsv(Destination),
    /// What the window has made, such as a chart.
    Export(Destination, Box<ExportContent>),
    /// An export has been written to the file with this identity.
    Exported(PathBuf),
    /// [`Event::Recoverable`](super::Event::Recoverable) follows, and again as more is known.
    ListRecoverable,
    Recover(RecoveryKey),
    DeleteRecoverable(RecoveryKey),
}

impl DishRequest {
    /// Whether it makes sense without having seen the dish.
    pub(crate) fn can_wait_for_the_dish(&self) -> bool {
        matches!(
            self,
            Self::Open(_)
                | Self::OpenPasted(_)
                | Self::OpenTyped(_)
                | Self::Arm(_)
                | Self::GoTo(_)
                | Self::ListRecoverable
        )
    }
}

impl From<DishCommand> for DishRequest {
    fn from(command: DishCommand) -> Self {
        Self::Do(command)
    }
}

/// What can be asked of the dish with nothing more to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DishCommand {
    Go,
    Stop,
    Step,
    StepBack,
    BackToStart,
    MakeGenerationZero,
    Random,
    Clear,
    SwitchAutoregenerate,
    SwitchGrid,
    Undo,
    Redo,
    Copy,
    CopyAsHistory,
    Cut,
    SelectAll,
    PutDown,
    Turn(Orientation),
    /// Steps the stamp or the selection by itself.
    StepPart(Direction),
    Nudge(Point),
    /// [`Event::Placing`](super::Event::Placing) follows.
    FindPlacement,
    ClearInside,
    ClearOutside,
    FillAtRandom,
    Save,
    CopyLink(LinkForm),
}

/// How the window is to write a link on the clipboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkForm {
    Address,
    Embed,
    EmbedWithPlot,
}

/// How soon a small dish is autosaved. A large one waits longer, in proportion to the work.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AutosavePace {
    pub after_an_edit: Duration,
    /// Also when only the view has moved.
    pub while_running: Duration,
}

impl AutosavePace {
    /// For a program that is told before it ends.
    pub const DESKTOP: Self =
        Self { after_an_edit: Duration::from_millis(500), while_running: Duration::from_secs(10) };
    /// For a page, which may be gone at any moment.
    pub const BROWSER: Self = Self { after_an_edit: Duration::ZERO, while_running: Duration::from_millis(500) };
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

impl Options {
    pub fn memory_bytes(&self) -> usize {
        (self.memory_megabytes.max(LEAST_MEMORY_MEGABYTES) as usize).saturating_mul(1_000_000)
    }

    pub fn memory_bytes_for_a_job(&self) -> usize {
        self.memory_bytes().min(MOST_BYTES_FOR_A_JOB)
    }

    pub(crate) fn soup_recipe(&self) -> SoupRecipe {
        SoupRecipe { seed: self.seed, density: self.density, symmetry: self.symmetry }
    }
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
            memory_megabytes: (Settings::default().memory_bytes / 1_000_000) as u32,
        }
    }
}

/// What the window is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// That of the last [`Event::Tab`](super::Event::Tab), so that one tab's camera is never taken for another's.
    pub tab: Option<TabId>,
    pub camera: Camera,
    /// The canvas, in pixels.
    pub size: [f64; 2],
    /// Whether the camera keeps the pattern in view.
    pub follows: bool,
    pub pointer: Option<Point>,
    pub shows_lens: bool,
    pub shows_envelope: bool,
    /// The generations on the plot, if it is zoomed in.
    pub plot_range: Option<Span>,
    pub has_log_time: bool,
    /// The [digest](crate::run::Pins::digest) of the pinned runs that the window has.
    pub pins_digest: u64,
}
