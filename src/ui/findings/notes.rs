//! The dish's name and the start of its notes.

use eframe::egui::{Align, Label, Layout, RichText, Ui};
use lucide_icons::Icon;
use petri_formats::Notes;

use crate::ui::command::Command;
use crate::ui::command_button::{Face, command_button};
use crate::ui::state::UiState;
use petri_workbench::protocol::Status;
use petri_workbench::words::shortened;

const MOST_LINES: usize = 5;
const MOST_CHARACTERS: usize = 360;

pub fn show(ui: &mut Ui, state: &mut UiState) {
    let name = RichText::new(name(&state.status)).size(16.0).strong();
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            command_button(ui, state, Command::EditNotes, Face::Icon(Icon::NotebookPen));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(name).truncate()));
        });
    });
    let excerpt = excerpt(&state.status.notes);
    if !excerpt.is_empty() {
        ui.label(RichText::new(excerpt).small().weak());
    }
}

fn name(status: &Status) -> &str {
    if status.notes.name.is_empty() { status.file_name.as_deref().unwrap_or("Untitled") } else { &status.notes.name }
}

fn excerpt(notes: &Notes) -> String {
    let lines: Vec<&str> = std::iter::once(&notes.author)
        .chain(&notes.comments)
        .map(String::as_str)
        .filter(|line| !line.is_empty() && !line.starts_with("Classic: "))
        .take(MOST_LINES)
        .collect();
    shortened(&lines.join("\n"), MOST_CHARACTERS)
}
