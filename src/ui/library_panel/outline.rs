//! The order of the library's list: its sections, and the lines that they open into.

use std::collections::{HashMap, HashSet};

use super::catalog::Catalog;
use super::collections::Origin;
use super::own_shapes::OWN;
use crate::ui::preferences::Preferences;
use petri_workbench::library::{Collection, Shape};

const CLASSICS: &str = "Classics";
const FAVOURITES: &str = "Favourites";
const RECENT: &str = "Recent";

pub enum Line<'a> {
    Heading(Heading),
    Shape(&'a Shape),
    /// The messages about a collection's unreadable files.
    Unreadable(&'a [String]),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum SectionId {
    Named(String),
    /// A collection may have the name of any other section.
    Added(Origin),
}

pub struct Heading {
    pub section: SectionId,
    pub name: String,
    pub shape_count: usize,
    pub is_open: bool,
}

pub struct Outline {
    open_sections: HashSet<SectionId>,
}

impl Default for Outline {
    fn default() -> Self {
        Self { open_sections: [CLASSICS, FAVOURITES, OWN].map(|name| SectionId::Named(name.into())).into() }
    }
}

impl Outline {
    pub fn toggle(&mut self, section: SectionId) {
        let was_open = self.open_sections.remove(&section);
        if !was_open {
            self.open_sections.insert(section);
        }
    }

    pub fn lines<'a>(&self, catalog: &'a Catalog, preferences: &Preferences) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for Section { id, name, shapes, unreadable } in sections(catalog, preferences) {
            if shapes.is_empty() && unreadable.is_empty() {
                continue;
            }
            let is_open = self.open_sections.contains(&id);
            lines.push(Line::Heading(Heading { section: id, name, shape_count: shapes.len(), is_open }));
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
    id: SectionId,
    name: String,
    shapes: Vec<&'a Shape>,
    unreadable: &'a [String],
}

impl<'a> Section<'a> {
    fn new(name: &'a str, shapes: impl IntoIterator<Item = &'a Shape>) -> Self {
        Self {
            id: SectionId::Named(name.into()),
            name: name.into(),
            shapes: shapes.into_iter().collect(),
            unreadable: &[],
        }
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
        Section::of_collection(catalog.own.collection()),
    ];
    for category in catalog.built_in().chunk_by(|a, b| a.category == b.category) {
        sections.push(Section::new(&category[0].category, category));
    }
    let mut name_counts = HashMap::new();
    for added in catalog.added.all() {
        let mut section = Section::of_collection(&added.collection);
        section.id = SectionId::Added(added.origin.clone());
        let count = name_counts.entry(&added.collection.name).or_insert(0);
        *count += 1;
        if *count > 1 {
            section.name = format!("{} ({count})", section.name);
        }
        sections.push(section);
    }
    sections.push(Section::of_keys(RECENT, &preferences.recent_shapes, catalog));
    sections
}
