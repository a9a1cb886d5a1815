//! What a user should know about a file that was read.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Markings;

/// Something to say about how a file was read. It displays as a whole sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    /// Of a History or Super pattern, only the live cells were kept.
    MarkingsDropped(Markings),
    /// Of a macrocell's timeline, only the last frame was kept.
    LastFrameOnly,
    /// Some bytes were not UTF-8.
    UnreadableLetters,
    /// The cells outside the file's own grid were dropped. The reader never does this, but its caller may.
    Clipped,
}

impl Remark {
    /// Whether the file held something that the pattern does not, so that saving over it would lose that.
    pub fn is_omission(&self) -> bool {
        match self {
            Self::MarkingsDropped(_) | Self::LastFrameOnly | Self::UnreadableLetters | Self::Clipped => true,
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MarkingsDropped(markings) => {
                write!(f, "This is a {markings} pattern: its live cells were opened, without their markings.")
            }
            Self::LastFrameOnly => write!(f, "Only the last frame of its timeline was opened."),
            Self::UnreadableLetters => write!(f, "Some letters in its comments are not UTF-8 and could not be read."),
            Self::Clipped => write!(f, "The cells outside the grid were clipped."),
        }
    }
}
