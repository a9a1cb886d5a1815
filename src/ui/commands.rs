//! How each command appears: whether it is offered, enabled and ticked, and its label.

use super::state::{Tool, UiState};
use super::tabs;
use crate::platform::IS_WEB;
use crate::ui::command::Command;
use petri_workbench::render::Theme;

/// Whether a command exists on this platform.
pub fn is_offered(command: Command) -> bool {
    let needs_desktop = matches!(command, Command::Quit | Command::AddFolder);
    !(IS_WEB && needs_desktop)
}

pub fn is_enabled(command: Command, state: &UiState) -> bool {
    use Command::*;
    let status = &state.status;
    match command {
        Undo => status.undo.is_some(),
        Redo => status.redo.is_some(),
        Cut | ClearInside | ClearOutside | FillAtRandom => status.selection.is_some(),
        RotateLeft | RotateRight | FlipX | FlipY | AdvancePart | RewindPart | FindPlacement | PutDown => {
            status.selection.is_some() || status.stamp.is_some()
        }
        StepBack | BackToStart => status.generation > state.curves.span.first,
        MakeGenerationZero => status.generation > 0,
        Envelope => status.world.rule.last_state() == 1,
        CloseTab | NextTab | PreviousTab => tabs::has_several(state),
        OpenClipboard | NewTab | ExportPlot | NextFile | PreviousFile | LargerInterface | SmallerInterface
        | UsualInterface | Presentation | ShowPlot | WhyLens | Experiment | Open | TypeColony | Recover | Save
        | SaveAs | CopyLink | CopyEmbed | CopyEmbedWithPlot | ExportImage | ExportCsv | AddFolder | AddZip
        | Settings | Quit | Copy | CopyAsHistory | Paste | SelectAll | SaveShape | DrawTool | EraseTool
        | SelectTool | PanTool | ActAtAim | ZoomIn | ZoomOut | Fit | Follow | GoToPosition | DishTheme | GridTheme
        | PlainTheme | Dark | ShowLibrary | ShowFindings | SearchLibrary | Preview | PinRun | LogPopulation
        | LogTime | GoOrStop | Step | GoToGeneration | Faster | Slower | Random | Clear | Autoregenerate
        | SwitchGrid | ChooseGrid | ChooseRule | EditNotes | SearchSoups | Palette | Help => true,
    }
}

/// For a command that switches something, whether that is on.
pub fn is_on(command: Command, state: &UiState) -> Option<bool> {
    use Command::*;
    let preferences = &state.preferences;
    match command {
        DrawTool => Some(state.active_tool() == Some(Tool::Draw)),
        EraseTool => Some(state.active_tool() == Some(Tool::Erase)),
        SelectTool => Some(state.active_tool() == Some(Tool::Select)),
        PanTool => Some(state.active_tool() == Some(Tool::Pan)),
        Follow => Some(state.follows),
        DishTheme => Some(preferences.theme == Theme::Dish),
        GridTheme => Some(preferences.theme == Theme::Grid),
        PlainTheme => Some(preferences.theme == Theme::BlackAndWhite),
        Dark => Some(preferences.is_dark),
        ShowLibrary => Some(state.shown_sides.library),
        ShowFindings => Some(state.shown_sides.findings),
        Preview => Some(preferences.options.previews),
        ShowPlot => Some(preferences.shows_plot),
        Envelope => Some(state.shows_envelope),
        WhyLens => Some(state.shows_lens),
        Presentation => Some(state.is_presenting),
        LogPopulation => Some(preferences.has_log_population),
        LogTime => Some(preferences.has_log_time),
        Autoregenerate => Some(state.status.autoregenerates),
        Open | TypeColony | Recover | Save | SaveAs | CopyLink | CopyEmbed | CopyEmbedWithPlot | ExportImage
        | ExportCsv | AddFolder | AddZip | Settings | Quit | Undo | Redo | Cut | Copy | CopyAsHistory | Paste
        | SelectAll | PutDown | RotateLeft | RotateRight | FlipX | FlipY | AdvancePart | RewindPart | ClearInside
        | ClearOutside | FillAtRandom | SaveShape | ActAtAim | ZoomIn | ZoomOut | Fit | GoToPosition
        | SearchLibrary | GoOrStop | Step | StepBack | BackToStart | GoToGeneration | Faster | Slower | Random
        | Clear | SwitchGrid | ChooseGrid | ChooseRule | EditNotes | OpenClipboard | NewTab | CloseTab | NextTab
        | PreviousTab | ExportPlot | NextFile | PreviousFile | FindPlacement | LargerInterface | SmallerInterface
        | UsualInterface | PinRun | Experiment | SearchSoups | Palette | MakeGenerationZero | Help => None,
    }
}

/// The label, with what Undo or Redo would do.
pub fn full_label(command: Command, state: &UiState) -> String {
    let detail = if command == Command::Undo {
        state.status.undo.as_ref()
    } else if command == Command::Redo {
        state.status.redo.as_ref()
    } else {
        None
    };
    match detail {
        Some(detail) => format!("{}: {detail}", command.label()),
        None => command.label().into(),
    }
}
