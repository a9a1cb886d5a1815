//! The window that searches random soups for colonies that last.

use eframe::egui::{Context, DragValue, Grid, ProgressBar, ScrollArea, Ui, Window};
use petri_analysis::{Findings, Search};

use super::desk::Desk;
use super::object_rows::ObjectRows;
use super::toolbar::symmetry_picker;
use super::widgets::main_button;
use crate::files::{Source, soup};
use crate::jobs::{Job, Report};
use crate::library::name_of;
use crate::platform::{self, Errand};
use crate::words::{counted, grouped};
use crate::workbench::Request;

#[derive(Clone, Copy, PartialEq)]
enum List {
    Longest,
    Growing,
    Rarest,
    Census,
}

pub struct SoupSearch {
    is_open: bool,
    /// What the next search will be.
    wanted: (Search, u64),
    seed: u64,
    /// What the findings are of.
    running: (Search, u64),
    searchers: Vec<Errand>,
    findings: Findings,
    list: List,
    rows: ObjectRows,
}

impl Default for SoupSearch {
    fn default() -> Self {
        let wanted = (Search::default(), 20_000);
        let (findings, rows) = Default::default();
        Self {
            is_open: false,
            wanted,
            seed: 1,
            running: wanted,
            searchers: Vec::new(),
            findings,
            list: List::Longest,
            rows,
        }
    }
}

impl SoupSearch {
    pub fn open(&mut self) {
        self.is_open = true;
    }

    pub fn poll(&mut self, desk: &mut Desk) {
        self.searchers.retain_mut(|searcher| {
            searcher.reports().into_iter().all(|report| {
                match report {
                    Report::Found(found) => self.findings.merge(found),
                    Report::Failed(text) => desk.notices.warn(text),
                    _ => return false,
                }
                true
            })
        });
    }

    pub fn show(&mut self, ctx: &Context, desk: &mut Desk) {
        let mut is_open = self.is_open;
        let window =
            Window::new("Search for colonies that last").open(&mut is_open).collapsible(false).resizable(false);
        window.default_pos(ctx.content_rect().right_top() + eframe::egui::vec2(-350.0, 96.0)).show(ctx, |ui| {
            ui.set_width(310.0);
            self.controls(ui, desk);
            if self.findings.soups > 0 {
                ui.separator();
                self.results(ui, desk);
            }
        });
        self.is_open = is_open;
        if !is_open {
            self.searchers.clear();
        }
    }

    fn controls(&mut self, ui: &mut Ui, desk: &Desk) {
        Grid::new("search").num_columns(2).show(ui, |ui| {
            let fields = [
                ("Soups", DragValue::new(&mut self.wanted.1).range(1..=soup::MOST_SOUPS).speed(100)),
                ("Seed", DragValue::new(&mut self.seed).range(0..=soup::MOST_SOUPS)),
                ("Size", DragValue::new(&mut self.wanted.0.size).range(1..=soup::LARGEST_SIZE)),
            ];
            for (name, field) in fields {
                let label = ui.label(name);
                ui.add(field).labelled_by(label.id);
                ui.end_row();
            }
            ui.label("Symmetry");
            symmetry_picker(ui, &mut self.wanted.0.symmetry);
        });
        ui.horizontal(|ui| {
            if !self.searchers.is_empty() {
                if ui.button("Stop searching").clicked() {
                    self.searchers.clear();
                }
                ui.add(
                    ProgressBar::new(self.findings.soups as f32 / self.running.1 as f32)
                        .text(grouped(self.findings.soups)),
                );
            } else if ui.add(main_button(ui, None, "Search")).clicked() {
                self.start(desk);
            } else if self.findings.soups > 0 {
                ui.weak(format!("{} searched", counted(self.findings.soups, "soup")));
            }
        });
    }

    fn start(&mut self, desk: &Desk) {
        let (search, searchers) = (Search { rule: desk.status.world.rule, ..self.wanted.0 }, platform::cores() as u64);
        let job = |searcher| Job::Search { search, seeds: soup::seeds(self.seed, self.wanted.1), searcher, searchers };
        self.searchers = (0..searchers).map(|searcher| Errand::start(job(searcher), desk.wake.clone())).collect();
        (self.running, self.findings) = ((search, self.wanted.1), Findings::default());
    }

    fn results(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            for (list, name) in [
                (List::Longest, "Longest"),
                (List::Growing, "Growing"),
                (List::Rarest, "Rarest"),
                (List::Census, "Census"),
            ] {
                ui.selectable_value(&mut self.list, list, name);
            }
        });
        let (search, mut chosen) = (self.running.0, None);
        ScrollArea::vertical().max_height(260.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let mut offer = |ui: &mut Ui, seed: u64, what: String| {
                let button =
                    eframe::egui::Button::new(what).shortcut_text(soup::name(&search, seed)).frame_when_inactive(false);
                chosen = ui.add_sized([ui.available_width(), 24.0], button).clicked().then_some(seed).or(chosen);
            };
            match self.list {
                List::Longest => self
                    .findings
                    .longest
                    .iter()
                    .for_each(|find| offer(ui, find.seed, counted(find.lifespan, "generation"))),
                List::Growing if self.findings.growing.is_empty() => drop(ui.weak("None yet. They are rare.")),
                List::Growing => {
                    self.findings.growing.iter().for_each(|&seed| offer(ui, seed, "Grows for ever".into()))
                }
                List::Rarest | List::Census => {
                    let mut objects = self.findings.by_frequency();
                    if self.list == List::Rarest {
                        objects = objects.into_iter().rev().take(20).collect();
                    }
                    for (apgcode, found) in objects {
                        let is_clicked =
                            self.rows.show(ui, desk, (apgcode, name_of(apgcode, search.rule)), found.count, false);
                        chosen = is_clicked.then_some(found.seed).or(chosen);
                    }
                }
            }
        });
        chosen
            .into_iter()
            .for_each(|seed| desk.send(Request::Open(Source::Pattern(Box::new(soup::pattern(&search, seed))))));
    }
}
