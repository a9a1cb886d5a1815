//! The command palette.

use eframe::egui::{Button, Key, Modifiers, Role, ScrollArea, Ui};

use super::form::{Flow, Shortcut, main_field};
use crate::ui::command::Command;
use crate::ui::state::UiState;
use crate::ui::widgets::{named, text_field};
use crate::ui::{commands, keys};

#[derive(Default)]
pub struct CommandPalette {
    query: String,
    /// The row that Enter runs.
    chosen: usize,
}

impl CommandPalette {
    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key) as isize);
        let rows_moved = presses(Key::ArrowDown) - presses(Key::ArrowUp);
        let field = text_field(ui, &mut self.query, "Command to find", "Type a command");
        let found = find(&self.query, state);
        let last_row = found.len().saturating_sub(1);
        self.chosen = if field.changed() { 0 } else { self.chosen.saturating_add_signed(rows_moved).min(last_row) };

        let mut picked = None;
        if main_field(ui, &field) == Shortcut::Taken {
            picked = found.get(self.chosen).copied();
        }
        let height = (ui.ctx().content_rect().height() - 130.0).clamp(60.0, 300.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if found.is_empty() {
                ui.weak(explain_absence(&self.query));
            }
            for (index, &command) in found.iter().enumerate() {
                let is_chosen = index == self.chosen;
                let key = keys::describe(ui.ctx(), command);
                let button = Button::selectable(is_chosen, command.label()).shortcut_text(key);
                let response = named(ui.add_sized([ui.available_width(), 26.0], button), Role::Button, command.label());
                if is_chosen && rows_moved != 0 {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    picked = Some(command);
                }
            }
        });
        let Some(command) = picked else { return Flow::Stay };
        state.run(command);
        Flow::Close
    }
}

/// Best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    WholeLabel,
    StartOfLabel,
    Words,
}

fn explain_absence(query: &str) -> String {
    match matching(query).first() {
        Some(command) => format!("“{}” has nothing to work on just now.", command.label()),
        None => "No command matches.".into(),
    }
}

/// The matching commands that can run now.
fn find(query: &str, state: &UiState) -> Vec<Command> {
    let mut found = matching(query);
    found.retain(|&command| commands::is_enabled(command, state));
    found
}

/// The commands whose labels hold every word of the query, best first.
fn matching(query: &str) -> Vec<Command> {
    let query = query.to_lowercase();
    let match_of = |command: Command| {
        let label = command.label().to_lowercase();
        if label == query {
            Some(Match::WholeLabel)
        } else if label.starts_with(&query) {
            Some(Match::StartOfLabel)
        } else if query.split_whitespace().all(|word| label.contains(word)) {
            Some(Match::Words)
        } else {
            None
        }
    };
    let mut found = Command::ALL.to_vec();
    found.retain(|&command| commands::is_offered(command) && match_of(command).is_some());
    found.sort_by_key(|&command| match_of(command));
    found
}
