//! The envelope: every cell that has been alive in a run, up to some generation.
//!
//! The dish leaps over generations, so the envelope is traced apart from it, through the same edits. Where the rule has a
//! History, that does the tracing and can leap too. Any other rule is looked at in every generation.

use petri_engine::{Blend, Cost, Family, Generation, Pattern, Settings, Snapshot, StepError, Universe, Work, World};

use super::{RecordedEdit, Timeline};

const WORK_BETWEEN_WAYPOINTS: Work = 10_000_000;
const MOST_WAYPOINTS: u64 = 16;

/// A generation as the run came to it, before any edit there.
#[derive(Clone)]
struct Waypoint {
    moment: Snapshot,
    visited: Pattern,
}

/// Follows one stretch of a run that has no edits.
struct Tracer {
    universe: Universe,
    /// The run's own.
    world: World,
    /// All but what the universe's History holds.
    visited: Pattern,
    /// An earlier generation that was looked at. If its cells come again, there is no more to visit.
    landmark: Snapshot,
    /// How long after it the next landmark is taken.
    landmark_interval: Generation,
    is_repeating: bool,
}

impl Tracer {
    fn new(start: Snapshot, visited: &Pattern, settings: Settings) -> Self {
        let world = start.world;
        let history = world.rule.with_family(Family::History).filter(|_| world.rule.family() == Family::TwoState);
        let traced = World { rule: history.unwrap_or(world.rule), ..world };
        Self {
            visited: visited.blended(&world.rule.counted_cells(&start.pattern), Blend::Or),
            universe: Universe::with_settings(Snapshot { world: traced, ..start.clone() }, settings),
            world,
            landmark: start,
            landmark_interval: 2,
            is_repeating: false,
        }
    }

    fn has_history(&self) -> bool {
        self.universe.world() != self.world
    }

    fn advance(&mut self, target: Generation, budget: Work) -> Result<Work, StepError> {
        if self.has_history() || self.is_repeating {
            return self.universe.advance_towards(target, budget);
        }
        let stepping = self.universe.advance_towards(self.universe.generation() + 1, Work::MAX)?;
        let now = self.universe.snapshot();
        let looking = 2 * Cost::of(&now.pattern).snapshot();
        self.visited = self.visited.blended(&self.world.rule.counted_cells(&now.pattern), Blend::Or);
        let since_landmark = now.generation - self.landmark.generation;
        self.is_repeating = since_landmark.is_multiple_of(2) && now.pattern == self.landmark.pattern;
        if since_landmark == self.landmark_interval {
            self.landmark = now;
            self.landmark_interval *= 2;
        }
        Ok(stepping + looking)
    }

    /// `None` if the cells take more than `budget` to gather.
    fn waypoint(&mut self, budget: Work) -> Option<Waypoint> {
        let cells = self.universe.pattern_within(budget)?;
        let moment = |pattern| Snapshot { pattern, world: self.world, generation: self.universe.generation() };
        if !self.has_history() {
            return Some(Waypoint { moment: moment(cells), visited: self.visited.clone() });
        }
        let live = self.universe.world().rule.counted_cells(&cells);
        Some(Waypoint { moment: moment(live), visited: self.visited.blended(&cells.occupied(), Blend::Or) })
    }
}

#[derive(Default)]
pub struct Envelope {
    /// The edits that were followed.
    edits: Vec<RecordedEdit>,
    /// In order. The last is as far as the tracing has got, and the others save going back to the start.
    waypoints: Vec<Waypoint>,
    /// At or past the last waypoint.
    tracer: Option<Tracer>,
    work_since_kept_waypoint: Work,
}

impl Envelope {
    /// The cells that had been alive by [`Envelope::generation`].
    pub fn cells(&self) -> Pattern {
        self.waypoints.last().map(|waypoint| waypoint.visited.clone()).unwrap_or_default()
    }

    /// How far it has been traced.
    pub fn generation(&self) -> Option<Generation> {
        self.waypoints.last().map(|waypoint| waypoint.moment.generation)
    }

    /// Takes up a timeline, and keeps what was traced before the first edit in which it differs.
    pub(crate) fn follow(&mut self, timeline: &Timeline) {
        let edits: Vec<_> = timeline.edits().cloned().collect();
        let same = self.edits.iter().zip(&edits).take_while(|(old, new)| old == new).count();
        let differing = [self.edits.get(same), edits.get(same)].into_iter().flatten();
        let first_difference = differing.map(|edit| edit.generation).min();
        if same == 0 {
            self.waypoints.clear();
            self.tracer = None;
        } else if let Some(generation) = first_difference {
            self.forget_after(generation);
            self.tracer = None;
        }
        self.edits = edits;
    }

    /// Works for about `budget` on tracing up to `target`.
    pub(crate) fn trace(&mut self, target: Generation, budget: Work, settings: Settings) -> Result<(), StepError> {
        self.forget_after(target);
        if self.waypoints.is_empty() {
            let moment = self.edits.first().and_then(RecordedEdit::moment).expect("a run's start is whole");
            self.waypoints.push(Waypoint { moment, visited: Pattern::default() });
        }
        let mut work = 0;
        while work < budget && self.generation() < Some(target) {
            work += self.trace_to_next_edit(target, budget - work, settings)?;
        }
        Ok(())
    }

    fn forget_after(&mut self, generation: Generation) {
        self.waypoints.retain(|waypoint| waypoint.moment.generation <= generation);
        self.tracer.take_if(|tracer| tracer.universe.generation() > generation || self.waypoints.is_empty());
    }

    fn trace_to_next_edit(&mut self, target: Generation, budget: Work, settings: Settings) -> Result<Work, StepError> {
        let from = self.waypoints.last().expect("the start is a waypoint");
        let passed = self.edits.partition_point(|edit| edit.generation <= from.moment.generation);
        let next_edit = self.edits.get(passed).map(|edit| edit.generation);
        let tracer = self.tracer.get_or_insert_with(|| {
            let edit = Some(&self.edits[passed - 1]).filter(|edit| edit.generation == from.moment.generation);
            let start = edit.map_or(from.moment.clone(), |edit| edit.replay(|| from.moment.pattern.clone()));
            Tracer::new(start, &from.visited, settings)
        });
        let end = next_edit.map_or(target, |edit| edit.min(target));
        let mut work = 0;
        while work < budget && tracer.universe.generation() < end {
            work += tracer.advance(end, budget - work)?.max(1);
        }
        self.work_since_kept_waypoint += work;
        let has_arrived = tracer.universe.generation() == end;
        let gathering = Cost::of(&from.visited).snapshot();
        let is_worth_keeping = self.work_since_kept_waypoint > WORK_BETWEEN_WAYPOINTS.max(20 * gathering);
        if !has_arrived && !is_worth_keeping {
            return Ok(work);
        }
        // The next call finishes the gathering only if the tracer has arrived, and so stands still.
        let Some(waypoint) = tracer.waypoint(if has_arrived { budget } else { Work::MAX }) else { return Ok(budget) };
        if Some(waypoint.moment.generation) == next_edit {
            self.tracer = None;
        }
        self.add(waypoint, is_worth_keeping, settings.memory_bytes);
        Ok(work + gathering)
    }

    fn add(&mut self, waypoint: Waypoint, keeps_the_last: bool, most_bytes: usize) {
        if keeps_the_last {
            self.work_since_kept_waypoint = 0;
        } else if self.waypoints.len() > 1 {
            self.waypoints.pop();
        }
        let bytes_each = 2 * Cost::of(&waypoint.visited).bytes().max(1);
        let most_waypoints = (most_bytes as u64 / bytes_each).clamp(2, MOST_WAYPOINTS) as usize;
        while self.waypoints.len() >= most_waypoints {
            self.waypoints.remove(1);
        }
        self.waypoints.push(waypoint);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Run;

    #[test]
    fn rules_with_no_history_are_traced_in_every_generation_until_they_repeat() {
        for world in ["B013/S0123:T12,12", "R2,C0,M1,S5..9,B7..8,NM:T16,16"] {
            let pattern = Pattern::from_picture("ooo. o.oo ooo. .o.o");
            let start = Snapshot { pattern, world: world.parse().unwrap(), generation: 0 };
            let mut universe = Universe::new(start.clone());
            let mut expected = start.pattern.clone();
            let mut envelope = Envelope::default();
            envelope.follow(&Run::starting_at(start).timeline);
            for target in [1, 2, 7, 2000] {
                while universe.generation() < target {
                    universe.advance(1).unwrap();
                    expected = expected.blended(&universe.pattern(), Blend::Or);
                }
                while envelope.generation() != Some(target) {
                    envelope.trace(target, 10_000, Settings::default()).unwrap();
                }
                assert_eq!(envelope.cells(), expected, "{world} {target}");
            }
            envelope.trace(1 << 60, Work::MAX, Settings::default()).unwrap();
            assert_eq!((envelope.generation(), envelope.cells()), (Some(1 << 60), expected));
        }
    }
}
