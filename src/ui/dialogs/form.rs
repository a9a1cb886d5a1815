//! The parts that dialogs are made of.

use std::fmt::Display;

use eframe::egui::{Align, Event, Key, Layout, Response, RichText, Ui, vec2};

use crate::ui::widgets::main_button;

/// What becomes of a dialog after this frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Stay,
    Close,
}

/// Whether the user has accepted a dialog without its button, as by Enter.
#[derive(Clone, Copy, PartialEq)]
pub enum Shortcut {
    Taken,
    NotTaken,
}

pub fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).heading().strong());
    ui.add_space(4.0);
}

pub fn problem(ui: &mut Ui, error: impl Display) {
    ui.colored_label(ui.visuals().error_fg_color, error.to_string());
}

/// The value, or else `None` with the error shown.
pub fn checked<T>(ui: &mut Ui, input: Result<T, impl Display>) -> Option<T> {
    match input {
        Ok(value) => Some(value),
        Err(error) => {
            problem(ui, error);
            None
        }
    }
}

/// Gives a field the keyboard if nothing has it.
pub fn focus_by_default(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

/// Enter accepts a dialog, unless it is for a button or a box of text. Ctrl+Enter always does.
/// Ask after the fields have been drawn, since a field of one line gives up the keyboard on Enter.
pub fn enter_key(ui: &Ui) -> Shortcut {
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let accepts = |event: &Event| match event {
        Event::Key { key: Key::Enter, pressed: true, repeat: false, modifiers, .. } => is_free || modifiers.command,
        _ => false,
    };
    if ui.input(|input| input.events.iter().any(accepts)) { Shortcut::Taken } else { Shortcut::NotTaken }
}

/// Makes a field the one that has the keyboard by default, and says whether Enter has accepted the dialog.
pub fn main_field(ui: &Ui, field: &Response) -> Shortcut {
    let shortcut = enter_key(ui);
    focus_by_default(ui, field);
    shortcut
}

/// The row at the foot of a dialog: Cancel, and a button that hands `choice` to `accept` and is disabled without one.
pub fn finish<T>(ui: &mut Ui, verb: &str, choice: Option<T>, shortcut: Shortcut, accept: impl FnOnce(T)) -> Flow {
    footer(ui, |ui| {
        let accept_button = ui.add_enabled(choice.is_some(), main_button(ui, None, verb));
        let cancel_button = ui.button("Cancel");
        if let Some(choice) = choice
            && (accept_button.clicked() || shortcut == Shortcut::Taken)
        {
            accept(choice);
            return Flow::Close;
        }
        if cancel_button.clicked() { Flow::Close } else { Flow::Stay }
    })
}

/// It has the keyboard by default, so Enter presses it.
pub fn close_button(ui: &mut Ui) -> Flow {
    footer(ui, |ui| {
        let button = ui.add(main_button(ui, None, "Close"));
        focus_by_default(ui, &button);
        if button.clicked() { Flow::Close } else { Flow::Stay }
    })
}

/// Its buttons are added from the right.
pub fn footer(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> Flow) -> Flow {
    ui.add_space(6.0);
    let row = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center).with_main_wrap(true), buttons).inner
}

/// The height that a dialog's list may take.
pub fn list_height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() - 260.0).clamp(100.0, 480.0)
}
