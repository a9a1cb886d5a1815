//! The library panel.

mod bookmark;
mod catalog;
mod collections;
mod list;
mod outline;
mod own_shapes;
mod pictures;
mod row;
mod section;

use std::borrow::Cow;

use eframe::egui::{Key, ScrollArea, Ui};
use petri_workbench::files::Source;
use petri_workbench::protocol::DishRequest;

use super::actions::Action;
use super::command::Neighbour;
use super::state::UiState;
use super::widgets::text_field;
use bookmark::{Bookmark, Reason};
use catalog::{Catalog, Position};
use collections::Collections;
use list::{Change, List};
use outline::{Content, Line, Outline};
use own_shapes::OwnShapes;
use pictures::Pictures;
use row::ShapeAction;
use section::{Section, SectionId};

#[derive(Default)]
pub struct LibraryPanel {
    own: OwnShapes,
    added: Collections,
    catalog: Catalog,
    /// The sum of the revisions of `own` and `added` that the catalog was made from.
    catalog_revision: Option<u64>,
    outline: Outline,
    pictures: Pictures,
    query: String,
    /// What the query finds in the catalog, or `None` while there is no query.
    found: Option<Vec<Position>>,
    bookmark: Option<Bookmark>,
    /// The key of the shape that was last taken up as a stamp.
    last_armed: Option<String>,
    scrolls_to_bookmark: bool,
    wants_focus: bool,
}

impl LibraryPanel {
    pub fn load(&mut self, state: &mut UiState) {
        self.own.load(state);
        self.added.load(state);
    }

    pub fn poll(&mut self, state: &mut UiState) {
        self.own.poll(state);
        self.added.poll(state);
        self.refresh_catalog();
    }

    pub fn add_own_shape(&mut self, name: &str, text: &[u8], state: &mut UiState) {
        self.own.add(name, text, state);
    }

    pub fn add_collection(&mut self, source: Source, state: &mut UiState) {
        self.added.add(source, state);
    }

    pub fn focus_search(&mut self) {
        self.wants_focus = true;
    }

    /// Opens the shape beside the one last chosen: among the search results, or else in that shape's section.
    pub fn open_neighbour(&mut self, neighbour: Neighbour, state: &mut UiState) {
        let sections = outline::sections(&self.catalog, &state.preferences);
        let section = if self.found.is_some() { None } else { self.section_to_go_through(&sections) };
        let shapes = section.map(Section::all_shapes).or_else(|| self.found.clone()).unwrap_or_default();
        let Some(shape) = bookmark::neighbour_in(&shapes, self.bookmark.as_ref(), neighbour, &self.catalog) else {
            let side = if neighbour == Neighbour::Next { "later" } else { "earlier" };
            let list = section.map_or("the search results", |section| &section.name);
            return state.notices.tell(format!("There is no {side} file in {list}."));
        };
        if let Some(section) = section {
            self.outline.reveal(shape, section);
        }
        self.bookmark = Some(Bookmark::new(shape, section, Reason::Opened, &self.catalog));
        self.scrolls_to_bookmark = true;
        // It is not noted among the recent shapes, which may be the very list that is being gone through.
        state.send(DishRequest::Open((&self.catalog.entries()[shape].shape).into()));
    }

    /// The bookmark's, or else where its shape is listed, or else the first added collection or the first section.
    fn section_to_go_through<'a>(&self, sections: &'a [Cow<Section>]) -> Option<&'a Section> {
        let all = || sections.iter().map(AsRef::as_ref);
        let bookmarked = self.bookmark.as_ref().and_then(|bookmark| {
            let shape = self.catalog.find(&bookmark.key)?;
            let home = || {
                let home = self.catalog.sections().iter().find(|section| section.sections_around(shape).is_some())?;
                all().find(|section| section.id == home.id)
            };
            all().find(|section| bookmark.is_in(Some(section))).or_else(home)
        });
        let is_added = |section: &&Section| matches!(section.id, SectionId::Added { .. }) && section.shape_count() > 0;
        bookmarked.or_else(|| all().find(is_added)).or_else(|| all().next())
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut UiState) {
        self.show_search_field(ui, state);
        if self.added.is_scanning() {
            ui.weak("Reading your folders…");
        }
        let sections = outline::sections(&self.catalog, &state.preferences);
        let result = |&shape| Line { content: Content::Shape(shape), depth: 0, section: None };
        let lines: Vec<_> = match &self.found {
            Some(found) => found.iter().map(result).collect(),
            None => self.outline.lines(&sections),
        };
        if lines.is_empty() {
            ui.weak("No shape matches.");
        }

        let mut list = List {
            catalog: &self.catalog,
            pictures: &mut self.pictures,
            bookmark: self.bookmark.as_ref(),
            scrolls_to_bookmark: std::mem::take(&mut self.scrolls_to_bookmark),
            last_armed: self.last_armed.as_deref(),
            changes: Vec::new(),
        };
        // Each query has its own place in the list, so that new results are seen from the best.
        let scroll_area = ScrollArea::vertical().id_salt(self.query.trim()).auto_shrink(false);
        scroll_area.show(ui, |ui| list.show(ui, &lines, state));
        for change in list.changes {
            self.apply(change, state);
        }
        self.refresh_catalog();
    }

    fn show_search_field(&mut self, ui: &mut Ui, state: &mut UiState) {
        let field = text_field(ui, &mut self.query, "Search the shapes", "Name, kind, period, rule or folder");
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if field.changed() {
            self.search();
        }
        let is_confirmed = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_confirmed && let Some(&[only]) = self.found.as_deref() {
            self.bookmark = Some(Bookmark::new(only, None, Reason::Armed, &self.catalog));
            self.use_shape(only, ShapeAction::Arm, state);
        }
    }

    fn search(&mut self) {
        self.found = if self.query.trim().is_empty() { None } else { Some(self.catalog.search(&self.query)) };
    }

    fn refresh_catalog(&mut self) {
        let revision = Some(self.own.revision() + self.added.revision());
        if self.catalog_revision != revision {
            self.catalog_revision = revision;
            self.catalog = Catalog::new(self.own.collection(), self.added.all());
            self.search();
        }
    }

    fn apply(&mut self, change: Change, state: &mut UiState) {
        match change {
            Change::ToggleSection(section) => self.outline.toggle(section),
            Change::MoveBookmark(bookmark) => self.bookmark = Some(bookmark),
            Change::Use(shape, action) => self.use_shape(shape, action, state),
            Change::RemoveCollection(origin) => self.added.remove(origin, state),
            Change::RemoveOwnShape(shape) => {
                // The next shape of this name will get its file, and so its key.
                self.catalog.remove_from(&mut state.preferences.favourites, shape);
                self.catalog.remove_from(&mut state.preferences.recent_shapes, shape);
                self.own.remove(&self.catalog.entries()[shape].shape.bytes, state);
            }
        }
    }

    fn use_shape(&mut self, position: Position, action: ShapeAction, state: &mut UiState) {
        let entry = &self.catalog.entries()[position];
        let request = match action {
            ShapeAction::ToggleFavourite => return self.toggle_favourite(position, &mut state.preferences.favourites),
            ShapeAction::Open => DishRequest::Open((&entry.shape).into()),
            ShapeAction::Arm => {
                self.last_armed = Some(entry.key.clone());
                DishRequest::Arm((&entry.shape).into())
            }
        };
        state.send(request);
        self.catalog.remove_from(&mut state.preferences.recent_shapes, position);
        state.preferences.note_shape(entry.key.clone());
        state.queue(Action::CloseDrawer);
    }

    fn toggle_favourite(&self, position: Position, favourites: &mut Vec<String>) {
        if self.catalog.is_among(favourites, position) {
            self.catalog.remove_from(favourites, position);
        } else {
            favourites.push(self.catalog.entries()[position].key.clone());
        }
    }
}
