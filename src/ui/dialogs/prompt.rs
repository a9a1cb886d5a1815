//! Dialogs that ask for one line.

use eframe::egui::Ui;
use petri_engine::Point;

use super::form::{Flow, checked, finish, main_field, title};
use crate::ui::actions::Action;
use crate::ui::file_picker::{Purpose, file_stem};
use crate::ui::state::UiState;
use crate::ui::widgets::text_field;
use petri_workbench::files::Destination;
use petri_workbench::protocol::{DishRequest, Status};
use petri_workbench::words::{CountError, parse_count};

const ENDINGS: &str = "Ends in .petri, .rle, .mc, .cells or .lif";

#[derive(Clone, Copy)]
pub enum PromptKind {
    Generation,
    Position,
    ShapeName,
    /// A browser has no dialog of its own in which to choose a name, and with it a format.
    DownloadName,
}

struct Wording {
    heading: &'static str,
    field_name: &'static str,
    hint: &'static str,
    verb: &'static str,
}

#[derive(Debug, thiserror::Error)]
enum InputError {
    #[error(transparent)]
    Count(#[from] CountError),
    #[error("Give x and y with a space between them.")]
    NotTwoCoordinates,
    #[error("That is past the limit of 2^120.")]
    TooFar,
    #[error("{ENDINGS}")]
    UnknownEnding,
}

impl PromptKind {
    fn wording(self) -> Wording {
        match self {
            Self::Generation => Wording {
                heading: "Go to generation",
                field_name: "Generation",
                hint: "1,103 or 1e6 or 2^40",
                verb: "Go there",
            },
            Self::Position => Wording {
                heading: "Go to position",
                field_name: "Position",
                hint: "x and y, such as 120 -45 or 2^60 0",
                verb: "Go there",
            },
            Self::ShapeName => Wording {
                heading: "Save as a shape",
                field_name: "Name of the shape",
                hint: "A name for the library",
                verb: "Save shape",
            },
            Self::DownloadName => {
                Wording { heading: "Save as", field_name: "File name", hint: ENDINGS, verb: "Download" }
            }
        }
    }

    fn action_for(self, text: &str) -> Result<Action, InputError> {
        Ok(match self {
            Self::Generation => Action::Send(DishRequest::GoTo(parse_count(text)?)),
            Self::Position => Action::CentreOn(position(text)?),
            Self::ShapeName => Action::Send(DishRequest::SaveShape(text.into())),
            Self::DownloadName => {
                if Destination::Download(text.into()).kind().is_err() {
                    return Err(InputError::UnknownEnding);
                }
                Action::Pick(Purpose::Save { suggested_name: Some(text.into()) })
            }
        })
    }
}

pub struct Prompt {
    kind: PromptKind,
    text: String,
}

impl Prompt {
    pub fn new(kind: PromptKind, status: &Status) -> Self {
        let text = match kind {
            PromptKind::DownloadName => format!("{}.petri", file_stem(status)),
            PromptKind::Generation | PromptKind::Position | PromptKind::ShapeName => String::new(),
        };
        Self { kind, text }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Flow {
        let wording = self.kind.wording();
        title(ui, wording.heading);
        let field = text_field(ui, &mut self.text, wording.field_name, wording.hint);
        let shortcut = main_field(ui, &field);
        let text = self.text.trim();
        let action = if text.is_empty() { None } else { checked(ui, self.kind.action_for(text)) };
        finish(ui, wording.verb, action, shortcut, |action| state.queue(action))
    }
}

fn coordinate(word: &str) -> Result<i128, InputError> {
    match word.strip_prefix('-') {
        Some(size) => Ok(-(parse_count(size)? as i128)),
        None => Ok(parse_count(word)? as i128),
    }
}

fn position(text: &str) -> Result<Point, InputError> {
    let words: Vec<_> = text.split_whitespace().map(|word| word.trim_end_matches(',')).collect();
    let [x, y] = words[..] else { return Err(InputError::NotTwoCoordinates) };
    let cell = Point::new(coordinate(x)?, coordinate(y)?);
    if cell.is_in_range() { Ok(cell) } else { Err(InputError::TooFar) }
}
