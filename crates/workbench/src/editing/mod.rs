//! The user's tools. Each looks at the dish and answers with an [`Edit`](crate::dish::Edit), or a [`Refusal`].

mod gesture;
mod preview;
mod random;
mod rewinding;
pub mod selected;
mod stamp;
mod stroke;
mod turning;
pub mod worlds;

use petri_analysis::Seams;
use petri_engine::{Grid, Pattern, Rule, StepError};
use petri_formats::WriteError;

pub use gesture::{Gesture, Held};
pub use preview::outcome;
pub use random::{SoupMaker, SoupRecipe};
pub use selected::Direction;
pub use stamp::{Stamp, StampMode};
pub use stroke::Brush;

use crate::document::link::TooLargeForLink;
use crate::words::grouped;

/// Why a tool did nothing.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("Zoom in to draw: from this far out a stroke would cover too many cells.")]
    StrokeTooLong,
    #[error("Select something first: choose Select, then drag or click an object.")]
    NothingSelected,
    #[error("There are no live cells there.")]
    NoLiveCells,
    #[error("{0} has no live cells.")]
    EmptyStamp(String),
    #[error("At most {} cells can be filled at random, a million to a side.", grouped(random::LARGEST_SOUP))]
    TooLargeToFill,
    #[error("That many random cells would not fit in the memory limit. Settings can raise it.")]
    TooHeavyToFill,
    #[error("At most {} hexagons can be turned at once.", grouped(turning::MOST_HEXAGONS_TURNED))]
    TooManyHexagons,
    #[error("That cannot go there: {}.", StepError::CoordinateLimit)]
    OutOfRange,
    #[error("That is larger than the dish. Switch to the endless plane, or make the dish larger.")]
    LargerThanDish,
    #[error("That would lie past the edge of the dish.")]
    PastTheEdge,
    #[error("Only what repeats can step back: an oscillator, a spaceship, a gun, or several that are apart.")]
    DoesNotRepeat,
    #[error("{0} has no History form. Copy gives its cells without the envelope.")]
    NoHistoryRule(Rule),
    #[error("Under this rule odd and even generations differ. Step once more, and make that generation 0.")]
    OddGeneration,
    #[error("The dish has changed since those places were tried. Find a placement again.")]
    DishHasChanged,
    #[error("Cannot advance: {0}.")]
    CannotAdvance(#[from] StepError),
    #[error(transparent)]
    CannotWrite(#[from] WriteError),
    #[error(transparent)]
    TooLargeForLink(#[from] TooLargeForLink),
}

/// Refuses cells that would be lost or run into themselves, rather than place part of them.
fn check_room(grid: Grid, cells: &Pattern) -> Result<(), Refusal> {
    let Some(bounds) = cells.bounds() else { return Ok(()) };
    if !bounds.is_in_range() {
        Err(Refusal::OutOfRange)
    } else if bounds.width() > grid.rect().width() || bounds.height() > grid.rect().height() {
        Err(Refusal::LargerThanDish)
    } else if Seams::of(grid).fold(cells).cell_count() != cells.cell_count() {
        Err(Refusal::PastTheEdge)
    } else {
        Ok(())
    }
}
