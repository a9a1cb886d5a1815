//! What a write would drop. The window and the command line both ask here.

use std::fmt;

use petri_engine::{Point, Population};
use petri_formats::{Format, Remark};

use crate::document::{Document, FileKind};
use crate::words::counted;

/// Shown as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    /// The document never had it: it is only in the file that the document was read from.
    LeftOutWhenRead(Remark),
    Position,
    Generation,
    /// The start of the run, or edits in other generations than the present.
    Edits,
    Plot,
    PinnedRuns,
    /// Of a run that was rewound and then changed.
    LaterEdits,
    LaterPlot,
    /// This many cells are emptied by a change of rule.
    Cells(Population),
    /// A change of rule keeps every cell, but not every state.
    States,
}

pub fn losses(document: &Document, kind: FileKind) -> Vec<Loss> {
    let omissions = document.file.remarks.iter().filter(|remark| remark.is_omission());
    let mut losses: Vec<_> = omissions.cloned().map(Loss::LeftOutWhenRead).collect();
    let FileKind::Pattern(format) = kind else { return losses };
    let now = &document.file.snapshot;
    if format == Format::Plaintext && now.pattern.bounds().is_some_and(|bounds| bounds.min != Point::ZERO) {
        losses.push(Loss::Position);
    }
    if matches!(format, Format::Plaintext | Format::Life106) && now.generation != 0 {
        losses.push(Loss::Generation);
    }
    if let Some(run) = &document.run {
        if run.start() != now.generation || run.last_edit().generation != now.generation {
            losses.push(Loss::Edits);
        } else if run.end() != now.generation {
            losses.push(Loss::Plot);
        }
    }
    if !document.pins.is_empty() {
        losses.push(Loss::PinnedRuns);
    }
    losses
}

/// What [`Document::edit`] would drop, and a write of the result with it.
pub fn losses_of_edit(document: &Document) -> Vec<Loss> {
    if document.edits_ahead().next().is_some() {
        vec![Loss::LaterEdits]
    } else if document.run.as_ref().is_some_and(|run| run.end() > document.file.snapshot.generation) {
        vec![Loss::LaterPlot]
    } else {
        Vec::new()
    }
}

/// What to tell the user once a write is done, as sentences: what it dropped, and where it cannot be opened.
pub fn warnings(document: &Document, kind: FileKind) -> Vec<String> {
    let dropped = losses(document, kind).into_iter().filter(|loss| !matches!(loss, Loss::LeftOutWhenRead(_)));
    let mut warnings: Vec<_> = dropped.map(|loss| loss.to_string()).collect();
    if let FileKind::Pattern(format) = kind
        && let Some(caveat) = petri_formats::caveat(&document.file.snapshot, format)
    {
        warnings.push(caveat.to_string());
    }
    warnings
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeftOutWhenRead(remark) => remark.fmt(f),
            Self::Position => f.write_str("This format keeps no position."),
            Self::Generation => f.write_str("This format keeps no generation."),
            Self::Edits => f.write_str("Only a .petri document keeps the run's other generations and its plot."),
            Self::Plot => f.write_str("Only a .petri document keeps the plot."),
            Self::PinnedRuns => f.write_str("The pinned runs need a .petri document."),
            Self::Cells(count) => {
                write!(f, "The new rule has no state for {}, which it drops.", counted(count, "cell"))
            }
            Self::States => f.write_str("The new rule lacks some of its states, so those cells take others."),
            Self::LaterEdits => {
                f.write_str("It was rewound, so its later edits and plot do not apply once it is changed.")
            }
            Self::LaterPlot => {
                f.write_str("It was rewound, so the later part of its plot does not apply once it is changed.")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use petri_engine::{Pattern, Snapshot};
    use petri_formats::Notes;

    use super::*;
    use crate::run::Run;

    #[test]
    fn each_format_loses_what_it_has_no_place_for() {
        let start = Snapshot::of(Pattern::from_picture("oo oo").translated(Point::new(3, 4)));
        let mut document = Document::of(start.clone(), Notes::default());
        document.run = Some(Run::starting_at(start.clone()));
        assert_eq!(losses(&document, FileKind::Pattern(Format::Rle)), []);

        document.move_on(Snapshot { generation: 9, ..start });
        assert_eq!(losses(&document, FileKind::Document), []);
        assert_eq!(losses(&document, FileKind::Pattern(Format::Macrocell)), [Loss::Edits]);
        let plaintext = losses(&document, FileKind::Pattern(Format::Plaintext));
        assert_eq!(plaintext, [Loss::Position, Loss::Generation, Loss::Edits]);

        document.pins.pin("Block", document.file.snapshot.world, document.run.as_ref().unwrap().history());
        assert_eq!(losses(&document, FileKind::Document), []);
        assert_eq!(losses(&document, FileKind::Pattern(Format::Rle)), [Loss::Edits, Loss::PinnedRuns]);
    }
}
