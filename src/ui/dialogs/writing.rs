//! Dialogs with room to write: the dish's notes, and a typed colony.

use eframe::egui::{Response, ScrollArea, TextEdit, TextStyle, Ui};
use petri_formats::Notes;

use super::form::{Flow, finish, list_height, main_field, title};
use crate::ui::state::UiState;
use crate::ui::widgets::{labelled, text_field};
use petri_workbench::protocol::DishRequest;
use petri_workbench::words::counted;

fn text_box(ui: &mut Ui, text: &mut String, name: &str, font: TextStyle) -> Response {
    let field = TextEdit::multiline(text).font(font).hint_text(name).desired_rows(9).desired_width(f32::INFINITY);
    let response = ScrollArea::vertical().max_height(list_height(ui)).show(ui, |ui| ui.add(field)).inner;
    labelled(ui, response, name)
}

pub struct NotesEditor {
    notes: Notes,
    comments: String,
    original: Notes,
}

impl NotesEditor {
    pub fn new(notes: &Notes) -> Self {
        Self { notes: notes.clone(), comments: notes.comments.join("\n"), original: notes.clone() }
    }

    pub(super) fn has_writing(&self) -> bool {
        self.written() != self.original
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Name and notes");
        let name = text_field(ui, &mut self.notes.name, "Name", "Name");
        text_field(ui, &mut self.notes.author, "Author", "Author");
        text_box(ui, &mut self.comments, "Notes", TextStyle::Body);
        let shortcut = main_field(ui, &name);
        finish(ui, "Keep", Some(&*self), shortcut, |editor| state.send(DishRequest::SetNotes(editor.written())))
    }

    fn written(&self) -> Notes {
        Notes { comments: self.comments.lines().map(String::from).collect(), ..self.notes.clone() }
    }
}

#[derive(Default)]
pub struct ColonyEditor {
    text: String,
}

impl ColonyEditor {
    pub(super) fn has_writing(&self) -> bool {
        !self.text.trim().is_empty()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        title(ui, "Type a colony");
        ui.weak("Any character but a space is a cell. Dots are empty when there is another mark.");
        let field = text_box(ui, &mut self.text, "Colony", TextStyle::Monospace);
        let shortcut = main_field(ui, &field);
        let cells = petri_formats::read_typed(&self.text).cell_count();
        ui.weak(counted(cells, "cell"));
        let typed = if cells == 0 { None } else { Some(&self.text) };
        finish(ui, "Open it", typed, shortcut, |typed| state.send(DishRequest::OpenTyped(typed.clone())))
    }
}
