//! An open dish with all that must keep in step with it. Every edit and every move in time passes through here.

use std::sync::Arc;
use std::time::Duration;

use petri_engine::{Generation, World};

use super::parked_dish::ParkedDish;
use crate::clock::{Clock, Instant};
use crate::dish::{Action, Edit, OpenDish, Resources, Revision};
use crate::document::Document;
use crate::editing::{Gesture, Refusal, Stamp, selected};
use crate::files::Destination;
use crate::frames::{EnvelopeKeeper, FrameTiming, Readiness, Subject, View};
use crate::jobs::PlacementScene;
use crate::persistence::{FileBinding, OnScreen, Persistence};
use crate::playback::{Autoregenerate, Playback, Slice, Speed};
use crate::protocol::{Clipping, Event, Look, Outbox, TabId, Topic};
use crate::render::Camera;
use crate::words::brief;

/// Edits come in bursts, and each new study cancels the last.
const STUDY_DELAY: Duration = Duration::from_millis(150);

pub struct ActiveDish {
    clock: Arc<dyn Clock>,
    tab: TabId,
    dish: OpenDish,
    gesture: Gesture,
    playback: Playback,
    autoregenerate: Autoregenerate,
    persistence: Persistence,
    view: View,
    envelope: EnvelopeKeeper,
    study_due: Option<Instant>,
}

impl ActiveDish {
    pub fn new(resources: Resources, clock: Arc<dyn Clock>) -> Self {
        let dish = OpenDish::new(resources);
        Self {
            persistence: Persistence::new(&dish, clock.clone()),
            clock,
            tab: TabId::FIRST,
            dish,
            gesture: Gesture::default(),
            playback: Playback::default(),
            autoregenerate: Autoregenerate::default(),
            view: View::default(),
            envelope: EnvelopeKeeper::default(),
            study_due: None,
        }
    }

    /// All of it, to look at.
    pub fn subject(&self) -> Subject<'_> {
        Subject {
            dish: &self.dish,
            gesture: &self.gesture,
            playback: &self.playback,
            autoregenerate: &self.autoregenerate,
            persistence: &self.persistence,
            view: &self.view,
            envelope: &self.envelope,
        }
    }

    pub fn tab(&self) -> TabId {
        self.tab
    }

    /// As the time since 1970.
    pub fn date(&self) -> Duration {
        self.clock.date()
    }

    pub fn has_unsaved_work(&mut self) -> bool {
        self.persistence.has_unsaved_work(&mut self.dish)
    }

    pub fn world(&self) -> World {
        self.dish.player().world()
    }

    /// Reading the cells may have to gather them first, which is all that this is for.
    pub fn read<T>(&mut self, read: impl FnOnce(&mut OpenDish) -> T) -> T {
        read(&mut self.dish)
    }

    pub fn persistence(&mut self) -> &mut Persistence {
        &mut self.persistence
    }

    /// For what changes only the gesture.
    pub fn gesture_alone(&mut self) -> &mut Gesture {
        &mut self.gesture
    }

    pub fn placement_scene(&mut self) -> Result<PlacementScene, Refusal> {
        self.gesture.placement_scene(self.view.aim(), &mut self.dish)
    }

    pub fn view(&mut self) -> &mut View {
        &mut self.view
    }

    pub fn autoregenerate(&mut self) -> &mut Autoregenerate {
        &mut self.autoregenerate
    }

    pub fn limit_memory(&mut self, memory_bytes: usize) {
        let player = self.dish.player_mut();
        if player.resources().memory_bytes != memory_bytes {
            player.set_resources(Resources { memory_bytes, ..player.resources() });
        }
    }

    /// Makes an edit that is no part of a gesture, and so ends any.
    pub fn edit(&mut self, edit: Edit, outbox: &mut Outbox) {
        self.gesture.interrupt();
        if matches!(edit, Edit::Select(Some(_))) {
            // A stamp in hand would hide the selection.
            self.drop_stamp();
        }
        self.apply(edit, None, outbox);
    }

    /// Makes the edit, if any, that a movement of the pointer comes to.
    pub fn gesture(
        &mut self,
        movement: impl FnOnce(&mut Gesture, &mut OpenDish) -> Result<Option<Edit>, Refusal>,
        outbox: &mut Outbox,
    ) -> Result<(), Refusal> {
        if let Some(edit) = movement(&mut self.gesture, &mut self.dish)? {
            self.apply(edit, None, outbox);
        }
        Ok(())
    }

    /// The selection goes, since it would be hidden and yet still take the keys.
    pub fn take_up(&mut self, stamp: Stamp) {
        self.dish.apply(Edit::Select(None));
        self.gesture.take_up(stamp);
    }

    pub fn drop_stamp(&mut self) {
        self.gesture.end();
    }

    /// Ends a jump, or else lets go of what is held, or else deselects.
    pub fn put_down(&mut self) {
        if self.playback.jump().is_some() {
            self.playback.stop();
        } else if self.gesture.held().is_some() {
            self.gesture.end();
        } else {
            self.dish.apply(Edit::Select(None));
        }
    }

    /// Puts other work in the dish. A run carries on with it.
    pub fn replace(&mut self, action: Option<Action>, document: Document, binding: FileBinding, outbox: &mut Outbox) {
        self.gesture.interrupt();
        self.persistence.give_up_opening(outbox);
        self.apply(Edit::Replace { action, document: Box::new(document) }, Some(binding), outbox);
    }

    /// The same, stopped and seen as it was left.
    pub fn load(&mut self, action: Option<Action>, document: Document, binding: FileBinding, outbox: &mut Outbox) {
        let view = document.view;
        self.playback.stop();
        self.gesture.end();
        self.replace(action, document, binding, outbox);
        self.show(view, outbox);
    }

    pub fn restore(&mut self, tab: TabId, autosave: Document, outbox: &mut Outbox) {
        self.tab = tab;
        let binding = FileBinding::restored(&autosave);
        self.load(None, autosave, binding, outbox);
        let (persistence, screen) = self.on_screen();
        persistence.note_restored(&screen);
    }

    /// Shows an empty plane in a new tab, and gives the dish that was shown.
    pub fn start_tab(&mut self, tab: TabId, outbox: &mut Outbox) -> ParkedDish {
        let mut dish = OpenDish::new(self.dish.player().resources());
        dish.number_after(&self.dish);
        dish.apply(Edit::Replace { action: None, document: Box::default() });
        let mut view = View::default();
        view.expect(None);
        let left = self.exchange(ParkedDish { tab, dish, view, autoregenerate: Autoregenerate::default() }, outbox);
        self.persistence.note_edit(&self.dish, None, Some(FileBinding::replaceable(None)));
        left
    }

    /// Shows another tab's dish as it was left, and gives the one that was shown. A stamp stays in hand.
    pub fn exchange(&mut self, mut coming: ParkedDish, outbox: &mut Outbox) -> ParkedDish {
        self.playback.stop();
        self.playback.note_new_future();
        self.gesture.interrupt();
        self.view.forget_traces();
        self.envelope = EnvelopeKeeper::default();
        let player = self.dish.player_mut();
        // This lets go of all that the steppers hold.
        player.set_resources(player.resources());
        let (persistence, screen) = self.on_screen();
        persistence.exchange(screen, &coming.dish);

        coming.dish.number_after(&self.dish);
        let camera = coming.view.camera();
        coming.view.set_look(Look { pointer: None, plot_range: None, ..*self.view.look() });
        let left = ParkedDish {
            tab: std::mem::replace(&mut self.tab, coming.tab),
            dish: std::mem::replace(&mut self.dish, coming.dish),
            view: std::mem::replace(&mut self.view, coming.view),
            autoregenerate: std::mem::replace(&mut self.autoregenerate, coming.autoregenerate),
        };
        if self.gesture.held().is_some() {
            self.dish.apply(Edit::Select(None));
        }
        self.study_due = Some(self.clock.now());
        outbox.send(Event::Tab(self.tab));
        self.show(camera, outbox);
        left
    }

    /// For [`Edit::Undo`] and [`Edit::Redo`].
    pub fn travel(&mut self, edit: Edit, outbox: &mut Outbox) {
        let step = if matches!(edit, Edit::Undo) { self.dish.next_undo() } else { self.dish.next_redo() };
        if step.is_none() {
            return;
        }
        let grid = self.dish.player().world().grid;
        self.playback.stop();
        self.autoregenerate.switch(false);
        self.view.forget_traces();
        self.edit(edit, outbox);
        if self.gesture.held().is_some() {
            // The stamp stays in hand, and would hide a selection that came back.
            self.dish.apply(Edit::Select(None));
        }
        if self.dish.player().world().grid != grid {
            self.show(None, outbox);
        }
    }

    /// Takes back a cut, unless something has been done since.
    pub fn revert(&mut self, revision: Revision, outbox: &mut Outbox) {
        if self.dish.revision() == revision && self.dish.next_undo() == Some(&Action::ClearInside) {
            self.travel(Edit::Undo, outbox);
        }
    }

    /// Has the window move to a camera or, with `None`, fit the dish.
    pub fn show(&mut self, camera: Option<Camera>, outbox: &mut Outbox) {
        self.view.expect(camera);
        outbox.send(Event::Show(camera));
    }

    fn apply(&mut self, edit: Edit, binding: Option<FileBinding>, outbox: &mut Outbox) {
        let revision = self.dish.revision();
        let version = self.dish.version();
        let study_delay =
            if matches!(edit, Edit::Cells { .. } | Edit::World(_)) { STUDY_DELAY } else { Duration::ZERO };
        let departs = self.dish.would_be_replaced_by(&edit) && !self.dish.would_hand_on_its_pins(&edit);
        let departure = departs.then(|| {
            let (persistence, screen) = self.on_screen();
            persistence.departure(screen)
        });
        if let Some(start) = self.dish.apply(edit) {
            let text = format!(
                "This run has more edits than Petri can keep, so it and its plot now start at generation {}.",
                brief(start)
            );
            outbox.warn(Topic::Mishap, text);
        }
        self.persistence.note_edit(&self.dish, departure, binding);
        if self.dish.version() != version && !self.dish.is_random() {
            self.autoregenerate.switch(false);
        }
        if self.dish.revision() != revision {
            self.playback.note_new_future();
            self.view.forget_traces();
            self.study_due = Some(self.clock.now() + study_delay);
        }
    }

    pub fn go(&mut self, speed: Speed) {
        if self.playback.is_stopped() {
            self.gesture.interrupt();
            self.dish.remember_new_run();
            self.playback.go(speed, self.clock.now());
        }
    }

    /// For the first colony, before which there is nothing to go back to.
    pub fn go_without_undo(&mut self, speed: Speed) {
        self.playback.go(speed, self.clock.now());
    }

    pub fn stop(&mut self) {
        self.playback.stop();
    }

    pub fn step(&mut self) {
        self.dish.remember_run();
        self.go_to(self.destination() + 1);
    }

    pub fn step_back(&mut self) {
        self.go_to(self.destination().saturating_sub(1));
    }

    pub fn go_to(&mut self, generation: Generation) {
        if generation > self.dish.player().run().end() {
            self.dish.remember_run();
        }
        if generation != self.dish.player().generation() + 1 {
            self.view.forget_traces();
        }
        self.gesture.interrupt();
        self.playback.seek(self.dish.player_mut(), generation, self.clock.now());
    }

    fn destination(&self) -> Generation {
        self.playback.destination(self.dish.player())
    }

    pub fn is_due_to_regenerate(&mut self) -> bool {
        // What the user has asked to open must not be cancelled by a colony that nobody asked for.
        let is_undisturbed = self.playback.is_running() && self.persistence.activity().is_none();
        self.autoregenerate.is_due(&self.dish, is_undisturbed, self.clock.now())
    }

    pub fn play(&mut self, speed: Speed, outbox: &mut Outbox) -> Slice {
        self.playback.play(self.dish.player_mut(), speed, &*self.clock).unwrap_or_else(|stalled| {
            outbox.warn(Topic::Attempt, stalled);
            Slice::Moved
        })
    }

    /// The clipping follows when the envelope has been traced.
    pub fn copy_with_envelope(&mut self) {
        self.playback.stop();
        self.envelope.ask_for_copy(&self.dish);
    }

    /// Works on the envelope for a few milliseconds, and says whether there was anything to do.
    pub fn trace_envelope(&mut self, outbox: &mut Outbox) -> bool {
        if !self.subject().needs_envelope() {
            self.envelope = EnvelopeKeeper::default();
            return false;
        }
        let is_behind = self.envelope.is_behind(&self.dish);
        if is_behind && let Err(error) = self.envelope.trace(&self.dish, self.playback.budget()) {
            let reached = brief(self.envelope.generation());
            outbox.warn(Topic::Attempt, format!("The envelope stops at generation {reached}: {error}."));
        }
        if let Some(envelope) = self.envelope.take_copy(&self.dish) {
            match selected::excerpt_with_envelope(&mut self.dish, &envelope) {
                Ok(text) => outbox.send(Event::Clipboard(Clipping { text, cut: None })),
                Err(refusal) => outbox.warn(Topic::Attempt, refusal),
            }
        }
        is_behind
    }

    /// Has the future studied if that is due, and says when it will be.
    pub fn study(&mut self, outbox: &mut Outbox) -> Option<Duration> {
        let wait = self.study_due? - self.clock.now();
        if !wait.is_zero() {
            return Some(wait);
        }
        self.study_due = None;
        let start = self.dish.player().run().last_edit().clone();
        outbox.send(Event::Study { revision: self.dish.revision(), start });
        None
    }

    pub fn save(&mut self, destination: Option<Destination>, outbox: &mut Outbox) {
        let (persistence, screen) = self.on_screen();
        persistence.save(screen, destination, outbox);
    }

    pub fn flush(&mut self) {
        let (persistence, screen) = self.on_screen();
        persistence.flush(screen);
    }

    /// Autosaves if that is due, and says when it will be.
    pub fn autosave(&mut self) -> Option<Duration> {
        let (persistence, screen) = self.on_screen();
        let wait = persistence.autosave_due(&screen)?;
        if wait.is_zero() && self.dish.player_mut().gather(self.playback.budget()) {
            self.flush();
            return None;
        }
        Some(wait)
    }

    /// Gets the cells and the view ready for a frame, if one is wanted and may go.
    pub fn prepare_frame(&mut self, timing: &mut FrameTiming, launched: Option<Instant>) -> Readiness {
        let now = self.clock.now();
        let readiness = timing.prepare(self.dish.player_mut(), &self.playback, launched, now);
        if matches!(readiness, Readiness::Present | Readiness::Behind) {
            self.view.catch_up(self.dish.player_mut(), self.playback.is_running(), now);
        }
        readiness
    }

    fn on_screen(&mut self) -> (&mut Persistence, OnScreen<'_>) {
        let screen = OnScreen {
            tab: self.tab,
            dish: &mut self.dish,
            view: self.view.camera(),
            is_moving: !self.playback.is_stopped(),
        };
        (&mut self.persistence, screen)
    }
}
