//! Dialogs. The user opens all but one kind; a question interrupts only when something could be lost.

mod export;
mod file_browser;
mod form;
mod grid;
mod help;
mod palette;
mod prompt;
mod question;
mod quit;
mod recover;
mod rule;
mod settings;
mod site;
mod unreadable;
mod writing;

use eframe::egui::{Context, Frame, Id, Modal, Ui};

pub use export::ImageExport;
pub use file_browser::FileBrowser;
pub use grid::GridPicker;
pub use palette::CommandPalette;
pub use prompt::{Prompt, PromptKind};
pub use recover::RecoveryList;
pub use rule::RulePicker;
pub use site::SitePrompt;
pub use writing::{ColonyEditor, NotesEditor};

use super::state::UiState;
use form::Flow;
use petri_workbench::protocol::{DishRequest, Question};

pub enum Dialog {
    Question(Question),
    Prompt(Prompt),
    Rule(RulePicker),
    Grid(GridPicker),
    Notes(NotesEditor),
    Colony(ColonyEditor),
    Export(ImageExport),
    FileBrowser(FileBrowser),
    Recover(RecoveryList),
    QuitUnsaved,
    /// The messages about a collection's unreadable files.
    Unreadable(Vec<String>),
    Settings,
    Site(SitePrompt),
    Palette(CommandPalette),
    Help,
}

impl Dialog {
    fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        let wanted_width: f32 = if matches!(self, Self::Help | Self::FileBrowser(_)) { 620.0 } else { 420.0 };
        ui.set_width(wanted_width.min(ui.ctx().content_rect().width() - 48.0));
        match self {
            Self::Question(question) => question::show(ui, question, state),
            Self::Prompt(prompt) => prompt.show(ui, state),
            Self::Rule(picker) => picker.show(ui, state),
            Self::Grid(picker) => picker.show(ui, state),
            Self::Notes(editor) => editor.show(ui, state),
            Self::Colony(editor) => editor.show(ui, state),
            Self::Export(export) => export.show(ui, state),
            Self::FileBrowser(browser) => browser.show(ui, state),
            Self::Recover(list) => list.show(ui, state),
            Self::QuitUnsaved => quit::show(ui, state),
            Self::Unreadable(messages) => unreadable::show(ui, messages),
            Self::Settings => settings::show(ui, state),
            Self::Site(prompt) => prompt.show(ui, state),
            Self::Palette(palette) => palette.show(ui, state),
            Self::Help => help::show(ui),
        }
    }

    fn holds_writing(&self) -> bool {
        matches!(self, Self::Notes(_) | Self::Colony(_))
    }
}

pub fn show(ctx: &Context, state: &mut UiState) {
    let Some(mut dialog) = state.dialog.take() else { return };
    let modal = Modal::new(Id::unique("dialog").with(std::mem::discriminant(&dialog)));
    let shown = modal.frame(Frame::window(&ctx.global_style())).show(ctx, |ui| dialog.show(ui, state));
    // A stray click must not throw away what has been typed.
    let is_stray_click = dialog.holds_writing() && shown.backdrop_response.clicked();
    if shown.inner == Flow::Close {
        ctx.memory_mut(|memory| memory.stop_text_input());
    } else if is_stray_click || !shown.should_close() {
        // Unless it has opened another in its place.
        state.dialog.get_or_insert(dialog);
    } else if let Dialog::Question(_) = dialog {
        state.send(DishRequest::Answer(None));
    }
    if state.dialog.is_none() {
        ctx.request_repaint();
    }
}
