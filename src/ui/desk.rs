//! What every panel can see and do.

use petri_engine::Point;

use super::dialogs::Dialog;
use super::notices::Notices;
use super::picking::Purpose;
use super::preferences::Preferences;
use crate::files::Source;
use crate::platform::{IS_WEB, Store, Waker};
use crate::render::{Palette, Theme};
use crate::workbench::{Command, Curves, Request, Status};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Select,
    Pan,
}

/// Something to do once the panels have been drawn.
pub enum Action {
    Run(Command),
    Send(Request),
    /// Asks for a file or folder.
    Pick(Purpose),
    AddCollection(Source),
    CentreOn(Point),
    CloseDrawer,
}

pub struct Desk {
    pub status: Status,
    pub curves: Curves,
    pub preferences: Preferences,
    pub tool: Tool,
    pub follows: bool,
    pub notices: Notices,
    pub dialog: Option<Dialog>,
    pub store: Store,
    pub wake: Waker,
    pub actions: Vec<Action>,
}

impl Desk {
    pub fn new(preferences: Preferences, store: Store, wake: Waker) -> Self {
        Self {
            status: Status::default(),
            curves: Curves::default(),
            preferences,
            tool: Tool::default(),
            follows: false,
            notices: Notices::default(),
            dialog: None,
            store,
            wake,
            actions: Vec::new(),
        }
    }

    pub fn run(&mut self, command: Command) {
        self.actions.push(Action::Run(command));
    }

    pub fn send(&mut self, request: Request) {
        self.actions.push(Action::Send(request));
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.preferences.theme, self.preferences.is_dark)
    }

    /// Whether a command exists on this platform.
    pub fn offers(command: Command) -> bool {
        !(IS_WEB && matches!(command, Command::Quit | Command::AddFolder))
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        use Command::*;
        let Status { undo, selection, stamp, generation, .. } = &self.status;
        match command {
            Undo => undo[0].is_some(),
            Redo => undo[1].is_some(),
            Cut | ClearInside | ClearOutside | FillAtRandom => selection.is_some(),
            RotateLeft | RotateRight | FlipX | FlipY | AdvancePart | PutDown => selection.is_some() || stamp.is_some(),
            StepBack | BackToStart => *generation > self.curves.span.0,
            _ => true,
        }
    }

    /// For a command that switches something, whether that is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        use Command::*;
        let (preferences, tool) = (&self.preferences, Some(self.tool).filter(|_| self.status.stamp.is_none()));
        Some(match command {
            DrawTool => tool == Some(Tool::Draw),
            EraseTool => tool == Some(Tool::Erase),
            SelectTool => tool == Some(Tool::Select),
            PanTool => tool == Some(Tool::Pan),
            Follow => self.follows,
            DishTheme => preferences.theme == Theme::Dish,
            GridTheme => preferences.theme == Theme::Grid,
            PlainTheme => preferences.theme == Theme::BlackAndWhite,
            Dark => preferences.is_dark,
            ShowLibrary => preferences.shows_library,
            ShowFindings => preferences.shows_findings,
            Preview => preferences.options.previews,
            PinRun => !self.curves.pinned.is_empty(),
            LogPopulation => preferences.has_log_population,
            LogTime => preferences.has_log_time,
            Autoregenerate => self.status.autoregenerates,
            _ => return None,
        })
    }
}
