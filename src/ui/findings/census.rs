//! The census: of what a pattern leaves, or of a gun or puffer, what it emits and the dish round it.
//! Where there is none, it says why.

use eframe::egui::Ui;
use petri_analysis::{Census, Place, Source, Verdict};
use petri_engine::{Generation, Rect};

use super::marks::marks;
use super::study::Outcome;
use crate::ui::actions::Action;
use crate::ui::object_rows::{ObjectRow, ObjectRows, RowUse, Subject};
use crate::ui::state::UiState;
use crate::ui::widgets::section;
use petri_workbench::protocol::Status;
use petri_workbench::words::{brief, counted, describe_halt};

/// The row whose objects are marked on the canvas.
#[derive(Clone, PartialEq)]
enum Marked {
    Source,
    Objects { scope: Scope, apgcode: String },
}

/// What a census is of.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Dish,
    Source,
}

#[derive(Default)]
pub struct CensusList {
    marked: Option<Marked>,
    /// Whether a row has been chosen, and the view has yet to go to its objects.
    awaits_view: bool,
    rows: ObjectRows,
}

impl CensusList {
    pub fn take_view_request(&mut self) -> bool {
        std::mem::take(&mut self.awaits_view)
    }

    /// Where the marked objects are now or, before the census holds, will be.
    pub fn marks(&self, outcome: &Outcome, status: &Status) -> Vec<Rect> {
        let generation = status.generation.max(self.holds_from(outcome));
        let since = |earlier: Generation| generation as i128 - earlier as i128;
        let source = outcome.fate.source.as_deref();
        match (&self.marked, source, &outcome.census) {
            (Some(Marked::Source), Some(source), _) => {
                let place = Place { envelope: source.envelope, motion: source.motion };
                marks(&[place], since(source.generation), None, status.world.grid)
            }
            (Some(Marked::Objects { scope: Scope::Source, apgcode }), Some(source), _) => {
                let census = &source.census;
                marks(places(census, apgcode), since(census.generation), Some(source.motion), status.world.grid)
            }
            (Some(Marked::Objects { scope: Scope::Dish, apgcode }), _, Some(census)) => {
                marks(places(census, apgcode), since(census.generation), None, status.world.grid)
            }
            _ => Vec::new(),
        }
    }

    /// The first generation in which all the marked objects are there.
    fn holds_from(&self, outcome: &Outcome) -> Generation {
        match (&self.marked, &outcome.census) {
            (Some(Marked::Objects { scope: Scope::Dish, .. }), Some(census)) if !outcome.fate.settles() => {
                census.generation
            }
            _ => outcome.fate.generation,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut UiState, outcome: Option<&Outcome>) {
        let Some(outcome) = outcome else {
            return explain_absence(ui, "It is taken once the fate is known.");
        };
        match (&outcome.fate.verdict, &outcome.fate.source, &outcome.census) {
            (Verdict::Dies, ..) if state.status.generation < outcome.fate.generation => {
                explain_absence(ui, "Nothing will be left to count.");
            }
            (Verdict::Dies, ..) => explain_absence(ui, "Nothing is left to count."),
            (_, Some(source), census) => {
                self.show_emissions(ui, state, source);
                ui.add_space(10.0);
                self.show_source(ui, state, source);
                if let Some(census) = census {
                    ui.add_space(10.0);
                    self.show_growing_dish(ui, state, census);
                }
            }
            (_, None, Some(census)) => self.show_ash(ui, state, census, outcome.fate.generation),
            (Verdict::Undecided { halt, .. }, None, None) => {
                let reason = describe_halt(*halt);
                explain_absence(ui, &format!("None, since it was not seen to settle: {reason}."));
            }
            (_, None, None) => explain_absence(ui, "None, since it never settles."),
        }
        if self.marked.is_some() && state.status.generation < self.holds_from(outcome) {
            ui.weak(format!("Marked as at generation {}", brief(self.holds_from(outcome))));
        }
    }

    fn show_ash(&mut self, ui: &mut Ui, state: &mut UiState, census: &Census, settles_at: Generation) {
        section(ui, if state.status.generation < settles_at { "What will be left" } else { "Census of what is left" });
        self.show_objects(ui, state, census, Scope::Dish);
        if census.halt.is_none() && census.other_cells > 0u8.into() {
            let lead = if census.rows.is_empty() { "It has" } else { "and" };
            ui.weak(format!("{lead} {} in no object", counted(&census.other_cells, "cell")))
                .on_hover_text("Cells that would not last on the endless plane, such as those that lean on an edge");
        }
    }

    fn show_growing_dish(&mut self, ui: &mut Ui, state: &mut UiState, census: &Census) {
        section(ui, "Census of the whole dish");
        ui.weak(format!("At generation {}", brief(census.generation)));
        self.show_objects(ui, state, census, Scope::Dish);
        if census.halt.is_none() && census.other_cells > 0u8.into() {
            let lead = if census.rows.is_empty() { "It has" } else { "and" };
            ui.weak(format!("{lead} {} in no object", counted(&census.other_cells, "cell")));
        }
    }

    fn show_source(&mut self, ui: &mut Ui, state: &mut UiState, source: &Source) {
        let (kind, name) =
            if source.motion.travels() { ("puffer", "The whole puffer") } else { ("gun", "The whole gun") };
        let census = &source.census;
        section(ui, &format!("Census of the {kind}"));
        self.show_row(ui, state, Subject::Cells { name, pattern: &source.pattern }, 1, Marked::Source);
        if !census.rows.is_empty() {
            ui.weak(if source.motion.travels() { "With its unsettled exhaust, it holds" } else { "It is made of" });
        }
        self.show_objects(ui, state, census, Scope::Source);
        if census.halt.is_none() && census.other_cells > 0u8.into() {
            let lead = if census.rows.is_empty() { "It has" } else { "and" };
            ui.weak(format!("{lead} {} in moving parts", counted(&census.other_cells, "cell")));
        }
    }

    fn show_emissions(&mut self, ui: &mut Ui, state: &UiState, source: &Source) {
        section(ui, "What it emits");
        if source.emissions.is_empty() {
            ui.weak("A trail that does not come apart into objects.");
            return;
        }
        ui.weak(format!("Every {}", counted(source.motion.period, "generation")));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for emission in &source.emissions {
                let subject = Subject::Object { apgcode: &emission.apgcode, rule: state.status.world.rule };
                self.rows.show(ui, state, ObjectRow { subject, count: emission.count, usage: RowUse::Label });
            }
        });
    }

    fn show_objects(&mut self, ui: &mut Ui, state: &mut UiState, census: &Census, scope: Scope) {
        if !census.rows.is_empty() {
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for row in &census.rows {
                    let subject = Subject::Object { apgcode: &row.apgcode, rule: state.status.world.rule };
                    let marked = Marked::Objects { scope, apgcode: row.apgcode.clone() };
                    self.show_row(ui, state, subject, row.places.len() as u64, marked);
                }
            });
        }
        if let Some(halt) = census.halt {
            let cells = counted(&census.other_cells, "cell");
            ui.weak(format!("{cells} went uncounted, since {}.", describe_halt(halt)));
        }
    }

    fn show_row(&mut self, ui: &mut Ui, state: &mut UiState, subject: Subject, count: u64, marked: Marked) {
        let is_chosen = self.marked.as_ref() == Some(&marked);
        let usage = if is_chosen { RowUse::ChosenButton } else { RowUse::Button };
        if self.rows.show(ui, state, ObjectRow { subject, count, usage }).clicked() {
            self.marked = if is_chosen { None } else { Some(marked) };
            self.awaits_view = !is_chosen;
            state.queue(Action::CloseDrawer);
        }
    }
}

fn places<'a>(census: &'a Census, apgcode: &str) -> &'a [Place] {
    census.rows.iter().find(|row| row.apgcode == apgcode).map_or(&[], |row| &row.places)
}

fn explain_absence(ui: &mut Ui, reason: &str) {
    section(ui, "Census");
    ui.weak(reason);
}
