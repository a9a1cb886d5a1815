//! Turns key presses into commands.

use eframe::egui::{Context, Event, Id, Key, Modifiers, Popup};

use super::commands;
use super::state::UiState;
use crate::ui::command::Command;
use petri_workbench::protocol::DishRequest;

/// A command's first key, as this system writes it.
pub fn describe(ctx: &Context, command: Command) -> String {
    let key = command.keys().first().copied().unwrap_or_default();
    let key = key.replace("Escape", "Esc");
    if ctx.os().is_mac() { key.replace("Ctrl", "Cmd") } else { key.replace("Delete", "Del") }
}

/// Whether keys are for the dish, rather than for a dialog, a menu or a text field.
pub fn are_free(ctx: &Context, state: &UiState) -> bool {
    state.dialog.is_none() && !state.is_dish_covered && !Popup::is_any_open(ctx) && !ctx.text_edit_focused()
}

pub fn read(ctx: &Context, state: &mut UiState) {
    let are_free = are_free(ctx, state);
    let events = ctx.input(|input| input.events.clone());
    for event in with_shift_delete_as_a_key(events, modifiers_at_start(ctx)) {
        if let Event::Paste(text) = event {
            if are_free {
                state.send(DishRequest::Paste(text));
            }
            continue;
        }
        let event = if ctx.os().is_mac() { as_marked_on_a_mac(event) } else { event };
        let Some(command) = command_for(ctx, &event) else { continue };
        let is_heard = are_free || (state.dialog.is_none() && works_while_typing(command));
        if is_heard && commands::is_offered(command) {
            state.run(command);
        }
    }
}

/// A Mac's Backspace is marked delete, and most of its keyboards have no other.
fn as_marked_on_a_mac(mut event: Event) -> Event {
    if let Event::Key { key: key @ Key::Backspace, .. } = &mut event {
        *key = Key::Delete;
    }
    event
}

/// Shift+Delete is an old key for Cut. On Windows egui reports only a Cut, and a browser reports the key and a Cut.
fn with_shift_delete_as_a_key(events: Vec<Event>, mut modifiers: Modifiers) -> Vec<Event> {
    let has_key = events.iter().any(|event| is_press_of("Shift+Delete", event));
    let mut mended = Vec::new();
    for event in events {
        match event {
            Event::ModifiersChanged(changed) => modifiers = changed,
            Event::Cut if has_key => {}
            Event::Cut if modifiers == Modifiers::SHIFT => {
                mended.push(Event::Key {
                    key: Key::Delete,
                    physical_key: None,
                    pressed: true,
                    repeat: false,
                    modifiers,
                });
            }
            other => mended.push(other),
        }
    }
    mended
}

/// Those that were held before this frame's events. egui keeps only those that are held after them.
fn modifiers_at_start(ctx: &Context) -> Modifiers {
    let at_end = ctx.input(|input| input.modifiers);
    ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(Id::unique("held modifiers")), at_end))
}

fn works_while_typing(command: Command) -> bool {
    matches!(command, Command::Save | Command::Open | Command::Palette | Command::Quit)
}

fn command_for(ctx: &Context, event: &Event) -> Option<Command> {
    let widget_has_focus = || ctx.memory(|memory| memory.focused().is_some());
    match event {
        Event::Copy => Some(Command::Copy),
        Event::Cut => Some(Command::Cut),
        // The system's own events stand for the clipboard's keys.
        Event::Key { key: Key::C | Key::X | Key::V, modifiers, .. } if modifiers.command => None,
        // These press the button that has the focus.
        Event::Key { key: Key::Enter | Key::Space, modifiers, .. } if modifiers.is_none() && widget_has_focus() => None,
        Event::Key { key: Key::Enter, repeat: true, .. } => None,
        _ => Command::ALL.iter().copied().find(|command| command.keys().iter().any(|name| is_press_of(name, event))),
    }
}

fn is_press_of(name: &str, event: &Event) -> bool {
    let is_symbol = name.len() == 1 && !name.starts_with(char::is_alphabetic);
    match event {
        Event::Text(text) => is_symbol && text == name,
        Event::Key { key, pressed: true, modifiers, .. } if !is_symbol => {
            let wanted =
                Modifiers { command: name.contains("Ctrl+"), shift: name.contains("Shift+"), ..Modifiers::NONE };
            key_named(name) == Some(*key) && modifiers.matches_exact(wanted)
        }
        _ => false,
    }
}

/// The key of a name such as `Ctrl+Shift+S`, without its modifiers.
fn key_named(name: &str) -> Option<Key> {
    name.rsplit('+').next().and_then(Key::from_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_name_is_one_that_egui_knows() {
        for name in Command::ALL.iter().flat_map(|command| command.keys()).filter(|name| name.len() > 1) {
            assert!(key_named(name).is_some(), "{name}");
        }
    }
}
