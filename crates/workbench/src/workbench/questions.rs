//! What the workbench asks before it would lose cells or a file, or run cells under a rule that is not theirs.

use petri_engine::{Grid, Population, Rule, Snapshot, World};

use crate::document::Document;
use crate::editing::worlds::Overflow;
use crate::persistence::{Arrival, Conflict};
use crate::protocol::{Answer, Choice, Question};
use crate::words::{counted, describe_grid};

pub enum Dilemma {
    /// A stamp was made for another rule than the dish runs.
    StampRule {
        stamp: Rule,
        dish: Rule,
        /// The stamp's cells that the dish's rule has no state for.
        dropped: Population,
    },
    /// The rule that was chosen has no state for some of the present cells.
    DroppingStates {
        world: World,
        cells: Population,
    },
    /// The present cells do not fit the grid that was chosen.
    Shrinking(Overflow),
    /// A file's cells do not fit its own grid.
    OutsideGrid {
        arrival: Box<Arrival>,
        overflow: Overflow,
    },
    FileChanged(Conflict),
    /// What was pasted is in hand, but could not be put down in this grid.
    LargePaste {
        pasted: Box<Document>,
        grid: Grid,
    },
}

impl Dilemma {
    pub fn question(&self) -> Question {
        match self {
            Self::StampRule { stamp, dish, dropped } => Question {
                text: format!("This pattern was made for the rule {stamp}, and the dish runs {dish}."),
                choices: vec![
                    Choice { answer: Answer::ChangeRule, label: "Change the rule".into() },
                    Choice { answer: Answer::KeepRule, label: keeping_the_rule(dropped) },
                ],
                safe_answer: Some(Answer::ChangeRule),
            },
            Self::DroppingStates { world, cells } => Question {
                text: format!("The rule {} has no state for some of these cells.", world.rule),
                choices: vec![Choice {
                    answer: Answer::ChangeRule,
                    label: format!("Change the rule, and drop {}", counted(cells, "cell")),
                }],
                safe_answer: None,
            },
            Self::Shrinking(overflow) => {
                enlarge_or_clip(format!("The cells do not all fit in {}.", describe_grid(overflow.grid())), overflow)
            }
            Self::OutsideGrid { arrival, overflow } => {
                let name = arrival.provenance.name();
                let text = format!("{name} has cells outside its own grid, {}.", describe_grid(overflow.grid()));
                enlarge_or_clip(text, overflow)
            }
            Self::FileChanged(conflict) => Question {
                text: format!("{} has changed since it was last opened or saved here.", conflict.file.file_name()),
                choices: vec![
                    Choice { answer: Answer::SaveElsewhere, label: "Save under another name".into() },
                    Choice { answer: Answer::ReplaceFile, label: "Replace the file".into() },
                ],
                safe_answer: Some(Answer::SaveElsewhere),
            },
            Self::LargePaste { grid, .. } => Question {
                text: format!("The pasted pattern is too large for {}.", describe_grid(*grid)),
                choices: vec![
                    Choice { answer: Answer::OpenAlone, label: "Open it alone".into() },
                    Choice { answer: Answer::KeepStamp, label: "Keep it as a stamp".into() },
                ],
                safe_answer: Some(Answer::OpenAlone),
            },
        }
    }
}

fn keeping_the_rule(dropped: &Population) -> String {
    if *dropped == Population::ZERO {
        "Keep the dish's rule".into()
    } else {
        format!("Keep the dish's rule, and leave out {}", counted(dropped, "cell"))
    }
}

fn enlarge_or_clip(text: String, overflow: &Overflow) -> Question {
    let outside = overflow.cells_outside();
    if outside == 0u8.into() {
        let choices = vec![Choice { answer: Answer::Clip, label: "Move the cells to the middle".into() }];
        return Question { text, choices, safe_answer: Some(Answer::Clip) };
    }
    let choices = vec![
        Choice {
            answer: Answer::Enlarge,
            label: format!("Enlarge: {}", describe_grid(overflow.enlarged().world.grid)),
        },
        Choice { answer: Answer::Clip, label: format!("Clip the {} outside", counted(outside, "cell")) },
    ];
    Question { text, choices, safe_answer: Some(Answer::Enlarge) }
}

/// The cells as an answer to "enlarge or clip?" would have them.
pub fn mended(overflow: &Overflow, answer: Answer) -> Option<Snapshot> {
    match answer {
        Answer::Enlarge => Some(overflow.enlarged()),
        Answer::Clip => Some(overflow.clipped()),
        _ => None,
    }
}
