//! Dialogs with room to write: the dish's notes, and a typed colony.

use eframe::egui::{Response, ScrollArea, TextEdit, TextStyle, Ui};
use petri_formats::Notes;

use super::{Flow, finish, is_submitted, list_height, title};
use crate::ui::desk::Desk;
use crate::ui::widgets::{labelled, text_field};
use crate::words::counted;
use crate::workbench::Request;

fn text_box(ui: &mut Ui, text: &mut String, name: &str, font: TextStyle) -> Response {
    let field = TextEdit::multiline(text).font(font).hint_text(name).desired_rows(9).desired_width(f32::INFINITY);
    let response = ScrollArea::vertical().max_height(list_height(ui)).show(ui, |ui| ui.add(field)).inner;
    labelled(ui, response, name)
}

pub struct NotesEditor {
    notes: Notes,
    comments: String,
}

impl NotesEditor {
    pub fn new(desk: &Desk) -> Self {
        Self { notes: desk.status.notes.clone(), comments: desk.status.notes.comments.join("\n") }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Flow {
        title(ui, "Name and notes");
        let name = text_field(ui, &mut self.notes.name, "Name", "Name");
        text_field(ui, &mut self.notes.author, "Author", "Author");
        text_box(ui, &mut self.comments, "Notes", TextStyle::Body);
        finish(ui, "Keep", Ok(()), is_submitted(ui, &name), |()| {
            desk.send(Request::SetNotes(Notes {
                comments: self.comments.lines().map(String::from).collect(),
                ..self.notes.clone()
            }));
        })
    }
}

pub(super) fn type_colony(ui: &mut Ui, text: &mut String, desk: &mut Desk) -> Flow {
    title(ui, "Type a colony");
    ui.weak("Any character but a space is a cell. Dots are empty when there is another mark.");
    let field = text_box(ui, text, "Colony", TextStyle::Monospace);
    is_submitted(ui, &field);
    let cells = petri_formats::read_typed(text).cell_count();
    ui.weak(counted(cells, "cell"));
    let typed = if cells == 0 { Err(String::new()) } else { Ok(text.clone()) };
    finish(ui, "Open it", typed, false, |typed| desk.send(Request::OpenTyped(typed)))
}
