//! What every panel can see and do.

use petri_engine::{Rule, State};

use super::actions::Action;
use super::background::Background;
use super::dialogs::Dialog;
use super::layout::ShownSides;
use super::notices::Notices;
use super::preferences::Preferences;
use super::rule_book::RuleBook;
use super::storage::Storage;
use crate::built_in;
use crate::ui::command::Command;
use petri_workbench::protocol::{Curves, DishRequest, Status};
use petri_workbench::render::Palette;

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
    /// It outlives a change of rule: see [`Self::drawing_state`].
    pub chosen_state: State,
    /// Whether the camera keeps the pattern in view.
    pub follows: bool,
    pub shows_lens: bool,
    pub shows_envelope: bool,
    /// Whether the canvas has the whole screen.
    pub is_presenting: bool,
    pub shown_sides: ShownSides,
    /// Whether something other than a dialog hides it, so that it should take no keys.
    pub is_dish_covered: bool,
    pub notices: Notices,
    pub dialog: Option<Dialog>,
    pub rules: RuleBook,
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
            chosen_state: 1,
            follows: false,
            shows_lens: false,
            shows_envelope: false,
            is_presenting: false,
            shown_sides: ShownSides::default(),
            is_dish_covered: false,
            notices: Notices::default(),
            dialog: None,
            rules: RuleBook::load(&storage),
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

    pub fn send(&mut self, request: DishRequest) {
        self.queue(Action::Send(request));
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    pub fn palette(&self) -> Palette {
        Palette::new(self.preferences.theme, self.preferences.is_dark)
    }

    /// The state that Draw leaves.
    pub fn drawing_state(&self) -> State {
        if self.chosen_state <= self.status.world.rule.last_state() { self.chosen_state } else { 1 }
    }

    /// `None` while a stamp has the pointer.
    pub fn active_tool(&self) -> Option<Tool> {
        if self.status.stamp.is_some() { None } else { Some(self.tool) }
    }

    /// The library's name for an object.
    pub fn object_name(&self, apgcode: &str, rule: Rule) -> Option<&str> {
        built_in::library().name_of(apgcode, rule)
    }
}
