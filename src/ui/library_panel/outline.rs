//! The order of the library's list: its sections, and the lines that they open into.

use std::borrow::Cow;
use std::collections::HashSet;

use super::catalog::{Catalog, Owner, Position};
use super::own_shapes::OWN;
use super::section::{Section, SectionId};
use crate::ui::preferences::Preferences;

const CLASSICS: &str = "Classics";
const FAVOURITES: &str = "Favourites";
const RECENT: &str = "Recent";

pub struct Line<'a> {
    pub content: Content<'a>,
    /// How many folders it is in.
    pub depth: usize,
    /// The outermost that it is in, or is the heading of. A search result has none.
    pub section: Option<&'a Section>,
}

pub enum Content<'a> {
    Heading(Heading<'a>),
    Shape(Position),
    /// The messages about a collection's unreadable files.
    Unreadable(&'a [String]),
}

pub struct Heading<'a> {
    pub section: &'a Section,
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

    pub fn reveal(&mut self, shape: Position, section: &Section) {
        self.open_sections.extend(section.sections_around(shape).unwrap_or_default());
    }

    pub fn lines<'a>(&self, sections: &'a [Cow<Section>]) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for section in sections {
            if section.shape_count() > 0 || !section.unreadable.is_empty() {
                self.add_lines(section, section, 0, &mut lines);
            }
        }
        lines
    }

    fn add_lines<'a>(&self, section: &'a Section, outermost: &'a Section, depth: usize, lines: &mut Vec<Line<'a>>) {
        let line = |content| Line { content, depth, section: Some(outermost) };
        let is_open = self.open_sections.contains(&section.id);
        let heading = Heading { section, is_open };
        lines.push(line(Content::Heading(heading)));
        if !is_open {
            return;
        }
        if !section.unreadable.is_empty() {
            lines.push(line(Content::Unreadable(&section.unreadable)));
        }
        for folder in section.folders() {
            self.add_lines(folder, outermost, depth + 1, lines);
        }
        lines.extend(section.shapes().iter().map(|&shape| line(Content::Shape(shape))));
    }
}

/// The catalog's own, and those that pick shapes out of them.
pub fn sections<'a>(catalog: &'a Catalog, preferences: &Preferences) -> Vec<Cow<'a, Section>> {
    let stored = |name, keys: &[String]| selection(name, keys.iter().filter_map(|key| catalog.find(key)));
    // The lists that change with use come below the classics, which then never move under the pointer.
    let mut sections = vec![selection(CLASSICS, classics(catalog)), stored(FAVOURITES, &preferences.favourites)];
    sections.extend(catalog.sections().iter().map(Cow::Borrowed));
    sections.push(stored(RECENT, &preferences.recent_shapes));
    sections
}

fn selection(name: &str, shapes: impl IntoIterator<Item = Position>) -> Cow<'static, Section> {
    let mut section = Section::named(name);
    for shape in shapes {
        if !section.shapes().contains(&shape) {
            section.add(shape, &[]);
        }
    }
    Cow::Owned(section)
}

fn classics(catalog: &Catalog) -> Vec<Position> {
    let entries = catalog.entries();
    let is_classic = |&position: &Position| {
        let entry = &entries[position];
        entry.shape.classic.is_some() && entry.owner == Owner::BuiltIn
    };
    let mut classics: Vec<_> = (0..entries.len()).filter(is_classic).collect();
    classics.sort_by_key(|&position| entries[position].shape.classic);
    classics
}
