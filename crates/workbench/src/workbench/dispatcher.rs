//! What each request does, and each job's outcome.

use petri_engine::{Grid, Rule, World};

use super::active_dish::ActiveDish;
use super::questions::{Dilemma, mended};
use super::sharer::Sharer;
use super::sower::Sower;
use super::stamp_reader::{StampOrigin, StampReader, clash_of_rules};
use super::tabs::{NoRoom, Tabs};
use super::world_changer::WorldChanger;
use crate::dish::{Edit, OpenDish, WorkId};
use crate::editing::worlds::Overflow;
use crate::editing::{Gesture, Refusal, SoupMaker, selected};
use crate::files::{OpenedRule, Source};
use crate::jobs::{JobFailure, Opened};
use crate::persistence::{Arrival, Conflict, Delivery, Restored};
use crate::protocol::{Answer, DishCommand, DishRequest, Event, Lane, Options, Outbox, Topic};
use crate::storage::StorageTask;

/// What one request leaves for a later one.
pub struct Pending {
    soups: SoupMaker,
    /// The dish to return to from the plane, once the user has had one.
    last_dish: Option<Grid>,
    stamp: StampReader,
    dilemma: Option<Dilemma>,
}

impl Pending {
    pub fn new(seed: u64) -> Self {
        Self { soups: SoupMaker::new(seed), last_dish: None, stamp: StampReader::default(), dilemma: None }
    }

    pub fn last_dish(&self) -> Option<Grid> {
        self.last_dish
    }

    /// The name of the stamp that is being read.
    pub fn stamp_name(&self) -> Option<String> {
        self.stamp.source_name()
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
            DishRequest::Arm(source) => self.pending.stamp.read(source, StampOrigin::Chosen, self.outbox),
            DishRequest::Paste(text) => self.pending.stamp.read(Source::pasted(text), StampOrigin::Pasted, self.outbox),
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
            DishRequest::SetWorld(world) => self.change_world(|changer| changer.set(world)),
            DishRequest::SetNotes(notes) => self.active.edit(Edit::Notes(notes), self.outbox),
            DishRequest::Pins(change) => self.active.edit(Edit::Pins(change), self.outbox),
            DishRequest::Answer(answer) => self.answer(answer),
            DishRequest::Open(source) => self.active.persistence().open(source, self.outbox),
            DishRequest::OpenPasted(text) => self.active.persistence().open_pasted(text, self.outbox),
            DishRequest::Tab(request) => self.with_tabs(|tabs, active, outbox| tabs.request(request, active, outbox)),
            DishRequest::OpenTyped(text) => self.sower().open_typed(&text),
            DishRequest::SaveAs(destination) => self.active.save(Some(destination), self.outbox),
            DishRequest::SaveShape(name) => self.sharer().save_shape(name)?,
            DishRequest::ExportImage(destination, options) => self.sharer().export_image(options, destination),
            DishRequest::ExportCsv(destination) => self.sharer().export_csv(destination),
            DishRequest::Export(destination, content) => self.sharer().export(*content, destination),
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
            DishCommand::BackToStart => self.world_changer().back_to_start(),
            DishCommand::MakeGenerationZero => self.make_generation_zero()?,
            DishCommand::Random => self.sower().random(),
            DishCommand::Clear => self.sower().clear(),
            DishCommand::SwitchAutoregenerate => self.sower().switch_autoregenerate(),
            DishCommand::SwitchGrid => self.change_world(|changer| changer.switch_grid()),
            DishCommand::Undo => self.active.travel(Edit::Undo, self.outbox),
            DishCommand::Redo => self.active.travel(Edit::Redo, self.outbox),
            DishCommand::Copy => self.sharer().copy()?,
            DishCommand::CopyAsHistory => self.sharer().copy_as_history()?,
            DishCommand::Cut => self.sharer().cut()?,
            DishCommand::SelectAll => {
                self.active.drop_stamp();
                self.edit(|dish| Ok(selected::select_all(dish)))?;
            }
            DishCommand::PutDown => {
                self.pending.stamp.give_up(self.outbox);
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
            DishCommand::CopyLink(form) => self.sharer().copy_link(form)?,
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
        let dilemma = self.pending.stamp.deliver(outcome, self.active, self.outbox);
        self.ask_if_any(dilemma);
    }

    /// What was being opened or pasted is a rule file.
    pub fn deliver_rule(&mut self, lane: Lane, OpenedRule { rule, file }: OpenedRule) {
        if lane == Lane::Stamp {
            self.pending.stamp.give_up(self.outbox);
        } else {
            self.active.persistence().give_up_opening(self.outbox);
        }
        self.outbox.own_rules().add(file.clone());
        self.outbox.store(StorageTask::KeepRule(file.clone()));
        self.outbox.send(Event::NewRule(file));
        self.set_rule(rule);
    }

    pub fn sower(&mut self) -> Sower<'_> {
        Sower { active: self.active, soups: &mut self.pending.soups, options: self.options, outbox: self.outbox }
    }

    fn sharer(&mut self) -> Sharer<'_> {
        Sharer { active: self.active, outbox: self.outbox }
    }

    fn world_changer(&mut self) -> WorldChanger<'_> {
        WorldChanger { active: self.active, last_dish: &mut self.pending.last_dish, outbox: self.outbox }
    }

    fn change_world(&mut self, change: impl FnOnce(&mut WorldChanger) -> Option<Dilemma>) {
        let dilemma = change(&mut self.world_changer());
        self.ask_if_any(dilemma);
    }

    fn set_rule(&mut self, rule: Rule) {
        let world = World { rule, ..self.active.world() };
        self.change_world(|changer| changer.set(world));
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

    fn find_placement(&mut self) -> Result<(), Refusal> {
        self.active.stop();
        let scene = self.active.placement_scene()?;
        self.outbox.send(Event::Placing(Box::new(scene)));
        Ok(())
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

    fn restore(&mut self, restored: Restored) {
        let is_first_launch = restored.dishes.is_empty();
        let last_dish = restored.arrangement.last_dish;
        self.tabs.restore(restored, self.active, self.outbox);
        self.pending.last_dish = last_dish.or(Some(self.active.world().grid).filter(|grid| grid.is_finite()));
        if is_first_launch {
            self.sower().first_colony();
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
        let rule = self.active.world().rule;
        if let Err(no_room) = change(self.tabs, self.active, self.outbox) {
            self.outbox.warn(Topic::Attempt, no_room);
        }
        if self.active.tab() != shown {
            // It was about the dish that has left the screen.
            self.pending.dilemma = None;
            if self.active.world().rule != rule {
                self.ask_if_any(clash_of_rules(self.active));
            }
        }
    }

    fn ask_if_any(&mut self, dilemma: Option<Dilemma>) {
        if let Some(dilemma) = dilemma {
            self.ask(dilemma);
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
                Some(Answer::ChangeRule) => self.set_rule(stamp),
                Some(_) => {}
                None => self.active.drop_stamp(),
            },
            Dilemma::DroppingStates { world, .. } => {
                if answer == Some(Answer::ChangeRule) {
                    self.change_world(|changer| changer.set_dropping_states(world));
                }
            }
            Dilemma::Shrinking(overflow) => self.change_world(|changer| changer.shrink(&overflow, answer?)),
            Dilemma::OutsideGrid { arrival, overflow } => {
                if let Some(mended) = answer.and_then(|answer| mended(&overflow, answer)) {
                    self.adopt(arrival.mended(mended));
                }
            }
            Dilemma::LargePaste { pasted, .. } => match answer {
                Some(Answer::OpenAlone) => self.deliver(Delivery::Opened(Box::new(Arrival::pasted(*pasted)))),
                Some(_) => self.ask_if_any(clash_of_rules(self.active)),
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
}
