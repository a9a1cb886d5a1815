//! Where patterns come from and go to, with errors that name them.

mod destination;
mod losses;
pub mod soup;
mod source;

pub use destination::{Destination, Download, WriteCause, WriteFailure};
pub use losses::{Loss, losses, losses_of_edit, warnings};
pub use source::{OpenError, Source};
