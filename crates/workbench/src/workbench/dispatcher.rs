//! What each request does, and each job's outcome.

use petri_engine::{Grid, Population, Snapshot, World};
use petri_formats::{Notes, PatternFile};

use super::active_dish::ActiveDish;
use super::questions::Dilemma;
use super::tabs::{NoRoom, Tabs};
use crate::dish::{Action, Edit, OpenDish, WorkId};
use crate::document::{Document, link};
use crate::editing::worlds::{self, Overflow};
use crate::editing::{Gesture, Refusal, SoupMaker, SoupRecipe, Stamp, selected};
use crate::files::{Destination, OpenedRule, Source};
use crate::jobs::{Export, ExportContent, JobFailure, Opened};
use crate::persistence::{Arrival, Conflict, Delivery, FileBinding, Restored};
use crate::protocol::{Answer, Clipping, DishCommand, DishRequest, Event, Lane, Options, Outbox, Topic};
use crate::run::RecordedEdit;
use crate::storage::StorageTask;
use crate::words::describe_grid;

/// A stamp that is being read.
struct ExpectedStamp {
    source_name: String,
    origin: StampOrigin,
}

#[derive(PartialEq)]
enum StampOrigin {
    Chosen,
    Pasted,
}

/// What one request leaves for a later one.
pub struct Pending {
    soups: SoupMaker,
    /// The dish to return to from the plane, once the user has had one.
    last_dish: Option<Grid>,
    stamp: Option<ExpectedStamp>,
    dilemma: Option<Dilemma>,
}

impl Pending {
    pub fn new(seed: u64) -> Self {
        Self { soups: SoupMaker::new(seed), last_dish: None, stamp: None, dilemma: None }
    }

    pub fn last_dish(&self) -> Option<Grid> {
        self.last_dish
    }

    /// The name of the stamp that is being read.
    pub fn stamp_name(&self) -> Option<String> {
        self.stamp.as_ref().map(|stamp| stamp.source_name.clone())
    }
}

pub struct Dispatcher<'a> {
    pub active: &'a mut ActiveDish,
    pub tabs: &'a mut Tabs,
    pub pending: &'a mut Pending,
    pub options: &'a Options,
    pub outbox: &'a mut Outbox,
}

impl Dispatcher<'_> {
    pub fn request(&mut self, request: DishRequest) {
        if let Err(refusal) = self.try_request(request) {
            self.outbox.warn(Topic::Attempt, refusal);
        }
    }

    fn try_request(&mut self, request: DishRequest) -> Result<(), Refusal> {
        let stamp_mode = self.options.stamp_mode;
        match request {
            DishRequest::Do(command) => self.command(command)?,
            DishRequest::StartStroke { at, brush } => {
                let is_running = self.active.subject().playback.is_running();
                self.gesture(|gesture, dish| gesture.start_stroke(at, brush, is_running, dish))?;
            }
            DishRequest::StartLine { at, brush } => self.active.gesture_alone().start_line(at, brush),
            DishRequest::ContinueStroke(cell) => self.gesture(|gesture, dish| gesture.continue_stroke(cell, dish))?,
            DishRequest::EndStroke => self.gesture(|gesture, dish| Ok(gesture.end_stroke(dish)))?,
            DishRequest::Arm(source) => self.read_stamp(source, StampOrigin::Chosen),
            DishRequest::Paste(text) => self.read_stamp(Source::pasted(text), StampOrigin::Pasted),
            DishRequest::Place(cell) => self.gesture(|gesture, dish| gesture.place(cell, stamp_mode, dish))?,
            DishRequest::Pose(cells) => self.active.gesture_alone().pose(cells),
            DishRequest::PlacePosed { cells, revision, generation } => self.gesture(|gesture, dish| {
                if dish.revision() != revision || dish.player().generation() != generation {
                    return Err(Refusal::DishHasChanged);
                }
                gesture.place_posed(cells, dish).map(Some)
            })?,
            DishRequest::Lift(cell) => {
                self.active.stop();
                self.gesture(|gesture, dish| gesture.lift(cell, dish).map(|()| None))?;
            }
            DishRequest::Select(area) => self.edit(|dish| Ok(selected::select_area(area, dish)))?,
            DishRequest::SelectObject(cell) => self.edit(|dish| Ok(selected::select_object(cell, dish)))?,
            DishRequest::RevertCut(revision) => self.active.revert(revision, self.outbox),
            DishRequest::GoTo(generation) => self.active.go_to(generation),
            DishRequest::Settles { revision, generation } => {
                self.active.autoregenerate().note_settling(revision, generation)
            }
            DishRequest::SetWorld(world) => self.set_world(world),
            DishRequest::SetNotes(notes) => self.active.edit(Edit::Notes(notes), self.outbox),
            DishRequest::Pins(change) => self.active.edit(Edit::Pins(change), self.outbox),
            DishRequest::Answer(answer) => self.answer(answer),
            DishRequest::Open(source) => self.active.persistence().open(source, self.outbox),
            DishRequest::OpenPasted(text) => self.active.persistence().open_pasted(text, self.outbox),
            DishRequest::Tab(request) => self.with_tabs(|tabs, active, outbox| tabs.request(request, active, outbox)),
            DishRequest::OpenTyped(text) => self.open_typed(&text),
            DishRequest::SaveAs(destination) => self.active.save(Some(destination), self.outbox),
            DishRequest::SaveShape(name) => {
                let notes = Notes { name: name.clone(), ..Notes::default() };
                let text = self.active.read(|dish| selected::excerpt(dish, &notes))?;
                self.outbox.send(Event::NewShape { name, text });
            }
            DishRequest::ExportImage(destination, options) => {
                let start = self.active.read(selected::selected_or_all);
                self.export(ExportContent::Image { start, options }, destination);
            }
            DishRequest::ExportCsv(destination) => self.export_csv(destination),
            DishRequest::Export(destination, content) => self.export(*content, destination),
            DishRequest::Exported(identity) => self.active.persistence().note_exported(&identity, self.outbox),
            DishRequest::ListRecoverable => self.outbox.store(StorageTask::List),
            DishRequest::Recover(key) => {
                if let Some(arrival) = self.active.persistence().recover(key, self.outbox) {
                    self.adopt(arrival);
                }
            }
            DishRequest::DeleteRecoverable(key) => self.active.persistence().delete_recoverable(key, self.outbox),
        }
        Ok(())
    }

    fn command(&mut self, command: DishCommand) -> Result<(), Refusal> {
        match command {
            DishCommand::Go => self.active.go(self.options.speed),
            DishCommand::Stop => self.active.stop(),
            DishCommand::Step => self.active.step(),
            DishCommand::StepBack => self.active.step_back(),
            DishCommand::BackToStart => self.back_to_start(),
            DishCommand::MakeGenerationZero => self.make_generation_zero()?,
            DishCommand::Random => self.random(),
            DishCommand::Clear => self.clear(),
            DishCommand::SwitchAutoregenerate => self.switch_autoregenerate(),
            DishCommand::SwitchGrid => {
                let now = self.active.read(OpenDish::snapshot);
                let last_dish = self.pending.last_dish.unwrap_or_else(worlds::first_dish);
                self.set_world(World { grid: worlds::other_grid(&now, last_dish), ..now.world });
            }
            DishCommand::Undo => self.active.travel(Edit::Undo, self.outbox),
            DishCommand::Redo => self.active.travel(Edit::Redo, self.outbox),
            DishCommand::Copy => {
                let text = self.active.read(|dish| selected::excerpt(dish, &Notes::default()))?;
                self.outbox.send(Event::Clipboard(Clipping { text, cut: None }));
            }
            DishCommand::CopyAsHistory => self.copy_as_history()?,
            DishCommand::Cut => {
                let text = self.active.read(|dish| selected::excerpt(dish, &Notes::default()))?;
                self.edit(selected::clear_inside)?;
                let cut = Some(self.active.subject().dish.revision());
                self.outbox.send(Event::Clipboard(Clipping { text, cut }));
            }
            DishCommand::SelectAll => {
                self.active.drop_stamp();
                self.edit(|dish| Ok(selected::select_all(dish)))?;
            }
            DishCommand::PutDown => {
                self.outbox.abandon(Lane::Stamp);
                self.pending.stamp = None;
                self.active.put_down();
            }
            DishCommand::Turn(orientation) => self.gesture(|gesture, dish| gesture.turn(orientation, dish))?,
            DishCommand::StepPart(direction) => self.gesture(|gesture, dish| gesture.step(direction, dish))?,
            DishCommand::Nudge(offset) => {
                self.active.stop();
                self.gesture(|gesture, dish| gesture.nudge(offset, dish))?;
            }
            DishCommand::FindPlacement => self.find_placement()?,
            DishCommand::ClearInside => self.edit(selected::clear_inside)?,
            DishCommand::ClearOutside => self.edit(selected::clear_outside)?,
            DishCommand::FillAtRandom => {
                let recipe = self.options.soup_recipe();
                let edit = self.active.read(|dish| selected::fill_at_random(dish, &mut self.pending.soups, recipe))?;
                self.active.edit(edit, self.outbox);
            }
            DishCommand::Save => self.active.save(None, self.outbox),
            DishCommand::CopyLink => self.copy_link()?,
        }
        Ok(())
    }

    pub fn deliver(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Restored(restored) => self.restore(restored),
            Delivery::Opened(arrival) if arrival.document.file.snapshot.fits_grid() => self.adopt(*arrival),
            Delivery::Opened(arrival) => {
                let overflow = Overflow::new(&arrival.document.file.snapshot);
                self.ask(Dilemma::OutsideGrid { arrival, overflow });
            }
            Delivery::Conflict(conflict) if self.is_on_screen(conflict.work) => {
                self.ask(Dilemma::FileChanged(conflict))
            }
            Delivery::Conflict(conflict) => self.warn_not_saved(&conflict),
        }
    }

    pub fn deliver_stamp(&mut self, outcome: Result<Opened, JobFailure>) {
        let Some(ExpectedStamp { source_name, origin }) = self.pending.stamp.take() else { return };
        let document = match outcome {
            Ok(opened) => opened.document,
            Err(failure) => return self.outbox.warn(Topic::Attempt, failure),
        };
        let file = &document.file;
        match Stamp::new(file, source_name) {
            Ok(stamp) => self.active.take_up(stamp),
            Err(refusal) => return self.outbox.warn(Topic::Attempt, refusal),
        }
        for remark in &file.remarks {
            self.outbox.tell(remark);
        }
        let grid = self.world().grid;
        if origin == StampOrigin::Pasted && file.snapshot.moved_to(World { grid, ..file.snapshot.world }).is_none() {
            self.ask(Dilemma::LargePaste { pasted: Box::new(document), grid });
        } else {
            self.ask_about_rule(file);
        }
    }

    fn ask_about_rule(&mut self, file: &PatternFile) {
        let stamp = file.snapshot.world.rule;
        let dish = self.world().rule;
        let runs_the_same = stamp == dish || (dish.has_marks() && dish.two_state() == Some(stamp));
        if file.names_rule && !runs_the_same {
            let cells = &file.snapshot.pattern;
            let dropped = cells.population() - worlds::converted(cells, stamp, dish).population();
            self.ask(Dilemma::StampRule { stamp, dish, dropped });
        }
    }

    /// What was being opened or pasted is a rule file.
    pub fn deliver_rule(&mut self, lane: Lane, OpenedRule { rule, file }: OpenedRule) {
        if lane == Lane::Stamp {
            self.pending.stamp = None;
        } else {
            self.active.persistence().give_up_opening(self.outbox);
        }
        self.outbox.own_rules().add(file.clone());
        self.outbox.store(StorageTask::KeepRule(file.clone()));
        self.outbox.send(Event::NewRule(file));
        self.request(DishRequest::SetWorld(World { rule, ..self.world() }));
    }

    /// A set seed would only give the same colony again.
    pub fn regenerate(&mut self) {
        self.sow(Some(Action::Autoregenerate), self.world(), SoupRecipe { seed: None, ..self.options.soup_recipe() });
    }

    fn world(&self) -> World {
        self.active.subject().dish.player().world()
    }

    fn is_on_screen(&self, work: WorkId) -> bool {
        self.active.subject().dish.work() == work
    }

    fn warn_not_saved(&mut self, conflict: &Conflict) {
        let name = conflict.file.file_name();
        self.outbox.warn(Topic::Saving, format!("{name} was not saved, since something else has changed it."));
    }

    fn edit(&mut self, tool: impl FnOnce(&mut OpenDish) -> Result<Edit, Refusal>) -> Result<(), Refusal> {
        let edit = self.active.read(tool)?;
        self.active.edit(edit, self.outbox);
        Ok(())
    }

    fn gesture(
        &mut self,
        movement: impl FnOnce(&mut Gesture, &mut OpenDish) -> Result<Option<Edit>, Refusal>,
    ) -> Result<(), Refusal> {
        self.active.gesture(movement, self.outbox)
    }

    fn read_stamp(&mut self, source: Source, origin: StampOrigin) {
        self.pending.stamp = Some(ExpectedStamp { source_name: source.name(), origin });
        self.outbox.start_opening(Lane::Stamp, source);
    }

    fn find_placement(&mut self) -> Result<(), Refusal> {
        self.active.stop();
        let scene = self.active.placement_scene()?;
        self.outbox.send(Event::Placing(Box::new(scene)));
        Ok(())
    }

    fn copy_as_history(&mut self) -> Result<(), Refusal> {
        let rule = self.world().rule;
        if selected::history_rule(rule)? == rule {
            return self.command(DishCommand::Copy);
        }
        self.active.copy_with_envelope();
        Ok(())
    }

    /// A rule or grid that has just been chosen comes along, if that drops no cell and no edit.
    fn back_to_start(&mut self) {
        let chosen = self.world();
        let dish = self.active.subject().dish;
        let was_just_chosen = matches!(dish.next_undo(), Some(Action::ChangeRule | Action::ChangeGrid));
        let timeline = &dish.player().run().timeline;
        let is_unedited = !timeline.edits().skip(1).any(RecordedEdit::changes_cells);
        let start = timeline.at_or_before(0);
        self.active.go_to(0);
        if start.world == chosen {
            return;
        }
        match worlds::moved_whole(&start, chosen).filter(|_| was_just_chosen && is_unedited) {
            Some(moved) => self.move_to(moved),
            None if start.world.rule == chosen.rule => {
                self.outbox.tell(format!(
                    "The grid is back to what it was at the start: {}.",
                    describe_grid(start.world.grid)
                ));
            }
            None => self.outbox.tell(format!("The rule is back to what it was at the start: {}.", start.world.rule)),
        }
    }

    fn make_generation_zero(&mut self) -> Result<(), Refusal> {
        let player = self.active.subject().dish.player();
        if player.world().rule.strobes() && player.generation() % 2 == 1 {
            return Err(Refusal::OddGeneration);
        }
        if player.generation() > 0 {
            self.active.edit(Edit::Restart, self.outbox);
        }
        Ok(())
    }

    fn random(&mut self) {
        let world = self.world();
        self.sow(Some(Action::Random), world, self.options.soup_recipe());
        if !world.grid.is_finite() {
            self.active.show(None, self.outbox);
        }
    }

    fn sow(&mut self, action: Option<Action>, world: World, recipe: SoupRecipe) {
        let colony = self.pending.soups.colony(world, recipe, self.active.subject().dish.player().resources());
        self.active.replace(action, colony, FileBinding::replaceable(None), self.outbox);
    }

    fn clear(&mut self) {
        let empty = Document::of(Snapshot { world: self.world(), ..Snapshot::default() }, Notes::default());
        self.active.stop();
        self.active.replace(Some(Action::Clear), empty, FileBinding::replaceable(None), self.outbox);
    }

    fn switch_autoregenerate(&mut self) {
        let is_on = !self.active.autoregenerate().is_on();
        self.active.autoregenerate().switch(is_on);
        if is_on && !self.active.subject().dish.is_random() {
            self.outbox.tell("Autoregenerate replaces only what Random made, so it starts with the next Random.");
        }
    }

    fn restore(&mut self, restored: Restored) {
        let is_first_launch = restored.dishes.is_empty();
        let last_dish = restored.arrangement.last_dish;
        self.tabs.restore(restored, self.active, self.outbox);
        self.pending.last_dish = last_dish.or(Some(self.world().grid).filter(|grid| grid.is_finite()));
        if is_first_launch {
            let world = World { grid: worlds::first_dish(), ..World::default() };
            self.sow(None, world, SoupRecipe { seed: None, ..self.options.soup_recipe() });
            self.active.show(None, self.outbox);
            self.active.go_without_undo(self.options.speed);
        }
    }

    fn adopt(&mut self, arrival: Arrival) {
        if let Some(path) = arrival.path() {
            self.outbox.send(Event::Used(path.into()));
        }
        self.with_tabs(|tabs, active, outbox| tabs.adopt(arrival, active, outbox));
    }

    fn with_tabs(&mut self, change: impl FnOnce(&mut Tabs, &mut ActiveDish, &mut Outbox) -> Result<(), NoRoom>) {
        let shown = self.active.tab();
        if let Err(no_room) = change(self.tabs, self.active, self.outbox) {
            self.outbox.warn(Topic::Attempt, no_room);
        }
        if self.active.tab() != shown {
            // It was about the dish that has left the screen.
            self.pending.dilemma = None;
        }
    }

    /// Unlike a file, a typed colony exists nowhere else, so it counts as unsaved work.
    fn open_typed(&mut self, text: &str) {
        let start =
            Snapshot { pattern: petri_formats::read_typed(text), world: self.world().on_the_plane(), generation: 0 };
        let colony = Document::of(start, Notes { name: "Typed colony".into(), ..Notes::default() });
        self.active.load(Some(Action::TypeColony), colony, FileBinding::unsaved(None), self.outbox);
    }

    /// The present cells, converted for a world but perhaps not fitting it.
    fn present_in(&mut self, world: World) -> Snapshot {
        let now = self.active.read(OpenDish::snapshot);
        Snapshot { pattern: worlds::converted(&now.pattern, now.world.rule, world.rule), world, ..now }
    }

    fn set_world(&mut self, world: World) {
        if let Err(error) = world.check() {
            return self.outbox.warn(Topic::Attempt, format!("That cannot be run: {error}."));
        }
        let converted = self.present_in(world);
        let cells = self.active.read(OpenDish::snapshot).pattern.population() - converted.pattern.population();
        if cells == Population::ZERO {
            self.fit_into_grid(&converted);
        } else {
            self.ask(Dilemma::DroppingStates { world, cells });
        }
    }

    fn fit_into_grid(&mut self, converted: &Snapshot) {
        match converted.moved_to(converted.world) {
            Some(moved) => self.move_to(moved),
            None => self.ask(Dilemma::Shrinking(Overflow::new(converted))),
        }
    }

    fn move_to(&mut self, now: Snapshot) {
        let old_grid = self.world().grid;
        let grid = now.world.grid;
        self.active.edit(Edit::World(now), self.outbox);
        if let Some(dish) = [grid, old_grid].into_iter().find(|grid| grid.is_finite()) {
            self.pending.last_dish = Some(dish);
        }
        if grid != old_grid && grid.is_finite() {
            self.active.show(None, self.outbox);
        }
    }

    fn ask(&mut self, dilemma: Dilemma) {
        if matches!(dilemma, Dilemma::Shrinking(_) | Dilemma::DroppingStates { .. }) {
            // The question is about these very cells.
            self.active.stop();
        }
        self.outbox.send(Event::Ask(dilemma.question()));
        self.pending.dilemma = Some(dilemma);
    }

    fn answer(&mut self, answer: Option<Answer>) {
        let Some(dilemma) = self.pending.dilemma.take() else { return };
        match dilemma {
            Dilemma::StampRule { stamp, .. } => match answer {
                Some(Answer::ChangeRule) => self.set_world(World { rule: stamp, ..self.world() }),
                Some(_) => {}
                None => self.active.drop_stamp(),
            },
            Dilemma::DroppingStates { world, .. } => {
                if answer == Some(Answer::ChangeRule) {
                    let converted = self.present_in(world);
                    self.fit_into_grid(&converted);
                }
            }
            Dilemma::Shrinking(overflow) => {
                let now = self.present_in(overflow.world());
                if answer.is_some() && Overflow::new(&now) != overflow {
                    // The cells have changed since the question was put, so it has not been answered.
                    return self.set_world(now.world);
                }
                if let Some(mended) = mended(&overflow, answer) {
                    self.move_to(mended);
                }
            }
            Dilemma::OutsideGrid { arrival, overflow } => {
                if let Some(mended) = mended(&overflow, answer) {
                    self.adopt(arrival.mended(mended));
                }
            }
            Dilemma::LargePaste { pasted, .. } => match answer {
                Some(Answer::OpenAlone) => self.deliver(Delivery::Opened(Box::new(Arrival::pasted(*pasted)))),
                Some(_) => self.ask_about_rule(&pasted.file),
                None => self.active.drop_stamp(),
            },
            Dilemma::FileChanged(conflict) => match answer {
                None => {}
                Some(_) if !self.is_on_screen(conflict.work) => self.warn_not_saved(&conflict),
                Some(Answer::ReplaceFile) => self.active.save(Some(conflict.file), self.outbox),
                Some(_) => self.outbox.send(Event::AskWhereToSave),
            },
        }
    }

    fn copy_link(&mut self) -> Result<(), Refusal> {
        let view = self.active.view().camera();
        let present = self.active.read(|dish| Document::of(dish.snapshot(), dish.notes().clone()));
        self.outbox.send(Event::Link(link::fragment(&Document { view, ..present })?));
        Ok(())
    }

    fn export_csv(&mut self, destination: Destination) {
        let content = ExportContent::csv_of(self.active.subject().dish.player().run().clone());
        if matches!(content, ExportContent::Samples(_)) {
            self.outbox
                .tell("The run is too long or too large to count again, so the CSV holds the points of the plot.");
        }
        self.export(content, destination);
    }

    fn export(&mut self, content: ExportContent, destination: Destination) {
        let subject = self.active.subject();
        let protected = subject.persistence.own_files(subject.dish);
        self.outbox.send(Event::Export(Box::new(Export { content, destination, protected })));
    }
}

fn mended(overflow: &Overflow, answer: Option<Answer>) -> Option<Snapshot> {
    match answer? {
        Answer::Enlarge => Some(overflow.enlarged()),
        Answer::Clip => Some(overflow.clipped()),
        Answer::ChangeRule
        | Answer::KeepRule
        | Answer::SaveElsewhere
        | Answer::ReplaceFile
        | Answer::OpenAlone
        | Answer::KeepStamp => None,
    }
}
