//! The shapes on offer: the built-in ones, the user's own, and collections.

use petri_workbench::library::{self, Shape};

use super::collections::Collections;
use super::own_shapes::OwnShapes;
use crate::built_in;

#[derive(Default)]
pub struct Catalog {
    pub own: OwnShapes,
    pub added: Collections,
}

impl Catalog {
    pub fn built_in(&self) -> &[Shape] {
        built_in::library().shapes()
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let added = self.added.all().iter().flat_map(|added| &added.collection.shapes);
        self.own.collection().shapes.iter().chain(self.built_in()).chain(added)
    }

    /// The positions in [`Self::shapes`] of those that match, best first.
    pub fn search(&self, query: &str) -> Vec<usize> {
        library::search(self.shapes(), query)
    }
}
