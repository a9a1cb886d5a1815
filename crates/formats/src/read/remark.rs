//! What a user should know about a file that was read.

use std::fmt;

use petri_engine::World;
use serde::{Deserialize, Serialize};

/// Something to say about how a file was read. It displays as a whole sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    /// The text holds a rule file that its pattern does not name.
    UnusedRule,
    /// The text holds its rule file, with more in it than a table keeps.
    RuleAbridged,
    /// Of a macrocell's timeline, only the last frame was kept.
    LastFrameOnly,
    /// Some bytes were not UTF-8.
    UnreadableLetters,
    /// The cells outside the file's own grid were dropped. The reader never does this, but its caller may.
    Clipped,
    /// The text holds other patterns besides the one that was read.
    MorePatterns,
    /// Xlife's `#I` lines name other files, which were not read.
    IncludesSkipped,
    /// An RLE ends without its `!`, and short of its stated height.
    CutOff {
        /// How many rows it reached.
        rows: i128,
        /// How many its header states.
        stated_rows: i128,
    },
    /// A comment gave the rule, in a format that has no field for one.
    RuleFromComment(World),
    /// A comment gives a rule that cannot be run.
    StatedRuleIgnored,
    /// An RLE on one line had nothing between its rule and its body.
    RuleRanIntoCells(World),
    /// Lines above or below a table were kept as comments.
    Captions {
        /// The start of the first.
        first: String,
        /// How many there were.
        count: usize,
    },
    /// These marks were taken to be live, where others could have been.
    LiveMarks(Vec<char>),
    /// Spaces were taken to be dead cells, where they could have separated cells.
    SpacesAreDead,
    /// The rows of a table have different numbers of fields.
    UnevenRows,
    /// Empty lines within a table were not taken to be rows.
    EmptyLinesSkipped,
    /// Pairs of 0 and 1 were taken to be coordinates, where they could have been a grid.
    PairsAreCoordinates,
    /// Pairs of 0 and 1 were taken to be a grid, where they could have been coordinates.
    PairsAreRows,
    /// The first pair of a list was taken to be a cell, where it could have been the size of a board.
    FirstPairIsCell,
    /// A grid of nothing but `0` was taken to be empty, where it could have been full.
    ZerosAreDead,
    /// Commas were taken to be dead cells, where they could have separated cells.
    CommasAreDead,
    /// The first row and column were taken to be labels.
    LabelsSkipped,
    /// Words after a row were kept as comments.
    NotesBesideRows,
}

impl Remark {
    /// Whether the file held something that the pattern does not, so that saving over it would lose that.
    pub fn is_omission(&self) -> bool {
        match self {
            Self::UnusedRule
            | Self::RuleAbridged
            | Self::LastFrameOnly
            | Self::UnreadableLetters
            | Self::Clipped
            | Self::MorePatterns
            | Self::IncludesSkipped => true,
            Self::CutOff { .. }
            | Self::RuleFromComment(_)
            | Self::StatedRuleIgnored
            | Self::RuleRanIntoCells(_)
            | Self::Captions { .. }
            | Self::LiveMarks(_)
            | Self::SpacesAreDead
            | Self::UnevenRows
            | Self::EmptyLinesSkipped
            | Self::PairsAreCoordinates
            | Self::PairsAreRows
            | Self::FirstPairIsCell
            | Self::ZerosAreDead
            | Self::CommasAreDead
            | Self::LabelsSkipped
            | Self::NotesBesideRows => false,
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnusedRule => write!(f, "It holds a rule file that its pattern does not use, which was not opened."),
            Self::RuleAbridged => write!(f, "Its rule file was opened without its comments and icons."),
            Self::LastFrameOnly => write!(f, "Only the last frame of its timeline was opened."),
            Self::UnreadableLetters => write!(f, "Some letters in its comments are not UTF-8 and could not be read."),
            Self::Clipped => write!(f, "The cells outside the grid were clipped."),
            Self::MorePatterns => write!(f, "It holds more than one pattern, and only one was opened."),
            Self::IncludesSkipped => write!(f, "The other files that it includes with #I were not opened."),
            Self::CutOff { rows, stated_rows } => {
                write!(f, "It seems to be cut off: it has no final “!”, and only {rows} of its {stated_rows} rows.")
            }
            Self::RuleFromComment(world) => write!(f, "Its rule, {world}, was taken from a comment."),
            Self::StatedRuleIgnored => write!(f, "A comment gives a rule that Petri does not run, which was ignored."),
            Self::RuleRanIntoCells(world) => write!(f, "Its rule runs into its cells, and was taken to be {world}."),
            Self::Captions { first, count: 1 } => write!(f, "The line “{first}” was taken as a comment, not as cells."),
            Self::Captions { first, count } => {
                write!(f, "The line “{first}” and {} more were taken as comments, not as cells.", count - 1)
            }
            Self::LiveMarks(marks) => {
                let quoted: Vec<String> = marks.iter().map(|mark| format!("“{mark}”")).collect();
                write!(f, "The cells marked {} were taken to be live, and the rest dead.", quoted.join(" or "))
            }
            Self::SpacesAreDead => write!(f, "Each space was taken as a dead cell, not as a gap between cells."),
            Self::UnevenRows => {
                write!(f, "Its rows differ in length, and each was taken to start in the first column.")
            }
            Self::EmptyLinesSkipped => write!(f, "The empty lines between its rows were skipped."),
            Self::PairsAreCoordinates => write!(f, "Each line was taken as a cell's x and y, not as a row of cells."),
            Self::PairsAreRows => write!(f, "Each line was taken as a row of cells, not as a cell's x and y."),
            Self::FirstPairIsCell => write!(f, "The first two numbers were taken as a cell, not as the board's size."),
            Self::ZerosAreDead => write!(f, "Each “0” was taken as a dead cell, so there are no live ones."),
            Self::CommasAreDead => write!(f, "Each comma was taken as a dead cell, not as a gap between cells."),
            Self::LabelsSkipped => write!(f, "Its first row and column were taken as labels, not as cells."),
            Self::NotesBesideRows => write!(f, "The words beside its rows were taken as comments."),
        }
    }
}
