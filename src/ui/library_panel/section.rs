//! A heading of the library's list with what is under it: shapes and, in an added collection, folders.

use std::collections::BTreeMap;

use super::catalog::Position;
use super::collections::Origin;

/// Anything deeper is listed in the folder at this depth.
const DEEPEST_FOLDER: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum SectionId {
    Named(String),
    /// A collection, or a folder in it. It may have the name of any other section.
    Added {
        origin: Origin,
        folders: Vec<String>,
    },
}

impl SectionId {
    /// The section of a folder in it.
    fn joined(&self, name: &str) -> Self {
        let mut inner = self.clone();
        if let Self::Added { folders, .. } = &mut inner {
            folders.push(name.into());
        }
        inner
    }
}

/// Alphabetical whatever the case, and yet different for names that differ only in that.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct FolderOrder {
    lower_case: String,
    name: String,
}

#[derive(Clone)]
pub struct Section {
    pub id: SectionId,
    pub name: String,
    /// A message for each file that could not be read.
    pub unreadable: Vec<String>,
    folders: BTreeMap<FolderOrder, Section>,
    shapes: Vec<Position>,
    shape_count: usize,
}

impl Section {
    pub fn new(id: SectionId, name: String) -> Self {
        Self { id, name, unreadable: Vec::new(), folders: BTreeMap::new(), shapes: Vec::new(), shape_count: 0 }
    }

    pub fn named(name: &str) -> Self {
        Self::new(SectionId::Named(name.into()), name.into())
    }

    /// Puts a shape in the folder at this path, which is made if need be.
    pub fn add(&mut self, shape: Position, path: &[String]) {
        let mut section = self;
        for name in path.iter().take(DEEPEST_FOLDER) {
            section.shape_count += 1;
            let order = FolderOrder { lower_case: name.to_lowercase(), name: name.clone() };
            let folder = || Self::new(section.id.joined(name), name.clone());
            section = section.folders.entry(order).or_insert_with(folder);
        }
        section.shape_count += 1;
        section.shapes.push(shape);
    }

    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.folders.values()
    }

    /// Those that are in none of its folders.
    pub fn shapes(&self) -> &[Position] {
        &self.shapes
    }

    /// With those in its folders.
    pub fn shape_count(&self) -> usize {
        self.shape_count
    }

    /// As they are listed: those in its folders, and then its own.
    pub fn all_shapes(&self) -> Vec<Position> {
        self.folders().flat_map(Self::all_shapes).chain(self.shapes.iter().copied()).collect()
    }

    /// The sections that must be open for a shape to be seen, from the innermost. `None` if it is not in this one.
    pub fn sections_around(&self, shape: Position) -> Option<Vec<SectionId>> {
        let mut sections = if self.shapes.contains(&shape) {
            Vec::new()
        } else {
            self.folders().find_map(|folder| folder.sections_around(shape))?
        };
        sections.push(self.id.clone());
        Some(sections)
    }
}
