//! Dialogs. The user opens all but one kind; a question interrupts only when something could be lost.

mod browser;
mod export;
mod grid;
mod help;
mod prompt;
mod recover;
mod rule;
mod settings;
mod writing;

use eframe::egui::{Align, Context, Id, Key, Layout, Modal, Response, RichText, ScrollArea, Ui};

pub use browser::Browser;

use super::desk::Desk;
use super::widgets::main_button;
use crate::platform::Recoverable;
use crate::workbench::{Command, Request};
use prompt::{Prompt, Wanted};

pub enum Dialog {
    Question { question: String, choices: Vec<String> },
    Prompt(Prompt),
    Rule(rule::RulePicker),
    Grid(grid::GridPicker),
    Notes(writing::NotesEditor),
    TypeColony(String),
    Export(export::ImageExport),
    Browser(Browser),
    Recover(Vec<Recoverable>),
    Unreadable(Vec<String>),
    Settings,
    Palette(help::CommandPalette),
    Help,
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Stay,
    Close,
}

impl Dialog {
    pub fn for_command(command: Command, desk: &Desk) -> Option<Self> {
        Some(match command {
            Command::GoToGeneration => Self::Prompt(Prompt::new(Wanted::Generation, desk)),
            Command::GoToPosition => Self::Prompt(Prompt::new(Wanted::Position, desk)),
            Command::SaveShape => Self::Prompt(Prompt::new(Wanted::ShapeName, desk)),
            Command::SaveAs => Self::Prompt(Prompt::new(Wanted::DownloadName, desk)),
            Command::ChooseRule => Self::Rule(rule::RulePicker::new(desk)),
            Command::ChooseGrid => Self::Grid(grid::GridPicker::new(desk)),
            Command::EditNotes => Self::Notes(writing::NotesEditor::new(desk)),
            Command::TypeColony => Self::TypeColony(String::new()),
            Command::ExportImage => Self::Export(export::ImageExport::default()),
            Command::Recover => Self::Recover(desk.store.recoverable()),
            Command::Settings => Self::Settings,
            Command::Palette => Self::Palette(help::CommandPalette::default()),
            Command::Help => Self::Help,
            _ => return None,
        })
    }

    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Flow {
        let wanted_width: f32 = if let Self::Help | Self::Browser(_) = self { 620.0 } else { 420.0 };
        ui.set_width(wanted_width.min(ui.ctx().content_rect().width() - 48.0));
        match self {
            Self::Question { question, choices } => ask(ui, question, choices, desk),
            Self::Prompt(prompt) => prompt.show(ui, desk),
            Self::Rule(picker) => picker.show(ui, desk),
            Self::Grid(picker) => picker.show(ui, desk),
            Self::Notes(editor) => editor.show(ui, desk),
            Self::TypeColony(text) => writing::type_colony(ui, text, desk),
            Self::Export(export) => export.show(ui, desk),
            Self::Browser(browser) => browser.show(ui, desk),
            Self::Recover(dishes) => recover::show(ui, dishes, desk),
            Self::Unreadable(messages) => unreadable(ui, messages),
            Self::Settings => settings::show(ui, desk),
            Self::Palette(palette) => palette.show(ui, desk),
            Self::Help => help::show(ui),
        }
    }
}

pub fn show(ctx: &Context, desk: &mut Desk) {
    let Some(mut dialog) = desk.dialog.take() else { return };
    let modal = Modal::new(Id::unique("dialog").with(std::mem::discriminant(&dialog)));
    let shown = modal.frame(eframe::egui::Frame::window(&ctx.global_style())).show(ctx, |ui| dialog.show(ui, desk));
    // A stray click must not throw away what has been typed.
    let holds_writing = matches!(dialog, Dialog::Notes(_) | Dialog::TypeColony(_)) && shown.backdrop_response.clicked();
    if shown.inner == Flow::Close {
        ctx.memory_mut(|memory| memory.stop_text_input());
    } else if holds_writing || !shown.should_close() {
        desk.dialog.get_or_insert(dialog);
    } else if let Dialog::Question { .. } = dialog {
        desk.send(Request::Answer(None));
    }
    if desk.dialog.is_none() {
        ctx.request_repaint();
    }
}

fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).heading().strong());
    ui.add_space(4.0);
}

/// Gives a field the keyboard if nothing has it, and says whether Enter was pressed in it.
fn is_submitted(ui: &Ui, field: &Response) -> bool {
    let is_submitted = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    is_submitted
}

/// The row at the foot of a dialog: Cancel, and a button that hands `choice` to `accept` if it is valid.
fn finish<T>(ui: &mut Ui, verb: &str, choice: Result<T, String>, is_submitted: bool, accept: impl FnOnce(T)) -> Flow {
    if let Some(reason) = choice.as_ref().err().filter(|reason| !reason.is_empty()) {
        ui.colored_label(ui.visuals().error_fg_color, reason);
    }
    ui.add_space(6.0);
    let buttons = |ui: &mut Ui| {
        (ui.add_enabled(choice.is_ok(), main_button(ui, None, verb)).clicked(), ui.button("Cancel").clicked())
    };
    let (is_accepted, is_cancelled) =
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner;
    let accepted = choice.ok().filter(|_| is_accepted || is_submitted).map(accept);
    if accepted.is_some() || is_cancelled { Flow::Close } else { Flow::Stay }
}

fn close_button(ui: &mut Ui) -> Flow {
    ui.add_space(6.0);
    let is_clicked = ui
        .horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Close").clicked()).inner)
        .inner;
    if is_clicked { Flow::Close } else { Flow::Stay }
}

/// The height that a dialog's list may take.
fn list_height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() - 260.0).clamp(100.0, 480.0)
}

fn ask(ui: &mut Ui, question: &str, choices: &[String], desk: &mut Desk) -> Flow {
    ui.label(question);
    ui.add_space(6.0);
    let buttons = |ui: &mut Ui| {
        let options = choices.iter().map(String::as_str).zip((0..).map(Some)).chain([("Cancel", None)]);
        options.filter_map(|(text, choice)| ui.button(text).clicked().then_some(choice)).last()
    };
    let answer = ui.horizontal_wrapped(buttons).inner;
    answer.map(|choice| desk.send(Request::Answer(choice))).map_or(Flow::Stay, |()| Flow::Close)
}

fn unreadable(ui: &mut Ui, messages: &[String]) -> Flow {
    title(ui, "Files that could not be read");
    ScrollArea::vertical()
        .max_height(list_height(ui))
        .show(ui, |ui| messages.iter().take(1000).for_each(|message| drop(ui.label(message))));
    close_button(ui)
}
