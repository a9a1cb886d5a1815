//! The right-hand panel: what the dish is, what becomes of it, and what it leaves.

use eframe::egui::{Label, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use petri_analysis::{Census, CensusRow, Fate, Place, Verdict};
use petri_engine::{GENERATION_LIMIT, Generation, Point, Rect, Snapshot, Topology};

use super::desk::{Action, Desk};
use super::object_rows::ObjectRows;
use super::style::accent;
use super::widgets::{Face, section};
use crate::jobs::{Job, Report};
use crate::library::name_of;
use crate::platform::Errand;
use crate::words::{brief, counted, describe_fate};
use crate::workbench::{Command, Request};

/// The first look is short, so that a dish left alone soon stops using the processor.
const FIRST_LIMIT: Generation = 100_000;
/// Larger patterns are studied only on request.
const MOST_LEAVES_UNASKED: u32 = 20_000;

struct Study {
    revision: u64,
    start: Snapshot,
    limit: Generation,
    errand: Option<Errand>,
    reached: Generation,
    result: Option<(Box<Fate>, Option<Census>)>,
}

impl Study {
    fn look(&mut self, limit: Generation, desk: &Desk) {
        (self.limit, self.reached) = (limit.min(GENERATION_LIMIT), self.start.generation);
        self.errand =
            Some(Errand::start(Job::Fate { start: self.start.clone(), limit: self.limit }, desk.wake.clone()));
    }

    fn look_further(&mut self, desk: &Desk) {
        self.look(if self.result.is_some() { self.limit.saturating_mul(10) } else { self.limit }, desk);
    }
}

#[derive(Default)]
pub struct Findings {
    study: Option<Study>,
    /// The apgcode whose objects are marked on the canvas.
    highlighted: Option<String>,
    rows: ObjectRows,
}

impl Findings {
    pub fn study(&mut self, revision: u64, start: Snapshot, desk: &Desk) {
        let is_modest = start.pattern.leaf_count() <= MOST_LEAVES_UNASKED;
        let study = self.study.insert(Study {
            revision,
            reached: start.generation,
            start,
            limit: FIRST_LIMIT,
            errand: None,
            result: None,
        });
        self.highlighted = None;
        if is_modest {
            study.look(FIRST_LIMIT, desk);
        }
    }

    pub fn poll(&mut self, desk: &mut Desk) {
        let Some(study) = &mut self.study else { return };
        for report in study.errand.as_mut().map(Errand::reports).unwrap_or_default() {
            match report {
                Report::Progress(generation) => study.reached = generation,
                Report::Fate(fate, census) => {
                    if fate.settles() {
                        desk.send(Request::Settles { revision: study.revision, generation: fate.generation });
                    }
                    study.result = Some((fate, census));
                }
                Report::Failed(text) => desk.notices.warn(text),
                _ => study.errand = None,
            }
        }
        // Autoregenerate must learn the fate however long that takes, but need not know it before the run gets there.
        let is_overtaken = |(fate, _): &(Box<Fate>, _)| {
            matches!(fate.verdict, Verdict::Undecided(_)) && fate.generation / 2 <= desk.status.generation
        };
        if desk.status.autoregenerates
            && desk.status.is_running
            && study.errand.is_none()
            && study.result.as_ref().is_none_or(is_overtaken)
        {
            study.look_further(desk);
        }
    }

    /// The result, unless an edit has outdated it.
    fn result(&self, desk: &Desk) -> Option<&(Box<Fate>, Option<Census>)> {
        self.study.as_ref().filter(|study| study.revision == desk.status.revision)?.result.as_ref()
    }

    pub fn settling_point(&self, desk: &Desk) -> Option<Generation> {
        self.result(desk).filter(|(fate, _)| fate.settles()).map(|(fate, _)| fate.generation)
    }

    /// Where the highlighted objects are now or, before the dish has settled, will be.
    pub fn highlights(&self, desk: &Desk) -> Vec<Rect> {
        let Some((fate, Some(census))) = self.result(desk) else { return Vec::new() };
        let (elapsed, grid) =
            (desk.status.generation.max(fate.generation) as i128 - census.generation as i128, desk.status.world.grid);
        let now = |Place { envelope, motion }: &Place| {
            let moved = |shift: i128| Some(shift.checked_mul(elapsed)?.div_euclid(motion.period.into()));
            let area = envelope.translated(Point::new(moved(motion.shift.x)?, moved(motion.shift.y)?));
            let middle = if grid.topology() == Topology::Torus { grid.wrap(area.centre())? } else { area.centre() };
            Some(area.translated(middle - area.centre())).filter(|area| area.is_in_range())
        };
        let row = census.rows.iter().find(|row| Some(&row.apgcode) == self.highlighted.as_ref());
        row.iter().flat_map(|row| &row.places).filter_map(now).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            notes(ui, desk);
            ui.add_space(10.0);
            section(ui, "Fate");
            self.fate(ui, desk);
            ui.add_space(10.0);
            self.census(ui, desk);
        });
    }

    fn fate(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let fate = self.result(desk).map(|(fate, _)| fate.clone());
        let Some(study) = self.study.as_mut().filter(|study| study.revision == desk.status.revision) else {
            return drop(ui.weak("Looking ahead…"));
        };
        if study.start.pattern.is_empty() {
            return drop(ui.weak("Add some cells to learn what becomes of them."));
        }
        if let Some(fate) = &fate {
            let (headline, detail) = describe_fate(fate);
            ui.label(RichText::new(headline).size(16.0).color(accent(ui)));
            ui.label(detail);
        }
        match fate {
            Some(fate) if fate.settles() && fate.generation > study.start.generation => {
                if ui.button(format!("Go to generation {}", brief(fate.generation))).clicked() {
                    desk.send(Request::GoTo(fate.generation));
                }
            }
            Some(fate) if !matches!(fate.verdict, Verdict::Undecided(_)) => {}
            _ if study.errand.is_some() => {
                ui.weak(format!("Looking ahead: generation {}", brief(study.reached)));
                if study.reached > study.start.generation && ui.button("Stop looking").clicked() {
                    study.errand = None;
                }
            }
            fate => {
                if ui.button(if fate.is_some() { "Look further" } else { "Work out its fate" }).clicked() {
                    study.look_further(desk);
                }
            }
        }
    }

    fn census(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let result = self
            .study
            .as_ref()
            .filter(|study| study.revision == desk.status.revision)
            .and_then(|study| study.result.as_ref());
        let Some((_, Some(census))) = result.filter(|(fate, _)| fate.verdict != Verdict::Dies) else { return };
        section(ui, "Census of what is left");
        ui.spacing_mut().item_spacing.y = 2.0;
        for CensusRow { apgcode, places } in &census.rows {
            let is_chosen = self.highlighted.as_ref() == Some(apgcode);
            if self.rows.show(
                ui,
                desk,
                (apgcode, name_of(apgcode, desk.status.world.rule)),
                places.len() as u64,
                is_chosen,
            ) {
                self.highlighted = (!is_chosen).then(|| apgcode.clone());
                desk.actions.push(Action::CloseDrawer);
            }
        }
        if census.other_cells > 0 {
            ui.weak(format!("and {} in no object", counted(census.other_cells, "cell")));
        }
    }
}

fn notes(ui: &mut Ui, desk: &mut Desk) {
    const MOST_LINES: usize = 5;
    let notes = desk.status.notes.clone();
    ui.horizontal(|ui| {
        let name = Some(notes.name.as_str())
            .filter(|name| !name.is_empty())
            .or(desk.status.file_name.as_deref())
            .unwrap_or("Untitled")
            .to_owned();
        ui.with_layout(eframe::egui::Layout::right_to_left(eframe::egui::Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            desk.button(ui, Command::EditNotes, Face::Icon(Icon::NotebookPen));
            ui.with_layout(eframe::egui::Layout::left_to_right(eframe::egui::Align::Center), |ui| {
                ui.add(Label::new(RichText::new(name).size(16.0).strong()).truncate())
            });
        });
    });
    let lines = std::iter::once(&notes.author)
        .chain(&notes.comments)
        .filter(|line| !line.is_empty() && !line.starts_with("Classic: "));
    let text = lines.take(MOST_LINES).map(String::as_str).collect::<Vec<_>>().join("\n");
    if !text.is_empty() {
        ui.label(RichText::new(text.chars().take(360).collect::<String>()).small().weak());
    }
}
