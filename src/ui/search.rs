//! The window that searches random soups for colonies that last.

use eframe::egui::{Button, Context, Grid, Label, ProgressBar, RichText, ScrollArea, Ui, Window, vec2};
use petri_analysis::{Findings, Search};
use petri_engine::Symmetry;

use super::background::RunningJob;
use super::object_rows::{ObjectRow, ObjectRows, RowUse, Subject};
use super::soup_options::symmetry_picker;
use super::state::UiState;
use super::style::accent;
use super::widgets::{FieldError, count_field, main_button};
use petri_workbench::files::{Source, soup};
use petri_workbench::jobs::{Job, Report, SearchShare};
use petri_workbench::protocol::DishRequest;
use petri_workbench::words::{counted, describe_halt, grouped};

const RAREST_SHOWN: usize = 20;
/// Under a low memory limit fewer searchers are started, so that each has room for a soup that grows.
const LEAST_BYTES_FOR_A_SEARCHER: usize = 32_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Longest,
    Growing,
    Rarest,
    Census,
    Undecided,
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
            ui.set_width((ctx.content_rect().width() - 40.0).min(310.0));
            let fields = self.fields(ui, state);
            if let Err(error) = &fields {
                error.show(ui);
            }
            ui.horizontal(|ui| {
                if self.searchers.is_empty() {
                    if ui.add_enabled(fields.is_ok(), main_button(ui, None, "Search")).clicked() {
                        self.start(state);
                    }
                } else {
                    self.progress(ui);
                }
            });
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

    fn fields(&mut self, ui: &mut Ui, state: &UiState) -> Result<(), FieldError> {
        let grid = Grid::new("search").num_columns(2).show(ui, |ui| {
            ui.label("Rule");
            ui.add(Label::new(format!("{}, as in the dish", state.status.world.rule)).truncate());
            ui.end_row();
            ui.label("Soups");
            let soups = count_field(ui, "Soups", &mut self.next.soups, 1..=soup::MOST_SOUPS);
            ui.end_row();
            ui.label("Seed");
            let seed = count_field(ui, "Seed", &mut self.next.seed, 0..=soup::MOST_SOUPS);
            ui.end_row();
            ui.label("Size");
            let size = count_field(ui, "Size", &mut self.next.search.size, 1..=soup::LARGEST_SIZE);
            ui.end_row();
            ui.label("Symmetry");
            symmetry_picker(ui, &mut self.next.search.symmetry);
            soups.and(seed).and(size)
        });
        grid.inner
    }

    fn progress(&mut self, ui: &mut Ui) {
        if ui.button("Stop searching").clicked() {
            self.searchers.clear();
        }
        let share = self.findings.soups as f32 / self.started.soups as f32;
        ui.add(ProgressBar::new(share).desired_height(8.0).fill(accent(ui)));
    }

    fn start(&mut self, state: &UiState) {
        let search = Search { rule: state.status.world.rule, ..self.next.search };
        self.started = Plan { search, ..self.next };
        self.findings = Findings::default();
        let background = &state.background;
        let searchers = (background.memory_bytes() / LEAST_BYTES_FOR_A_SEARCHER).clamp(1, background.cores()) as u64;
        let seeds = soup::seeds(self.started.seed, self.started.soups);
        let job = |searcher| Job::Search(SearchShare { search, seeds: seeds.clone(), searcher, searchers });
        self.searchers = background.start_together((0..searchers).map(job).collect());
    }

    /// What the findings are of, which the controls above them may no longer show.
    fn heading(&self, ui: &mut Ui, state: &UiState) {
        let Search { rule, size, symmetry, .. } = self.started.search;
        let searched = counted(self.findings.soups, "soup");
        ui.add(Label::new(RichText::new(format!("{searched} searched under {rule}")).strong()).wrap());
        let symmetry = match Symmetry::ALL.into_iter().find(|(known, ..)| *known == symmetry) {
            Some((Symmetry::C1, ..)) | None => "no symmetry".into(),
            Some((_, name, description)) => format!("{} symmetry ({name})", description.to_lowercase()),
        };
        ui.weak(format!("{0} × {0}, {symmetry}, seed {1}", grouped(size), grouped(self.started.seed)));
        if rule != state.status.world.rule {
            ui.weak("The dish has another rule now. A find opens with its own.");
        }
        for (&halt, soups) in &self.findings.halts {
            ui.weak(format!("{} undecided, since {}.", grouped(soups), describe_halt(halt)));
        }
    }

    fn results(&mut self, ui: &mut Ui, state: &mut UiState) {
        self.heading(ui, state);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            ui.selectable_value(&mut self.list, List::Longest, "Longest");
            ui.selectable_value(&mut self.list, List::Growing, "Growing");
            ui.selectable_value(&mut self.list, List::Rarest, "Rarest");
            ui.selectable_value(&mut self.list, List::Census, "Census");
            ui.selectable_value(&mut self.list, List::Undecided, "Undecided");
        });
        // The window would otherwise leave the list only what remains of its default height.
        let height = (ui.ctx().content_rect().height() - 540.0).clamp(90.0, 260.0);
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink([false, true]).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                match self.list {
                    List::Longest => {
                        if self.findings.longest.is_empty() {
                            ui.weak("No soup has settled.");
                        }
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
                    List::Undecided => {
                        if self.findings.undecided.is_empty() {
                            ui.weak("The fate of every soup is known.");
                        }
                        for &seed in &self.findings.undecided {
                            self.soup_row(ui, state, seed, "Fate unknown");
                        }
                    }
                    List::Rarest | List::Census => self.objects(ui, state),
                }
            },
        );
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
        if objects.is_empty() {
            ui.weak("No soup has left an object.");
        }
        if self.list == List::Rarest {
            objects.reverse();
            objects.truncate(RAREST_SHOWN);
        }
        for (apgcode, found) in objects {
            let subject = Subject::Object { apgcode, rule: self.started.search.rule };
            let row = ObjectRow { subject, count: found.count, usage: RowUse::Button };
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
