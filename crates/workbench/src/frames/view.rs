//! What a frame shows besides the dish itself: where the window looks, and what it has seen.

use std::time::Duration;

use petri_engine::{Cost, Generation, Pattern, Point, Rect};

use super::rate::RateMeter;
use crate::clock::Instant;
use crate::dish::Player;
use crate::protocol::Look;
use crate::render::{Camera, Lattice, TRACES};

/// Heavier patterns are shown without the traces of earlier generations, which would take several times the memory.
const MOST_BYTES_WITH_TRACES: u64 = 6_400_000;

const SHORTEST_REST: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct View {
    look: Look,
    /// Whether the window has been told to fit the dish, and has not yet said where that put the camera.
    awaits_fit: bool,
    /// Where Follow has moved the camera since the last frame.
    followed: Option<Camera>,
    /// When the pointer came to the cell that it is on.
    pointer_moved_at: Instant,
    /// The last cell on which it stayed for a moment.
    resting_place: Option<Point>,
    bounds: Option<Rect>,
    /// The last generations shown, latest first.
    shown: Vec<Pattern>,
    shown_generation: Generation,
    rate: RateMeter,
}

impl View {
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Where the dish is being looked at from, if that is settled.
    pub fn camera(&self) -> Option<Camera> {
        (!self.awaits_fit).then_some(self.look.camera)
    }

    /// The cell that the user is aiming at, even if the pointer has gone to a menu or a button since.
    pub fn aim(&self) -> Point {
        self.look.pointer.or(self.resting_place).unwrap_or(self.look.camera.centre)
    }

    /// Comes before [`View::set_look`]. The cells that the pointer crosses on its way to a button are not aimed at.
    pub fn note_pointer(&mut self, pointer: Option<Point>, now: Instant) {
        if pointer == self.look.pointer {
            return;
        }
        if now - self.pointer_moved_at >= SHORTEST_REST {
            self.resting_place = self.look.pointer.or(self.resting_place);
        }
        self.pointer_moved_at = now;
    }

    /// Says whether the user moved the view, and so is waiting to see it.
    pub fn set_look(&mut self, look: Look) -> bool {
        let old = std::mem::replace(&mut self.look, look);
        let has_moved = look.camera != old.camera;
        self.awaits_fit &= !has_moved;
        (has_moved && !look.follows) || look.size != old.size
    }

    /// The window is being told to move here or, with `None`, to fit the dish.
    pub fn expect(&mut self, camera: Option<Camera>) {
        self.awaits_fit = camera.is_none();
        self.look.camera = camera.unwrap_or(self.look.camera);
    }

    pub fn forget_traces(&mut self) {
        self.shown.clear();
    }

    /// Takes in the moment that the next frame will show.
    pub fn catch_up(&mut self, player: &mut Player, is_running: bool, now: Instant) {
        let latest = player.latest().clone();
        self.bounds = latest.pattern.bounds();
        let counted_bounds = if latest.pattern.has_states() { latest.bounds() } else { self.bounds };
        player.measure_latest(counted_bounds);

        let to_follow = counted_bounds.filter(|_| self.look.follows);
        let lattice = Lattice::of(latest.world.rule);
        let room = |bounds| lattice.fitting_size(size_of_area(bounds), self.look.size);
        self.followed = to_follow.and_then(|bounds| self.look.camera.following(bounds, room(bounds)));
        self.look.camera = self.followed.unwrap_or(self.look.camera);

        if is_running {
            self.rate.note(latest.generation, now);
        } else {
            self.rate = RateMeter::default();
        }

        // Traces of a later generation would show births as deaths.
        if latest.generation < self.shown_generation {
            for later in self.shown.drain(..) {
                (player.resources().discard)(later);
            }
        }
        if self.shown.is_empty() || self.shown_generation != latest.generation {
            let traces = if Cost::of(&latest.pattern).bytes() <= MOST_BYTES_WITH_TRACES { TRACES } else { 0 };
            for faded in self.shown.split_off(traces.min(self.shown.len())) {
                (player.resources().discard)(faded);
            }
            self.shown.insert(0, latest.pattern);
            self.shown_generation = latest.generation;
        }
    }

    pub(super) fn followed(&self) -> Option<Camera> {
        self.followed
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// What the frames before this generation's showed, latest first.
    pub fn earlier(&self) -> &[Pattern] {
        self.shown.get(1..).unwrap_or_default()
    }

    pub(super) fn generations_per_second(&self) -> f64 {
        self.rate.generations_per_second()
    }
}

fn size_of_area(area: Rect) -> [f64; 2] {
    [area.width() as f64, area.height() as f64]
}
