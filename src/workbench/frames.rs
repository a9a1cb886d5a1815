//! Publishing frames: no more often than the window takes them, and never at much cost to the run.

use petri_analysis::Lab;
use petri_engine::{Generation, Pattern, Point, Rect, Snapshot};
use web_time::{Duration, Instant};

use super::history::{History, extremes};
use super::{Curves, Event, Frame, Look, Request, Sample, Specimen, StampStatus, Status, Workbench};
use crate::platform;
use crate::render::{Layers, Picture};

/// A jump in time that ends sooner than this shows only its end. A longer one shows frames this far apart.
const JOURNEY_GRACE: Duration = Duration::from_millis(120);
const SHORTEST_INTERVAL: Duration = Duration::from_millis(12);
/// An answer waits this long for the present cells.
const GATHERING_GRACE: Duration = Duration::from_millis(20);
/// Frames get a twenty-fourth of the time, or up to an eighth where that would leave them further apart than this.
const SLOWEST_WANTED: Duration = Duration::from_millis(250);
/// The plot is sent as the extremes of this many stretches.
const PLOT_STRETCHES: f64 = 500.0;
/// Larger patterns are shown without the traces of earlier generations, which would take several times the memory.
const MOST_LEAVES_WITH_TRACES: u32 = 50_000;
/// Larger selections are not identified.
const LARGEST_SPECIMEN: u64 = 20_000;

/// What a specimen was worked out for: revision, generation, selection and pointer.
type SpecimenKey = (u64, Generation, Option<Rect>, Option<Point>);

#[derive(Default)]
pub struct Publisher {
    pub look: Look,
    requests: u64,
    is_stale: bool,
    /// The user is waiting to see the effect of something, so the next frame is not held back for the run's sake.
    is_urgent: bool,
    is_unseen: bool,
    not_before: Option<Instant>,
    gathering_since: Option<Instant>,
    /// The last generations shown, latest first.
    shown: Vec<Pattern>,
    shown_generation: Generation,
    /// When and where the present measurement of speed began, and the last result.
    rate: (Option<(Instant, Generation)>, f64),
    specimen: Option<(SpecimenKey, Option<Specimen>)>,
}

impl Publisher {
    pub fn note(&mut self, request: &Request) {
        match request {
            Request::FrameSeen => self.is_unseen = false,
            Request::Look(_) | Request::Flush => {}
            _ => (self.requests, self.is_stale, self.is_urgent) = (self.requests + 1, true, true),
        }
    }

    pub fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub fn forget_traces(&mut self) {
        self.shown.clear();
        self.is_stale = true;
    }

    fn measure_rate(&mut self, now: Instant, generation: Generation, is_running: bool) -> f64 {
        self.rate = match self.rate {
            _ if !is_running => (None, 0.0),
            (Some((since, from)), _) if now - since > Duration::from_millis(900) && generation > from => {
                (Some((now, generation)), (generation - from) as f64 / (now - since).as_secs_f64())
            }
            (start, rate) => (start.filter(|&(_, from)| from <= generation).or(Some((now, generation))), rate),
        };
        self.rate.1
    }
}

impl Workbench {
    pub(super) fn look(&mut self, look: Look) {
        let old = std::mem::replace(&mut self.publisher.look, look);
        self.publisher.is_stale = true;
        self.publisher.is_urgent |=
            (look.camera != old.camera && !look.follows) || look.size != old.size || self.stamp.is_some();
        if look.camera != old.camera {
            self.autosaver.note_progress();
        }
    }

    /// Sends a frame if one is wanted and may go, and says when to try again.
    pub(super) fn publish(&mut self, now: Instant) -> Option<Duration> {
        let Publisher { is_stale, is_unseen, is_urgent, not_before, .. } = self.publisher;
        let grace = self.runner.journey.map(|journey| journey.started + JOURNEY_GRACE);
        let is_busy = self.runner.is_running() || grace.is_some();
        if !is_stale || is_unseen {
            return None;
        } else if let Some(due) = grace.max(not_before.filter(|_| is_busy && !is_urgent)).filter(|&due| due > now) {
            return Some(due - now);
        }
        // A huge pattern takes many slices to gather. Meanwhile the user is answered with the cells as they last were.
        let started = *self.publisher.gathering_since.get_or_insert(now);
        let is_present = self.player.gather(self.runner.budget());
        let cannot_wait = is_urgent && now - started > GATHERING_GRACE;
        if !is_present && !cannot_wait {
            return Some(Duration::ZERO);
        }
        let frame = self.frame(now, is_present);
        self.events.push(Event::Frame(Box::new(frame)));
        let publisher = &mut self.publisher;
        (publisher.is_stale, publisher.is_urgent, publisher.is_unseen) = (!is_present, false, true);
        if is_present {
            // A hidden window may have held the frame up for any time.
            let cost = started.elapsed().min(2 * SLOWEST_WANTED);
            publisher.gathering_since = None;
            let shortest = if grace.is_some() { JOURNEY_GRACE } else { SHORTEST_INTERVAL };
            publisher.not_before = Some(Instant::now() + (23 * cost).clamp(shortest, (7 * cost).max(SLOWEST_WANTED)));
        }
        None
    }

    fn frame(&mut self, time: Instant, is_present: bool) -> Frame {
        let (now, look) = (self.player.latest().clone(), self.publisher.look);
        let bounds = now.pattern.bounds();
        let followed = bounds.filter(|_| look.follows).and_then(|bounds| look.camera.following(bounds, look.size));
        self.publisher.look.camera = followed.unwrap_or(look.camera);
        let size = bounds.map_or([0.0; 2], |bounds| [bounds.width() as f64, bounds.height() as f64]);
        self.player.record.history.note_size(now.generation, size);
        if self.publisher.shown.is_empty() || self.publisher.shown_generation != now.generation {
            self.publisher.shown.insert(0, now.pattern.clone());
            let kept =
                self.publisher.shown.len().min(if now.pattern.leaf_count() <= MOST_LEAVES_WITH_TRACES { 4 } else { 1 });
            self.publisher.shown.drain(kept..).for_each(platform::discard);
            self.publisher.shown_generation = now.generation;
        }
        let cells = if is_present { self.under_stamp() } else { now.pattern.clone() };
        let stamp = look.pointer.map(|cell| self.stamp_at(cell)).unwrap_or_default();
        let outcome = look
            .pointer
            .filter(|_| self.options.previews && is_present)
            .and_then(|cell| self.outcome(cell))
            .unwrap_or_default();
        let picture = Picture::draw(
            &Layers { cells, earlier: &self.publisher.shown[1..], stamp, outcome },
            self.publisher.look.camera.viewport(look.size),
        );
        let reached = self.player.generation() + self.player.generations_under_way();
        let status = Status {
            requests: self.publisher.requests,
            revision: self.context.revision,
            generation: now.generation,
            population: now.pattern.population(),
            world: now.world,
            bounds,
            is_running: self.runner.is_running(),
            rate: self.publisher.measure_rate(time, now.generation, self.runner.is_running()),
            journey: self.runner.journey.map(|journey| (journey.to, journey.share_done(reached))),
            is_behind: !is_present,
            autoregenerates: self.runner.autoregenerates,
            undo: self.undo.actions(),
            notes: self.context.notes.clone(),
            file_name: self.context.file_name.clone(),
            is_modified: self.is_modified(),
            selection: self.context.selection.as_ref().map(|selection| selection.area),
            stamp: self.stamp.as_ref().map(|stamp| StampStatus {
                name: stamp.name.clone(),
                bounds: stamp.lifted.or(stamp.pattern.bounds()),
                is_lifted: stamp.lifted.is_some(),
            }),
            specimen: self.specimen(&now),
        };
        Frame { picture, status, curves: self.curves(), followed }
    }

    fn specimen(&mut self, now: &Snapshot) -> Option<Specimen> {
        if self.runner.is_running() || self.runner.journey.is_some() || self.stamp.is_some() || self.stroke.is_some() {
            return None;
        }
        let (selection, look) = (self.context.selection.as_ref(), self.publisher.look);
        let pointer = look.pointer.filter(|_| selection.is_none() && look.camera.pixels_per_cell() >= 1.0);
        let key = (self.context.revision, now.generation, selection.map(|selection| selection.area), pointer);
        let known = self.publisher.specimen.take().filter(|(known, _)| *known == key);
        let (_, specimen) = self.publisher.specimen.insert(known.unwrap_or_else(|| {
            let mut lab = Lab::new(now.world.rule);
            let cells = selection.map(|selection| selection.cells(now)).or_else(|| lab.object_at(now, pointer?));
            let identify = |cells: Pattern| {
                let (bounds, population) = (cells.bounds()?, cells.population());
                let identity = (cells.cell_count() <= LARGEST_SPECIMEN).then(|| lab.identify(&now.with_pattern(cells)));
                let (species, heat) = identity.map_or((None, 0.0), |identity| (identity.species, identity.heat));
                Some(Specimen { bounds, population, species, heat })
            };
            (key, cells.and_then(identify))
        }));
        specimen.clone()
    }

    fn curves(&self) -> Curves {
        let (history, look) = (&self.player.record.history, self.publisher.look);
        let span = |history: &History| (history.first().generation, history.last().generation);
        let (own, other) = (span(history), span(self.pinned.as_ref().unwrap_or(history)));
        let span = (own.0.min(other.0), own.1.max(other.1));
        let (low, high) = look.plot_range.map_or(span, |(low, high)| (low.max(span.0), high.max(low).max(span.0)));
        let thinned = |history: &History| -> Vec<Sample> {
            // One sample beyond each end, so that the line runs off the plot.
            let skipped = history.iter().take_while(|sample| sample.generation < low).count().saturating_sub(1);
            let shown = history.iter().take_while(|sample| sample.generation <= high).count() + 1;
            extremes(history.iter().take(shown).skip(skipped), |generation| {
                let elapsed = |generation: Generation| (generation - span.0) as f64 + 1.0;
                let length = match look.has_log_time {
                    true => elapsed(generation) * (elapsed(high) / elapsed(low)).ln() / PLOT_STRETCHES,
                    false => (high - low) as f64 / PLOT_STRETCHES,
                };
                // Aligned powers of two, so that the line holds still as the run goes on.
                let length = (length as Generation).max(1).next_power_of_two();
                (generation / length + 1) * length
            })
        };
        Curves {
            span,
            samples: thinned(history),
            pinned: self.pinned.as_ref().map(thinned).unwrap_or_default(),
            edits: self.player.record.timeline.edits().skip(1).map(|edit| edit.snapshot.generation).collect(),
        }
    }
}
