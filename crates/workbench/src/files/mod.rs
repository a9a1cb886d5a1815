//! Where patterns come from and go to, with errors that name them.

mod destination;
mod losses;
mod rule_search;
pub mod soup;
mod source;

pub use destination::{Destination, Download, WriteCause, WriteFailure};
pub use losses::{Loss, losses, losses_of_edit, warnings};
pub use rule_search::RuleSearch;
pub use source::{Content, OpenError, OpenedRule, Source};
