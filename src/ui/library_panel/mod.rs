//! The library panel.

mod catalog;
mod collections;
mod outline;
mod own_shapes;
mod pictures;
mod row;

use std::sync::Arc;

use eframe::egui::{Id, Link, Rect, ScrollArea, Ui, pos2, vec2};

use super::dialogs::Dialog;
use super::state::UiState;
use super::widgets::{context_item, text_field};
use catalog::Catalog;
use collections::Origin;
use outline::{Line, Outline, SectionId};
use petri_workbench::files::Source;
use petri_workbench::words::counted;
use pictures::Pictures;
use row::{HEADING_HEIGHT, SHAPE_HEIGHT};

#[derive(Default)]
pub struct LibraryPanel {
    catalog: Catalog,
    outline: Outline,
    pictures: Pictures,
    query: String,
    last_search: LastSearch,
    wants_focus: bool,
}

/// A change to the list, which waits until the list has been drawn.
enum Change {
    ToggleSection(SectionId),
    RemoveCollection(Origin),
    RemoveOwnShape { text: Arc<[u8]> },
}

impl LibraryPanel {
    pub fn load(&mut self, state: &mut UiState) {
        self.catalog.own.load(state);
        self.catalog.added.load(state);
    }

    pub fn poll(&mut self, state: &mut UiState) {
        self.catalog.own.poll(state);
        self.catalog.added.poll(state);
    }

    pub fn open_neighbour(&mut self, _neighbour: super::command::Neighbour, _state: &mut UiState) {}

    pub fn add_own_shape(&mut self, name: &str, text: &[u8], state: &mut UiState) {
        self.catalog.own.add(name, text, state);
    }

    pub fn add_collection(&mut self, source: Source, state: &mut UiState) {
        self.catalog.added.add(source, state);
    }

    pub fn focus_search(&mut self) {
        self.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut UiState) {
        let field = text_field(ui, &mut self.query, "Search the shapes", "Search: name, kind or period");
        if self.wants_focus {
            self.wants_focus = false;
            field.request_focus();
        }
        if self.catalog.added.is_scanning() {
            ui.weak("Reading your folders…");
        }
        let lines = if self.query.trim().is_empty() {
            // Shapes may be swapped for as many others before the same query is typed again.
            self.last_search = LastSearch::default();
            self.outline.lines(&self.catalog, &state.preferences)
        } else {
            self.last_search.lines(&self.catalog, &self.query)
        };
        if lines.is_empty() {
            ui.weak("No shape matches.");
        }

        let mut list = List { catalog: &self.catalog, pictures: &mut self.pictures, changes: Vec::new() };
        let scroll_area = ScrollArea::vertical().id_salt(self.query.is_empty()).auto_shrink(false);
        scroll_area.show(ui, |ui| list.show(ui, &lines, state));
        for change in list.changes {
            match change {
                Change::ToggleSection(section) => self.outline.toggle(section),
                Change::RemoveCollection(origin) => self.catalog.added.remove(origin, state),
                Change::RemoveOwnShape { text } => self.catalog.own.remove(&text, state),
            }
        }
    }
}

/// Saves searching thousands of shapes again in every frame.
#[derive(Default)]
struct LastSearch {
    query: String,
    shapes_searched: usize,
    found: Vec<usize>,
}

impl LastSearch {
    fn lines<'a>(&mut self, catalog: &'a Catalog, query: &str) -> Vec<Line<'a>> {
        let shapes: Vec<_> = catalog.shapes().collect();
        if self.query != query || self.shapes_searched != shapes.len() {
            *self = Self { query: query.into(), shapes_searched: shapes.len(), found: catalog.search(query) };
        }
        self.found.iter().map(|&index| Line::Shape(shapes[index])).collect()
    }
}

/// Draws the lines that are in view.
struct List<'a> {
    catalog: &'a Catalog,
    pictures: &'a mut Pictures,
    changes: Vec<Change>,
}

impl List<'_> {
    fn show(&mut self, ui: &mut Ui, lines: &[Line], state: &mut UiState) {
        let mut top = ui.cursor().top();
        let width = ui.available_width();
        ui.set_height(lines.iter().map(height_of).sum());
        // A line beyond each end is laid out too, so that the keyboard can move on to it.
        let visible = ui.clip_rect().expand(SHAPE_HEIGHT);
        for (index, line) in lines.iter().enumerate() {
            let area = Rect::from_min_size(pos2(ui.max_rect().left(), top), vec2(width, height_of(line)));
            top = area.bottom();
            if visible.intersects(area) {
                let id = ui.scope_id().with(index);
                self.show_line(ui, id, area, line, state);
            }
        }
    }

    fn show_line(&mut self, ui: &mut Ui, id: Id, area: Rect, line: &Line, state: &mut UiState) {
        match line {
            Line::Shape(shape) => {
                let response = row::show_shape(ui, id, area, shape, self.pictures, state);
                if self.catalog.own.contains(shape) && context_item(&response, "Delete this shape for good") {
                    self.changes.push(Change::RemoveOwnShape { text: shape.bytes.clone() });
                }
                response.on_hover_ui(|ui| row::shape_tooltip(ui, shape));
            }
            Line::Heading(heading) => {
                let response = row::show_heading(ui, id, area, heading);
                if response.clicked() {
                    self.changes.push(Change::ToggleSection(heading.section.clone()));
                }
                if let SectionId::Added(origin) = &heading.section {
                    if context_item(&response, "Take off the library") {
                        self.changes.push(Change::RemoveCollection(origin.clone()));
                    }
                    response.on_hover_text(origin.to_string());
                }
            }
            Line::Unreadable(messages) => {
                let link = Link::new(format!("{} could not be read", counted(messages.len(), "file")));
                if ui.put(area, link).clicked() {
                    state.dialog = Some(Dialog::Unreadable(messages.to_vec()));
                }
            }
        }
    }
}

fn height_of(line: &Line) -> f32 {
    match line {
        Line::Shape(_) => SHAPE_HEIGHT,
        Line::Heading(_) | Line::Unreadable(_) => HEADING_HEIGHT,
    }
}
