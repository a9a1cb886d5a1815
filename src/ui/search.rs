//! The window that searches random soups for colonies that last.

use eframe::egui::{Button, Context, DragValue, Grid, ProgressBar, ScrollArea, Ui, Window, vec2};
use petri_analysis::{Findings, Search};

use super::background::RunningJob;
use super::object_rows::{ObjectRow, ObjectRows};
use super::soup_options::symmetry_picker;
use super::state::UiState;
use super::widgets::main_button;
use petri_workbench::files::{Source, soup};
use petri_workbench::jobs::{Job, Report, SearchShare};
use petri_workbench::protocol::DishRequest;
use petri_workbench::words::{counted, grouped};

const RAREST_SHOWN: usize = 20;

#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Longest,
    Growing,
    Rarest,
    Census,
}

#[derive(Clone, Copy)]
struct Plan {
    search: Search,
    soups: u64,
    seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self { search: Search::default(), soups: 20_000, seed: 1 }
    }
}

#[derive(Default)]
pub struct SoupSearch {
    is_open: bool,
    /// What the controls show.
    next: Plan,
    /// What the findings are of.
    started: Plan,
    searchers: Vec<RunningJob>,
    findings: Findings,
    list: List,
    rows: ObjectRows,
}

impl SoupSearch {
    pub fn open(&mut self) {
        self.is_open = true;
    }

    pub fn poll(&mut self, state: &mut UiState) {
        for report in self.searchers.iter_mut().flat_map(RunningJob::take_reports) {
            match report {
                Report::Found(found) => self.findings.merge(found),
                Report::Finished(Err(failure)) => state.notices.warn(failure),
                _ => {}
            }
        }
        self.searchers.retain(|searcher| !searcher.is_finished());
    }

    pub fn show(&mut self, ctx: &Context, state: &mut UiState) {
        let mut is_open = self.is_open;
        let window =
            Window::new("Search for colonies that last").open(&mut is_open).collapsible(false).resizable(false);
        window.default_pos(ctx.content_rect().right_top() + vec2(-350.0, 96.0)).show(ctx, |ui| {
            ui.set_width(310.0);
            self.fields(ui);
            ui.horizontal(|ui| self.start_or_stop(ui, state));
            if self.findings.soups > 0 {
                ui.separator();
                self.results(ui, state);
            }
        });
        self.is_open = is_open;
        if !is_open {
            self.searchers.clear();
        }
    }

    fn fields(&mut self, ui: &mut Ui) {
        Grid::new("search").num_columns(2).show(ui, |ui| {
            let fields = [
                ("Soups", DragValue::new(&mut self.next.soups).range(1..=soup::MOST_SOUPS).speed(100)),
                ("Seed", DragValue::new(&mut self.next.seed).range(0..=soup::MOST_SOUPS)),
                ("Size", DragValue::new(&mut self.next.search.size).range(1..=soup::LARGEST_SIZE)),
            ];
            for (name, field) in fields {
                let label = ui.label(name);
                ui.add(field).labelled_by(label.id);
                ui.end_row();
            }
            ui.label("Symmetry");
            symmetry_picker(ui, &mut self.next.search.symmetry);
        });
    }

    fn start_or_stop(&mut self, ui: &mut Ui, state: &UiState) {
        let searched = self.findings.soups;
        if !self.searchers.is_empty() {
            if ui.button("Stop searching").clicked() {
                self.searchers.clear();
            }
            ui.add(ProgressBar::new(searched as f32 / self.started.soups as f32).text(grouped(searched)));
        } else if ui.add(main_button(ui, None, "Search")).clicked() {
            self.start(state);
        } else if searched > 0 {
            ui.weak(format!("{} searched", counted(searched, "soup")));
        }
    }

    fn start(&mut self, state: &UiState) {
        let search = Search { rule: state.status.world.rule, ..self.next.search };
        self.started = Plan { search, ..self.next };
        self.findings = Findings::default();
        let searchers = state.background.cores() as u64;
        for searcher in 0..searchers {
            let seeds = soup::seeds(self.started.seed, self.started.soups);
            self.searchers.push(state.background.start(Job::Search(SearchShare {
                search,
                seeds,
                searcher,
                searchers,
            })));
        }
    }

    fn results(&mut self, ui: &mut Ui, state: &mut UiState) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.list, List::Longest, "Longest");
            ui.selectable_value(&mut self.list, List::Growing, "Growing");
            ui.selectable_value(&mut self.list, List::Rarest, "Rarest");
            ui.selectable_value(&mut self.list, List::Census, "Census");
        });
        ScrollArea::vertical().max_height(260.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            match self.list {
                List::Longest => {
                    for find in &self.findings.longest {
                        self.soup_row(ui, state, find.seed, &counted(find.lifespan, "generation"));
                    }
                }
                List::Growing => {
                    if self.findings.growing.is_empty() {
                        ui.weak("None yet. They are rare.");
                    }
                    for &seed in &self.findings.growing {
                        self.soup_row(ui, state, seed, "Grows for ever");
                    }
                }
                List::Rarest | List::Census => self.objects(ui, state),
            }
        });
    }

    fn soup_row(&self, ui: &mut Ui, state: &mut UiState, seed: u64, outcome: &str) {
        let name = soup::name(&self.started.search, seed);
        let button = Button::new(outcome).shortcut_text(name).frame_when_inactive(false);
        if ui.add_sized([ui.available_width(), 24.0], button).clicked() {
            self.open_soup(seed, state);
        }
    }

    fn objects(&mut self, ui: &mut Ui, state: &mut UiState) {
        let mut objects = self.findings.by_frequency();
        if self.list == List::Rarest {
            objects.reverse();
            objects.truncate(RAREST_SHOWN);
        }
        for (apgcode, found) in objects {
            let row = ObjectRow { apgcode, rule: self.started.search.rule, count: found.count, is_chosen: false };
            if self.rows.show(ui, state, row).clicked() {
                self.open_soup(found.seed, state);
            }
        }
    }

    fn open_soup(&self, seed: u64, state: &mut UiState) {
        let soup = soup::pattern(&self.started.search, seed);
        state.send(DishRequest::Open(Source::Pattern(Box::new(soup))));
    }
}
