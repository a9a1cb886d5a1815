//! What every panel can see and do.

use petri_engine::Rule;

use super::actions::Action;
use super::background::Background;
use super::dialogs::Dialog;
use super::notices::Notices;
use super::preferences::Preferences;
use super::storage::Storage;
use crate::library;
use crate::render::Palette;
use crate::workbench::{Command, Curves, Request, Status};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Select,
    Pan,
}

pub struct UiState {
    pub status: Status,
    pub curves: Curves,
    pub preferences: Preferences,
    pub tool: Tool,
    /// Whether the camera keeps the pattern in view.
    pub follows: bool,
    pub notices: Notices,
    pub dialog: Option<Dialog>,
    pub storage: Storage,
    pub background: Background,
    actions: Vec<Action>,
}

impl UiState {
    pub fn new(preferences: Preferences, storage: Storage, background: Background) -> Self {
        Self {
            status: Status::default(),
            curves: Curves::default(),
            preferences,
            tool: Tool::default(),
            follows: false,
            notices: Notices::default(),
            dialog: None,
            storage,
            background,
            actions: Vec::new(),
        }
    }

    pub fn queue(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn run(&mut self, command: Command) {
        self.queue(Action::Run(command));
    }

    pub fn send(&mut self, request: Request) {
        self.queue(Action::Send(request));
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.preferences.theme, self.preferences.is_dark)
    }

    /// Whether the dish is running, or on its way to a generation.
    pub fn is_playing(&self) -> bool {
        self.status.is_running || self.status.journey.is_some()
    }

    /// `None` while a stamp has the pointer.
    pub fn active_tool(&self) -> Option<Tool> {
        if self.status.stamp.is_some() { None } else { Some(self.tool) }
    }

    /// What Undo would take back.
    pub fn next_undo(&self) -> Option<&str> {
        let [undo, _redo] = &self.status.undo;
        undo.as_deref()
    }

    /// What Redo would do again.
    pub fn next_redo(&self) -> Option<&str> {
        let [_undo, redo] = &self.status.undo;
        redo.as_deref()
    }

    /// The library's name for an object.
    pub fn object_name(&self, apgcode: &str, rule: Rule) -> Option<&str> {
        library::name_of(apgcode, rule)
    }
}
