//! Building a frame, which changes nothing.

use petri_analysis::Seams;
use petri_engine::{Pattern, Rect};

use super::curves::curves;
use super::{EnvelopeKeeper, Specimens, View};
use crate::dish::{Action, OpenDish, laid_on};
use crate::document::Saved;
use crate::editing::{self, Gesture, Held};
use crate::lens::{Lens, SMALLEST_CELL};
use crate::persistence::Persistence;
use crate::playback::{Autoregenerate, Playback};
use crate::protocol::{Activity, Frame, JumpStatus, Lanes, Options, SelectionStatus, StampStatus, Status, TabList};
use crate::render::{Lattice, Layers, Picture, echoes};

/// A dish and its surroundings, to be looked at.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub dish: &'a OpenDish,
    pub gesture: &'a Gesture,
    pub playback: &'a Playback,
    pub autoregenerate: &'a Autoregenerate,
    pub persistence: &'a Persistence,
    pub view: &'a View,
    pub envelope: &'a EnvelopeKeeper,
}

/// All that a frame tells of the dish's file and autosave.
#[derive(PartialEq)]
pub struct FileStatus {
    name: Option<String>,
    saved: Saved,
    is_at_risk: bool,
    activity: Option<Activity>,
}

impl Subject<'_> {
    /// Under a rule with more states, those are what the colours are for.
    pub fn shows_envelope(&self) -> bool {
        self.view.look().shows_envelope && self.dish.player().world().rule.last_state() == 1
    }

    pub fn needs_envelope(&self) -> bool {
        self.shows_envelope() || self.envelope.awaits_copy(self.dish)
    }

    pub fn file_status(&self) -> FileStatus {
        FileStatus {
            name: self.persistence.file_name(self.dish),
            saved: self.persistence.saved(self.dish),
            is_at_risk: self.persistence.is_at_risk(),
            activity: self.persistence.activity(),
        }
    }
}

/// All that a frame is made from.
pub struct Scene<'a> {
    pub subject: Subject<'a>,
    pub specimens: &'a Specimens,
    pub lanes: Lanes,
    pub options: &'a Options,
    pub requests: u64,
    /// Whether the player's latest moment is the present.
    pub is_present: bool,
    pub activity: Option<Activity>,
}

impl Scene<'_> {
    pub fn frame(&self) -> Frame {
        let Subject { dish, view, .. } = self.subject;
        let look = view.look();
        Frame { picture: self.picture(), status: self.status(), curves: curves(dish, look), followed: view.followed() }
    }

    fn picture(&self) -> Picture {
        let look = self.subject.view.look();
        let now = self.subject.dish.player().latest();
        let viewport = look.camera.viewport(Lattice::of(now.world.rule).covering_size(look.size));
        let mut layers = self.layers();
        layers.echoes = echoes(&layers.cells, now.world.grid, viewport);
        let mut picture = Picture::draw(&layers, viewport);
        if look.shows_lens && look.camera.pixels_per_cell() >= SMALLEST_CELL {
            picture.lens = Lens::of(&now.with_pattern(layers.cells), viewport, look.pointer).map(Box::new);
        }
        picture
    }

    fn layers(&self) -> Layers<'_> {
        let Subject { dish, gesture, view, .. } = self.subject;
        let now = dish.player().latest();
        let mut layers =
            Layers { rule: now.world.rule, cells: now.pattern.clone(), earlier: view.earlier(), ..Layers::default() };
        if self.subject.shows_envelope() {
            layers.envelope = self.subject.envelope.cells(dish);
        }
        if let Some(posed) = gesture.posed() {
            if let Some(selection) = dish.selection() {
                layers.cells = selection.parts(now).under;
            }
            layers.stamp = Seams::of(now.world.grid).fold(posed);
            layers.outcome = self.outcome(posed.bounds(), || laid_on(&layers.cells, &layers.stamp, now.world.rule));
            return layers;
        }
        if let Some(line) = gesture.line() {
            layers.stamp = line.clipped(now.world.grid.rect());
            return layers;
        }
        let Some(held) = gesture.held() else {
            layers.stamp = dish.selection().and_then(|selection| selection.cells_to_mark(now)).unwrap_or_default();
            return layers;
        };
        if let Held::Selection(parts) = held {
            layers.cells = parts.under.clone();
        }
        if let Some(pointer) = view.look().pointer {
            layers.stamp = Seams::of(now.world.grid).fold(&held.cells_under(now.world.rule).translated(pointer));
            let changed = held.area().map(|area| area.translated(pointer));
            layers.outcome = self.outcome(changed, || held.landed(pointer, self.options.stamp_mode, now));
        }
        layers
    }

    fn outcome(&self, changed: Option<Rect>, landed: impl FnOnce() -> Pattern) -> Option<Pattern> {
        if !self.options.previews || !self.is_present {
            return None;
        }
        let player = self.subject.dish.player();
        let start = player.latest().with_pattern(landed());
        editing::outcome(start, changed?, self.options.preview_generations, player.resources().stepping())
    }

    fn status(&self) -> Status {
        let Subject { dish, gesture, playback, autoregenerate, view, .. } = self.subject;
        let file = self.subject.file_status();
        let player = dish.player();
        let now = player.latest();
        let reached = player.generation_under_way();
        let envelope = self.subject.envelope;
        let is_tracing = self.subject.needs_envelope() && envelope.is_behind(dish);
        Status {
            requests: self.requests,
            tabs: TabList::default(),
            revision: dish.revision(),
            generation: now.generation,
            population: now.population(),
            world: now.world,
            bounds: view.bounds(),
            is_running: playback.is_running(),
            rate: view.generations_per_second(),
            jump: playback.jump().map(|jump| JumpStatus { to: jump.to, share_done: jump.share_done(reached) }),
            is_behind: !self.is_present || self.specimens.is_behind() || (is_tracing && playback.is_stopped()),
            envelope_reached: is_tracing.then(|| envelope.generation()),
            activity: self.activity.clone(),
            autoregenerates: autoregenerate.is_on(),
            undo: dish.next_undo().map(Action::to_string),
            redo: dish.next_redo().map(Action::to_string),
            dropped_edits: dish.dropped_edits(),
            notes: dish.notes().clone(),
            file_name: file.name,
            is_modified: file.saved == Saved::No,
            has_unsaved_generations: file.saved == Saved::PresentOnly,
            is_at_risk: file.is_at_risk,
            selection: dish.selection().map(|selection| SelectionStatus {
                area: selection.area(),
                outlines: selection.outlines(now.world.grid),
            }),
            stamp: gesture.held().map(|held| stamp_status(&held, gesture.stamps_taken_up())),
            lanes: self.lanes.clone(),
            specimen: self.specimens.shown().cloned(),
        }
    }
}

fn stamp_status(held: &Held, number: u64) -> StampStatus {
    match held {
        Held::Stamp(stamp) => StampStatus { number, name: stamp.name().into(), bounds: held.area(), is_lifted: false },
        Held::Selection(_) => StampStatus { number, name: "Selection".into(), bounds: held.area(), is_lifted: true },
    }
}
