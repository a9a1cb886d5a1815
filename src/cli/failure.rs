//! Every way for a command to end with status 1.

use std::io;
use std::path::PathBuf;

use petri_analysis::Halt;
use petri_engine::{Generation, StepError};
use petri_workbench::files::{Loss, OpenError, WriteFailure};
use petri_workbench::library::CollectionError;
use petri_workbench::words::{brief, describe_halt, grouped};

use crate::platform::WindowError;
use crate::scripting::{OpeningError, SearchError};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("standard input: {0}")]
    StandardInput(io::Error),
    #[error("a typed colony can be at most {} MB; give a file instead", .most_bytes / 1_000_000)]
    TypedTooMuch { most_bytes: u64 },
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("{}", with_advice(.0))]
    Opening(#[from] OpeningError),
    #[error(transparent)]
    Collection(#[from] CollectionError),
    #[error("{} of the {} patterns failed", grouped(.failed), grouped(.total))]
    SomePatterns { failed: usize, total: usize },

    #[error(transparent)]
    Step(#[from] StepError),
    #[error("stopped at generation {}: {error}", brief(.generation))]
    Stopped { generation: Generation, error: StepError },
    #[error("stopped at generation {}: {error}. That generation is in {}", brief(.generation), .file.display())]
    StoppedAndSaved { generation: Generation, error: StepError, file: PathBuf },
    #[error("stopped, since {}", describe_halt(*.0))]
    Halted(Halt),
    #[error("the CSV would have more than {} rows; thin it with --every", grouped(.most))]
    TooManyRows { most: Generation },

    #[error(transparent)]
    Search(#[from] SearchError),
    #[error("cannot listen for Ctrl-C: {0}")]
    Interrupts(io::Error),

    #[error(transparent)]
    Write(#[from] WriteFailure),
    #[error("could not write {}: the name must end in .png or .gif", .0.display())]
    NotAnImageName(PathBuf),
    #[error("could not write {}: it is the pattern's own file, so choose another name", .0.display())]
    ReplacesInput(PathBuf),
    #[error("could not write {}: that would replace it with less than it holds, so choose another name. {loss}", .file.display())]
    ReplacesInputWithLess { file: PathBuf, loss: Box<Loss> },
    #[error("could not write {}: --output and --population-csv name the same file", .0.display())]
    SameOutputs(PathBuf),
    #[error("a {0} file would garble the terminal; send standard output to a file or a pipe")]
    BinaryOnTerminal(String),

    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("could not write the results: {0}")]
    Results(#[from] io::Error),
}

impl Failure {
    pub fn is_lack_of_memory(&self) -> bool {
        matches!(self, Self::Halted(Halt::OutOfMemory) | Self::Stopped { error: StepError::OutOfMemory, .. })
    }

    /// Whether the message says which pattern it is about.
    pub fn names_its_pattern(&self) -> bool {
        use OpeningError::{Open, OutsideOwnGrid, RuleAsPattern};
        matches!(
            self,
            Self::StandardInput(_)
                | Self::Opening(OutsideOwnGrid(_) | RuleAsPattern(_))
                | Self::Opening(Open(
                    OpenError::Unreadable { .. } | OpenError::Refused { .. } | OpenError::UnknownName(_)
                ))
        )
    }
}

fn with_advice(error: &OpeningError) -> String {
    match error {
        OpeningError::OutsideOwnGrid(_) => format!("{error}; give a larger one with --rule"),
        OpeningError::RuleAsPattern(_) => format!("{error}; name it with --rule, and its folder with --rules"),
        OpeningError::Rule { .. } => format!("--rule {error}"),
        OpeningError::Open(_) | OpeningError::LargerThanGrid(_) => error.to_string(),
    }
}
