//! Every way for a command to end with status 1.

use std::io;
use std::path::PathBuf;

use petri_analysis::Halt;
use petri_engine::{Generation, Grid, StepError};
use petri_formats::WorldError;
use petri_workbench::files::{Loss, OpenError, WriteFailure, soup};
use petri_workbench::library::CollectionError;
use petri_workbench::words::{brief, describe_halt, grouped};

use crate::platform::WindowError;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("standard input: {0}")]
    StandardInput(io::Error),
    #[error("a typed colony can be at most {} MB; give a file instead", .most_bytes / 1_000_000)]
    TypedTooMuch { most_bytes: u64 },
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("{0}; give a larger one with --rule")]
    OutsideOwnGrid(OpenError),
    #[error("{0}; name it with --rule, and its folder with --rules")]
    RuleAsPattern(OpenError),
    #[error(transparent)]
    Collection(#[from] CollectionError),

    #[error("--rule {typed}: {error}")]
    Rule { typed: String, error: WorldError },
    #[error("the pattern is larger than the grid {0}")]
    LargerThanGrid(Grid),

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

    #[error("soups are searched on the endless plane; give a rule without a grid")]
    SearchOnGrid,
    #[error("one search runs at most {} soups", grouped(soup::MOST_SOUPS))]
    TooManySoups,
    #[error("cannot listen for Ctrl-C: {0}")]
    Interrupts(#[from] ctrlc::Error),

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

    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("could not write the results: {0}")]
    Results(#[from] io::Error),
}
