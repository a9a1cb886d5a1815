//! The library panel.

mod row;
mod stock;

use std::collections::HashSet;

use eframe::egui::{Align2, Rect, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::desk::Desk;
use super::dialogs::Dialog;
use super::style::icon_font;
use super::widgets::{context_item, text_field};
use crate::files::Source;
use crate::library::{self, Shape};
use crate::words::{counted, grouped};
use row::{Pictures, ROW_HEIGHT};
use stock::Stock;

const HEADING_HEIGHT: f32 = 28.0;
const CLASSICS: &str = "Classics";

enum Line<'a> {
    Heading(&'a str, usize),
    Shape(&'a Shape),
    /// The messages about a collection's unreadable files.
    Unreadable(&'a [String]),
}

pub struct Shelf {
    stock: Stock,
    query: String,
    /// The last search: its query, the number of shapes searched, and what it found.
    found: (String, usize, Vec<usize>),
    open_headings: HashSet<String>,
    wants_focus: bool,
    pictures: Pictures,
}

impl Default for Shelf {
    fn default() -> Self {
        let (stock, query, found, pictures) = Default::default();
        let open_headings = [CLASSICS, "Favourites", stock::OWN].map(String::from).into();
        Self { stock, query, found, open_headings, wants_focus: false, pictures }
    }
}

impl Shelf {
    pub fn load(&mut self, desk: &mut Desk) {
        self.stock.load(desk);
    }

    pub fn poll(&mut self, desk: &mut Desk) {
        self.stock.poll(desk);
    }

    pub fn add_own(&mut self, name: &str, bytes: Vec<u8>, desk: &mut Desk) {
        self.stock.add_own(name, bytes, desk);
    }

    pub fn add_collection(&mut self, source: Source, desk: &mut Desk) {
        self.stock.add_collection(source, desk);
    }

    pub fn focus_search(&mut self) {
        self.wants_focus = true;
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let field = text_field(ui, &mut self.query, "Search the shapes", "Search: name, kind or period");
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if self.stock.is_scanning() {
            ui.weak("Reading your folders…");
        }
        let shapes: Vec<_> = self.stock.shapes().collect();
        if (&self.found.0, self.found.1) != (&self.query, shapes.len()) {
            self.found = (self.query.clone(), shapes.len(), library::search(shapes.iter().copied(), &self.query));
        }
        let lines = match self.query.trim() {
            "" => sections(&self.stock, &shapes, &self.open_headings, desk),
            _ => self.found.2.iter().map(|&index| Line::Shape(shapes[index])).collect(),
        };
        if lines.is_empty() {
            ui.weak("No shape matches.");
        }

        let height = |line: &Line| if let Line::Shape(_) = line { ROW_HEIGHT } else { HEADING_HEIGHT };
        let mut removal = None;
        ScrollArea::vertical().id_salt(self.query.is_empty()).auto_shrink(false).show(ui, |ui| {
            let (mut top, width) = (ui.cursor().top(), ui.available_width());
            ui.set_height(lines.iter().map(height).sum());
            // A line beyond each end is laid out too, so that the keyboard can move on to it.
            let visible = ui.clip_rect().expand(ROW_HEIGHT);
            for (index, line) in lines.iter().enumerate() {
                let area = Rect::from_min_size(pos2(ui.max_rect().left(), top), vec2(width, height(line)));
                top = area.bottom();
                let id = ui.scope_id().with(index);
                match *line {
                    _ if !visible.intersects(area) => {}
                    Line::Shape(shape) => {
                        removal = row::show(ui, id, area, shape, &mut self.pictures, desk).or(removal.take())
                    }
                    Line::Heading(name, count) => {
                        let response = heading(
                            ui,
                            ui.interact(area, id, Sense::click()),
                            name,
                            count,
                            self.open_headings.contains(name),
                        );
                        if response.clicked() && !self.open_headings.remove(name) {
                            self.open_headings.insert(name.into());
                        }
                        let is_collection = self.stock.collections().any(|collection| collection.name == name);
                        if is_collection && context_item(&response, "Take off the library") {
                            removal = Some(stock::Removal::Collection(name.into()));
                        }
                    }
                    Line::Unreadable(messages) => {
                        if ui
                            .put(
                                area,
                                eframe::egui::Link::new(format!(
                                    "{} could not be read",
                                    counted(messages.len(), "file")
                                )),
                            )
                            .clicked()
                        {
                            desk.dialog = Some(Dialog::Unreadable(messages.to_vec()));
                        }
                    }
                }
            }
        });
        removal.into_iter().for_each(|removal| self.stock.remove(removal, desk));
    }
}

fn sections<'a>(stock: &'a Stock, shapes: &[&'a Shape], open: &HashSet<String>, desk: &Desk) -> Vec<Line<'a>> {
    let by_keys = |keys: &[String]| {
        keys.iter().filter_map(|key| shapes.iter().copied().find(|shape| shape.has_key(key))).collect::<Vec<_>>()
    };
    let mut classics: Vec<_> = library::built_in().iter().filter(|shape| shape.classic.is_some()).collect();
    classics.sort_by_key(|shape| shape.classic);
    // The lists that change with use come below the classics, which then never move under the pointer.
    let mut sections = vec![(CLASSICS, classics, &[][..])];
    sections.push(("Favourites", by_keys(&desk.preferences.favourites), &[]));
    let whole = |shapes: &'a [Shape]| shapes.iter().collect();
    sections.push((stock::OWN, whole(&stock.own.shapes), &stock.own.unreadable));
    sections.extend(
        library::built_in()
            .chunk_by(|a, b| a.category == b.category)
            .map(|shapes| (shapes[0].category.as_str(), whole(shapes), &[][..])),
    );
    sections.extend(
        stock
            .collections()
            .map(|collection| (collection.name.as_str(), whole(&collection.shapes), &collection.unreadable[..])),
    );
    sections.push(("Recent", by_keys(&desk.preferences.recent_shapes), &[]));

    let mut lines = Vec::new();
    for (name, shapes, unreadable) in
        sections.into_iter().filter(|(_, shapes, unreadable)| shapes.len() + unreadable.len() > 0)
    {
        lines.push(Line::Heading(name, shapes.len()));
        if open.contains(name) {
            lines.extend((!unreadable.is_empty()).then_some(Line::Unreadable(unreadable)));
            lines.extend(shapes.into_iter().map(Line::Shape));
        }
    }
    lines
}

fn heading(
    ui: &Ui,
    response: eframe::egui::Response,
    name: &str,
    count: usize,
    is_open: bool,
) -> eframe::egui::Response {
    response.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, name));
    row::backdrop(ui, &response, false);
    let (area, painter, weak) = (response.rect, ui.painter(), ui.visuals().weak_text_color());
    let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    painter.text(area.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER, chevron.unicode(), icon_font(14.0), weak);
    painter.text(
        area.left_center() + vec2(22.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        TextStyle::Body.resolve(ui.style()),
        ui.visuals().strong_text_color(),
    );
    painter.text(
        area.right_center() - vec2(12.0, 0.0),
        Align2::RIGHT_CENTER,
        grouped(count),
        TextStyle::Small.resolve(ui.style()),
        weak,
    );
    response
}
