//! The order of the library's list: its sections, and the lines that they open into.

use std::collections::HashSet;

use super::catalog::{Catalog, OWN};
use crate::ui::preferences::Preferences;
use petri_workbench::library::{Collection, Shape};

const CLASSICS: &str = "Classics";
const FAVOURITES: &str = "Favourites";
const RECENT: &str = "Recent";

pub enum Line<'a> {
    Heading(Heading<'a>),
    Shape(&'a Shape),
    /// The messages about a collection's unreadable files.
    Unreadable(&'a [String]),
}

pub struct Heading<'a> {
    pub name: &'a str,
    pub shape_count: usize,
    pub is_open: bool,
}

pub struct Outline {
    open_sections: HashSet<String>,
}

impl Default for Outline {
    fn default() -> Self {
        Self { open_sections: [CLASSICS, FAVOURITES, OWN].map(String::from).into() }
    }
}

impl Outline {
    pub fn toggle(&mut self, section: &str) {
        let was_open = self.open_sections.remove(section);
        if !was_open {
            self.open_sections.insert(section.into());
        }
    }

    pub fn lines<'a>(&self, catalog: &'a Catalog, preferences: &Preferences) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for Section { name, shapes, unreadable } in sections(catalog, preferences) {
            if shapes.is_empty() && unreadable.is_empty() {
                continue;
            }
            let is_open = self.open_sections.contains(name);
            lines.push(Line::Heading(Heading { name, shape_count: shapes.len(), is_open }));
            if is_open {
                if !unreadable.is_empty() {
                    lines.push(Line::Unreadable(unreadable));
                }
                lines.extend(shapes.into_iter().map(Line::Shape));
            }
        }
        lines
    }
}

struct Section<'a> {
    name: &'a str,
    shapes: Vec<&'a Shape>,
    unreadable: &'a [String],
}

impl<'a> Section<'a> {
    fn new(name: &'a str, shapes: impl IntoIterator<Item = &'a Shape>) -> Self {
        Self { name, shapes: shapes.into_iter().collect(), unreadable: &[] }
    }

    fn of_keys(name: &'a str, keys: &[String], catalog: &'a Catalog) -> Self {
        Self::new(name, keys.iter().filter_map(|key| catalog.shapes().find(|shape| shape.has_key(key))))
    }

    fn of_collection(collection: &'a Collection) -> Self {
        Self { unreadable: &collection.unreadable, ..Self::new(&collection.name, &collection.shapes) }
    }
}

fn sections<'a>(catalog: &'a Catalog, preferences: &Preferences) -> Vec<Section<'a>> {
    let mut classics = Section::new(CLASSICS, catalog.built_in().iter().filter(|shape| shape.classic.is_some()));
    classics.shapes.sort_by_key(|shape| shape.classic);
    // The lists that change with use come below the classics, which then never move under the pointer.
    let mut sections = vec![
        classics,
        Section::of_keys(FAVOURITES, &preferences.favourites, catalog),
        Section::of_collection(catalog.own()),
    ];
    for category in catalog.built_in().chunk_by(|a, b| a.category == b.category) {
        sections.push(Section::new(&category[0].category, category));
    }
    for collection in catalog.collections() {
        sections.push(Section::of_collection(collection));
    }
    sections.push(Section::of_keys(RECENT, &preferences.recent_shapes, catalog));
    sections
}
