//! Turns key presses into commands.

use eframe::egui::{Context, Event, Key, Modifiers, Popup};

use super::desk::Desk;
use crate::workbench::{Command, Request};

/// A command's first key, as this system writes it.
pub fn describe(ctx: &Context, command: Command) -> String {
    let key = command.keys().first().copied().unwrap_or_default();
    key.replace("Ctrl", if ctx.os().is_mac() { "Cmd" } else { "Ctrl" })
        .replace("Escape", "Esc")
        .replace("Delete", "Del")
}

fn matches(name: &str, event: &Event) -> bool {
    let is_symbol = name.len() == 1 && !name.starts_with(char::is_alphabetic);
    match event {
        Event::Text(text) => is_symbol && text == name,
        Event::Key { key, pressed: true, modifiers, .. } if !is_symbol => {
            let wanted =
                Modifiers { command: name.contains("Ctrl+"), shift: name.contains("Shift+"), ..Modifiers::NONE };
            name.rsplit('+').next().and_then(Key::from_name) == Some(*key) && modifiers.matches_exact(wanted)
        }
        _ => false,
    }
}

/// Whether keys are for the dish, rather than for a dialog, a menu or a text field.
pub fn are_free(ctx: &Context, desk: &Desk) -> bool {
    desk.dialog.is_none() && !Popup::is_any_open(ctx) && !ctx.text_edit_focused()
}

pub fn read(ctx: &Context, desk: &mut Desk) {
    let (are_free, has_focus) = (are_free(ctx, desk), ctx.memory(|memory| memory.focused().is_some()));
    for event in ctx.input(|input| input.events.clone()) {
        let command = match &event {
            Event::Copy => Some(Command::Copy),
            Event::Cut => Some(Command::Cut),
            Event::Paste(text) if are_free => {
                desk.send(Request::Paste(text.clone()));
                None
            }
            // The system's own events stand for the clipboard's keys.
            Event::Key { key: Key::C | Key::X | Key::V, modifiers, .. } if modifiers.command => None,
            // These press the button that has the focus.
            Event::Key { key: Key::Enter | Key::Space, modifiers, .. } if has_focus && modifiers.is_none() => None,
            Event::Key { key: Key::Enter, repeat: true, .. } => None,
            _ => Command::ALL.iter().copied().find(|command| command.keys().iter().any(|name| matches(name, &event))),
        };
        let works_while_typing = |command| {
            desk.dialog.is_none() && matches!(command, Command::Save | Command::Open | Command::Palette | Command::Quit)
        };
        if let Some(command) =
            command.filter(|&command| Desk::offers(command) && (are_free || works_while_typing(command)))
        {
            desk.run(command);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_name_is_one_that_egui_knows() {
        for name in Command::ALL.iter().flat_map(|command| command.keys()).filter(|name| name.len() > 1) {
            assert!(name.rsplit('+').next().and_then(Key::from_name).is_some(), "{name}");
        }
    }
}
