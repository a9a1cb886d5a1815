//! Where in the list the keys for the next and previous file go on from.

use super::catalog::{Catalog, Position};
use super::section::{Section, SectionId};
use crate::ui::command::Neighbour;

pub struct Bookmark {
    /// The outermost section that the shape was chosen in, since it may be in several. A search result has none.
    pub section: Option<SectionId>,
    pub key: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Armed,
    Opened,
    /// Its folder was unfolded, so it is itself the next.
    FirstInFolder,
}

impl Bookmark {
    pub fn new(shape: Position, section: Option<&Section>, reason: Reason, catalog: &Catalog) -> Self {
        Self { section: section.map(|section| section.id.clone()), key: catalog.entries()[shape].key.clone(), reason }
    }

    pub fn is_in(&self, section: Option<&Section>) -> bool {
        self.section.as_ref() == section.map(|section| &section.id)
    }
}

/// `None` past either end. A list that does not hold the bookmark is entered at its start or its end.
pub fn neighbour_in(
    list: &[Position],
    bookmark: Option<&Bookmark>,
    neighbour: Neighbour,
    catalog: &Catalog,
) -> Option<Position> {
    let place = bookmark.and_then(|bookmark| {
        let shape = catalog.find(&bookmark.key)?;
        Some((list.iter().position(|&listed| listed == shape)?, bookmark.reason))
    });
    let index = match (neighbour, place) {
        (Neighbour::Next, None) => 0,
        (Neighbour::Next, Some((index, Reason::FirstInFolder))) => index,
        (Neighbour::Next, Some((index, Reason::Armed | Reason::Opened))) => index + 1,
        (Neighbour::Previous, None) => list.len().checked_sub(1)?,
        (Neighbour::Previous, Some((index, _))) => index.checked_sub(1)?,
    };
    list.get(index).copied()
}
