//! Dialogs that ask for one line.

use eframe::egui::Ui;
use petri_engine::Point;

use super::{Flow, finish, is_submitted, title};
use crate::files::Destination;
use crate::ui::desk::{Action, Desk};
use crate::ui::picking::{Purpose, stem};
use crate::ui::widgets::text_field;
use crate::words::parse_count;
use crate::workbench::Request;

#[derive(Clone, Copy)]
pub enum Wanted {
    Generation,
    Position,
    ShapeName,
    /// A browser has no dialog of its own in which to choose a name, and with it a format.
    DownloadName,
}

pub struct Prompt {
    wanted: Wanted,
    text: String,
}

fn parse_position(text: &str) -> Result<Point, String> {
    let coordinate = |word: &str| {
        let (sign, size) = word.strip_prefix('-').map_or((1, word), |size| (-1, size));
        parse_count(size).map(|size| sign * size as i128)
    };
    let words: Vec<_> = text.split_whitespace().map(|word| word.trim_end_matches(',')).collect();
    let [x, y] = words[..] else { return Err("Give x and y with a space between them.".into()) };
    Some(Point::new(coordinate(x)?, coordinate(y)?))
        .filter(|cell| cell.is_in_range())
        .ok_or_else(|| "That is past the limit of 2^120.".into())
}

impl Prompt {
    pub fn new(wanted: Wanted, desk: &Desk) -> Self {
        let text =
            if let Wanted::DownloadName = wanted { format!("{}.petri", stem(&desk.status)) } else { String::new() };
        Self { wanted, text }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Flow {
        let (heading, name, hint, verb) = match self.wanted {
            Wanted::Generation => ("Go to generation", "Generation", "1,103 or 1e6 or 2^40", "Go there"),
            Wanted::Position => ("Go to position", "Position", "x and y, such as 120 -45 or 2^60 0", "Go there"),
            Wanted::ShapeName => ("Save as a shape", "Name of the shape", "A name for the library", "Save shape"),
            Wanted::DownloadName => ("Save as", "File name", "Ends in .petri, .rle, .mc, .cells or .lif", "Download"),
        };
        title(ui, heading);
        let field = text_field(ui, &mut self.text, name, hint);
        let text = self.text.trim();
        let action = match self.wanted {
            _ if text.is_empty() => Err(String::new()),
            Wanted::Generation => parse_count(text).map(|generation| Action::Send(Request::GoTo(generation))),
            Wanted::Position => parse_position(text).map(Action::CentreOn),
            Wanted::ShapeName => Ok(Action::Send(Request::SaveShape(text.into()))),
            Wanted::DownloadName => Destination::Download(text.into())
                .format()
                .map(|_| Action::Pick(Purpose::Save(Some(text.into()))))
                .map_err(|_| hint.into()),
        };
        finish(ui, verb, action, is_submitted(ui, &field), |action| desk.actions.push(action))
    }
}
